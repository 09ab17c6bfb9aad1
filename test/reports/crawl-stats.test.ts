import { describe, expect, test } from "vitest";
import { reportOutput } from "../../src/render/report.js";
import { renderTerminal } from "../../src/render/terminal.js";
import { ADDRESSES, AGENTS, loadRequests, openSite, type TestRequest } from "../support/site.js";
import { daily, HOST, nov, report, values } from "./support.js";

const SITE: TestRequest[] = [
  { time: nov(1, "10:00"), url: "/a", bytes: 1000, durationMs: 100 },
  { time: nov(1, "11:00"), url: "/a", status: 304, bytes: 0, durationMs: 20 },
  { time: nov(1, "12:00"), url: "/logo.png", bytes: 3000, userAgent: AGENTS.image },
  { time: nov(2), visitor: true },
  { time: nov(4), url: "/b?x=1", status: 503, bytes: 200, durationMs: 900 },
  { time: nov(4), url: "/a", ip: ADDRESSES.impostor },
];

test("totals, days and breakdowns", async () => {
  const { tables, notes, from, to } = await report(await openSite(SITE), "crawl-stats");
  expect([from, to]).toEqual(["2026-11-01", "2026-11-04"]);
  expect(tables.totals).toEqual([
    {
      host: HOST,
      requests: 4,
      bytes: 4200,
      avg_response_ms: 340,
      failures: 1,
      failing_urls: 1,
      days: 3,
      history_days: 3,
    },
  ]);
  expect(values(tables.daily)).toEqual([
    ["2026-11-01", 3, 4000, 60, 0],
    ["2026-11-02", 0, 0, null, 0],
    ["2026-11-04", 1, 200, 900, 1],
  ]);
  expect(values(tables.by_response)).toEqual([
    ["OK (200)", 2, 0.5, ["/logo.png", "/a"]],
    ["Not modified (304)", 1, 0.25, ["/a"]],
    ["Server error (5XX)", 1, 0.25, ["/b?x=1"]],
  ]);
  expect(values(tables.by_file_type)).toEqual([
    ["HTML", 1, 0.25, ["/a"]],
    ["Image", 1, 0.25, ["/logo.png"]],
    ["Other file type", 1, 0.25, ["/a"]],
    ["Unknown (failed requests)", 1, 0.25, ["/b?x=1"]],
  ]);
  expect(values(tables.by_purpose)).toEqual([
    ["Discovery", 3, 0.75, ["/b?x=1", "/logo.png", "/a"]],
    ["Refresh", 1, 0.25, ["/a"]],
  ]);
  expect(values(tables.by_googlebot_type)).toEqual([
    ["Smartphone", 3, 0.75, ["/b?x=1", "/a"]],
    ["Image", 1, 0.25, ["/logo.png"]],
  ]);
  expect(notes).toEqual([
    "No log covers 2026-11-03, so the crawl then is unknown, not zero.",
    expect.stringContaining('The logs hold 3 days, so Discovery only means "first seen in these logs"'),
  ]);
});

test("each host has its own figures, and what is not logged is unknown", async () => {
  const requests = [...daily("/", [200, 404], { bytes: null }), ...daily("/", [200], { host: "b.example.com" })];
  const store = await openSite(requests, { missing: ["duration_ms"], sampleRate: 0.1 });
  const result = await report(store, "crawl-stats");
  expect(result.tables.totals).toMatchObject([
    { host: HOST, requests: 2, bytes: null, avg_response_ms: null },
    { host: "b.example.com", requests: 1, bytes: 5000 },
  ]);
  expect(result.tables.by_response?.map(({ share }) => share)).toEqual([1, 0.5, 0.5]);
  const text = renderTerminal(reportOutput(result).blocks, { width: 200, colour: false });
  expect(text).toMatch(/Average response +unknown \(not logged\)/);
  expect(text).toMatch(/sampled: it holds 10%[\s\S]*no response time/);
});

test("failing URLs are those whose last answer was an error", async () => {
  const store = await openSite([
    ...daily("/broke", [200, 200, 500]),
    ...daily("/gone", [404, 404]),
    ...daily("/mended", [500, 500, 500, 200]),
    ...daily("/moved", [404, 301]),
    ...daily("/slow", [null]),
    ...[500, 200].map((status) => ({ time: nov(2), url: "/retried", status })),
    // Long after, so that the URLs above lie outside the two weeks that are looked at first.
    ...[404, 200].map((status, index) => ({ time: nov(27 + index), url: "/recent", status })),
    { time: nov(28), url: "/new", status: 429 },
  ]);
  expect(values((await report(store, "crawl-stats")).tables.failing_urls)).toEqual([
    ["/broke", 500, 3, 1, "Server error (5XX)", nov(3)],
    ["/gone", 404, 2, 2, "Not found (404)", nov(2)],
    ["/new", 429, 1, 1, "Too many requests (429)", nov(28)],
    ["/slow", null, 1, 1, "Page timeout", nov(1)],
  ]);
});

test("host status", async () => {
  const on = (host: string, day: number, url: string, statuses: number[]) =>
    statuses.map((status, index) => ({ host, url, status, time: nov(day, `12:0${index}`) }));
  const store = await openSite([
    ...on("blip", 20, "/robots.txt", [503, 200]),
    ...on("blip", 20, "/", [500, 500, 200]),
    ...on("no-rules", 20, "/robots.txt", [404]),
    ...on("now", 14, "/robots.txt", [503, 503]),
    ...on("now", 14, "/", [500, 429, 499]),
    ...on("past", 13, "/", [500, 500, 500]),
    ...on("past", 13, "/robots.txt", [301]),
  ]);
  const rows = (await report(store, "crawl-stats")).tables.host_status ?? [];
  const statusOf = (name: string) => rows.filter(({ host }) => host === name).map(({ status }) => status);
  expect(rows.slice(0, 3).map((row) => row.category)).toEqual([
    "robots.txt fetch",
    "DNS resolution",
    "Server connectivity",
  ]);
  expect(statusOf("blip")).toEqual(["No problems", "Not observable", "No problems"]);
  expect(statusOf("no-rules")).toEqual(["No problems", "Not observable", "Unknown"]);
  expect(statusOf("now")).toEqual(["Problems last week", "Not observable", "Problems last week"]);
  expect(statusOf("past")).toEqual(["Unknown", "Not observable", "Problems in the past"]);
});

test("a short outage is a problem of connectivity, and a trickle of the same size is none", async () => {
  const site = (host: string, failuresOn: (day: number) => number) =>
    [1, 2, 3].flatMap((day) =>
      Array.from({ length: 500 }, (_, index) => ({
        host,
        time: nov(day),
        status: index < failuresOn(day) ? 503 : 200,
      })),
    );
  const store = await openSite([...site("outage", (day) => (day === 2 ? 12 : 0)), ...site("trickle", () => 12)]);
  const rows = (await report(store, "crawl-stats")).tables.host_status ?? [];
  expect(rows.filter(({ category }) => category === "Server connectivity")).toMatchObject([
    { host: "outage", status: "Problems last week" },
    { host: "trickle", status: "No problems" },
  ]);
});

describe("an empty report says why", () => {
  test("no log, no Googlebot, only impostors", async () => {
    const store = await openSite();
    const first = await report(store, "crawl-stats");
    expect(first).toMatchObject({ from: null, to: null, notes: [expect.stringContaining("No log has been loaded")] });
    expect(Object.values(first.tables).flat()).toEqual([]);
    await loadRequests(store, [{ time: nov(1), visitor: true }]);
    expect((await report(store, "crawl-stats")).notes.join()).toContain("The logs hold no Googlebot request");
    await loadRequests(store, [{ time: nov(1), ip: ADDRESSES.impostor }]);
    expect((await report(store, "crawl-stats")).notes.join()).toMatch(/1 request came from outside.*--trust-proxy/);
  });

  test("another host, period or path", async () => {
    const store = await openSite(SITE);
    const why = async (choices: object) => (await report(store, "crawl-stats", choices)).notes.join();
    expect(await why({ host: "example.org" })).toContain(`The hosts are ${HOST}`);
    expect(await why({ from: "2027-01-01" })).toContain("runs from 2026-11-01 to 2026-11-04");
    expect(await why({ path: "/none" })).toContain("no URL in this period that matches");
  });
});
