import { afterEach, expect, test, vi } from "vitest";
import { keepTimetable } from "../../src/notify/timetable.js";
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
