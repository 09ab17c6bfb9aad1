// Google asks for a lost page less and less, so a falling share proves nothing. A loss is over only when its own URLs
// answer well again.
import { DAY } from "../../time.js";
import type { Series } from "../series.js";
import { RECOVERY } from "./recovery.js";

/** Pages that have been gone or moved for this long are no longer news, so their episode is not listed. */
export const SETTLED = 90 * DAY;

/** The columns of queries/alerts/healing.sql. */
export type Healing = Series<"bad" | "starts" | "healed" | "last">;

export interface Mending {
  /** The last bad answer before the fix, or of all if there was none. */
  last: number;
  overAt: number | null;
  urls: number;
  healed: number;
}

/**
 * The fix lies where good answers begin to outweigh bad ones. URLs went on turning until `turnedTo`, and at `stoppedAt`
 * it was plain that no more did.
 */
export function mend(healing: Healing, turnedTo: number, stoppedAt: number | null, at: number): Mending {
  let [score, peak, fix] = [0, 0, 0];
  let overAt: number | null = null;
  let end = 0;
  for (; end < healing.length && (overAt === null || healing.time(end) <= overAt); end++) {
    const bad = healing.get("bad", end);
    score += bad - healing.get("healed", end);
    if (bad > 0 && (score >= peak || healing.time(end) <= turnedTo)) [peak, fix] = [score, end];
    const [urls, healed] = [healing.over("starts", 0, end + 1), healing.over("healed", 0, end + 1)];
    const healedSince = healing.over("healed", fix, end + 1);
    const isEnough =
      healed >= Math.max(Math.min(5, urls / 2), urls / 10) && healedSince > 2 * healing.over("bad", fix + 1, end + 1);
    const stopped = healed >= urls ? 0 : stoppedAt;
    overAt =
      isEnough && stopped !== null ? Math.max(healing.time(end), healing.get("last", fix) + RECOVERY, stopped) : null;
  }
  const counts = { urls: healing.over("starts", 0, end), healed: healing.over("healed", 0, end) };
  if (overAt !== null && overAt <= at) return { ...counts, overAt, last: healing.get("last", fix) };
  const lastBad = healing.between(0, at + 1).findLast((index) => healing.get("bad", index) > 0) ?? 0;
  return { ...counts, overAt: null, last: healing.get("last", lastBad) };
}

/** What has stayed open for too long is no longer listed. */
export function unlessSettled(
  overAt: number | null,
  since: number,
  at: number,
): { overAt: number | null; isHidden?: boolean } {
  return overAt === null && at >= since + SETTLED ? { overAt: since + SETTLED, isHidden: true } : { overAt };
}
