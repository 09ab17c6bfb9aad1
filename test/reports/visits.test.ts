import { describe, expect, test } from "vitest";
import { withScope } from "../../src/reports/scope.js";
import { DAY } from "../../src/time.js";
import { openSite } from "../support/site.js";
import { addVisits } from "../support/visits.js";
import { HOST, nov, report, rowsOf } from "./support.js";

const day = (number: number) => Date.parse(nov(1)) + (number - 1) * DAY;
const visitsOf = async (store, name, choices?) =>
  Object.values((await report(store, name, choices)).tables)[0].map(({ url, visits }) => [url, visits]);

describe("visits at stake", () => {
  const site = ["/quiet", "/busy", "/lost", "/busy?page=2", "/quiet?page=2"].flatMap((url) => [
    { time: day(1), url },
    { time: day(url === "/lost" ? 20 : 79), url, status: 404 },
    { time: day(80), url, status: 404 },
  ]);
  const visits = [
    { time: day(5), path: "/lost", count: 50 },
    { time: day(5), path: "/busy", count: 900 },
    { time: day(70), path: "/busy", count: 7 },
    { time: day(70), path: "/busy", count: 3, status: 301 },
    { time: day(70), path: "/quiet", host: "other.example.com" },
  ];

  test("rank at-risk, look back to before the trouble, and count a redirected click once", async () => {
    expect(await visitsOf(await addVisits(await openSite(site), visits), "at-risk")).toEqual([
      ["/lost", 50],
      ["/busy", 7],
      ["/busy?page=2", null],
      ["/quiet", 0],
      ["/quiet?page=2", 0],
    ]);
  });

  test("are found whichever case a path's escapes have", async () => {
    const store = await openSite(site.slice(0, 3).map((request) => ({ ...request, url: "/caf%c3%a9" })));
    await addVisits(store, [{ time: day(70), path: "/caf%C3%A9", count: 4 }]);
    expect(await visitsOf(store, "at-risk")).toEqual([["/caf%c3%a9", 4]]);
    expect(await visitsOf(store, "active-pages", { from: nov(1).slice(0, 10) })).toEqual([["/caf%c3%a9", 4]]);
  });

  test("are unknown where they were not counted, or the log has no referer", async () => {
    const stores = [await openSite(site), await addVisits(await openSite(site, { missing: ["referer"] }), [])];
    for (const store of stores)
      expect((await visitsOf(store, "at-risk")).map(([, n]) => n)).toEqual(Array(5).fill(null));
  });

  const stakes = (store, urls: (string | null)[]) =>
    withScope(store, { timezone: "UTC" }, {}, async (db) => {
      await db.run(`CREATE TEMP TABLE kept_search_performance AS
        FROM (VALUES ('${HOST}', '/busy', 11), ('${HOST}', '/busy?page=2', 4)) AS pages(host, url, clicks);
        SET VARIABLE kept = ['search_performance']`);
      const rows = await db.all(
        `WITH asked AS (SELECT '${HOST}' AS host, unnest($urls::JSON::VARCHAR[]) AS url, NULL AS since)
        SELECT visits FROM visits_at_stake('asked') ORDER BY url`,
        { urls: JSON.stringify(urls) },
      );
      return rows.map(({ visits }) => visits);
    });

  test("are Search Console's clicks where the logs cannot tell, and a whole host's without a URL", async () => {
    const urls = ["/busy", "/busy?page=2", "/quiet", null];
    expect(await stakes(await openSite(site), urls)).toEqual([11, 4, null, 15]);
    expect(await stakes(await addVisits(await openSite(site), []), urls)).toEqual([11, 4, null, 15]);
    expect(await stakes(await addVisits(await openSite(site), visits), urls)).toEqual([7, 4, 0, 7]);
  });
});

describe("active pages", () => {
  const site = [
    ...["/a/both", "/a/both?page=2", "/a/crawled", "/logo.png"].map((url) => ({ time: day(2), url })),
    { time: day(2), url: "/a/gone", status: 404 },
    { time: day(6), url: "/b/known" },
    ...[1, 9].map((number) => ({ time: day(number), visitor: true })),
  ];
  const visits = [
    { time: day(5), path: "/a/both", count: 4 },
    { time: day(3), path: "/b/known", count: 3, channel: "bing" },
    { time: day(3), path: "/b/visited", count: 2 },
    { time: day(3), path: "/wp-admin", status: 404 },
  ];

  test("are in one state each, and are added up by section", async () => {
    const store = await addVisits(await openSite(site), visits);
    const { tables, notes } = await report(store, "active-pages");
    expect(tables.active_pages).toMatchObject([
      { url: "/a/both", state: "crawled and visited", visits: 4, requests: 2, days_to_first_visit: 3 },
      { url: "/b/known", state: "crawled and visited", days_to_first_visit: null },
      { url: "/b/visited", state: "visited only", requests: 0 },
      { url: "/a/crawled", state: "crawled only", visits: 0 },
    ]);
    expect(notes.join()).toContain("Prefetching");
    expect(await rowsOf(store, "active-sections")).toEqual([
      ["All", 4, 2, 1, 1, 2 / 3, 9, 3],
      ["/a/", 2, 1, 1, 0, 0.5, 4, 3],
      ["/b/", 2, 1, 0, 1, 1, 5, null],
    ]);
  });

  test("are not called unvisited where visits were not counted", async () => {
    const { tables, notes } = await report(await openSite(site), "active-pages");
    expect(tables.active_pages).toMatchObject(Array(3).fill({ state: "crawled, visits unknown", visits: null }));
    expect(notes.join()).toContain("--visits");
  });
});
