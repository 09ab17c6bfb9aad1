import { afterEach, expect, test, vi } from "vitest";
import { createCalendar, keepTimetable } from "../../src/notify/timetable.js";
import { HOUR, isoTime, MINUTE } from "../../src/time.js";

afterEach(() => vi.useRealTimers());

/** Keeps a timetable on a fake clock while `pass` moves it, and gives the times at which runs began. */
async function runsOf(expression, start, pass, { lastRun = start, run = async () => true } = {}) {
  vi.useFakeTimers({ now: Date.parse(start) });
  const began = [];
  const stop = new AbortController();
  const done = keepTimetable({
    expression,
    timezone: "Europe/Berlin",
    lastRun: lastRun === null ? undefined : Date.parse(lastRun),
    run: () => {
      began.push(isoTime(Date.now()).slice(5, 16));
      return run();
    },
    onWait: () => {},
    signal: stop.signal,
  });
  await pass();
  stop.abort();
  await vi.runAllTimersAsync();
  await done;
  return began;
}

const hours = (count) => () => vi.advanceTimersByTimeAsync(count * HOUR);

test("a time that summer time skips still gets its run", async () => {
  expect(await runsOf("30 2 * * *", "2026-03-28T23:00Z", hours(27))).toEqual(["03-29T01:30", "03-30T00:30"]);
});

test("a time that autumn repeats gets one run", async () => {
  expect(await runsOf("30 2 * * *", "2026-10-24T23:00Z", hours(28))).toEqual(["10-25T00:30", "10-26T01:30"]);
});

test.each(["2026-03-28T23:00Z", "2026-10-24T23:00Z"])(
  "every five minutes goes on through the change after %s",
  async (start) => {
    expect(new Set(await runsOf("*/5 * * * *", start, hours(4))).size).toBe(48);
  },
);

test("a start runs at once if a run was missed or there never was one, and otherwise waits", async () => {
  const after = (lastRun) => runsOf("15 3 * * 1-5", "2026-11-08T12:00Z", hours(1), { lastRun });
  expect(await after("2026-11-02T02:15Z")).toEqual(["11-08T12:00"]);
  expect(await after(null)).toEqual(["11-08T12:00"]);
  expect(await after("2026-11-06T02:15Z")).toEqual([]);
});

// November 2026 begins on a Sunday.
test.each([
  ["0 3 1,15 * mon", "11-01 11-02 11-09 11-15 11-16"],
  ["0 0 3 1,15 * mon", "11-01 11-02 11-09 11-15 11-16"],
  ["0\t3  1,15\t* MON", "11-01 11-02 11-09 11-15 11-16"],
  ["0 3 1-31 * mon", "11-01 11-02 11-03 11-04 11-05"],
  ["0 3 15 * 0-7", "11-01 11-02 11-03 11-04 11-05"],
  ["0 3 10 dec fri", "12-04 12-10 12-11 12-18 12-25"],
  ["0 3 31 nov mon", "11-02 11-09 11-16 11-23 11-30"],
  ["0 3 */2 * mon", "11-09 11-23 12-07 12-21 01-11"],
  ["0 3 1,15 * */2", "11-01 11-15 12-01 12-15 04-01"],
  ["0 3 ? * mon", "11-02 11-09 11-16 11-23 11-30"],
  ["0 3 * * 1#1", "11-02 12-07 01-04 02-01 03-01"],
  ["@weekly", "11-01 11-08 11-15 11-22 11-29"],
])("the day fields of %j mean what they do in system cron", (expression, expected) => {
  const nextAfter = createCalendar(expression, "UTC");
  const times = [Date.parse("2026-10-31T12:00Z")];
  while (times.length <= 5) times.push(nextAfter(times.at(-1)));
  expect(times.slice(1).map((time) => isoTime(time).slice(5, 10))).toEqual(expected.split(" "));
});

test("with both day fields, a run is made, and made up for, on the days of either", async () => {
  const expression = "30 0 3 1,15 * mon";
  expect(await runsOf(expression, "2026-11-15T01:00Z", hours(26))).toEqual(["11-15T02:00", "11-16T02:00"]);
  const missed = await runsOf(expression, "2026-11-10T12:00Z", hours(1), { lastRun: "2026-11-02T02:01Z" });
  expect(missed).toEqual(["11-10T12:00"]);
});

test("a night that the machine slept through is caught up within a minute", async () => {
  const sleep = async () => {
    vi.setSystemTime(Date.parse("2026-11-03T07:00Z"));
    await hours(1)();
  };
  expect(await runsOf("15 3 * * *", "2026-11-02T20:00Z", sleep)).toEqual(["11-03T07:01"]);
});

test("runs never overlap, and one makes up for the times that a long one covered", async () => {
  const lengths = [17.5 * MINUTE];
  const run = () => new Promise((resolve) => setTimeout(resolve, lengths.pop() ?? 1000, true));
  expect(await runsOf("*/5 * * * *", "2026-11-02T10:00Z", hours(0.5), { run })).toEqual(
    ["10:05", "10:23", "10:25", "10:30"].map((time) => `11-02T${time}`),
  );
});

test("a failed run is tried again without waiting for the next night", async () => {
  const results = [false, true];
  const run = async () => results.shift();
  expect(await runsOf("15 3 * * *", "2026-11-02T02:00Z", hours(3), { run })).toEqual(["11-02T02:15", "11-02T02:45"]);
});
