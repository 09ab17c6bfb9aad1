import { describe, expect, test } from "vitest";
import { crawl, during, iso, statesOf, visitors, watch } from "./timeline.js";

const WEEK = 168;
const withVisitors = (hours: number, answer) => [...crawl(hours, answer, { perHour: 30 }), ...visitors(hours)];
/** Leaves one request in `oneIn`. */
const thinned = (index: number, oneIn: number) => (index % oneIn === 0 ? undefined : null);

describe("crawl-drop", () => {
  test("opens after two low days, and recovers when Google is back", async () => {
    const site = await watch(withVisitors(2 * WEEK, ({ at, index }) => during(at, 192, 264) && thinned(index, 7)));
    expect(await site.states(230)).toEqual([]);
    expect(await site.only(241)).toMatchObject({
      rule: "crawl-drop",
      state: "open",
      severity: "warning",
      started: iso(192),
    });
    const episode = await site.only();
    expect(episode).toMatchObject({ state: "recovered", ended: iso(264) });
    expect(episode.selected.length).toBeGreaterThan(7);
  });

  test("is critical when Google vanishes for hours without a cause, and stays one episode for days", async () => {
    const site = await watch(withVisitors(2 * WEEK, ({ at }) => (during(at, 200, 290) ? null : undefined)));
    expect(await site.states(202)).toEqual([]);
    const open = await site.only(206);
    expect(open).toMatchObject({ rule: "crawl-drop", state: "open", severity: "critical", risks: ["deindex"] });
    expect(await site.only(280)).toMatchObject({ id: open.id, state: "open" });
    expect(await site.only()).toMatchObject({ id: open.id, state: "recovered", ended: iso(290) });
  });

  test("names the outage that explains it", async () => {
    const site = await watch(withVisitors(220, ({ at }) => (at >= 200 ? null : at >= 198 && { status: 503 })));
    const drop = (await site.episodes()).find(({ rule }) => rule === "crawl-drop");
    expect(drop).toMatchObject({ severity: "warning", risks: ["throttle"] });
    expect(drop?.summary).toContain("server-errors episode of 2026-11-10 06:00 UTC");
  });

  test.each([
    ["quiet weekends", ({ at, index }) => at % WEEK >= 120 && thinned(index, 4)],
    ["days that swing by half", ({ at, index }) => at % 96 >= 48 && thinned(index, 2)],
    ["a pause every night", ({ at }) => (at % 24 < 7 ? null : undefined)],
  ])("is silent for %s", async (_, answer) => {
    expect(await statesOf(withVisitors(3 * WEEK, answer))).toEqual([]);
  });
});

describe("logs-missing", () => {
  const without = (from: number, until: number) =>
    crawl(2 * WEEK, ({ at }) => (during(at, from, until) ? null : undefined), { perHour: 30 });

  test("is a gap of six hours or more, and never also a crawl-drop", async () => {
    const episode = await (await watch(without(192, 264))).only();
    expect(episode).toMatchObject({
      rule: "logs-missing",
      state: "recovered",
      started: iso(192 - 1 / 30),
      ended: iso(264),
    });
    expect(episode.selected).toEqual([]);
    expect(await statesOf(without(192, 197.5))).toEqual([]);
  });

  test("opens 26 hours after the last line, plus the source's delay", async () => {
    expect(await (await watch(crawl(10))).states(35)).toEqual([]);
    expect(await (await watch(crawl(10))).states(37)).toEqual(["logs-missing open"]);
    const late = await watch(crawl(10), {}, { sources: [{ name: "default", input: [], delayMinutes: 600 }] });
    expect(await late.states(45)).toEqual([]);
    expect(await late.states(47)).toEqual(["logs-missing open"]);
  });

  test("is raised on each host of the source that stopped, and on no other", async () => {
    const on = (host: string, source: string, hours: number) => crawl(hours, () => ({ host, source }), { perHour: 10 });
    const site = await watch([
      ...on("a.example", "web", 200),
      ...on("b.example", "web", 200),
      ...on("c.example", "cdn", 300),
    ]);
    expect((await site.episodes()).map(({ rule, host }) => `${rule} ${host}`)).toEqual([
      "logs-missing a.example",
      "logs-missing b.example",
    ]);
  });

  test("is no crawl-drop when the busier of a host's two sources stops", async () => {
    const requests = [
      ...crawl(200),
      ...visitors(300, { source: "other" }),
      ...crawl(300, () => ({ source: "other" }), { perHour: 1 }),
    ];
    expect(await statesOf(requests)).toEqual(["logs-missing open"]);
  });

  test("names a configured source that has never delivered", async () => {
    const site = await watch(crawl(10), {}, { sources: [{ name: "cdn", input: [], host: "cdn.example" }] });
    expect(await site.only(10)).toMatchObject({ rule: "logs-missing", host: "cdn.example", state: "open" });
  });

  test("is silent for a site that is often that quiet", async () => {
    expect(await statesOf(crawl(2 * WEEK, ({ at }) => (at % 24 < 9 ? null : undefined), { perHour: 1 }))).toEqual([]);
  });
});

test("a gap in a source that hosts share is raised on each of them", async () => {
  const answer = ({ at, index }) => (during(at, 24, 32) ? null : { host: `shop${index % 3}.example` });
  const episodes = await (await watch(crawl(48, answer))).episodes();
  expect(episodes.map(({ rule, host }) => `${rule} ${host}`).sort()).toEqual(
    [0, 1, 2].map((shop) => `logs-missing shop${shop}.example`),
  );
});
