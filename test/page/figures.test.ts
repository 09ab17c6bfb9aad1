import { expect, test } from "vitest";
import { ticks } from "../../src/render/page/chart.js";
import { weeklyChange } from "../../src/render/page/trends.js";
import { viewBody } from "../../src/render/page/view.js";
import { episode, finding, pageOf } from "../support/page.js";

const at = (day: number, clock = "12:00") => `2026-11-${String(day).padStart(2, "0")}T${clock}Z`;
const wholeDay = (day: number) => ["00:10", "23:50"].map((clock) => ({ time: at(day, clock), visitor: true }));

test("a day without logs is unknown, and a day with logs but no crawl is zero", async () => {
  const page = await pageOf([{ time: at(1), status: 500 }, { time: at(1) }, ...wholeDay(2), { time: at(4) }]);
  const [view] = page.views;
  expect(page.steps).toEqual([1, 2, 3, 4].map((day) => at(day, "00:00:00.000")));
  expect(view.series).toEqual({
    requests: [2, 0, null, 1],
    errors: [1, 0, null, 0],
    failures: [1, 0, null, 0],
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
  expect(page.views[0].partSteps).toEqual([0, 2]);
});

test("a short period is drawn by the hour, on the report's clock", async () => {
  // Kathmandu is 5:45 ahead, so these are 06:30, 06:59, 09:00 and, after a gap, 20:55.
  const requests = [
    { time: at(2, "00:45"), durationMs: 100 },
    { time: at(2, "01:14"), durationMs: 300, status: 503 },
    { time: at(2, "03:15") },
    { time: at(2, "15:10") },
  ];
  const page = await pageOf(requests, { episodes: [episode()], selection: { timezone: "Asia/Kathmandu" } });
  const [{ series, partSteps, totals }] = page.views;
  const unknown = (hours: number) => Array(hours).fill(null);
  expect(page.unit).toBe("hour");
  expect(series.requests).toEqual([...unknown(6), 2, 0, 0, 1, ...unknown(10), 1, ...unknown(3)]);
  expect([series.errors[6], series.avg_response_ms[6], totals.requests]).toEqual([1, 200, 4]);
  expect(partSteps).toEqual([6, 9, 20]);
  expect(page.cards[0].episode.span).toEqual([11.75, 17.75]);
});

test("all hosts together weigh response time by the requests that have one", async () => {
  const page = await pageOf([
    ...[100, 100, 100].map((durationMs) => ({ time: at(1), host: "a.example.com", url: "/a", durationMs })),
    ...[500, null].map((durationMs) => ({ time: at(1), host: null, url: "/b", durationMs })),
    { time: at(4), visitor: true },
  ]);
  expect(page.views.map(({ name, totals }) => [name, totals.requests, totals.avg_response_ms])).toEqual([
    ["All hosts", 5, 200],
    ["a.example.com", 3, 100],
    ["Unnamed site", 2, 500],
  ]);
  const [all, , unnamed] = page.views.map((view) => view.breakdowns.response[0]);
  expect(all).toMatchObject({
    trend: [5, null, null, 0],
    urlCount: 2,
    urls: [{ url: "a.example.com/a" }, { url: "/b" }],
  });
  expect(unnamed).toMatchObject({ trend: [2, null, null, 0], urls: [{ url: "/b", requests: 2 }] });
});

test("a row lists its most requested URLs, counting only its own requests", async () => {
  const once = Array.from({ length: 30 }, (_, index) => ({ time: at(1), url: `/${index}`, status: 500 }));
  const often = [200, 200, 500, 502].map((status, hour) => ({ time: at(1, `0${hour}:00`), url: "/often", status }));
  const { breakdowns } = (await pageOf([...often, ...once], { selection: { from: "2026-11-01", to: "2026-11-04" } }))
    .views[0];
  expect(breakdowns.response[0]).toMatchObject({ label: "Server error (5XX)", requests: 32, urlCount: 31 });
  expect(breakdowns.response[0].urls).toHaveLength(25);
  expect(breakdowns.response[0].urls[0]).toEqual({
    url: "/often",
    requests: 2,
    last_status: "502",
    last_crawl: "2026-11-01 03:00 UTC",
  });
  expect(breakdowns.purpose).toMatchObject([
    { label: "Discovery", trend: [31, null, null, null], urlCount: 31 },
    { label: "Refresh", trend: [3, null, null, null], urls: [{ url: "/often", requests: 3 }] },
  ]);
});

test("a URL that has recovered shows its own last status under the label of its failure", async () => {
  const [{ breakdowns }] = (await pageOf([502, 502, 200].map((status, day) => ({ time: at(day + 1), status })))).views;
  expect(breakdowns.response[0]).toMatchObject({
    label: "Server error (5XX)",
    urls: [{ requests: 2, last_status: "200", last_crawl: "2026-11-03 12:00 UTC" }],
  });
});

test("a host with an open block is not said to have no problems", async () => {
  const requests = [{ time: at(2) }, { time: at(2), host: "shut.example.com", status: 403 }];
  const block = episode({
    host: "shut.example.com",
    rule: "blocked",
    state: "open",
    ended: null,
    severity: "critical",
  });
  const { hosts, views } = await pageOf(requests, { episodes: [block] });
  expect(hosts).toMatchObject([
    { host: "shut.example.com", open_problems: "1 critical", "Server connectivity": "Reachable" },
    { open_problems: "None", "Server connectivity": "No problems" },
  ]);
  expect(views[1].status.map(({ status }) => status)).not.toContain("No problems");
});

test("errors are divided into failures and the rest, and a notice is no all-clear", async () => {
  const page = await pageOf(
    [503, 429, 404, 200].map((status) => ({ time: at(2), status })),
    { findings: [finding()] },
  );
  const { markup } = viewBody(page, page.views[0]);
  expect(markup).toContain("2 failures (5xx, 429, timeouts) and 1 with another 4xx");
  expect(markup).toContain('<div class="verdict notice"><h2>Nothing is urgent');
});

test("what is critical comes first, and then what has the most visits at stake", async () => {
  const stakes = [
    ["warning", null],
    ["warning", 5],
    ["notice", 80],
    ["critical", 1],
  ];
  const { cards } = await pageOf([{ time: at(2) }], {
    findings: stakes.map(([severity, visits]) => finding({ severity, visits })),
  });
  expect(cards.map(({ visits }) => visits)).toEqual([1, 80, 5, null]);
});

test("episodes are placed by the report's clock, and those outside the period are dropped", async () => {
  const old = episode({ started: at(1, "01:00"), ended: at(1, "02:00") });
  const page = await pageOf([{ time: at(1) }, { time: at(2) }, { time: at(5) }], {
    episodes: [old, episode()],
    selection: { from: "2026-11-02", timezone: "Asia/Dhaka" },
  });
  expect(page.cards.map((card) => card.episode.span)).toEqual([[0.5, 0.75]]);
});

test("the most pressing comes first, and a host with an open episode always has a view", async () => {
  const hosts = Array.from({ length: 60 }, (_, index) => ({ time: at(2), host: `h${index}.example.com` }));
  const open = episode({ host: "h9.example.com", state: "open", ended: null, severity: "critical" });
  const page = await pageOf(hosts, {
    episodes: [episode(), open],
    findings: [finding(), finding({ severity: "warning" }), finding({ state: "clear" })],
  });
  expect(page.cards.map(({ level }) => level)).toEqual(["critical", "warning", "recovered", "notice"]);
  expect(page.views).toHaveLength(51);
  expect(page.views[1].name).toBe("h9.example.com");
  expect(page.views[0].breakdowns.response[0]).toMatchObject({ requests: 60, urlCount: 60 });
  expect(page.views[0].breakdowns.response[0].trend[12]).toBe(60);
});

test.each([
  ["within an episode are told as its cause", { first_seen: at(2, "07:00:00.000"), requests: 9 }, 1],
  ["that began before an episode are a problem of their own", { first_seen: at(1, "07:00:00.000"), requests: 9 }, 2],
  ["that are a small part of an episode are too", { first_seen: at(2, "07:00:00.000"), requests: 2 }, 2],
])("errors from the edge %s", async (_, row, count) => {
  const evidence = [{ ...row, last_seen: at(2, "11:00:00.000") }];
  const findings = [finding({ check: "edge-only-errors", summary: "The CDN did it.", evidence })];
  const { cards } = await pageOf([{ time: at(2) }], { episodes: [episode()], findings });
  expect(cards).toHaveLength(count);
  expect(cards.at(-1).summary).toContain("The CDN did it.");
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
])("the change from week to week, with %s", (_, requests, partSteps, expected) => {
  expect(weeklyChange({ series: { requests }, partSteps })).toEqual(expected && expect.closeTo(expected));
});
