import { describe, expect, test } from "vitest";
import { alertsOutput } from "../../src/render/alerts.js";
import { addVisits } from "../support/visits.js";
import { crawl, during, every, hour, iso, statesOf, watch } from "./timeline.js";

/** A visitor each minute, or as given. */
const people = (hours: number, statusAt = (_: number) => 200, step = 1 / 60) =>
  every(step, hours).map((at) => ({ time: hour(at), visitor: true, status: statusAt(at) }));
const burst = (at: number, count: number, status = 502) =>
  every(1, count).map((index) => ({ time: hour(at) + 800 * index, url: `/p/${index}`, status }));

describe("a burst of failures", () => {
  test("is silent by itself, and in each day's deploy", async () => {
    const deploys = every(24, 120, 14.01).flatMap((at) => burst(at, 12));
    expect(await statesOf([...crawl(120, undefined, { perHour: 8 }), ...deploys])).toEqual([]);
  });

  test("is an outage with a second one, when nothing answers in between", async () => {
    const requests = [...crawl(30, undefined, { perHour: 2 }), ...burst(24.1, 3), ...burst(24.35, 5).slice(3)];
    expect(await (await watch(requests)).only()).toMatchObject({ rule: "server-errors", requests: 5 });
  });

  test("is an outage when visitors fail for long, and they alone raise nothing", async () => {
    const failing = people(30, (at) => (during(at, 24.05, 24.45) ? 503 : 200), 1 / 20);
    const google = crawl(30, undefined, { perHour: 2 });
    expect(await statesOf([...google, ...failing])).toEqual([]);
    const site = await watch([...google, ...failing, ...burst(24.2, 2, 503)]);
    expect(await site.only()).toMatchObject({ rule: "server-errors", requests: 2, audience: "everyone" });
  });
});

test("an origin that is down 5 minutes in every 90 is one episode, until it has stayed up", async () => {
  const isDown = (at: number) => during(at, 24, 69) && (at - 24) % 1.5 < 1 / 12;
  const site = await watch([...crawl(80, ({ at }) => isDown(at) && { status: 502 }, { perHour: 120 }), ...people(80)]);
  const first = await site.only(27.9);
  expect(await site.only(68.9)).toMatchObject({ id: first.id, state: "open", severity: "warning" });
  expect(await site.only()).toMatchObject({ id: first.id, state: "recovered", audience: "crawlers-only" });
});

test("scattered errors on URLs that answer well the next time only throttle", async () => {
  const requests = crawl(120, ({ at, index }) => at >= 24 && index % 7 === 0 && { status: 500 });
  expect(await (await watch(requests)).only()).toMatchObject({ severity: "warning", risks: ["throttle"] });
});

test("an outage turns critical by the clock, though Google has stopped asking", async () => {
  const requests = crawl(26, ({ at }) => at >= 24 && { status: 503 }, { perHour: 10 });
  const site = await watch([...requests, ...people(60, (at) => (at >= 24 ? 503 : 200), 0.25)]);
  const errors = async (at: number) => (await site.episodes(at)).find(({ rule }) => rule === "server-errors");
  expect(await errors(47)).toMatchObject({ severity: "warning", audience: "everyone" });
  expect(await errors(49)).toMatchObject({ severity: "critical", risks: ["throttle", "deindex"] });
});

test.each([
  ["everyone", people(30, (at) => (during(at, 24, 25) ? 403 : 200))],
  ["crawlers-only", people(30)],
  [null, []],
])("the audience of a block is %s", async (audience, others) => {
  const requests = crawl(30, ({ at }) => during(at, 24, 25) && { status: 403 });
  expect(await (await watch([...requests, ...others])).only()).toMatchObject({ rule: "blocked", audience });
});

describe("a section with 2% of the crawl", () => {
  const site = (status: number, folder: string) =>
    crawl(240, ({ at, page }) => page % 50 === 0 && { url: `${folder}${page}`, status: at >= 200 ? status : 200 }, {
      perHour: 42,
      pages: 3000,
    });

  test.each([
    [404, "pages-gone", "/guides/"],
    [500, "server-errors", "/guides/"],
    [403, "blocked", "/p/help/"],
  ])("that turns %i is %s, and is named", async (status, rule, section) => {
    expect(await (await watch(site(status, section))).only()).toMatchObject({ rule, section, state: "open" });
  });

  test("may be a segment, and says how many visits are at stake", async () => {
    const watched = await watch(site(404, "/p/guide-"), {}, { segments: { guides: ["/p/guide-"] } });
    await addVisits(watched.store, [
      { time: hour(100), path: "/p/guide-2500", count: 7 },
      { time: hour(100), path: "/p/1", count: 50 },
    ]);
    expect(await watched.only()).toMatchObject({ rule: "pages-gone", section: "guides", visits: 7 });
  });
});

test("a folder that has most of the crawl puts only its own visits at stake when it moves", async () => {
  const moved = ({ at, page }) => page % 5 > 0 && { url: `/product/${page}`, status: at >= 200 ? 301 : 200 };
  const watched = await watch(crawl(240, moved, { perHour: 42, pages: 300 }));
  await addVisits(watched.store, [
    { time: hour(100), path: "/product/1", count: 7 },
    { time: hour(100), path: "/p/5", count: 50 },
  ]);
  expect(await watched.only()).toMatchObject({ rule: "pages-redirected", section: null, visits: 7 });
});

test("an outage on many hosts is judged for each, and the terminal shows only the first", async () => {
  const hosts = every(1, 60).map((index) => `shop${index}.example`);
  const on = (host: string) => crawl(3, ({ at }) => ({ host, status: at >= 2 ? 503 : 200 }), { perHour: 12 });
  const { store, judge } = await watch(hosts.flatMap(on));
  await addVisits(store, [{ time: hour(1), host: "shop7.example", path: "/other", count: 3 }]);
  const result = await judge();
  expect(result.alerts).toHaveLength(60);
  expect(result.alerts[0]).toMatchObject({ host: "shop7.example", visits: 3, started: iso(2), peakShare: 1 });
  expect(JSON.stringify(alertsOutput(result).blocks)).toContain("And 10 more episodes.");
});

test("judging stops at a signal", async () => {
  const { judge } = await watch(crawl(30));
  const stop = new AbortController();
  const judging = judge({ signal: stop.signal });
  setImmediate(() => stop.abort(new Error("stopped")));
  await expect(judging).rejects.toThrow("stopped");
});

describe("a fault that spreads", () => {
  const errorsOf = async (site, at?: number) =>
    (await site.episodes(at)).filter(({ rule }) => rule === "server-errors");

  test("stays critical while its URLs fail each time, in whichever folders they are", async () => {
    const answer = ({ at, page }) => at >= 48 && page % 3 === 0 && { status: 500 };
    const [errors] = await errorsOf(await watch(crawl(100, answer, { pages: 1500 })));
    expect(errors).toMatchObject({ severity: "critical", risks: ["throttle", "deindex"], section: null });
    expect(errors.summary).not.toMatch(/in between|come back/);
  });

  test("to the whole host is told as an outage, and keeps its audience", async () => {
    const statusAt = (at: number, index: number) => (at >= 100 ? 503 : at >= 24 && index % 7 === 0 ? 500 : 200);
    const site = await watch([
      ...crawl(130, ({ at, index }) => ({ status: statusAt(at, index) })),
      ...people(130, (at) => statusAt(at, Math.round(at * 20)), 1 / 20),
    ]);
    expect(await errorsOf(site, 99)).toEqual([expect.not.objectContaining({ outage: expect.anything() })]);
    expect(await errorsOf(site)).toMatchObject([{ outage: { from: iso(100 - 1 / 60) }, audience: "everyone" }]);
  });
});

test("visitors' good answers say nothing about robots.txt", async () => {
  const robots = every(2, 30, 24).map((at) => ({ time: hour(at), url: "/robots.txt", status: 503 }));
  const site = await watch([...crawl(30), ...robots, ...people(30)]);
  expect(await site.only()).toMatchObject({ rule: "robots-unavailable", audience: null });
});
