// When scheduled runs happen. node-cron wakes us; whether a run is owed is decided here, because node-cron drops a
// time that passes during a run, while the machine sleeps, or in the hour that summer time skips.
import { parse, schedule } from "node-cron";
import { cronMatcher, cronPatterns } from "../config/cron.js";
import { fromWallClock, HOUR, MINUTE, SECOND, toWallClock } from "../time.js";

/** A failed nightly run should not cost a whole day. */
export const RETRY_AFTER = 30 * MINUTE;

/** Gives the first scheduled time after another. A time of day happens once a day, whatever the clocks do. */
export function createCalendar(expression: string, zone: string): (after: number) => number {
  const { second: seconds, minute: minutes, hour: hours } = parse(cronPatterns(expression)[0] ?? expression);
  const pattern = cronMatcher(expression);
  return (after) => {
    const offset = toWallClock(after, zone) - after;
    // A schedule for every hour goes by elapsed time, so that it also runs in the hour that autumn repeats.
    const toTime = (reading: number): number => (hours.length === 24 ? reading - offset : fromWallClock(reading, zone));
    for (let minute = Math.floor((after + offset - HOUR) / MINUTE) * MINUTE; ; minute += MINUTE) {
      const date = new Date(minute);
      if (!hours.includes(date.getUTCHours()) || !minutes.includes(date.getUTCMinutes())) continue;
      const later = seconds.map((second) => minute + second * SECOND).filter((reading) => toTime(reading) > after);
      if (later[0] !== undefined && pattern.match(new Date(later[0]))) return toTime(Math.min(...later));
    }
  };
}

export interface Timetable {
  expression: string;
  timezone: string;
  /** When the last good run began. Without one, the first run is at once. */
  lastRun: number | undefined;
  /** Never throws, and says whether the run went well. */
  run(): Promise<boolean>;
  onWait(until: number): void;
  signal: AbortSignal;
}

/** Runs on schedule, one run at a time, until the signal. However many times were missed, one run makes up for them. */
export async function keepTimetable({ expression, timezone, lastRun, run, onWait, signal }: Timetable): Promise<void> {
  const nextAfter = createCalendar(expression, timezone);
  let due = lastRun === undefined ? 0 : nextAfter(Math.min(lastRun, Date.now()));
  let running: Promise<void> | undefined;

  const wake = (): void => {
    if (running || signal.aborted || Date.now() < due) return;
    due = nextAfter(Date.now());
    running = run().then((wentWell) => {
      if (!wentWell) due = Math.min(due, Date.now() + RETRY_AFTER);
      running = undefined;
      if (!signal.aborted) onWait(due);
    });
  };
  const tasks = [
    ...cronPatterns(expression).map((pattern) => schedule(pattern, wake, { timezone, suppressMissedWarning: true })),
    // UTC has no hour that is skipped or repeated.
    schedule("* * * * *", wake, { timezone: "UTC", suppressMissedWarning: true }),
  ];
  wake();
  if (running === undefined) onWait(due);

  if (!signal.aborted) await new Promise((resolve) => signal.addEventListener("abort", resolve));
  for (const task of tasks) await task.destroy();
  await running;
}
