import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-files.js";
import { withScope } from "../../src/reports/scope.js";
import { firstRows, streamScript } from "../../src/reports/statements.js";
import { query } from "../../src/store/queries.js";
import { load, setUp } from "../support/logs.js";

const PAGE = readFileSync(packageFile("docs/sql.md"), "utf8");

test("every recipe gives rows on the sample logs", async () => {
  const { store } = await setUp();
  await load(store, packageFile("sample-logs"));
  const recipes = [...PAGE.matchAll(/```sql\n([^`]+)```/g)].map(([, sql = ""]) => sql);
  expect(recipes.length).toBeGreaterThanOrEqual(12);
  await withScope(store, { timezone: "UTC", days: "all", segments: { product: ["/products/"] } }, {}, async (db) => {
    for (const sql of recipes) expect((await firstRows(await streamScript(db, sql), 1)).rows, sql).toHaveLength(1);
  });
});

test("every public column has a comment", async () => {
  const { store } = await setUp();
  const columns = await store.all(query("sql/dictionary"));
  expect(columns.filter(({ meaning }) => !meaning)).toEqual([]);
  expect(columns.map(({ view }) => view)).toEqual(expect.arrayContaining(["requests", "crawl", "urls"]));
});
