import { expect, test } from "vitest";
import { urlHistory } from "../../src/reports/url-history.js";
import { daily, HOST, nov, report, rowsOf, values } from "../reports/support.js";
import { AGENTS, openSite } from "../support/site.js";
import { csv, ORIGIN, save, scopeWith } from "./support.js";

const page = (url: string, depth: number | "", inlinks: number, reason = "", status = 200, type = "text/html") => [
  ...[url.startsWith("/") ? ORIGIN + url : url, type, status],
  ...[reason ? "Non-Indexable" : "Indexable", reason, depth, inlinks],
];

const CRAWL = csv([
  ["Address", "Content Type", "Status Code", "Indexability", "Indexability Status", "Crawl Depth", "Inlinks"],
  page("http://www.example.com/", 1, 1, "Redirected", 301),
  ...[page("/", 0, 60), page("/shop/café", 1, 3), page("/shop/deep", 4, 1), page("/shop/ads", 1, 2)],
  ...[page("/view?id=1", 1, 4), page("/only-in-sitemap", "", 0), page("https://cdn.example.com/x", 1, 1)],
  ...[page("/shop/café?sort=up", 2, 1, "Canonicalised"), page("/cart", 1, 9, "noindex")],
  ...[page("/old", 1, 1, "Redirected", 301), page("/logo.png", 1, 9, "", 200, "image/png")],
]);

const REQUESTS = [
  ...[daily("/", [200, 304, 500]), daily("/shop/caf%c3%a9", [200]), daily("/shop/caf%C3%A9?sort=up", [200])],
  ...[daily("/cart", [200]), daily("/old", [301]), daily("/logo.png", [200]), daily("/robots.txt", [200])],
  ...[daily("/?utm_source=x", [200]), daily("/view?id=2", [200]), daily("/shop/lost", [200, 200])],
  ...[
    daily("/dead", [200, 404]),
    daily("/only-in-sitemap", [200]),
    daily("/shop/ads", [200], { userAgent: AGENTS.adsbot }),
  ],
  daily("/post", [200], { host: "blog.example.com" }),
].flat();

const scope = (more = {}) => ({ ...scopeWith({ siteCrawl: [save(CRAWL)], ...more }), segments: { shop: ["/shop/"] } });

test("orphans answer well and have no link, and those with clicks come first", async () => {
  const files = {
    searchPerformance: [save(`Page,Clicks\n${ORIGIN}/view?id=2,40\n`)],
    sitemap: [save("/only-in-sitemap")],
  };
  expect(await rowsOf(await openSite(REQUESTS), "orphans", scope(files))).toEqual([
    ["/view?id=2", 40, 1, false, nov(1), nov(1)],
    ["/shop/lost", null, 2, false, nov(1), nov(2)],
    ["/only-in-sitemap", null, 1, true, nov(1), nov(1)],
  ]);
});

test("uncrawled pages are indexable, on a host with logs, and not requested by Googlebot itself", async () => {
  const store = await openSite(REQUESTS);
  const { tables, notes } = await report(store, "uncrawled", scope());
  expect(values(tables.uncrawled)).toEqual([
    ["/view?id=1", null, 1, 4],
    ["/shop/ads", null, 1, 2],
    ["/shop/deep", null, 4, 1],
  ]);
  expect(notes.join()).toContain("1 URL on cdn.example.com, for which there are no logs");
  expect(await rowsOf(store, "uncrawled", { ...scope(), segment: "shop" })).toHaveLength(2);
  expect((await report(store, "uncrawled")).notes[0]).toMatch(/^No site crawl was given\. .*--site-crawl.*"siteCrawl"/);
});

test("one URL's history has what the site crawler found there", async () => {
  const { tables } = await urlHistory(await openSite(REQUESTS), "/cart", scope());
  expect(values(tables.site_crawl)).toEqual([[200, false, "noindex", null, 1, 9]]);
});

test("the crawl by depth and by inlinks", async () => {
  const { tables } = await report(await openSite(REQUESTS), "crawl-by-depth", scope());
  expect(values(tables.crawl_by_depth)).toEqual([
    [0, 1, 1, 1, 3, 3],
    [1, 3, 1, 1 / 3, 1, 0.33],
    [4, 1, 0, 0, 0, 0],
    [null, 1, 1, 1, 1, 1],
  ]);
  expect(values(tables.crawl_by_inlinks).map((row) => row.slice(0, 3))).toEqual([
    ["0", 1, 1],
    ["1", 1, 0],
    ["2 to 4", 3, 1],
    ["50 to 199", 1, 1],
  ]);
});

test("each request is in exactly one class", async () => {
  const { tables } = await report(await openSite(REQUESTS), "crawl-allocation", scope());
  expect(Object.fromEntries(tables.crawl_classes.map((row) => [row.class, row.total_requests]))).toEqual({
    ...{ "indexable page": 5, canonicalised: 1, noindex: 1, redirect: 1, error: 2, "parameter variant": 1 },
    ...{ resource: 2, "not in the crawl": 4 },
  });
  const rows = tables.crawl_allocation;
  expect(rows.reduce((sum, row) => sum + row.requests, 0)).toBe(
    REQUESTS.filter(({ host = HOST }) => host === HOST).length,
  );
  expect(values(rows.filter(({ segment }) => segment === "shop"))).toEqual([
    ["2026-11-02", "shop", "not in the crawl", 1, 1, 1],
    ["2026-10-26", "shop", "indexable page", 2, 0.5, 2],
    ["2026-10-26", "shop", "canonicalised", 1, 0.25, 1],
    ["2026-10-26", "shop", "not in the crawl", 1, 0.25, 1],
  ]);
});
