import { describe, expect, test } from "vitest";
import { AGENTS } from "../support/site.js";
import { crawl, during, every, fetches, hour, iso, statesOf, visitors, watch } from "./timeline.js";

const outage =
  (from: number, until: number, status = 503) =>
  ({ at }) =>
    during(at, from, until) && { status };

describe("a spike of failures", () => {
  test("opens, stays one episode with one id, and recovers after half an hour of good answers", async () => {
    const site = await watch(crawl(72, outage(48, 48 + 1 / 3)));
    expect(await site.states(47.9)).toEqual([]);
    expect(await site.states(48.6)).toEqual(["server-errors open"]);
    expect(await site.states(49)).toEqual(["server-errors recovered"]);
    const episode = await site.only();
    expect(episode).toMatchObject({ started: iso(48), ended: iso(48 + 19 / 60), requests: 20, urls: 20 });
    expect(episode).toMatchObject({ severity: "warning", risks: ["throttle"], headline: "503 errors" });
    expect(episode.selected).toHaveLength(20);
    expect(episode.timeline.reduce((sum, step) => sum + step.affected, 0)).toBe(20);
    expect(await site.only(48.1)).toMatchObject({ id: episode.id, requests: 7, ended: null });
  });

  test.each([
    [429, "rate-limited", ["throttle"]],
    [499, "timeouts", ["throttle", "deindex"]],
    [504, "server-errors", ["throttle"]],
  ])("of status %i is %s", async (status, rule, risks) => {
    expect(await (await watch(crawl(30, outage(24, 25, status)))).only()).toMatchObject({ rule, risks, requests: 60 });
  });

  test("turns critical and risks the index after 24 hours, and is still one episode after days", async () => {
    const home = fetches(
      "/",
      every(2, 120).map((at) => [at, at >= 24 ? 503 : 200]),
    );
    const site = await watch([...crawl(120, outage(24, 120), { pages: 20 }), ...home]);
    expect(await site.only(47)).toMatchObject({ severity: "warning", risks: ["throttle"] });
    expect(await site.only(49)).toMatchObject({ severity: "critical", risks: ["throttle", "deindex"] });
    expect((await site.only()).summary).toContain("It hit the home page");
  });

  test("is found in a first log of an hour that names no host", async () => {
    const episode = await (await watch(crawl(1, () => ({ host: null, status: 502 })))).only();
    expect(episode).toMatchObject({ host: null, state: "open", started: iso(0), requests: 60 });
    expect(episode.selected).toHaveLength(60);
  });

  test("keeps its first and last request when they share their five minutes with good answers", async () => {
    const episode = await (await watch(crawl(8, outage(2.06, 5.01)))).only();
    expect(episode).toMatchObject({ started: iso(2 + 4 / 60), ended: iso(5), requests: 177 });
  });

  test("is found when the share is merely high all day", async () => {
    expect(await statesOf(crawl(96, ({ index }) => index % 17 === 16 && { status: 500 }))).toEqual([
      "server-errors open",
    ]);
  });

  test("is one episode across a short recovery, and two across a long one", async () => {
    const twice = (pause: number) =>
      crawl(40, ({ at }) => (during(at, 24, 25) || during(at, 25 + pause, 26 + pause)) && { status: 503 });
    expect(await statesOf(twice(0.75))).toHaveLength(1);
    expect(await statesOf(twice(3))).toHaveLength(2);
  });

  test("is one episode across hours of 404s, and recovers soon after they end", async () => {
    const statusAt = (at: number) =>
      during(at, 24, 25) || during(at, 30, 30.5) ? 500 : at >= 24 && at < 60 ? 404 : 200;
    const site = await watch(crawl(67, ({ at }) => ({ status: statusAt(at) })));
    expect((await site.episodes()).filter(({ rule }) => rule === "server-errors")).toMatchObject([
      { state: "recovered", requests: 90 },
    ]);
  });

  test("takes in a few timeouts, and their risk", async () => {
    const requests = crawl(30, ({ at, index }) => during(at, 24, 26) && { status: index % 5 === 0 ? 499 : 502 });
    expect(await (await watch(requests)).only()).toMatchObject({
      rule: "server-errors",
      risks: ["throttle", "deindex"],
    });
  });

  test("does not hide a smaller rate limit, which has another cure", async () => {
    const requests = crawl(30, ({ at, index }) => during(at, 24, 26) && { status: index % 5 === 0 ? 429 : 502 });
    expect((await statesOf(requests)).sort()).toEqual(["rate-limited recovered", "server-errors recovered"]);
  });

  test("that is only Google's next visit to a broken section becomes one persistent failure", async () => {
    const broken = ({ at, page }) => at >= 24 && page < 6 && { status: 500 };
    const site = await watch(crawl(100, broken, { perHour: 20, pages: 240 }));
    expect(await site.states(30)).toEqual(["server-errors recovered"]);
    const episode = await site.only();
    expect(episode).toMatchObject({ rule: "persistent-failures", state: "open", started: iso(24), requests: 42 });
    expect(episode.selected).toHaveLength(42);
  });

  test("each night is one recurring episode that only throttles, when its URLs answer in between", async () => {
    const nightly = ({ at }) => at >= 24 && at % 24 < 0.5 && { status: 500 };
    const episode = await (await watch(crawl(100, nightly, { perHour: 20, pages: 240 }))).only();
    expect(episode).toMatchObject({ rule: "server-errors", state: "open", severity: "warning", requests: 40 });
    expect(episode.summary).toContain("come back 3 times");
  });

  test("for another crawler alone only throttles", async () => {
    const requests = crawl(
      80,
      ({ at, index }) => index % 3 === 0 && { userAgent: AGENTS.adsbot, status: at < 24 ? 200 : 503 },
    );
    expect(await (await watch(requests)).only()).toMatchObject({
      state: "open",
      severity: "warning",
      risks: ["throttle"],
    });
  });
});

describe("no recovery is shown by", () => {
  test.each([
    ["silence", null],
    ["a 404 in place of the 500", { status: 404 }],
    ["a redirect to an error page", { status: 302 }],
    ["another crawler's good answers", { userAgent: AGENTS.other }],
  ])("%s", async (_, after) => {
    const requests = crawl(29, ({ at }) => (at >= 25 ? after : at >= 24 && { status: 500 }));
    expect(await statesOf([...requests, ...visitors(29)])).toContain("server-errors open");
  });

  test("a section's 404s while the rest answers well", async () => {
    const requests = crawl(60, ({ at, page }) => at >= 24 && page % 4 === 0 && { status: at < 30 ? 500 : 404 });
    expect((await statesOf(requests)).sort()).toEqual(["pages-gone open", "server-errors open"]);
  });

  test("missing logs", async () => {
    const site = await watch(crawl(25, outage(24, 25)));
    expect((await site.states(100)).sort()).toEqual(["logs-missing open", "server-errors open"]);
  });
});

test.each([
  ["a steady trickle of 5xx", crawl(200, ({ index }) => index % 61 === 0 && { status: 500 })],
  ["one failure at 50 requests a day", crawl(200, ({ index }) => index === 300 && { status: 500 }, { perHour: 2 })],
  ["one URL failing over and over", crawl(30, ({ at }) => during(at, 24, 25) && { url: "/api", status: 500 })],
  ["an impostor's errors", crawl(30, ({ at }) => during(at, 24, 25) && { ip: "203.0.113.9", status: 503 })],
  [
    "Google hanging up at its size limit",
    crawl(30, ({ at }) => during(at, 24, 25) && { timeout: true, bytes: 2_100_000 }),
  ],
  ["421 on HTTP/2", crawl(30, outage(24, 25, 421))],
])("%s is silent", async (_, requests) => {
  expect(await statesOf(requests)).toEqual([]);
});

describe("persistent-failures", () => {
  const broken = (pages: number) =>
    crawl(200, ({ at, page }) => during(at, 48, 150) && page < pages && { status: 500 });

  test("opens once three URLs have failed for two days, and recovers when they answer", async () => {
    const site = await watch(broken(3));
    expect(await site.states(90)).toEqual([]);
    expect(await site.states(110)).toEqual(["persistent-failures open"]);
    const episode = await site.only();
    expect(episode).toMatchObject({ state: "recovered", started: iso(50), urls: 3, requests: 90, risks: ["deindex"] });
    expect(episode.selected).toHaveLength(90);
  });

  test("is silent for scattered failures of URLs that always redirect", async () => {
    const requests = crawl(200, ({ page, index }) => page % 50 === 0 && { status: index % 2000 < 200 ? 500 : 301 });
    expect(await statesOf(requests)).toEqual([]);
  });

  test("is silent for two URLs", async () => {
    expect(await statesOf(broken(2))).toEqual([]);
  });
});

describe("slow-responses", () => {
  const slow = (until: number, durationMs: number) => crawl(200, ({ at }) => during(at, 48, until) && { durationMs });

  test("opens within the hour, and does not take a long slowdown for the usual", async () => {
    const site = await watch(slow(190, 900));
    expect(await site.states(49)).toEqual(["slow-responses open"]);
    expect(await site.states(189)).toEqual(["slow-responses open"]);
    const episode = await site.only();
    expect(episode).toMatchObject({ state: "recovered", started: iso(48), requests: 142 * 60, risks: ["throttle"] });
    expect(episode.selected).toHaveLength(142 * 60);
  });

  test("is found on a first day", async () => {
    expect(await statesOf(crawl(8, ({ at }) => at >= 5 && { durationMs: 4000 }))).toEqual(["slow-responses open"]);
  });

  test("is silent after a first hour of quick images", async () => {
    expect(await statesOf(crawl(60, ({ at }) => ({ durationMs: at < 1 ? 10 : 400 })))).toEqual([]);
  });

  test("is silent for twice the time, and for ten slow minutes", async () => {
    expect(await statesOf(slow(60, 400))).toEqual([]);
    expect(await statesOf(slow(48.17, 5000))).toEqual([]);
  });
});

describe("a host's settings", () => {
  const window = (from: number, to: number) => ({ maintenance: [{ from: hour(from), to: hour(to) }] });

  test("excuse a 503 that keeps to its maintenance window", async () => {
    expect(await statesOf(crawl(40, outage(24, 26)), window(24, 26))).toEqual([]);
  });

  test("do not excuse an overrun, a second day or a block", async () => {
    expect((await (await watch(crawl(40, outage(24, 28)), window(24, 26))).only()).summary).toContain(
      "planned only until",
    );
    const long = await watch(crawl(80, outage(24, 70)), window(24, 72));
    expect(await long.states(47)).toEqual([]);
    expect(await long.only(50)).toMatchObject({ severity: "critical", started: iso(24) });
    expect(await statesOf(crawl(40, outage(24, 26, 403)), window(24, 26))).toEqual(["blocked recovered"]);
  });

  test("apply to that host alone", async () => {
    const on = (host: string) => crawl(30, outage(24, 24.5)).map((request) => ({ ...request, host }));
    const hosts = {
      "a.example": { thresholds: { "server-errors": { requests: 31 } } },
      "b.example": { ignorePaths: ["/p/"] },
      "c.example": { ignorePaths: ["/p/4*$", "/it's"] },
    };
    const site = await watch(
      ["a", "b", "c"].flatMap((name) => on(`${name}.example`)),
      {},
      { hosts },
    );
    const episode = await site.only();
    expect(episode).toMatchObject({ host: "c.example", requests: 20 });
    expect(episode.selected).toHaveLength(20);
    expect(await site.episodes(undefined, "a.example")).toEqual([]);
  });
});

test("three slow hours are found on a site with six requests an hour", async () => {
  const requests = crawl(168, ({ at }) => during(at, 150, 153) && { durationMs: 2000 }, { perHour: 6 });
  expect(await (await watch(requests)).only()).toMatchObject({
    rule: "slow-responses",
    started: iso(150),
    requests: 18,
  });
});

test("a young log in which every fifth answer is slow, sometimes several running, is silent", async () => {
  const isSlow = (index: number) => index % 5 === 0 || (index >= 200 && index < 210);
  expect(await statesOf(crawl(72, ({ index }) => isSlow(index) && { durationMs: 2000 }, { perHour: 6 }))).toEqual([]);
});
