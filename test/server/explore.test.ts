import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { Memo } from "../../src/app/explore/memo.js";
import { UNNAMED_HOST } from "../../src/app/explore/terms.js";
import { withSql } from "../../src/app/sql.js";
import { firstRows, streamScript } from "../../src/reports/statements.js";
import { serverOn } from "../support/server.js";
import { ADDRESSES, AGENTS, loadRequests, type TestRequest } from "../support/site.js";

const at = (day: number, time: string) => `2026-11-${String(day).padStart(2, "0")}T${time}Z`;
const ODD = "/a*b/$url'x?q=$statement";
const WWW = "www.example.com";

const REQUESTS: TestRequest[] = [
  { time: at(1, "00:10:00"), url: "/", durationMs: 100 },
  { time: at(1, "09:59:00"), visitor: true },
  { time: at(1, "10:01:10"), url: "/shop/oak", durationMs: 100 },
  { time: at(1, "10:02:30"), url: "/shop/oak", status: 503, durationMs: 300 },
  { time: at(1, "10:02:40"), url: "/shop/tables/Elm", status: 404, userAgent: AGENTS.desktop },
  { time: at(1, "10:07:00"), url: "/old", status: 301, location: "/older" },
  { time: at(1, "10:08:00"), url: "/older", status: 302, location: `https://${WWW}/shop/oak` },
  { time: at(1, "23:50:00"), url: ODD },
  { time: at(2, "09:00:00"), url: "/robots.txt", status: 500 },
  { time: at(2, "09:01:00"), url: "/shop/oak", ip: ADDRESSES.impostor },
  { time: at(12, "12:00:00"), url: "/shop/oak", durationMs: 200 },
  { time: at(12, "12:00:00"), url: "/logo.png", userAgent: AGENTS.image, host: "img.example.com" },
  { time: at(12, "13:00:00"), url: "/nameless", host: null },
];

let server: Awaited<ReturnType<typeof serverOn>>;

async function get(route: string, parameters = {}) {
  const { status, body } = await server.ask(`/api/explore/${route}?${new URLSearchParams(parameters)}`);
  expect([status, body.error]).toEqual([200, undefined]);
  return body;
}

/** The total may come from the summaries, so it is held to the rows. */
async function total(parameters) {
  const { total, rows } = await get("requests", parameters);
  expect(rows).toHaveLength(total);
  return total;
}

const urlsOf = async (parameters) => (await get("urls", parameters)).rows.map(({ url }) => url);

beforeAll(async () => {
  server = await serverOn(REQUESTS, { config: `hosts:\n  ${WWW}:\n    siteCrawl: crawl.csv\n` });
  // The kept tables go with the folder.
  vi.stubEnv("TMPDIR", server.folder);
  writeFileSync(
    join(server.folder, "crawl.csv"),
    `Address,Content Type,Status Code,Indexability,Indexability Status,Crawl Depth,Inlinks
https://${WWW}/shop/oak,text/html,200,Indexable,,1,7
https://${WWW}/never,text/html,200,Non-Indexable,noindex,3,1\n`,
  );
});
afterAll(() => {
  vi.unstubAllEnvs();
  server.remove();
});

describe("a number and the requests behind it agree", () => {
  test.each([
    [{ answer: "failure", crawler: "Googlebot Smartphone" }, 2],
    [{ path: "/shop/", timezone: "Asia/Kathmandu" }, 4],
    [{ start: at(1, "10:02"), end: at(1, "10:08"), crawler: "googlebot" }, 3],
  ])("under %o", async (filter, expected) => {
    const { totals, breakdowns, series } = await get("overview", { ...filter, withPurpose: true });
    const labels = { response: "response", purpose: "purpose", googlebot_type: "googlebotType" };
    const iso = (time) => new Date(time).toISOString();
    const numbers = [
      [{}, totals.requests],
      [{ outcome: "error" }, totals.errors],
      [{ outcome: "failure" }, totals.failures],
      ...Object.entries(labels).map(([breakdown, name]) => {
        const [{ label, requests }] = breakdowns[breakdown].rows;
        return [{ [name]: label }, requests];
      }),
      ...series.points
        .filter(({ requests }) => requests)
        .map(({ since, until, requests }) => [{ start: iso(since), end: iso(until) }, requests]),
      ...(await get("sections", filter)).rows
        .slice(0, 2)
        .map(({ section, requests }) => [section === "/" ? { directlyIn: "/" } : { folder: section }, requests]),
    ];
    expect(totals.requests).toBe(expected);
    expect((await get("urls", filter)).totals.requests).toBe(expected);
    for (const [narrower, count] of numbers) {
      expect([narrower, await total({ ...filter, ...narrower })]).toEqual([narrower, count]);
    }
  });

  test("for logs without a host, an odd URL and an impostor", async () => {
    expect(await total({ host: UNNAMED_HOST })).toBe(1);
    expect(await total({ url: ODD })).toBe(1);
    expect((await get("bots", { path: "/shop/" })).rows[0]).toMatchObject({ verified: 3, spoofed: 1 });
    const { rows } = await get("bots");
    expect(rows[0]).toMatchObject({ crawler: "Googlebot Smartphone", verified: 9, spoofed: 1, errors: 2 });
    expect(await total({ claim: rows[0].crawler, verification: "verified" })).toBe(9);
    expect(await total({ claim: rows[0].crawler, verification: "spoofed" })).toBe(1);
  });
});

test("a chart goes down to minutes, and a day without logs is unknown", async () => {
  const minutes = (await get("overview", { start: at(1, "10:00"), end: at(1, "10:05") })).series;
  expect(minutes.minutes).toBe(1);
  expect(minutes.points.map(({ requests, errors }) => [requests, errors]).join(" ")).toBe("0,0 1,0 2,2 0,0 0,0");
  const days = (await get("overview")).series.points.map(({ requests }) => requests);
  expect(days).toEqual([7, 1, ...Array(9).fill(null), 3]);
});

test("the URL table sums, joins, searches, sorts and pages", async () => {
  const { rows, totals } = await get("urls", { limit: 1 });
  expect(totals).toMatchObject({ urls: 9, requests: 11 });
  expect(rows).toMatchObject([
    { url: "/shop/oak", requests: 3, errors: 1, last_status: 200, avg_response_ms: 200, depth: 1, inlinks: 7 },
  ]);
  expect(await urlsOf({ search: "ELM" })).toEqual(["/shop/tables/Elm"]);
  expect(await urlsOf({ search: `https://${WWW}/old`, sort: "url", order: "desc" })).toEqual(["/older", "/old"]);
  expect(await urlsOf({ sort: "url", order: "asc", offset: 1, limit: 2 })).toEqual([ODD, "/logo.png"]);
  expect(await urlsOf({ show: "failing" })).toEqual(["/robots.txt", "/shop/tables/Elm"]);
  expect((await get("urls", { show: "unrequested" })).rows).toMatchObject([{ url: "/never", indexability: "noindex" }]);
  expect((await get("folders", { folder: "/shop/" })).rows).toMatchObject([
    { name: "", urls: 1, requests: 3 },
    { name: "tables/", urls: 1, requests: 1 },
  ]);
});

test.each(["asc", "desc"])("pages of requests in %s order join up", async (order) => {
  const { rows } = await get("requests", { order });
  const pages = await Promise.all([0, 4, 8, 12].map((offset) => get("requests", { order, offset, limit: 4 })));
  expect(rows).toHaveLength(11);
  expect(pages.flatMap((page) => page.rows)).toEqual(rows);
});

test("one URL has its redirect path, its crawlers and what the site crawl says", async () => {
  const { path } = await get("url", { host: WWW, url: "/old" });
  expect(path.map(({ url, answer }) => `${url} ${answer.status}`)).toEqual(["/old 301", "/older 302", "/shop/oak 200"]);
  const { timeline, summary } = await get("url", { host: WWW, url: "/shop/oak" });
  expect(summary.rows).toMatchObject([{ requests: 3, errors: 1 }]);
  expect(timeline.rows.map(({ step, answer }) => `${step.slice(8, 10)} ${answer}`).join()).toBe(
    "01 good,01 server-error,12 good",
  );
  const listings = await get("url/listings", { host: WWW, url: "/shop/oak" });
  expect(listings).toMatchObject({ sitemap: null, siteCrawl: { rows: [{ depth: 1 }] } });
});

test("a table's SQL gives its rows", async () => {
  const filter = { host: WWW, from: "2026-11-01", to: "2026-11-12" };
  const [overview, sources] = [await get("overview", filter), await get("sources", filter)];
  const tables = [
    overview.breakdowns.response,
    await get("urls", { ...filter, search: "$url'x" }),
    await get("requests", { ...filter, url: ODD }),
    (await get("url", { ...filter, url: ODD })).answers,
    await get("bots", filter),
    sources.covered,
    sources.logs,
  ];
  for (const { rows, sql } of tables) {
    const again = await withSql(server.context, filter, sql, async (db) => firstRows(await streamScript(db, sql), 99));
    expect(rows.length).toBeGreaterThan(0);
    expect(again.rows).toEqual(rows);
  }
});

test("an export holds all that is filtered", async () => {
  const csv = await get("urls/export", { path: "/shop/" });
  expect(csv.split("\n").map((line) => line.split(",")[1])).toEqual([
    "url",
    "/shop/oak",
    "/shop/tables/Elm",
    undefined,
  ]);
  expect((await get("requests/export")).trimEnd().split("\n")).toHaveLength(12);
  expect(await get("urls/export", { format: "xlsx" })).toMatch(/^PK/);
});

test.each([
  ["urls", "sort", "1; DROP"],
  ["urls", "limit", "-1"],
  ["overview", "start", "noon"],
  ["requests", "episode", "nothing"],
  ["url", "url", ""],
])("%s names a bad %s", async (route, parameter, value) => {
  const { status, body } = await server.ask(`/api/explore/${route}?${new URLSearchParams({ [parameter]: value })}`);
  expect([status, body.parameter]).toEqual([400, parameter]);
});

test("what is kept gives way to new data", async () => {
  const counts = async () => [(await get("overview")).totals.requests, (await get("urls")).totals.requests];
  expect(await counts()).toEqual([11, 11]);
  await server.context.withStore("write", (store) => loadRequests(store, [{ time: at(12, "14:00:00"), url: "/new" }]));
  expect(await counts()).toEqual([12, 12]);
});

test("shared work stops when the last who waits for it leaves", async () => {
  const memo = new Memo(1);
  const clients = [new AbortController(), new AbortController()];
  const signals: AbortSignal[] = [];
  const never = (signal) => new Promise(() => signals.push(signal));
  const [first, second] = clients.map(({ signal }) => memo.get({ db: "none", key: 1, signal }, never));
  clients[0].abort();
  await expect(first).rejects.toThrow();
  expect(signals.map(({ aborted }) => aborted)).toEqual([false]);
  clients[1].abort();
  await expect(second).rejects.toThrow();
  await new Promise((resolve) => signals[0].addEventListener("abort", resolve));
});
