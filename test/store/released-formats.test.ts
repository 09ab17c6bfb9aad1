// A database written by any release opens, whole, in this one. `npm run database-fixture` adds a format.
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { packageFile } from "../../src/package-files.js";
import { currentFormat } from "../../src/store/migrations.js";
import { cliJson, scratch } from "../support/cli.js";
import { line } from "../support/logs.js";
import { startSmtp } from "../support/smtp.js";

const FOLDER = packageFile("test/fixtures/databases");
const FORMATS = readdirSync(FOLDER).flatMap((file) => /^(format-\d+)\.duckdb\.gz$/.exec(file)?.[1] ?? []);
const unzipped = (file: string) => gunzipSync(readFileSync(join(FOLDER, file)));

function restore(format: string): string {
  const cwd = scratch();
  writeFileSync(join(cwd, "crawlwatch.duckdb"), unzipped(`${format}.duckdb.gz`));
  const inputs = JSON.parse(readFileSync(join(FOLDER, "inputs.json"), "utf8"));
  for (const name of ["crawlwatch.yaml", "bingbot.json", "cdn.log", "web.log"]) {
    writeFileSync(join(cwd, name), inputs[name].join("\n"));
  }
  return cwd;
}

test("today's format has a fixture", () => {
  expect(FORMATS).toContain(`format-${currentFormat()}`);
});

describe.each(FORMATS)("a database of %s", (format) => {
  test("gives every row and column that its views gave", async () => {
    const cwd = restore(format);
    const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();
    for (const [view, rows] of Object.entries(JSON.parse(unzipped(`${format}.views.json.gz`).toString()))) {
      const now = await cliJson(["sql", `SELECT ${Object.keys(rows[0])} FROM ${view}`], { cwd });
      expect(sorted(now), view).toEqual(sorted(rows));
    }
  });

  test("knows the lines and URLs that it has read", async () => {
    const cwd = restore(format);
    appendFileSync(join(cwd, "web.log"), `\n${line("/a?b=1", { second: 3600 })}`);
    expect(await cliJson(["ingest"], { cwd })).toMatchObject({ added: 1, rejected: 0, replaced: 0 });
    const newest = await cliJson(["sql", "SELECT url, purpose FROM crawl ORDER BY ts DESC LIMIT 1"], { cwd });
    expect(newest).toEqual([{ url: "/a?b=1", purpose: "Refresh" }]);
  });

  test("sends the message that was waiting in it", async () => {
    const cwd = restore(format);
    const smtp = await startSmtp();
    // By this moment a first run would have nothing to say of the outage, so the message comes from the outbox.
    await cliJson(["alerts", "--send", "--at", "2026-11-02T10:10Z"], { cwd, env: { CRAWLWATCH_SMTP_URL: smtp.url } });
    expect(smtp.received).toMatchObject([{ to: "seo@example.com", subject: expect.stringMatching(/503/) }]);
  });
});
