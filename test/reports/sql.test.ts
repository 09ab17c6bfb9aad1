import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { describe, expect, test } from "vitest";
import { log } from "../../src/cli/log.js";
import { prompt } from "../../src/cli/sql-prompt.js";
import { renderStream } from "../../src/render/stream.js";
import { firstRows, splitScript, streamScript } from "../../src/reports/statements.js";
import type { Store } from "../../src/store/store.js";
import { cli, cliJson, scratch, startCli } from "../support/cli.js";
import { openSite } from "../support/site.js";
import { daily, nov, openForReading, siteFolder } from "./support.js";

const SITE = [...daily("/a", [200, 404]), ...daily("/b", [200])];
const SCREEN = { width: Number.POSITIVE_INFINITY, colour: false };

async function rows(store: Store, script: string) {
  return (await firstRows(await streamScript(store, script), Number.POSITIVE_INFINITY)).rows;
}

test("nothing that writes is run, and no file appears or changes", async () => {
  const folder = await siteFolder(SITE);
  const before = readFileSync(join(folder, "crawlwatch.duckdb"));
  const store = await openForReading(folder);
  for (const script of [
    "DELETE FROM request_rows",
    "/* SELECT */ drop view crawl",
    "SELECT 1; UPDATE kinds SET host = 'x'",
    "WITH one AS (SELECT 1) DELETE FROM kinds",
    "EXPLAIN ANALYZE WITH one AS (SELECT 1) DELETE FROM kinds",
    "CREATE TABLE mine AS FROM crawl",
    "CHECKPOINT",
    `COPY crawl TO '${folder}/copy.csv'`,
    `EXPLAIN ANALYZE COPY crawl TO '${folder}/copy.csv'`,
    `EXPORT DATABASE '${folder}/export'`,
    `ATTACH '${folder}/other.duckdb' (READ_WRITE)`,
    `SET log_query_path = '${folder}/log'`,
    `FROM enable_logging(storage = 'file', storage_path = '${folder}/log')`,
  ]) {
    await expect(rows(store, script), script).rejects.toThrow(/read-only/);
  }
  expect(readdirSync(folder)).toEqual(["crawlwatch.duckdb"]);
  expect(readFileSync(join(folder, "crawlwatch.duckdb")).equals(before)).toBe(true);
});

test("queries may use variables, temporary objects, PIVOT and the user's own files", async () => {
  const folder = await siteFolder(SITE);
  const store = await openForReading(folder);
  writeFileSync(join(folder, "mine.csv"), "url,owner\n/b,Ann\n");
  const script =
    "SET VARIABLE s = 404; CREATE TEMP VIEW v AS FROM crawl WHERE status = getvariable('s'); SELECT url FROM v";
  expect(await rows(store, script)).toEqual([{ url: "/a" }]);
  expect(await rows(store, "PIVOT crawl ON url GROUP BY method")).toEqual([{ method: "GET", "/a": 2, "/b": 1 }]);
  expect(await rows(store, `SELECT owner FROM crawl JOIN '${folder}/mine.csv' USING (url)`)).toEqual([
    { owner: "Ann" },
  ]);
  expect(await rows(store, "SELECT 'drop; --' AS \"a;b\" -- it's; fine")).toEqual([{ "a;b": "drop; --" }]);
  expect(JSON.stringify(await rows(store, "EXPLAIN FROM crawl"))).toContain("request_rows");
  await expect(rows(store, "-- nothing")).rejects.toThrow(/no query/);
});

test("values take their JSON form", async () => {
  const script = `SELECT count(*) n, min(ts) ts, min(ts)::DATE d, 1.5 x, 9007199254740993 big, [1] l, NULL n FROM crawl`;
  expect(await rows(await openSite(SITE), script)).toEqual([
    { n: 3, ts: nov(1), d: "2026-11-01", x: 1.5, big: "9007199254740993", l: [1], "n:1": null },
  ]);
});

test("a statement is complete at a semicolon outside quotes and comments", () => {
  expect(splitScript("SELECT 1; SELECT ';' -- ;\n")).toEqual({
    statements: ["SELECT 1", "SELECT ';'"],
    complete: false,
  });
  expect(splitScript("SELECT $$;$$, e'\\';'; -- done").complete).toBe(true);
});

describe("streaming", () => {
  test("every format starts before the last row is made", async () => {
    const store = await openSite();
    for (const format of ["table", "json", "csv", "markdown", "html"] as const) {
      let text = "";
      for await (const chunk of renderStream(await streamScript(store, "FROM range(1e13::BIGINT)"), format, SCREEN)) {
        text += chunk;
        if (text.includes("9999")) break;
      }
      expect(text.match(/range/g)?.length, format).toBeGreaterThan(0);
    }
  });

  test("batches join into one JSON array, and no rows into an empty one", async () => {
    const store = await openSite();
    for (const count of [0, 5000]) {
      let text = "";
      for await (const chunk of renderStream(await streamScript(store, `FROM range(${count})`), "json", SCREEN))
        text += chunk;
      expect(JSON.parse(text)).toHaveLength(count);
    }
  });

  test("a query that fails after its first rows is an error, not a short result", async () => {
    const script = "SELECT CASE WHEN range < 400000 THEN range ELSE error('late fault') END FROM range(500000)";
    await expect(rows(await openSite(), script)).rejects.toThrow(/late fault/);
  });
});

describe("the command", () => {
  test("takes a query from standard input or a file, and narrows the views", async () => {
    const cwd = await siteFolder(SITE);
    writeFileSync(join(cwd, "crawlwatch.yaml"), "segments:\n  first: /a\n");
    writeFileSync(join(cwd, "q.sql"), "\ufeffSELECT url, segment_of(url) AS segment, requests\r\nFROM urls;\r\n");
    expect(await cliJson(["sql", "--file", "q.sql", "--segment", "first", "--from", "2026-11-02"], { cwd })).toEqual([
      { url: "/a", segment: "first", requests: 1 },
    ]);
    const empty = await cli(["sql", "--format", "csv"], { cwd, input: "SELECT url, status FROM crawl LIMIT 0" });
    expect(empty).toEqual({ code: 0, stdout: "url,status\n", stderr: "" });
  });

  test("writes Parquet with its types, and a failed query leaves the earlier file", async () => {
    const cwd = await siteFolder(SITE);
    const write = (sql: string) => cli(["sql", sql, "--out", "it's.parquet"], { cwd });
    expect(await write("SELECT ts, status FROM crawl WHERE url = '/b'; -- done")).toMatchObject({ code: 0 });
    expect(await write("SELECT url::INTEGER FROM crawl")).toMatchObject({ code: 1 });
    expect(readdirSync(cwd)).toEqual(["crawlwatch.duckdb", "it's.parquet"]);
    const store = await openSite();
    expect(await store.all("FROM read_parquet($file)", { file: join(cwd, "it's.parquet") })).toEqual([
      { ts: nov(1), status: 200 },
    ]);
  });

  test("stops quietly when its reader leaves", async () => {
    const { child, done } = startCli(["sql", "FROM range(1e13::BIGINT)"], { cwd: await siteFolder([]) });
    child.stdout.once("data", () => child.stdout.destroy());
    expect(await done).toMatchObject({ code: 0, stderr: "" });
  });
});

test("the prompt lists the views, goes on after an error, and keeps its history and temporary objects", async () => {
  const folder = await siteFolder(SITE);
  const historyFile = join(scratch(), "history");
  const errors: string[] = [];

  /** Types the next of `keys` at each new prompt. */
  async function session(...keys: string[]) {
    const [input, output] = [new PassThrough(), new PassThrough({ encoding: "utf8" })];
    let shown = "";
    output.on("data", (text) => {
      if (text === "sql> ") setImmediate(() => input.write(keys.shift() ?? ".quit\r"));
      shown += text;
    });
    const withConnection = async <T>(work: (store: Store) => Promise<T>) => work(await openForReading(folder));
    const onError = { ...log, error: (text: string) => void errors.push(text) };
    await prompt({ input, output, historyFile, withConnection, screen: () => SCREEN, log: onError });
    return shown;
  }

  const up = "\x1b[A";
  const shown = await session(
    ".views urls\r",
    "SELECT nope;\r",
    "CREATE TEMP MACRO m() AS 6;\r",
    "SELECT m() -- six\r* 7;\r",
    `${up}\r`,
  );
  expect(shown.match(/\b42\n/g)).toHaveLength(2);
  expect(shown).toMatch(/crawl +The verified requests[\s\S]*last_status +INTEGER[\s\S]*\b42\n\n1 row/);
  expect(errors).toEqual([expect.stringContaining('"nope"')]);
  expect(readFileSync(historyFile, "utf8")).toBe("SELECT nope;\nCREATE TEMP MACRO m() AS 6;\nSELECT m() * 7;\n");
  await session(`${up.repeat(3)}\r`);
  expect(errors).toEqual([errors[0], errors[0]]);
});
