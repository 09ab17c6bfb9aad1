// crawl-drop: Google comes far less for days, or all but vanishes for hours, while the logs keep coming.
import { DAY, HOUR } from "../../time.js";
import { countOf, formatCount } from "../../wording.js";
import { type RuleName, type Thresholds, thresholdsOf } from "../catalogue.js";
import { fromCrawl } from "../evidence-sql.js";
import type { Incident } from "../incident.js";
import { SETTLED } from "../losses.js";
import { periodOf } from "../signals.js";
import type { Site } from "../site.js";
import { BASELINE } from "../spikes.js";
import { between, chanceOfAtMost, indexAt, median, sum } from "../statistics.js";
import { type Hour, hoursOf } from "../volume.js";

/** The episodes after which Google crawls less, and for how long they can explain that. */
const CAUSES: RuleName[] = [
  "robots-unavailable",
  "server-errors",
  "rate-limited",
  "timeouts",
  "slow-responses",
  "robots-changed",
  "blocked",
];
const AFTERMATH = 3 * DAY;
const DAYS_TO_KNOW = 3;
const LEAST_COVERED_HOURS = 18;
const RECOVERED_SHARE = 0.5;
/** "All but vanishes" is under this share of an ordinary hour, until this many requests are overdue. */
const VANISHED = { share: 0.05, requests: 50 };

interface Day {
  time: number;
  /** Scaled up for the few hours that the logs may lack. */
  requests: number;
}

interface Drop {
  started: number;
  until: number;
  isOver: boolean;
  usual: number;
  hasVanished: boolean;
}

/** The whole UTC days that the logs cover. */
function coveredDays(hours: Hour[]): Day[] {
  const midnights = hours.filter(({ time }, index) => time % DAY === 0 && index + 24 <= hours.length);
  return midnights.flatMap(({ time }) => {
    const covered = between(hours, time, time + DAY).filter(({ isDark }) => !isDark);
    const requests = (sum(covered, (hour) => hour.requests) * 24) / covered.length;
    return covered.length >= LEAST_COVERED_HOURS ? [{ time, requests }] : [];
  });
}

/** The median of earlier days; that of the same weekday if lower, so that quiet weekends are ordinary. */
function usualAt(earlier: Day[], time: number): number {
  const medianOf = (days: Day[]): number => median(days.map(({ requests }) => requests));
  const weekday = new Date(time).getUTCDay();
  const alike = earlier.filter((day) => new Date(day.time).getUTCDay() === weekday);
  if (alike.length > 0) return Math.min(medianOf(earlier), medianOf(alike));
  // The first weekend of a log has nothing to be compared with.
  return medianOf(earlier) / (weekday === 0 || weekday === 6 ? 3 : 1);
}

function lowDays(days: Day[], thresholds: Thresholds<"crawl-drop">): Drop[] {
  const drops: Drop[] = [];
  const ordinary: Day[] = [];
  for (let index = 0, day = days[0]; day; day = days[++index]) {
    const earlier = between(ordinary, day.time - BASELINE, day.time);
    const usual = median(earlier.map(({ requests }) => requests));
    const run = days.slice(index, index + Math.max(1, thresholds.days));
    const isUnder = (share: number) => (low: Day) => low.requests < share * usualAt(earlier, low.time);
    const [seen, expected] = [sum(run, (low) => low.requests), sum(run, (low) => usualAt(earlier, low.time))];
    const isDrop =
      earlier.length >= DAYS_TO_KNOW &&
      usual >= thresholds.dailyRequests &&
      run.length >= thresholds.days &&
      run.every(isUnder(thresholds.share)) &&
      chanceOfAtMost(Math.round(seen), Math.round(seen + expected), 0.5) < 0.001;
    if (!isDrop) {
      ordinary.push(day);
      continue;
    }
    // A quiet weekend's level is no recovery from a drop on weekdays.
    const level = Math.max(RECOVERED_SHARE, thresholds.share) * usual;
    const back = days.findIndex((later, at) => at >= index + run.length && later.requests >= level);
    // A level that has held this long is the new usual.
    const settled = indexAt(days, day.time + SETTLED);
    const next = back < 0 ? settled : Math.min(back, settled);
    const until = (days[next - 1]?.time ?? day.time) + DAY;
    if (next === back || next === days.length)
      drops.push({ started: day.time, until, isOver: next === back, usual, hasVanished: false });
    index = next - 1;
  }
  return drops;
}

/** Google comes in bursts, so a lull counts only when it is far longer than any in the baseline. */
function vanishings(site: Site, hours: Hour[], days: Day[], low: Drop[], thresholds: Thresholds<"crawl-drop">): Drop[] {
  const drops: Drop[] = [];
  const lulls: { time: number; length: number }[] = [];
  const usualByDay = new Map<number, number>();
  const usualOn = (time: number): number => {
    const midnight = time - (time % DAY);
    const earlier = between(days, midnight - BASELINE, midnight);
    if (!usualByDay.has(midnight)) usualByDay.set(midnight, usualAt(earlier, midnight));
    return usualByDay.get(midnight) ?? 0;
  };
  const lit = hours.filter(({ isDark }) => !isDark);
  for (let index = 0, hour = lit[0]; hour; hour = lit[++index]) {
    const usual = usualOn(hour.time);
    const isQuiet = ({ requests }: Hour): boolean => requests <= (VANISHED.share * usual) / 24;
    if (!isQuiet(hour)) continue;
    const start = index;
    while (lit[index + 1] && isQuiet(lit[index + 1] ?? hour)) index++;
    const lull = lit.slice(start, index + 1);
    const longest = Math.max(0, ...between(lulls, hour.time - BASELINE, hour.time).map(({ length }) => length));
    const witnessed = lull.filter(({ hasLines }) => hasLines).length;
    const isVanishing =
      usual >= thresholds.dailyRequests &&
      witnessed >= Math.max(thresholds.vanishedHours, 3 * longest + 1, (VANISHED.requests * 24) / usual);
    if (!isVanishing) {
      const time = hour.time;
      // The lulls of an earlier drop are not ordinary ones.
      if (!low.some(({ started, until }) => time >= started && time < until + DAY))
        lulls.push({ time, length: lull.length });
      continue;
    }
    // One stray request is no recovery: a few hours together must reach a fair part of the usual.
    const stretch = Math.max(3, Math.ceil((20 * 24) / usual));
    const isBack = (at: number): boolean =>
      !isQuiet(lit[at] ?? hour) && sum(lit.slice(at, at + stretch), ({ good }) => good) >= (0.2 * usual * stretch) / 24;
    while (index + 1 < lit.length && !isBack(index + 1)) index++;
    const isOver = index + 1 < lit.length;
    const lastSeen = site.slots[indexAt(site.slots, hour.time) - 1]?.time ?? hour.time;
    const until = Math.min(site.at, (lit[index]?.time ?? 0) + HOUR);
    drops.push({ started: Math.max(hour.time - HOUR, lastSeen), until, isOver, usual, hasVanished: true });
  }
  return drops;
}

/** A vanishing is also a run of low days. They are one incident, whose edges the hours tell better than the days do. */
function joined(first: Drop, next: Drop): Drop {
  const [vanishing, days] = first.hasVanished ? [first, next] : [next, first];
  const isMixed = first.hasVanished !== next.hasVanished;
  const later = next.until > first.until || !next.isOver ? next : first;
  const end = isMixed && Math.abs(days.until - vanishing.until) < DAY && days.isOver ? vanishing : later;
  const start = isMixed && vanishing.started - days.started < DAY ? vanishing : first;
  return { ...start, until: end.until, isOver: end.isOver, hasVanished: first.hasVanished || next.hasVanished };
}

function merged(drops: Drop[]): Drop[] {
  const result: Drop[] = [];
  for (const drop of drops.toSorted((a, b) => a.started - b.started)) {
    const previous = result.at(-1);
    if (previous === undefined || (previous.isOver && drop.started > previous.until + HOUR)) result.push(drop);
    else result.splice(-1, 1, joined(previous, drop));
  }
  return result;
}

function outlookOf(
  site: Site,
  drop: Drop,
  cause: Incident | undefined,
): Pick<Incident, "risks" | "consequence" | "action"> {
  const waits = `New and changed pages ${drop.isOver ? "waited" : "wait"} longer to be indexed.`;
  if (cause) {
    return {
      risks: ["throttle"],
      consequence: `The likely cause is the ${cause.rule} episode of ${site.when(cause.started)} (${cause.headline}). Google speeds up again gradually once that is put right. ${waits}`,
      action:
        cause.ended === null
          ? "Put that episode right first."
          : "Keep the site answering fast and without errors. The rate returns by itself, usually within days.",
    };
  }
  if (drop.hasVanished) {
    return {
      risks: ["deindex"],
      consequence:
        "No earlier episode explains it. A firewall or DNS fault may stop Google before the log, and Google removes URLs that it cannot reach from the index within days.",
      action:
        "Run \"Test live URL\" and read the host status in Search Console's Crawl Stats. Check the firewall, DDoS protection and DNS for changes at that time, and that the logs still record the client's own address.",
    };
  }
  return {
    risks: [],
    consequence: `No earlier episode explains it, so Google may simply want less, or a cache may answer it before this log. ${waits}`,
    action: "Check robots.txt, the sitemap and any new CDN or cache, and compare with Search Console's Crawl Stats.",
  };
}

function describe(site: Site, drop: Drop, earlier: Incident[]): Incident {
  const { started, until, usual } = drop;
  const [slack, aftermath] = drop.hasVanished ? [2 * HOUR, AFTERMATH / 2] : [DAY, AFTERMATH];
  const explains = (other: Incident): boolean => other.started < started + slack && other.last > started - aftermath;
  const cause = CAUSES.flatMap((name) => earlier.findLast((other) => other.rule === name && explains(other)) ?? [])[0];
  const isAlarming = drop.hasVanished && cause === undefined;
  const requests = sum(between(site.slots, started + 1, until), ({ pages }) => pages);
  const ended = drop.isOver ? until : null;
  const period = fromCrawl(site, { started: started - 7 * DAY, last: Math.min(site.at, until + DAY) }, []);
  return {
    rule: "crawl-drop",
    ...{ started, last: until, ended, requests, urls: 0, examples: [], affected: [] },
    severity: isAlarming ? "critical" : "warning",
    headline: drop.hasVanished ? "Googlebot all but vanished" : "a drop in crawling",
    story: `${periodOf(site, started, ended)}, Google made ${requests === 0 ? "no request" : countOf(requests, "request")} while the logs kept coming. It usually makes about ${formatCount(usual)} a day.`,
    ...outlookOf(site, drop, cause),
    sql: `SELECT date_trunc('${until - started < 2 * DAY ? "hour" : "day"}', ts) AS since, count(*) AS requests\n${period}\nGROUP BY since\nORDER BY since`,
  };
}

export function crawlDrops(site: Site, earlier: Incident[]): Incident[] {
  const thresholds = thresholdsOf("crawl-drop", site.settings);
  // A server's parked and alias hosts are many, and never had a day from which to drop.
  const hasBusyDay = site.slots.some(
    ({ time }) =>
      sum(between(site.slots, time, time + DAY), ({ pages }) => pages) >=
      (thresholds.dailyRequests * LEAST_COVERED_HOURS) / 24,
  );
  if (!hasBusyDay) return [];
  const hours = hoursOf(site);
  const days = coveredDays(hours);
  const low = lowDays(days, thresholds);
  const drops = merged([...low, ...vanishings(site, hours, days, low, thresholds)]);
  return drops.map((drop) => describe(site, drop, earlier));
}
