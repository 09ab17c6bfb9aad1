// The steps of a chart: days for a long period, down to minutes for a short one.
import { STEP_UNITS } from "../../reports/page.js";
import type { Scoped } from "../../reports/scope.js";
import { query } from "../../store/queries.js";
import { DAY, fromWallClock, isoTime, MINUTE } from "../../time.js";

const DAY_MINUTES = DAY / MINUTE;
const SHORT_STEPS = [1, 5, 15, 60];
/** A step is the shortest of which the period has no more than this many. */
const MOST_SHORT_STEPS = 200;
/** Ten years. A longer period is drawn up to its end. */
const MOST_DAYS = 3660;

/** `since` and `until` are epoch milliseconds, and `key` is the value that the queries give for it. */
export interface Step {
  key: number;
  since: number;
  until: number;
}

export interface Timeline {
  minutes: number;
  /** Where short steps are counted from: the period's first midnight. */
  origin: string;
  steps: Step[];
}

export function isDaily({ minutes }: Pick<Timeline, "minutes">): boolean {
  return minutes === DAY_MINUTES;
}

export function timelineOf({ period, times, scope }: Scoped): Timeline {
  const [since, until, firstDay, lastDay] = [times.since, times.until, period.from, period.to].map((time) =>
    Date.parse(time ?? ""),
  ) as [number, number, number, number];
  if (!(since < until)) return { minutes: DAY_MINUTES, origin: isoTime(0), steps: [] };
  const minutes = SHORT_STEPS.find((length) => until - since <= MOST_SHORT_STEPS * length * MINUTE) ?? DAY_MINUTES;
  const origin = fromWallClock(firstDay, scope.timezone);
  const length = minutes * MINUTE;
  const daily = isDaily({ minutes });
  const startOf = (key: number): number => (daily ? fromWallClock(key, scope.timezone) : key);
  const first = daily ? Math.max(firstDay, lastDay - MOST_DAYS * DAY) : since - ((since - origin) % length);
  const steps: Step[] = [];
  for (let key = first; startOf(key) < until; key += length) {
    steps.push({ key, since: Math.max(since, startOf(key)), until: Math.min(until, startOf(key + length)) });
  }
  return { minutes, origin: isoTime(origin), steps };
}

/** Says of each step whether no log covers it, and whether the logs fall short of covering all of it. */
export async function withCoverage(
  db: Scoped,
  timeline: Timeline,
): Promise<(Step & Record<"isGap" | "isPart", boolean>)[]> {
  const { gapHours, slackMinutes } = STEP_UNITS[isDaily(timeline) ? "day" : "hour"];
  await db.run(query("page/keep-stretches"), { timezone: "UTC", gap_hours: gapHours });
  const stretches = await db.all<Record<"started" | "ended", number>>(query("explore/stretches"));
  const slack = slackMinutes * MINUTE;
  return timeline.steps.map((step) => {
    const touching = stretches.filter(({ started, ended }) => started < step.until && ended >= step.since);
    const isWhole = touching.some(({ started, ended }) => started < step.since + slack && ended > step.until - slack);
    return { ...step, isGap: touching.length === 0, isPart: !isWhole };
  });
}
