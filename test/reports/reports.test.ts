import { expect, test } from "vitest";
import { listReports } from "../../src/reports/catalogue.js";
import { ADDRESSES, AGENTS, openSite } from "../support/site.js";
import { daily, nov, report, rowsOf } from "./support.js";

test("at-risk", async () => {
  const store = await openSite([
    ...daily("/down", [200, 503, null, 500]),
    ...daily("/back", [500, 200, 404, 404, 200]),
    ...daily("/never-there", [404, 404]),
    ...daily("/never-up", [503]),
    ...daily("/fine", [200, 304, 421]),
    ...daily("/robots.txt", [200, 503]),
    ...daily("/ad", [200, 500], { userAgent: AGENTS.adsbot }),
    // Only Googlebot's own request shows a recovery.
    { time: nov(5), url: "/down", userAgent: AGENTS.other },
  ]);
  const down = ["/down", "failing", 500, 3, 3, nov(2), null, null];
  const back = ["/back", "recovered", 404, 2, 2, nov(3), nov(5), null];
  expect(await rowsOf(store, "at-risk")).toEqual([down, ["/never-up", "failing", 503, 1, 1, nov(1), null, null], back]);
  expect(await rowsOf(store, "at-risk", { from: "2026-11-04" })).toEqual([down, back]);
  expect(await rowsOf(store, "at-risk", { to: "2026-11-04", path: "/back" })).toEqual([
    ["/back", "failing", 404, 2, 2, nov(3), null, null],
  ]);
});

test("status-changes", async () => {
  const store = await openSite([
    ...daily("/broke", [200, 304, 404, 404]),
    ...daily("/flapped", [200, null, 200, 301]),
    ...daily("/mended", [null, 200]),
    ...daily("/steady", [200, 304, 200]),
  ]);
  expect(await rowsOf(store, "status-changes")).toEqual([
    ["/broke", "200", "404", nov(3), 1],
    ["/flapped", "200", "301", nov(4), 3],
    ["/mended", "timeout", "200", nov(2), 1],
  ]);
  expect(await rowsOf(store, "status-changes", { from: "2026-11-04" })).toEqual([
    ["/flapped", "200", "301", nov(4), 1],
  ]);
});

test("most-crawled and least-crawled", async () => {
  const store = await openSite([
    ...daily("/often", [200, 500, 304]),
    ...daily("/gone", [200, 404]),
    ...daily("/once", [200]),
    ...daily("/logo.png", [200]),
  ]);
  expect(await rowsOf(store, "most-crawled")).toEqual([
    ["/often", 3, 1, 304, nov(3)],
    ["/gone", 2, 1, 404, nov(2)],
    ["/logo.png", 1, 0, 200, nov(1)],
    ["/once", 1, 0, 200, nov(1)],
  ]);
  expect(await rowsOf(store, "least-crawled", { from: "2026-11-02" })).toEqual([
    ["/once", 0, nov(1)],
    ["/often", 2, nov(3)],
  ]);
  const { tables, notes } = await report(store, "most-crawled", { limit: 3 });
  expect(tables.most_crawled).toHaveLength(3);
  expect(notes).toEqual(['Only the first 3 rows; "--limit all" gives the rest.']);
  expect((await report(store, "most-crawled", { limit: 4 })).notes).toEqual([]);
});

test("sections and segments", async () => {
  const store = await openSite([
    ...daily("/shop/a", [200, 301], { durationMs: 100 }),
    ...daily("/shop/b?colour=red", [200, 500], { durationMs: 300 }),
    ...daily("/about", [200]),
  ]);
  expect(await rowsOf(store, "sections")).toEqual([
    ["/shop/", 4, 0.8, 2, 0.25, 0.25, 200],
    ["/", 1, 0.2, 1, 0, 0, null],
  ]);
  expect(await rowsOf(store, "segments", { segments: { facet: ["*?colour="], product: ["/shop/"] } })).toEqual([
    ["facet", 2, 0.4, 1, 0, 0.5, 300],
    ["product", 2, 0.4, 1, 0.5, 0, 100],
    ["(no segment)", 1, 0.2, 1, 0, 0, null],
  ]);
});

test("parameters", async () => {
  const store = await openSite([
    ...daily("/a?p=1&p=2&&q", [200, 200]),
    ...daily("/b?p=3", [200]),
    ...daily("/c", [200]),
  ]);
  expect(await rowsOf(store, "parameters")).toEqual([
    ["p", 3, 0.75, 2, 2, "/a?p=1&p=2&&q"],
    ["q", 2, 0.5, 1, 1, "/a?p=1&p=2&&q"],
  ]);
});

test("response-times", async () => {
  const pages = Array.from({ length: 100 }, (_, index) => ({ time: nov(1), durationMs: index + 1 }));
  const store = await openSite([...pages, { time: nov(1), url: "/a.css", durationMs: 5000 }, { time: nov(1) }]);
  expect(await rowsOf(store, "response-times")).toEqual([
    ["All", 101, 51, 91, 96, 100, 5000],
    ["HTML", 100, 50, 90, 95, 99, 100],
    ["CSS", 1, 5000, 5000, 5000, 5000, 5000],
  ]);
});

test("redirects, with a note where targets are not logged", async () => {
  const requests = [...daily("/old", [301, 301], { location: "/new" }), ...daily("/a", [302, 304, 200])];
  const store = await openSite(requests, { missing: ["location"] });
  expect(await rowsOf(store, "redirects")).toEqual([
    ["/old", 301, "/new", 2, nov(1), nov(2)],
    ["/a", 302, null, 1, nov(1), nov(1)],
  ]);
  expect((await report(store, "redirects")).notes.join()).toContain("no redirect target");
});

test("not-modified", async () => {
  const store = await openSite([...daily("/a", [200, 304, 304, 304, 200, 500]), ...daily("/a.css", [200, 200])]);
  expect(await rowsOf(store, "not-modified")).toEqual([
    ["HTML", 4, 3, 0.75, 5000],
    ["CSS", 1, 0, 0, 5000],
  ]);
});

test("robots-fetches", async () => {
  const store = await openSite([
    ...daily("/robots.txt", [404, 200, 304, 200, null], { bytes: 100 }),
    { time: nov(6), url: "/robots.txt", bytes: 100 },
    { time: nov(7), url: "/robots.txt", bytes: 26 },
    { time: nov(7), url: "/" },
  ]);
  expect(await rowsOf(store, "robots-fetches")).toEqual([
    [nov(7), nov(7), 1, "200", 26, "rules obeyed"],
    [nov(6), nov(6), 1, "200", 100, "rules obeyed"],
    [nov(5), nov(5), 1, "timeout", null, "crawling may stop"],
    [nov(2), nov(4), 3, "200", 100, "rules obeyed"],
    [nov(1), nov(1), 1, "404", null, "no rules"],
  ]);
});

test("crawlers and impostors", async () => {
  const store = await openSite([
    ...daily("/a", [200, 500]),
    ...daily("/b", [200, 200], { ip: ADDRESSES.impostor }),
    ...daily("/c", [200], { ip: ADDRESSES.impostor, userAgent: AGENTS.image }),
    ...daily("/d", [200], { ip: "10.0.0.1" }),
  ]);
  expect(await rowsOf(store, "crawlers")).toEqual([
    ["Googlebot Smartphone", "origin", 2, 2, 1, 1, 1, 10_000],
    ["Googlebot Image", "origin", 0, 1, 0, 0, 0, 0],
  ]);
  expect(await rowsOf(store, "impostors")).toEqual([
    [ADDRESSES.impostor, 3, 2, "Googlebot Image, Googlebot Smartphone", nov(1), nov(2), "/b"],
  ]);
});

test("period-comparison", async () => {
  const store = await openSite([
    ...daily("/a", [200, 200, 200, 200], { durationMs: 100 }),
    ...[3, 4].map((day) => ({ time: nov(day), url: "/b", status: 404, bytes: 1000, durationMs: 300 })),
  ]);
  expect(await rowsOf(store, "period-comparison", { from: "2026-11-03" })).toEqual(
    [
      ["Days with logs", 2, 2, 0],
      ["Requests a day", 1, 2, 1],
      ["Not found (404) a day", 0, 1, 1],
      ["OK (200) a day", 1, 1, 0],
      ["Average size (kB)", 5, 3, -2],
      ["Average response (ms)", 100, 200, 100],
    ].map((row) => [...row, "2026-11-01"]),
  );
  const requestsADay = async (against: string) =>
    (await rowsOf(store, "period-comparison", { from: "2026-11-04", against }))[1];
  expect(await requestsADay("2026-11-01")).toEqual(["Requests a day", 1, 2, 1, "2026-11-01"]);
  expect(await requestsADay("2026-10-01")).toEqual(["Requests a day", null, 2, null, "2026-10-01"]);
});

test("on an empty database, every report has no rows and says why", async () => {
  const store = await openSite();
  for (const { name, description } of listReports(undefined)) {
    const { tables, notes } = await report(store, name);
    expect(Object.values(tables).flat(), name).toEqual([]);
    expect(notes[0], name).toContain("No log has been loaded");
    expect(description, name).not.toBe("");
  }
});
