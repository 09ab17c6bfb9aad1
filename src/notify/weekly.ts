// The optional weekly summary, which also shows that delivery still works.
import type { Episode } from "../alerts/episode.js";
import { diagnose } from "../reports/diagnosis/diagnose.js";
import { recurringErrors } from "../reports/diagnosis/recurring-errors.js";
import { isProblem } from "../reports/problem.js";
import { withScope } from "../reports/scope.js";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { DAY, fromWallClock, isoTime, toWallClock } from "../time.js";
import type { HostWeek, Week } from "./mailbox.js";
import { spanOf } from "./news.js";

/** The last midnight that began the weekday, or the one a number of weeks before that. */
export function weekEnd(at: number, weekday: number, zone: string, weeksBack = 0): number {
  const today = Math.floor(toWallClock(at, zone) / DAY) * DAY;
  const daysAgo = ((new Date(today).getUTCDay() - weekday + 7) % 7) + 7 * weeksBack;
  return fromWallClock(today - daysAgo * DAY, zone);
}

export async function sumUpWeek(
  store: Store,
  { at, episodes }: { at: number; episodes: Episode[] },
  weekday: number,
  zone: string,
): Promise<Week> {
  const [from, until] = [weekEnd(at, weekday, zone, 1), weekEnd(at, weekday, zone)];
  const bounds = { before: isoTime(weekEnd(at, weekday, zone, 2)), from: isoTime(from), until: isoTime(until) };
  const dayOf = (time: number): string => isoTime(toWallClock(time, zone)).slice(0, 10);
  const scope = { timezone: zone, from: dayOf(from), to: dayOf(until - 1) };
  const findings = await withScope(store, scope, {}, (db) => diagnose(db, { episodes, only: [recurringErrors.name] }));
  return {
    recurring: findings.filter(isProblem).map(({ host, summary }) => ({ host, summary })),
    from,
    until,
    hosts: await store.all<HostWeek>(query("delivery/week"), bounds),
    episodes: episodes
      .filter((episode) => spanOf(episode, at).until >= from)
      .map(({ host, headline, state }) => ({ host, headline, state })),
  };
}
