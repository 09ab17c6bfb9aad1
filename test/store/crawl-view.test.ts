import { describe, expect, test } from "vitest";
import { seeded } from "../../scripts/dice.js";
import { ADDRESSES, AGENTS, loadRequests, openSite, type TestRequest } from "../support/site.js";

const T = Date.parse("2026-11-02T10:00:00Z");

async function label(column: string, request: Omit<TestRequest, "time">) {
  const store = await openSite([{ time: T, ...request }]);
  return (await store.one(`SELECT ${column} AS label FROM requests`)).label;
}

async function labels(column: string, cases: [Omit<TestRequest, "time">, string][]) {
  const store = await openSite(cases.map(([request], index) => ({ time: T + index, ...request })));
  const rows = await store.all(`SELECT ${column} AS label FROM requests ORDER BY ts`);
  expect(rows.map((row) => row.label)).toEqual(cases.map(([, expected]) => expected));
}

describe("labels", () => {
  test("response", () =>
    labels("response", [
      [{ url: "/robots.txt", status: 503 }, "robots.txt not available"],
      [{ url: "/robots.txt", status: 429 }, "robots.txt not available"],
      [{ url: "/robots.txt", status: null }, "robots.txt not available"],
      [{ url: "/robots.txt", status: 404 }, "Not found (404)"],
      [{ url: "/a/robots.txt", status: 503 }, "Server error (5XX)"],
      [{ status: 200, timeout: true }, "Page timeout"],
      [{ status: 101 }, "OK (200)"],
      [{ status: 206 }, "OK (200)"],
      [{ status: 308 }, "Moved permanently (301)"],
      [{ status: 307 }, "Moved temporarily (302)"],
      [{ status: 303 }, "Moved (other)"],
      [{ status: 304 }, "Not modified (304)"],
      [{ status: 407 }, "Unauthorized (401/407)"],
      [{ status: 410 }, "Other client error (4XX)"],
      [{ status: 429 }, "Too many requests (429)"],
    ]));

  test("outcome", () =>
    labels("outcome", [
      [{ status: 204 }, "success"],
      [{ status: 302 }, "redirect"],
      [{ status: 304 }, "not-modified"],
      [{ status: 403 }, "client-error"],
      [{ status: 429 }, "rate-limited"],
      [{ status: 504 }, "server-error"],
      [{ status: 499 }, "timeout"],
    ]));

  test("file type", () =>
    labels("file_type", [
      [{ url: "/a.png", status: 404 }, "Unknown (failed requests)"],
      [{ url: "/a.png", status: 304 }, "Other file type"],
      [{ url: "/a.PNG?v=1.js" }, "Image"],
      [{ url: "/a.png", contentType: "Text/HTML; charset=utf-8" }, "HTML"],
      [{ url: "/a.pdf", contentType: "application/octet-stream" }, "PDF"],
      [{ url: "/logo", contentType: "image/svg+xml" }, "Image"],
      [{ url: "/feed", contentType: "application/rss+xml" }, "Syndication"],
      [{ url: "/sitemap.xml" }, "Other XML"],
      [{ url: "/robots.txt" }, "Other file type"],
      [{ url: "/font.woff2" }, "Other file type"],
      [{ url: "/map.kml" }, "Geographic data"],
      [{ url: "/index.php" }, "HTML"],
      [{ url: "/v1.2/guide" }, "HTML"],
      [{ url: "/release-2.10" }, "HTML"],
    ]));

  test("Googlebot type", () =>
    labels("googlebot_type", [
      [{}, "Smartphone"],
      [{ userAgent: AGENTS.desktop }, "Desktop"],
      [{ referer: "https://www.example.com/" }, "Page resource load"],
      [{ url: "/a.js" }, "Smartphone"],
      [{ url: "/a.js", referer: undefined }, "Page resource load"],
      [{ url: "/a.woff", referer: undefined, status: 404 }, "Page resource load"],
      [{ url: "/a.png", referer: undefined }, "Smartphone"],
      [{ userAgent: AGENTS.image, referer: "https://www.example.com/" }, "Image"],
      [{ userAgent: AGENTS.adsbot }, "AdsBot"],
      [{ userAgent: AGENTS.other }, "Other agent type"],
    ]));

  test("a log without user agents has no Googlebot type", async () => {
    expect(await label("googlebot_type", { userAgent: undefined })).toBeNull();
  });
});

test("crawl leaves out impostors and fetches that users asked for", async () => {
  const store = await openSite([
    { time: T, url: "/real" },
    { time: T, url: "/fake", ip: ADDRESSES.impostor },
    {
      time: T,
      url: "/feed",
      ip: "66.249.80.1",
      userAgent: "FeedFetcher-Google; (+http://www.google.com/feedfetcher.html)",
    },
  ]);
  expect(await store.all("SELECT url FROM crawl")).toEqual([{ url: "/real" }]);
  expect(await store.all("SELECT verification FROM requests ORDER BY path")).toEqual(
    ["spoofed", "verified", "verified"].map((verification) => ({ verification })),
  );
});

test("urls has each URL's first and last crawl", async () => {
  const store = await openSite([
    { time: T, url: "/a?x=1" },
    { time: T + 1000, url: "/a?x=1", status: null },
  ]);
  expect(await store.all("FROM urls")).toEqual([
    {
      host: "www.example.com",
      url: "/a?x=1",
      first_crawl: "2026-11-02T10:00:00.000Z",
      last_crawl: "2026-11-02T10:00:01.000Z",
      last_status: null,
      requests: 2,
    },
  ]);
});

test("crawl matches a plain model, whatever the order and batching of the logs", async () => {
  const layers = ["cdn", "balancer", "origin"];
  for (let seed = 1; seed <= 12; seed++) {
    const random = seeded(seed);
    const requests = Array.from({ length: 60 }, (_, index) => ({
      // Whole minutes put many rows exactly two minutes apart.
      time: T + random(150) * 60_000,
      url: `/${random(8)}`,
      host: ["a.example", "b.example", null][random(3)],
      layer: layers[random(3)],
      status: random(4) === 0 ? 304 : 200,
      requestId: `id-${index}`,
    }));
    const delivered = [...requests, ...requests.filter(() => random(5) === 0)];
    const store = await openSite();
    const batches = [0, 1, 2].map(() => [] as TestRequest[]);
    for (const request of delivered) batches[random(3)].push(request);
    for (const batch of batches) await loadRequests(store, batch);

    const counted = requests.filter(
      (row) =>
        !requests.some(
          (outer) =>
            row.host !== null &&
            outer.host === row.host &&
            layers.indexOf(outer.layer) < layers.indexOf(row.layer) &&
            Math.abs(outer.time - row.time) <= 120_000,
        ),
    );
    const seen = new Set();
    const expected = counted
      .sort((a, b) => a.time - b.time || a.status - b.status)
      .map(({ time, host, url, status }) => {
        const isFirst = !seen.has(`${host}${url}`);
        seen.add(`${host}${url}`);
        return `${time} ${host} ${url} ${status} ${isFirst && status !== 304 ? "Discovery" : "Refresh"}`;
      });
    const rows = await store.all("SELECT epoch_ms(ts) AS time, host, url, status, purpose FROM crawl");
    expect(rows.map((row) => Object.values(row).map(String).join(" ")).sort(), `seed ${seed}`).toEqual(expected.sort());
    expect(await store.one("SELECT count(*) AS n FROM requests")).toEqual({ n: 60 });
  }
});
