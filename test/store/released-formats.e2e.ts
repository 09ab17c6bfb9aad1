// A database written by any release opens, whole, in this one. `npm run database-fixture` adds a format.
import { accessSync, appendFileSync, chmodSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { packageFile } from "../../src/package-files.js";
import { currentFormat } from "../../src/store/migrations.js";
import { withStore } from "../../src/store/open.js";
import { cliJson, scratch } from "../support/cli.js";
import { openClient } from "../support/client.js";
import { killAt } from "../support/kill.js";
import { line } from "../support/logs.js";
import { startSmtp } from "../support/smtp.js";

vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, accessSync: vi.fn(fs.accessSync) };
});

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

  test("is whole after its migration was killed, also beside a client, and loads nothing again", async () => {
    const cwd = restore(format);
    const { requests } = JSON.parse(unzipped(`${format}.views.json.gz`).toString());
    if (format !== `format-${currentFormat()}`) {
      for (const step of [{ match: "INSERT INTO slot_counts" }, { match: "^COMMIT", when: "writing" }]) {
        await killAt({ call: "sql", ...step }, ["status"], { cwd });
      }
    }
    const client = await openClient(join(cwd, "crawlwatch.duckdb"));
    expect((await cliJson(["status"], { cwd })).database.requests).toBe(requests.length);
    expect(await cliJson(["ingest"], { cwd })).toMatchObject({ added: 0, replaced: 0 });
    expect(await client.count("requests")).toBe(requests.length);
  });

  test("opens for a user who may only read it", async () => {
    const cwd = restore(format);
    const path = join(cwd, "crawlwatch.duckdb");
    chmodSync(path, 0o444);
    // Root may write anything, so the permission is asked of a stand-in.
    vi.mocked(accessSync).mockImplementationOnce(() => {
      throw new Error("EACCES");
    });
    const rows = await withStore(path, { access: "read" }, (store) => store.all("SELECT answer FROM crawl"));
    expect(rows.length).toBeGreaterThan(0);
    expect(readFileSync(path).equals(unzipped(`${format}.duckdb.gz`))).toBe(true);
    vi.mocked(accessSync).mockReset();
  });

  test("knows the lines and URLs that it has read", async () => {
    const cwd = restore(format);
    appendFileSync(join(cwd, "web.log"), `\n${line("/a?b=1", { second: 3600 })}`);
    expect(await cliJson(["ingest"], { cwd })).toMatchObject({ added: 1, rejected: 0, replaced: 0 });
    const newest = await cliJson(["sql", "SELECT url, purpose FROM crawl ORDER BY ts DESC LIMIT 1"], { cwd });
    expect(newest).toEqual([{ url: "/a?b=1", purpose: "Refresh" }]);
  });

  test("sends the message that was waiting in it, once", async () => {
    const cwd = restore(format);
    const smtp = await startSmtp();
    // By this moment a first run would have nothing to say of the outage, so the message comes from the outbox.
    await cliJson(["alerts", "--send", "--at", "2026-11-02T10:10Z"], { cwd, env: { CRAWLWATCH_SMTP_URL: smtp.url } });
    await cliJson(["alerts", "--send", "--at", "2026-11-02T10:10Z"], { cwd, env: { CRAWLWATCH_SMTP_URL: smtp.url } });
    expect(smtp.received).toMatchObject([{ to: "seo@example.com", subject: expect.stringMatching(/503/) }]);
  });
});
