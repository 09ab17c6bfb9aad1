// On which days does Search Console count far more than the logs, and why?
import { ROBOTS_LABEL, UNANSWERED_LABELS } from "./labels.js";
import { type Day, type Pairing, responseShare, total, unloggedShare } from "./stored.js";

export type Cause =
  | "robots.txt"
  | "no answer"
  | "missing logs"
  | "missing host"
  | "unverified requests"
  | "sampled logs"
  | "CDN cache"
  | "unexplained";

export interface Gap {
  day: Day;
  cause: Cause;
}

const FAR_MORE_RATIO = 1.5;
const FAR_MORE_REQUESTS = 10;
/** A cause must account for this share of a gap. */
const EXPLAINS = 0.5;
/** Even a redirect or an error has more bytes than this. */
const SILENT_BYTES_PER_REQUEST = 10;

export function excessOf(day: Day): number {
  return day.search_console - (day.logs ?? 0);
}

/** Google tried, and downloaded next to nothing. */
export function isSilent(requests: number, bytes: number | null): boolean {
  return bytes !== null && bytes < requests * SILENT_BYTES_PER_REQUEST;
}

/** Days may begin in another zone, so the logs also get credit for their Pacific day and for a surplus next door. */
function isFarMore(day: Day, neighbours: (Day | undefined)[]): boolean {
  const surplus = total(neighbours, (other) => (other === undefined ? 0 : Math.max(0, -excessOf(other))));
  const logs = day.logs === null ? 0 : Math.max(day.logs + surplus, day.pacific_logs);
  return day.search_console >= logs * FAR_MORE_RATIO && day.search_console - logs >= FAR_MORE_REQUESTS;
}

/** What the day itself shows. A robots.txt or DNS outage thins the logs too, so missing logs come after those. */
function causeOnDay(day: Day, before: Day | undefined, usualHours: number, pairing: Pairing): Cause | undefined {
  const [robots, unanswered] = [[ROBOTS_LABEL], UNANSWERED_LABELS].map((labels) =>
    responseShare(pairing.newest, labels),
  );
  // One failure stops the crawl for about 12 hours, which can reach into the next day.
  if (day.robots_failures > 0 || (day.logs !== null && before?.robots_failures)) return "robots.txt";
  if (isSilent(day.search_console, day.search_console_bytes) && (robots || unanswered))
    return Number(robots) > Number(unanswered) ? "robots.txt" : "no answer";
  if (day.logs === null || day.host_hours < usualHours / FAR_MORE_RATIO) return "missing logs";
  if (day.unverified >= excessOf(day) * EXPLAINS) return "unverified requests";
  return pairing.sampleRate < 1 && day.search_console < (day.logs / pairing.sampleRate) * FAR_MORE_RATIO
    ? "sampled logs"
    : undefined;
}

/** For the other days: what the export's totals show, as far as no other day has used it up. */
function causeInExport(days: Day[], explained: Gap[], pairing: Pairing): Cause | undefined {
  const needed = total(days, excessOf) * EXPLAINS;
  if (unloggedShare(pairing) * total(days, (day) => day.search_console) >= needed) return "missing host";
  const requests = total(pairing.newest.days, (day) => day.requests);
  const left = (cause: Cause, labels: string[]): number =>
    responseShare(pairing.newest, labels) * requests -
    total(explained, (gap) => (gap.cause === cause ? excessOf(gap.day) : 0));
  const [robots, unanswered] = [left("robots.txt", [ROBOTS_LABEL]), left("no answer", UNANSWERED_LABELS)];
  if (Math.max(robots, unanswered) < needed) return undefined;
  return robots > unanswered ? "robots.txt" : "no answer";
}

export function findGaps(pairing: Pairing): Gap[] {
  const { days } = pairing;
  const hours = days.flatMap((day) => day.host_hours || []).sort((a, b) => a - b);
  const usualHours = hours[Math.floor(hours.length / 2)] ?? 0;
  const gaps = days.flatMap((day, index) =>
    day.is_within_logs && isFarMore(day, [days[index - 1], days[index + 1]])
      ? [{ day, cause: causeOnDay(day, days[index - 1], usualHours, pairing) }]
      : [],
  );
  const explained = gaps.filter((gap): gap is Gap => gap.cause !== undefined);
  const rest = gaps.flatMap(({ day, cause }) => (cause === undefined ? [day] : []));
  const shared = causeInExport(rest, explained, pairing);
  const hasCdn = days.some((day) => day.cdn_requests > 0);
  function otherwise(day: Day): Cause {
    // A CDN's log may cover the day for its other hosts, and lack this one.
    if (hasCdn && day.logs === 0) return "missing logs";
    return day.cdn_requests === 0 ? "CDN cache" : "unexplained";
  }
  return gaps.map(({ day, cause }) => ({ day, cause: cause ?? shared ?? otherwise(day) }));
}
