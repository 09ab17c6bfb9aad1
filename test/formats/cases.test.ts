// Each case is a small log with one trap that another tool fell into, and the rows that it must give.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-files.js";
import { openStore } from "../../src/store/open.js";
import { cliJson, scratch } from "../support/cli.js";

const FOLDER = packageFile("test/fixtures/cases");
const names = readdirSync(FOLDER).flatMap((file) => (file.endsWith(".json") ? [file.replace(".json", "")] : []));

test.each(names)("%s", async (name) => {
  const { args, rejected, expect: rows } = JSON.parse(readFileSync(`${FOLDER}/${name}.json`, "utf8"));
  const cwd = scratch();
  const summary = await cliJson(["ingest", `${FOLDER}/${name}.log`, ...args], { cwd });
  expect(summary).toMatchObject({ added: rows.length, verified: rows.length, rejected });

  const store = await openStore(`${cwd}/crawlwatch.duckdb`, { access: "read" });
  const stored = await store.all("FROM requests ORDER BY ts").finally(() => store.close());
  expect(stored).toMatchObject(rows);
});
