import { DAY, isoTime } from "../time.js";

/** How far placeholders reach back from a source's last read. CloudFront delivers up to a day late. */
const RECENT_DAYS = 3;

const PLACEHOLDER = /\{(yyyy|mm|dd|hh)\}/gi;

const DATE_IN_NAME =
  /(?<![a-z\d])(?:(?:y|year)=)?(20\d\d)([-/_.]?)(?:(?:m|month)=)?(0[1-9]|1[0-2])\2(?:(?:d|day)=)?([0-2]\d|3[01])(?![a-su-z\d])/gi;

/** One path for each day that `{yyyy}`, `{MM}` and `{dd}` stand for, oldest first. `{HH}` stands for every hour. */
export function expandDates(spec: string, since: number, now: number, lastRead?: number): string[] {
  if (spec.search(PLACEHOLDER) === -1) return [spec];
  const recent = Math.min(now, lastRead ?? now) - RECENT_DAYS * DAY;
  const first = lastRead === undefined && Number.isFinite(since) ? since : Math.max(since, recent);
  const paths = new Set<string>();
  // East of Greenwich, names already carry tomorrow's date.
  for (let day = Math.floor(Math.min(first, now) / DAY) * DAY; day <= now + DAY; day += DAY) {
    const [yyyy = "", mm = "", dd = ""] = isoTime(day).split(/[-T]/);
    const values: Record<string, string> = { yyyy, mm, dd, hh: "[0-2][0-9]*" };
    paths.add(spec.replace(PLACEHOLDER, (_, name: string) => values[name.toLowerCase()] ?? ""));
  }
  return [...paths];
}

/** Whether a name dates its log before the day of `since`. Copying a log renews its change time, but not its name. */
export function isNamedBefore(name: string, since: number): boolean {
  if (!Number.isFinite(since)) return false;
  const days = [...name.matchAll(DATE_IN_NAME)].map(([, year, , month, day]) => Date.parse(`${year}-${month}-${day}`));
  return days.length > 0 && Math.max(...days) + DAY <= since;
}
