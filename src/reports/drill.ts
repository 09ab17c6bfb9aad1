// The filters that a click in the web app sets, beyond those that have a flag.
import { isoTime, toWallClock } from "../time.js";

export const OUTCOME_GROUPS = ["error", "failure"] as const;

export interface Drill {
  /** The first moment and the one after the last, in epoch milliseconds. They take the place of `from` and `to`. */
  readonly start?: number;
  readonly end?: number;
  /** Labels of Crawl Stats. */
  readonly response?: string;
  readonly googlebotType?: string;
  readonly status?: number;
  /** An `error` is a 4xx or a failure. Both go by the status, as Crawl Stats does. */
  readonly outcome?: (typeof OUTCOME_GROUPS)[number];
  /** Only the fetches of robots.txt, or none of them. */
  readonly isRobots?: boolean;
}

export function drillOf({ start, end, response, googlebotType, status, outcome, isRobots }: Drill): Drill {
  return { start, end, response, googlebotType, status, outcome, isRobots };
}

export function isDrilled(drill: Drill): boolean {
  return Object.values(drillOf(drill)).some((value) => value !== undefined);
}

/** The days that the moments touch. */
export function daysOf({ start, end }: Drill, timezone: string): { from?: string; to?: string } {
  const dayOf = (time: number): string => isoTime(toWallClock(time, timezone)).slice(0, 10);
  return { ...(start !== undefined && { from: dayOf(start) }), ...(end !== undefined && { to: dayOf(end - 1) }) };
}

/** See queries/scope/bind-drill.sql. */
export function drillVariables(drill: Drill): Record<string, string | number | boolean | null> {
  return Object.fromEntries(Object.entries(drillOf(drill)).map(([name, value]) => [name, value ?? null]));
}
