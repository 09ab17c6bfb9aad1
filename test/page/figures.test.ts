import { expect, test } from "vitest";
import { ticks } from "../../src/render/page/chart.js";
import { checkTitle } from "../../src/render/page/meanings.js";
import { weeklyChange } from "../../src/render/page/trends.js";
import { CHECKS } from "../../src/reports/diagnosis/checks.js";
import { episode, finding, pageOf } from "../support/page.js";

const at = (day: number, clock = "12:00") => `2026-11-${String(day).padStart(2, "0")}T${clock}Z`;
const wholeDay = (day: number) => ["00:10", "23:50"].map((clock) => ({ time: at(day, clock), visitor: true }));

test("a day without logs is unknown, and a day with logs but no crawl is zero", async () => {
  const page = await pageOf([{ time: at(1), status: 500 }, { time: at(1) }, ...wholeDay(2), { time: at(4) }]);
  const [view] = page.views;
  expect(page.days).toEqual(["2026-11-01", "2026-11-02", "2026-11-03", "2026-11-04"]);
  expect(view.daily).toEqual({
    requests: [2, 0, null, 1],
    errors: [1, 0, null, 0],
    bytes: [10_000, 0, null, 5000],
    avg_response_ms: [null, null, null, null],
  });
  expect(view.breakdowns.response.map(({ label, trend }) => [label, trend])).toEqual([
    ["OK (200)", [1, 0, null, 1]],
    ["Server error (5XX)", [1, 0, null, 0]],
  ]);
});

test("days on which the logs begin late or end early are marked", async () => {
  const page = await pageOf([
    { time: at(1, "18:00") },
    ...wholeDay(2),
    { time: at(3, "06:00") },
    ...wholeDay(6),
    { time: at(6) },
  ]);
  expect(page.views[0].partDays).toEqual([0, 2]);
});

test("all hosts together weigh response time by the requests that have one", async () => {
  const page = await pageOf([
    ...[100, 100, 100].map((durationMs) => ({ time: at(1), host: "a.example.com", url: "/a", durationMs })),
    ...[500, null].map((durationMs) => ({ time: at(1), host: null, url: "/b", durationMs })),
  ]);
  expect(page.views.map(({ name, totals }) => [name, totals.requests, totals.avg_response_ms])).toEqual([
    ["All hosts", 5, 200],
    ["a.example.com", 3, 100],
    ["Unnamed site", 2, 500],
  ]);
  const [all, , unnamed] = page.views.map((view) => view.breakdowns.response[0]);
  expect(all).toMatchObject({ trend: [5], urlCount: 2, urls: [{ host: "a.example.com", url: "/a" }, { url: "/b" }] });
  expect(unnamed).toMatchObject({ trend: [2], urls: [{ url: "/b", requests: 2 }] });
});

test("a row lists its most requested URLs, counting only its own requests", async () => {
  const once = Array.from({ length: 30 }, (_, index) => ({ time: at(1), url: `/${index}`, status: 500 }));
  const often = [200, 200, 500, 502].map((status, hour) => ({ time: at(1, `0${hour}:00`), url: "/often", status }));
  const { breakdowns } = (await pageOf([...often, ...once])).views[0];
  expect(breakdowns.response[0]).toMatchObject({ label: "Server error (5XX)", requests: 32, urlCount: 31 });
  expect(breakdowns.response[0].urls).toHaveLength(25);
  expect(breakdowns.response[0].urls[0]).toEqual({
    url: "/often",
    requests: 2,
    last_status: "502",
    last_crawl: "2026-11-01 03:00 UTC",
  });
  expect(breakdowns.purpose).toMatchObject([
    { label: "Discovery", trend: [31], urlCount: 31 },
    { label: "Refresh", trend: [3], urls: [{ url: "/often", requests: 3 }] },
  ]);
});

test("episodes are placed by the report's clock, and those outside the period are dropped", async () => {
  const old = episode({ started: at(1, "01:00"), ended: at(1, "02:00") });
  const page = await pageOf([{ time: at(1) }, { time: at(2) }, { time: at(3) }], {
    episodes: [old, episode()],
    selection: { from: "2026-11-02", timezone: "Asia/Dhaka" },
  });
  expect(page.issues.map((issue) => issue.episode.span)).toEqual([[0.5, 0.75]]);
});

test("the most pressing comes first, and a host with an open episode always has a view", async () => {
  const hosts = Array.from({ length: 60 }, (_, index) => ({ time: at(2), host: `h${index}.example.com` }));
  const open = episode({ host: "h9.example.com", state: "open", ended: null, severity: "critical" });
  const page = await pageOf(hosts, {
    episodes: [episode(), open],
    findings: [finding(), finding({ severity: "warning" }), finding({ state: "clear" })],
  });
  expect(page.issues.map(({ level }) => level)).toEqual(["critical", "warning", "recovered", "notice"]);
  expect(page.views).toHaveLength(51);
  expect(page.views[1].name).toBe("h9.example.com");
  expect(page.views[0].breakdowns.response[0]).toMatchObject({ requests: 60, trend: [60], urlCount: 60 });
});

test.each([
  [0, [0, 1, 2]],
  [7, [0, 2, 4, 6, 8]],
  [1020, [0, 250, 500, 750, 1000, 1250]],
  [12, [0, 5, 10, 15]],
  [400, [0, 100, 200, 300, 400]],
])("the axis for %d starts at zero and has round steps", (highest, expected) => {
  expect(ticks(highest, 5)).toEqual(expected);
});

const week = (requests: number) => Array(7).fill(requests);
test.each([
  ["two whole weeks", [...week(100), ...week(80)], [], -0.2],
  ["a last day still under way", [...week(100), ...week(150), 3], [14], 0.5],
  ["a day without logs", [...week(100), null, ...week(100)], [], null],
  ["a first day in part", [...week(100), ...week(100)], [0], null],
  ["no crawl in the first week", [...week(0), ...week(5)], [], null],
])("the change from week to week, with %s", (_, requests, partDays, expected) => {
  expect(weeklyChange({ daily: { requests }, partDays })).toEqual(expected && expect.closeTo(expected));
});

test("every check has a title in words", () => {
  expect(CHECKS.map(({ name }) => name).filter((name) => checkTitle(name) === name)).toEqual([]);
});
