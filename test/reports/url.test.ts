import { expect, test } from "vitest";
import { urlHistory } from "../../src/reports/url-history.js";
import type { Store } from "../../src/store/store.js";
import { AGENTS, openSite } from "../support/site.js";
import { daily, HOST, nov, values } from "./support.js";

function history(store: Store, url: string, limit?: number) {
  return urlHistory(store, url, { timezone: "UTC", segments: { page: ["/page"] } }, limit);
}

test("a URL's summary, runs of answers, latest requests and look-alikes", async () => {
  const store = await openSite([
    ...daily("/page", [200, 304, 503, 503]),
    { time: nov(5), url: "/page", userAgent: AGENTS.adsbot },
    ...daily("/Page/?utm=1", [301]),
    ...daily("/page", [404], { host: "other.example.com" }),
  ]);
  const { tables } = await history(store, `https://${HOST}/page#top`, 3);
  expect(values(tables.summary)).toEqual([[nov(1), nov(5), 5, 2, 503, "Server error (5XX)", true, nov(5), 24, "page"]]);
  expect(values(tables.answers)).toEqual([
    [nov(5), nov(5), 200, "OK (200)", null, 1],
    [nov(3), nov(4), 503, "Server error (5XX)", null, 2],
    [nov(1), nov(2), 200, "OK (200)", null, 2],
  ]);
  expect(tables.requests.map(({ ts }) => ts)).toEqual([nov(5), nov(4), nov(3)]);
  expect(values(tables.variants)).toEqual([["/Page/?utm=1", 1, 301, nov(1)]]);
  expect((await history(store, "/page")).tables.summary).toHaveLength(2);
});

test("a URL is found as people paste it, over all stored days", async () => {
  const store = await openSite([
    ...["/", "/caf%C3%A9", "/a/../b"].map((url) => ({ time: "2025-01-01T00:00Z", url })),
    { time: nov(1), url: "/other" },
  ]);
  for (const text of [HOST, " HTTP://WWW.Example.com:443/ ", "/café", `${HOST}/caf%C3%A9`, "/a/../b"]) {
    expect((await history(store, text)).tables.summary, text).toMatchObject([{ requests: 1 }]);
  }
  expect((await history(store, "/none")).notes).toEqual(["Google did not request this URL in these logs."]);
  await expect(history(store, "")).rejects.toThrow(/is not a URL/);
});

test("logs that name no host still answer for a whole URL", async () => {
  const { tables, notes } = await history(await openSite(daily("/a", [200], { host: null })), `https://${HOST}/a`);
  expect(tables.summary).toHaveLength(1);
  expect(notes[0]).toContain("The logs that name no host");
});
