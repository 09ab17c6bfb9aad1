import { spawnSync } from "node:child_process";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { alerts } from "../../src/app/alerts.js";
import { diagnose } from "../../src/app/diagnose.js";
import { report } from "../../src/app/report.js";
import { withSql } from "../../src/app/sql.js";
import { packageFile } from "../../src/package-files.js";
import { streamScript } from "../../src/reports/statements.js";
import { serverOn } from "../support/server.js";
import { loadRequests } from "../support/site.js";

const START = Date.parse("2026-11-02T00:00Z");
const at = (minute) => START + minute * 60_000;

/** Two days of one request a minute. The last hour is an outage. */
const REQUESTS = [
  ...Array.from({ length: 2880 }, (_, minute) => ({
    time: at(minute),
    url: minute % 10 === 0 ? "/logo.png" : `/shop/${minute % 50}`,
    status: minute >= 2820 ? 503 : minute % 100 === 1 ? 404 : 200,
  })),
  // Google hangs up on a page once it has read 2 MB, which is a good answer. The second is a timeout.
  { time: at(5), url: "/huge", status: 200, timeout: true, bytes: 3_000_000 },
  { time: at(6), url: "/huge", status: 200, timeout: true },
];

let server: Awaited<ReturnType<typeof serverOn>>;
beforeAll(async () => {
  server = await serverOn(REQUESTS, { config: "segments: {shop: /shop/}" });
});
afterAll(() => server.remove());

const asJson = (value) => JSON.parse(JSON.stringify(value));

test("the routes give what the commands do", async () => {
  const { ask, context } = server;
  expect((await ask("/api/reports/most-crawled?limit=2&segment=shop&to=2026-11-02&host=")).body).toEqual(
    asJson(await report(context, { name: "most-crawled", limit: 2, segment: "shop", to: "2026-11-02" })),
  );
  expect((await ask("/api/alerts")).body).toEqual(asJson((await alerts(context, {})).alerts));
  expect((await ask("/api/diagnose?check=dead-urls&check=impostors")).body).toEqual(
    asJson(await diagnose(context, { checks: ["dead-urls", "impostors"] })),
  );
  expect((await ask("/api/reports")).body[0].name).toBe("crawl-stats");
  expect((await ask("/api/status")).body.database.hosts).toEqual(["www.example.com"]);
});

test.each([
  ["answer=gone", 29],
  ["answer=failure", 61],
  ["answer=good&path=/huge", 1],
  ["fileType=image", 282],
])("with %s, the summaries and the rows both count %i", async (filter, requests) => {
  const sum = (rows, column) => rows.reduce((total, row) => total + row[column], 0);
  const tables = async (name) => (await server.ask(`/api/reports/${name}?${filter}`)).body.tables;
  const stats = await tables("crawl-stats");
  expect([
    sum(stats.totals, "requests"),
    sum(stats.by_purpose, "requests"),
    sum((await tables("most-crawled")).most_crawled, "requests"),
    sum((await tables("crawlers")).crawlers, "verified"),
  ]).toEqual(Array(4).fill(requests));
});

test.each([
  ["reports/crawl-stats?from=02/11/2026", "from"],
  ["reports/crawl-stats?from=2026-11-03&to=2026-11-02", "from"],
  ["reports/crawl-stats?to=2026-02-30", "to"],
  ["reports/crawl-stats?host=a.example&host=b.example", "host"],
  ["reports/crawl-stats?timezone=Mars", "timezone"],
  ["reports/crawl-stats?segment=blog", "segment"],
  ["reports/crawl-stats?crawler=nobody", "crawler"],
  ["reports/crawl-stats?path=shop", "path"],
  ["reports/crawl-stats?answer=404", "answer"],
  ["reports/sections?limit=-1", "limit"],
  ["reports/sections?table=none", "table"],
  ["reports/sitemap-urls?sitemap=sitemap.xml", "sitemap"],
  ["reports/sections?queries=.", "queries"],
  ["diagnose?db=other.duckdb", "db"],
  ["diagnose?check=nothing", "check"],
  ["alerts?at=noon", "at"],
  ["alerts?send=1", "send"],
  ["url", "url"],
])("/api/%s gets a 400 that names %s", async (path, parameter) => {
  expect(await server.ask(`/api/${path}`)).toMatchObject({
    status: 400,
    body: { code: "bad-request", parameter, error: expect.stringContaining(`"${parameter}"`) },
  });
});

test.each(["/api/reports/nothing", "/api/reports/..%2Fsql%2Fconfine", "/api/nothing", "/..%2F..%2Fpackage.json"])(
  "%s is not found",
  async (path) => expect(await server.ask(path)).toMatchObject({ status: 404, body: { code: "not-found" } }),
);

test("an episode can be acknowledged", async () => {
  const { ask, context } = server;
  const [{ id }] = (await ask("/api/alerts")).body.alerts;
  expect((await ask("/api/alerts/nothing/ack", { method: "POST" })).status).toBe(400);
  expect((await ask(`/api/alerts/${id}/ack`, { method: "POST" })).body).toEqual({ acknowledged: id });
  expect(await context.withStore("read", (store) => store.all("FROM acknowledgements"))).toHaveLength(1);
});

test("rows that are left unread do not keep the database locked", async () => {
  const { ask, context } = server;
  const many = "FROM request_rows, range(1000000)";
  await ask("/api/reports/most-crawled?limit=1");
  await withSql(context, {}, many, (db) => streamScript(db, `${many}; ${many}`));
  // Only another process is kept out by the lock.
  const open = 'require("@duckdb/node-bindings").open(process.argv[1])';
  expect(spawnSync(process.execPath, ["-e", open, context.config.db], { cwd: packageFile(".") }).status).toBe(0);
});

test("a request that the client has left is given up, and is no error of the server", async () => {
  const left = new AbortController();
  const answer = server.ask("/api/diagnose", { signal: left.signal });
  left.abort();
  expect((await answer).body.findings).toBeUndefined();
  expect(server.logged.join()).not.toContain("/api/diagnose");
});

test("it says how to load logs, says when a load is under way, and then shows the new data", async () => {
  const { ask, context, remove } = await serverOn(undefined);
  onTestFinished(remove);
  const verified = async () => (await ask("/api/reports/crawlers")).body.tables.crawlers[0].verified;
  expect(await ask("/api/alerts")).toMatchObject({
    status: 503,
    body: { code: "no-database", error: expect.stringContaining("crawlwatch run FILE") },
  });

  await context.withStore("write", (store) => loadRequests(store, [{ time: at(0) }]));
  expect(await verified()).toBe(1);
  const { body: metrics } = await ask("/metrics");
  expect(metrics).toContain("crawlwatch_judging 1");

  // With no wait allowed, this opens only if the server has let go.
  await context.withStore("write", async (store) => {
    await loadRequests(store, [{ time: at(1) }]);
    expect(await ask("/api/alerts")).toMatchObject({ status: 503, body: { code: "busy" } });
    expect(await ask("/metrics")).toMatchObject({ status: 200, body: metrics });
    expect((await ask("/healthz")).status).toBe(200);
  });
  expect(await verified()).toBe(2);
});
