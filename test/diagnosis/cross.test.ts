// Every check against every other check's problem. Each problem is planted on a healthy host of its own, so that one
// diagnosis judges them all.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findAlerts } from "../../src/alerts/find.js";
import { DEFAULT_CONFIG } from "../../src/config/config.js";
import { CHECKS } from "../../src/reports/diagnosis/checks.js";
import { diagnose, diagnosisNeeds } from "../../src/reports/diagnosis/diagnose.js";
import { withScope } from "../../src/reports/scope.js";
import { scratch } from "../support/cli.js";
import { ADDRESSES, AGENTS, openSite, type TestRequest } from "../support/site.js";
import { addVisits } from "../support/visits.js";
import { from, healthy, on } from "./site.js";

interface Plant {
  requests?: TestRequest[];
  /** Changes each request of the healthy site. */
  change?(request: TestRequest, index: number): TestRequest | [];
  listed?: string[];
  robots?: string;
  map?: string;
  /** What Search Console counts for each logged request, and the share of it that fails in DNS. */
  counted?: number;
  dns?: number;
  /** The checks that rightly find it, each with the visits at stake. */
  finds: Record<string, number | null>;
}

const BING = { userAgent: AGENTS.bingbot, ip: "198.51.100.1" };
const dayOf = ({ time }: TestRequest) => Math.floor((Number(time) - Date.parse("2026-06-01")) / 864e5);
const hash = (serial: number) => (0x10000000 + serial * 7919).toString(16);
const facets = from(32, 200, (serial) => ({ url: `/shop/?colour=${serial % 40}&size=${Math.floor(serial / 40)}` }));
const migration = (location: boolean) =>
  from(32, 300, (serial) => ({ url: `/p/${serial}` })).flatMap((moved) => [
    moved,
    { ...moved, url: moved.url?.replace("/p/", "/product/"), status: 301, location: location ? moved.url : null },
  ]);

// On each host, /hit has 20 visits and /guides/item-1 has 7.
const PLANTS: Record<string, Plant> = {
  healthy: { finds: {} },
  robots: { robots: "Disallow: /guides/", finds: { "robots-conflicts": 7 } },
  dns: { dns: 0.02, finds: { "dns-failures": 27 } },
  edge: {
    requests: on(34, 20, (index) => ({ url: index ? `/e${index}` : "/hit", status: 403, edgeAction: "block" })),
    finds: { "edge-only-errors": 20 },
  },
  deploys: {
    requests: from(28, 1, () => ({})).flatMap(({ time }, day) =>
      [0, 1, 2, 3].map((index) => ({
        time: Number(time) - 9e5 + 6e4 * day + 5000 * index,
        url: `/d/${day}/${index}`,
        status: 502,
      })),
    ),
    finds: { "recurring-errors": 0 },
  },
  empty: {
    requests: on(34, 5, (index) => ({ url: index ? `/e${index}` : "/hit", bytes: 0 })),
    finds: { "empty-responses": 20 },
  },
  resources: {
    requests: from(30, 4, () => ({ url: "/js/main.js", referer: "/hit", status: 404 })),
    finds: { "resource-failures": 20 },
  },
  home: {
    requests: on(34, 12, (index) => ({ url: index ? `/retired/${index}` : "/hit", status: 301, location: "/" })),
    finds: { "redirects-to-home": 20 },
  },
  chains: {
    requests: on(34, 2, (index) => ({
      url: index ? "/step" : "/hit",
      status: 301,
      location: index ? "/end" : "/step",
    })),
    finds: { "redirect-chains": 20 },
  },
  oversize: { requests: on(34, 1, () => ({ url: "/hit", bytes: 9e6 })), finds: { "oversize-files": 20 } },
  blocked: {
    requests: on(34, 30, (index) => ({ ...BING, url: `/b${index}`, status: 403 })),
    finds: { "blocked-crawlers": 0 },
  },
  dead: { requests: from(5, 10, () => ({ url: "/hit", status: 404 })), finds: { "dead-urls": 20 } },
  "dead-flood": {
    requests: from(32, 200, (serial) => ({ url: `/spam/${serial}`, status: 404 })),
    finds: { "dead-urls": 0, "crawl-spike": 0 },
  },
  broken: { requests: from(28, 1, () => ({ url: "/broken", status: 500 })), finds: { "dead-urls": 0 } },
  outage: { change: (request) => (dayOf(request) > 30 ? { ...request, status: 503 } : request), finds: {} },
  geo: {
    change: (request, index) =>
      index % 5 || request.ip || request.userAgent ? request : { ...request, ip: "34.89.198.81" },
    finds: { "geo-crawling": 0 },
  },
  sitemap: { listed: ["/a", "/b", "/c", "/d"], finds: { "sitemap-coverage": 0 } },
  capacity: {
    change: (request, index) => (dayOf(request) < 20 ? request : index % 4 ? [] : { ...request, durationMs: 800 }),
    // Some listed pages now wait for a crawl.
    finds: { "capacity-ceiling": 0, "sitemap-coverage": 0 },
  },
  facets: { requests: facets, finds: { "url-explosion": 0, "crawl-spike": 0 } },
  spam: {
    requests: [...facets, ...from(33, 900, (serial) => ({ url: `/search?q=pills+${serial}` }))],
    finds: { "url-explosion": 0, "crawl-spike": 0 },
  },
  busting: {
    requests: from(0, 40, (serial) => ({ url: `/js/app.js?v=${hash(serial)}`, referer: "/" })),
    finds: { "cache-busting": 0 },
  },
  phantom: { counted: 3, finds: { "phantom-crawls": null } },
  migration: {
    requests: migration(true),
    listed: migration(true).flatMap(({ url, status }) => (status ? [] : String(url))),
    finds: { "crawl-spike": 0 },
  },
  "broken-migration": {
    requests: on(34, 1, () => ({ url: "/hit", status: 301, location: "/guides/item-1" })),
    map: "/hit,/guides/item-2",
    finds: { "broken-migration": 20 },
  },
  "unlisted-migration": { requests: migration(true), finds: { "crawl-spike": 0, "sitemap-coverage": 0 } },
  "blind-migration": { requests: migration(false), finds: { "crawl-spike": 0, "sitemap-coverage": 0 } },
  adsbot: {
    requests: from(33, 400, (serial) => ({ url: `/landing?gclid=${serial}`, userAgent: AGENTS.adsbot })),
    finds: { "adsbot-spike": 0 },
  },
  twins: { requests: on(30, 2, () => ({ url: "/files/item-1.pdf" })), finds: { "pdf-twins": 7 } },
  unchanged: {
    change: (request) =>
      request.status === 304 || request.status === 200 ? { ...request, status: 200, bytes: 30_000 } : request,
    finds: { "no-revalidation": 0 },
  },
  impostors: {
    requests: on(20, 300, (index) => ({ url: `/wp-login.php?try=${index}`, status: 403, ip: ADDRESSES.impostor })),
    finds: { impostors: 0 },
  },
};

async function plantAll() {
  const folder = scratch();
  const write = (name: string, text: string) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const base = [...healthy(), ...from(0, 2, () => BING)];
  const pages = base.flatMap(({ url = "/", status = 200, referer }) =>
    status === 200 && !referer && !/[.?]/.test(url) ? url : [],
  );
  const plants = Object.entries(PLANTS).map(([name, plant]) => ({ ...plant, host: `${name}.test` }));
  const requests = plants.flatMap(({ host, requests = [], change = (request) => request }) =>
    [...base.flatMap(change), ...requests].map((request) => ({
      ...{ ...request, host, layer: "cdn", originStatus: request.edgeAction ? null : (request.status ?? 200) },
      referer: request.referer?.replace(/^(https:..[^/]+)?/, `https://${host}`) ?? null,
    })),
  );
  const store = await openSite(requests, { crawlers: ["bingbot"], ranges: { bingbot: [`${BING.ip}/32`] } });
  const visits = Object.entries({ "/hit": 20, "/guides/item-1": 7 }).map(([path, count]) => ({ path, count }));
  await addVisits(
    store,
    plants.flatMap(({ host }) => visits.map((visit) => ({ ...visit, host, time: "2026-06-08" }))),
  );
  await store.run(
    `INSERT INTO search_console_exports
    SELECT
      host, min(day), max(day), 'UTC', list({'day': day, 'requests': n * counted, 'bytes': n * 5000, 'avg_response_ms': 200} ORDER BY day),
      [{'breakdown': 'response', 'label': 'DNS error', 'share': dns}], []
    FROM (SELECT host, ts::DATE AS day, count(*) AS n FROM crawl GROUP BY ALL)
    JOIN (SELECT unnest(from_json($plants, '[{"host": "VARCHAR", "counted": "INTEGER", "dns": "DOUBLE"}]'), recursive := true)) USING (host)
    GROUP BY host, dns`,
    { plants: JSON.stringify(plants.map(({ host, counted = 1, dns = 0 }) => ({ host, counted, dns }))) },
  );
  const hosts = plants.map(({ host, listed = [], map, robots = "Disallow: /admin/" }) => {
    const sitemap = write(
      `${host}.txt`,
      [...new Set([...pages, ...listed])].map((url) => `https://${host}${url}\n`).join(""),
    );
    return [
      host,
      {
        sitemap: [sitemap],
        redirectMap: map && [write(`${host}.csv`, map)],
        robots: write(`${host}.robots`, `User-agent: *\n${robots}`),
      },
    ];
  });
  return { store, scope: { timezone: "UTC", files: { hosts: Object.fromEntries(hosts), onProblems: expect.fail } } };
}

test("each problem is found by its own check and by no other, in words that no limit changes", async () => {
  const { store, scope } = await plantAll();
  const { alerts: episodes } = await findAlerts(store, { config: DEFAULT_CONFIG, host: "outage.test" });
  const options = { episodes, only: CHECKS.map(({ name }) => name) };
  const [short, whole] = await withScope(store, scope, diagnosisNeeds(1), async (db) => {
    const first = await diagnose(db, options);
    await db.run("RESET VARIABLE evidence_rows");
    return [first, await diagnose(db, options)].map((findings) => findings.filter(({ state }) => state === "found"));
  });
  const of = (name: string) => whole.filter(({ host }) => host === `${name}.test`);
  const finding = (name: string, check: string) => of(name).find((each) => each.check === check);
  const finds = (name: string) => Object.fromEntries(of(name).map(({ check, visits }) => [check, visits]));
  const names = Object.keys(PLANTS);
  expect(Object.fromEntries(names.map((name) => [name, finds(name)]))).toEqual(
    Object.fromEntries(names.map((name) => [name, PLANTS[name].finds])),
  );
  expect(new Set(whole.map(({ check }) => check))).toEqual(new Set(CHECKS.map(({ name }) => name)));

  const words = (findings) => findings.map(({ evidence, ...finding }) => finding);
  expect(words(short)).toEqual(words(whole));
  const stakes = whole.map(({ visits }) => visits ?? 0);
  expect(stakes).toEqual(stakes.toSorted((a, b) => b - a));

  expect(finding("deploys", "recurring-errors")?.summary).toBe(
    "On 7 days, 7 bursts of up to 15 seconds gave Google 28 failures, mostly 502, usually at about 00:48 UTC.",
  );
  expect(finding("spam", "url-explosion")).toMatchObject({
    summary: expect.stringContaining("by way of /search?q= (1,800 URLs), ?colour= (600 URLs) and ?size="),
    action: expect.stringContaining('"Disallow: /search?*q="'),
  });
  expect(finding("spam", "crawl-spike")?.summary).toContain("went to /search with a query and /shop/");
});
