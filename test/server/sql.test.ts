import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { listen } from "../../src/server/listen.js";
import { runSql } from "../../src/server/sql.js";
import { SQL_LIMITS } from "../../src/server/sql-job.js";
import { serverOn } from "../support/server.js";
import { HOSTILE, sheetsOf } from "../support/workbook.js";

const server = await serverOn(
  [
    { time: "2026-11-02T10:00:00Z", url: "/a" },
    { time: "2026-11-02T11:00:00Z", url: "/b", status: 404 },
  ],
  { config: "{sitemap: sitemap.txt, memoryLimit: 100MB}" },
);
const { folder, context } = server;
writeFileSync(join(folder, "sitemap.txt"), "https://www.example.com/listed\n");
afterAll(server.remove);

const post = (body) => ({ method: "POST", body: JSON.stringify(body) });
const ask = (body, filter = "") => server.ask(`/api/sql${filter}`, post(body));

function run(query, limits = {}, signal = new AbortController().signal) {
  return runSql(
    { query, format: "csv", limits: { ...SQL_LIMITS.csv, ...limits }, filter: {}, config: context.config },
    signal,
  );
}

const ENDLESS = "SELECT sum(hash(range)) FROM range(1000000000000000)";

test("the rows are as the command prints them, under the filter and with the configuration's files", async () => {
  const query =
    "SET VARIABLE n = 7; SELECT ts, crawl.url, sitemap.url AS listed, getvariable('n') AS n FROM crawl, sitemap";
  expect((await ask({ query }, "?answer=gone")).body).toEqual([
    { ts: "2026-11-02T11:00:00.000Z", url: "/b", listed: "/listed", n: 7 },
  ]);
});

test("a report's query gives the report's rows, which may rest on days before the period", async () => {
  const filter = "?from=2026-11-03&to=2026-11-03&against=2026-11-02";
  const query = readFileSync("queries/reports/period-comparison.sql", "utf8");
  const { tables } = (await server.ask(`/api/reports/period-comparison${filter}`)).body;
  expect(tables.period_comparison.map(({ before }) => before)).toContain(2);
  expect((await ask({ query }, filter)).body).toEqual(tables.period_comparison);
});

test("a screen's own rows become CSV, with text as text", async () => {
  const sent = (rows) => server.ask("/api/csv", { ...post({ rows }), headers: { "Content-Type": "application/json" } });
  expect((await sent([{ label: "=1", before: 2, after: null }])).body).toBe("label,before,after\n'=1,2,\n");
  expect((await sent("none")).body).toMatchObject({ parameter: "rows" });
});

test("a preview is cut, and says so", async () => {
  const { body } = await ask({ query: "FROM range(1000000000000)", format: "preview" });
  expect({ ...body, rows: body.rows.length }).toEqual({ columns: ["range"], rows: 10_000, more: true, notes: [] });
});

test("downloads keep text as text", async () => {
  const csv = await ask({ query: "SELECT '=1+1' AS cell", format: "csv" });
  expect([csv.body, csv.headers.get("Content-Disposition")]).toEqual([
    "cell\n'=1+1\n",
    'attachment; filename="result.csv"',
  ]);
  const query = `SELECT unnest($$${JSON.stringify(HOSTILE)}$$::JSON::VARCHAR[]) AS cell`;
  const response = await server.app.request("/api/sql", post({ query, format: "xlsx" }));
  expect((await sheetsOf(new Uint8Array(await response.arrayBuffer()))).Result.rows.flat()).toEqual([
    "cell",
    ...HOSTILE,
  ]);
});

test.each([
  [`FROM read_text('${folder}/crawlwatch.yaml')`, "can read no file"],
  [`FROM read_blob('${folder}/site.duckdb')`, "can read no file"],
  [`COPY crawl TO '${folder}/out.csv'`, "only read-only queries"],
  [
    `FROM query('FROM enable_' || 'logging(storage = ''file'', storage_path = ''${folder}/site.duckdb.wal'')')`,
    "disabled",
  ],
  ["SELECT length(repeat('ab', 1000000000 + range)) FROM range(4)", "memory limit"],
])("%s is refused", async (query, error) => {
  const before = readdirSync(folder);
  expect(await ask({ query })).toMatchObject({
    status: 400,
    body: { code: "bad-query", error: expect.stringContaining(error) },
  });
  expect(readdirSync(folder)).toEqual(before);
});

test.each([
  [{}, "query"],
  [null, "query"],
  [{ query: 1 }, "query"],
  [{ query: "FROM crawl", format: "parquet" }, "format"],
  [{ query: "FROM crawl", out: "a.csv" }, "out"],
])("the body %j gets a 400 that names %s", async (body, parameter) => {
  expect(await ask(body)).toMatchObject({ status: 400, body: { parameter } });
});

test.each([
  [ENDLESS, { ms: 100 }, "passed the limit of"],
  ["FROM range(11)", { rows: 10 }, "limit of 10 rows"],
  ["FROM range(1000)", { bytes: 100 }, "limit of 100"],
])("%s fails under %j", async (query, limits, error) => {
  await expect(run(query, limits)).rejects.toThrow(error);
});

test("a body may come in chunks, and a client that hangs up frees its query's turn", async () => {
  const { url, close } = await listen(context, { port: 0, listen: "127.0.0.1" });
  onTestFinished(close);
  const send = (query, signal?) =>
    fetch(`${url}/api/sql`, {
      ...{ method: "POST", duplex: "half", signal },
      body: new Blob([JSON.stringify({ query, format: "csv" })]).stream(),
    });
  const left = AbortSignal.timeout(500);
  await Promise.allSettled([send(ENDLESS, left), send(ENDLESS, left)]);
  expect(await (await send("SELECT 1 AS one")).text()).toBe("one\n1\n");
});

test("queries that were left end, waiting ones too, and let go of the database", async () => {
  const left = AbortSignal.timeout(700);
  const ends = await Promise.allSettled([1, 2, 3].map(() => run(ENDLESS, {}, left)));
  expect(ends).toEqual(Array(3).fill({ status: "rejected", reason: left.reason }));
  await context.withStore("write", async () => {});
  expect(server.logged).toEqual([]);
});
