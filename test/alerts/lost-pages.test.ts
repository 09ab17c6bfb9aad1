import { describe, expect, test } from "vitest";
import { AGENTS } from "../support/site.js";
import { crawl, during, every, fetches, iso, statesOf, watch } from "./timeline.js";

/** A quarter of the 200 pages get this answer from hour 50. */
const section = (answer: object | null, until?: number, after?: object | null) =>
  crawl(120, ({ at, page }) => page % 4 === 0 && at >= 50 && (during(at, 50, until) ? answer : after));

describe.each([
  ["blocked", { status: 403 }, ["deindex"]],
  ["blocked", { status: 401 }, ["deindex"]],
  ["blocked", { status: 202 }, ["deindex"]],
  ["blocked", { status: 503, edgeAction: "managedChallenge" }, ["deindex"]],
  ["pages-gone", { status: 404 }, ["deindex"]],
  ["pages-gone", { status: 400 }, ["deindex"]],
  ["pages-redirected", { status: 302 }, ["deindex"]],
  ["pages-redirected", { status: 301 }, []],
  ["error-page-200", { bytes: 2100 }, ["deindex"]],
])("%s, for a section that gets %o,", (rule, answer, risks) => {
  test("is open until those pages answer well again", async () => {
    const site = await watch(section(answer, 100));
    expect(await site.states(49)).toEqual([]);
    const open = await site.only(99);
    expect(open).toMatchObject({ rule, state: "open", started: iso(50), urls: 50, risks });
    const episode = await site.only();
    expect(episode).toMatchObject({ id: open.id, state: "recovered", requests: 750, ended: iso(100 - 4 / 60) });
    expect(episode.selected).toHaveLength(750);
  });

  test("stays open when Google stops asking for them", async () => {
    expect(await statesOf(section(answer, 60, null))).toEqual([`${rule} open`]);
  });
});

test("an error page is found on a busy site, at a size that its pages have too", async () => {
  const requests = crawl(96, ({ at, page }) => at >= 60 && page % 10 === 0 && { bytes: 24_000 }, { perHour: 300 });
  expect(await statesOf(requests)).toEqual(["error-page-200 open"]);
});

test("a block of the whole site recovers when any pages answer", async () => {
  const requests = crawl(30, ({ at, index }) => (at >= 25 ? { url: `/new/${index}` } : at >= 24 && { status: 403 }));
  expect(await (await watch(requests)).only()).toMatchObject({
    rule: "blocked",
    state: "recovered",
    severity: "critical",
  });
});

test.each([
  ["from its first line", 0, 6, "open"],
  ["for an hour", 2, 3, "recovered"],
])("a first log that is refused %s is blocked", async (_, from, until, state) => {
  const episode = await (
    await watch(crawl(6, ({ at }) => during(at, from, until) && { status: 403 }, { pages: 1000 }))
  ).only();
  expect(episode).toMatchObject({ rule: "blocked", state, started: iso(from) });
  expect(episode.selected).toHaveLength(episode.requests);
});

test("pages that go later are a new episode, though the first ones stay gone", async () => {
  const requests = crawl(
    400,
    ({ at, page }) => ((at >= 50 && page < 20) || (at >= 350 && page >= 180)) && { status: 410 },
  );
  const episodes = await (await watch(requests)).episodes();
  expect(episodes.map(({ state, urls }) => [state, urls])).toEqual([
    ["open", 20],
    ["open", 20],
  ]);
});

test.each([
  [
    "a burst of 404s on URLs that never existed",
    ({ at, index }) => during(at, 50, 53) && { url: `/spam/${index}`, status: 404 },
  ],
  ["products retired at the usual pace", ({ at, page }) => page < at / 6 && { status: 404 }],
  ["an admin area that is always 403", ({ index }) => index % 600 < 30 && { url: `/admin/${index % 30}`, status: 403 }],
  [
    "GoogleOther being refused",
    ({ at, index }) => index % 3 === 0 && { userAgent: AGENTS.other, status: at < 50 ? 200 : 403 },
  ],
  ["a firewall that only logs", ({ at }) => at > 50 && { edgeAction: "managedChallengeBypassed" }],
  ["redirects from http", ({ at, index }) => at > 50 && index % 3 === 0 && { scheme: "http", status: 301 }],
  ["the same in a log without schemes", ({ index }) => ({ scheme: null, status: index % 3 === 0 ? 301 : 200 })],
  ["a redesign that makes every page larger", ({ at, page }) => at > 50 && { bytes: 1.5 * (9000 + 150 * page) }],
  ["pages whose size keeps changing", ({ index }) => ({ bytes: 8000 + ((index * 7919) % 9001) })],
])("%s is silent", async (_, answer) => {
  expect(await statesOf(crawl(120, answer))).toEqual([]);
});

describe("key-url-failing", () => {
  const site = (url: string, statuses: number[], settings = {}) =>
    watch(
      [
        ...crawl(30),
        ...fetches(
          url,
          statuses.map((status, index) => [3 * index, status]),
        ),
      ],
      settings,
    );

  test.each(["/", "/sitemap_index.xml", "/it's?a=(1)"])("opens when %s fails three times running", async (url) => {
    const watched = await site(url, [200, 200, 404, 404, 404, 200], { keyUrls: ["/it's?a=(1)"] });
    expect(await watched.states(10)).toEqual([]);
    expect(await watched.states(13)).toEqual(["key-url-failing open"]);
    const episode = await watched.only();
    expect(episode).toMatchObject({ state: "recovered", started: iso(6), ended: iso(12), examples: [url] });
    expect(episode.selected).toHaveLength(3);
  });

  test.each([
    ["/other", [200, 500, 500, 500]],
    ["/", [200, 500, 500, 200, 500]],
    ["/", [302, 302, 302, 302]],
    ["/sitemap.xml", [404, 404, 404, 404]],
  ])("is silent when %s answers %o", async (url, statuses) => {
    expect(await (await site(url, statuses)).states()).toEqual([]);
  });

  test("is part of a larger loss, and makes it critical", async () => {
    const home = fetches(
      "/",
      every(2, 80).map((at) => [at, at < 50 ? 200 : 404]),
    );
    const requests = crawl(80, ({ at, page }) => at >= 50 && page % 10 === 0 && { status: 404 });
    expect(await (await watch([...requests, ...home])).only()).toMatchObject({
      rule: "pages-gone",
      severity: "critical",
    });
  });
});

describe("pages that Google crawls a section at a time", () => {
  test("are one block until they answer again", async () => {
    const refused = ({ at, page }) => during(at, 24, 40) && page < 10 && { status: 401 };
    const site = await watch(crawl(48, refused, { perHour: 20, pages: 40 }));
    expect(await site.only(39.9)).toMatchObject({ rule: "blocked", state: "open", started: iso(24) });
    expect(await site.only()).toMatchObject({ state: "recovered", requests: 80, urls: 10 });
  });

  test("may be retired in a batch every day, and a far larger batch still shows", async () => {
    const retired = ({ at, page }) => page < Math.floor(at / 24) * 12 + (at >= 240 ? 100 : 0) && { status: 404 };
    const site = await watch(crawl(264, retired, { perHour: 20, pages: 480 }));
    expect(await site.states(239)).toEqual([]);
    expect(await site.only()).toMatchObject({ rule: "pages-gone", state: "open", urls: 112 });
  });
});

test("hours of nothing but refusals are a block, even of URLs that the logs have never seen", async () => {
  const site = await watch(crawl(240, ({ at }) => at >= 234 && { status: 403 }, { perHour: 12, pages: 1e6 }));
  expect(await site.only()).toMatchObject({ rule: "blocked", state: "open", started: iso(234), requests: 72 });
});
