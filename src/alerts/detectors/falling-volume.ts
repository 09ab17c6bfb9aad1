// The third detector: Google comes far less for days, or all but vanishes for hours, while the logs keep coming.
import { DAY, HOUR } from "../../time.js";
import type { Thresholds } from "../catalogue.js";
import type { Host, Slots } from "../host.js";
import type { Detector, Found } from "../rule.js";
import { BASELINE, floorTo, SLOT } from "../series.js";
import { median, remembered, stepsOf, sum } from "../statistics.js";
import { SETTLED } from "./healing.js";
import { isRetired, missingFrom, newestLine, ownSilences, silencesOf } from "./silences.js";

const DAYS_TO_KNOW = 3;
const LEAST_COVERED_HOURS = 18;
/** A drop shows within so many days, or not at all. */
const LONGEST_WAIT = 7;
const RECOVERED_SHARE = 0.5;
/** How far the logarithm of a day's count is taken to swing, and for how many days' worth of evidence. */
const PRIOR = { swing: 0.9, days: 3 };
/** A drop is this many times the site's own swing. Low days tend to come together, so each further one adds less. */
const UNUSUAL = { swings: 5.2, growth: 0.4, lowDay: 2.5 };
/** A day with one burst more or less is much the same day. */
const BURST = 5;
/** "All but vanishes" is under this share of a low day's hour, until this many requests are overdue. */
const VANISHED = { share: 0.05, requests: 50 };

type Limits = Thresholds<"crawl-drop">;

interface Hour {
  time: number;
  /** Without robots.txt, which Google goes on fetching when it may fetch nothing else. */
  requests: number;
  good: number;
  /** The log has a line from anybody. */
  hasLines: boolean;
  /** A source is unusually silent, so requests may be missing. */
  isDark: boolean;
}

interface Day {
  time: number;
  /** Scaled up for the few hours that the logs may lack. */
  requests: number;
}

/** What the four weeks before a day say of it. */
interface Usual {
  days: number;
  median: number;
  /** The median of a day's weekday if that is lower, so that quiet weekends are ordinary. */
  on(time: number): number;
  /** How far days fall below it, as the standard deviation of the logarithm. */
  swing: number;
}

export interface DropFacts {
  usual: number;
  hasVanished: boolean;
  /** Only other hosts' lines show that the logs went on. */
  mayBeUnlogged?: boolean;
}

interface Drop extends DropFacts {
  started: number;
  until: number;
  isOver: boolean;
  isSettled?: boolean;
}

async function hoursOf(host: Host, slots: Slots): Promise<Hour[]> {
  const end = Math.max(...host.sources.map((source) => newestLine(source, host.at)));
  const first = floorTo(Math.max(host.first, host.earliest), HOUR);
  const hours = stepsOf(first, end + 1, HOUR).map((time) => {
    const [requests, good] = [slots.sum("pages", time, time + HOUR), slots.sum("good", time, time + HOUR)];
    return { time, requests, good, hasLines: false, isDark: false };
  });
  const within = (from: number, until: number): Hour[] =>
    until <= first
      ? []
      : hours.slice(Math.max(0, Math.floor((from - first) / HOUR)), Math.ceil((until - first) / HOUR));
  for (const source of host.sources) {
    for (const { started, ended } of source.spans) for (const hour of within(started, ended + 1)) hour.hasLines = true;
    for (const { from, until, isOpen, ordinary } of [...silencesOf(source, host.at), ...missingFrom(source, host)]) {
      if (until - from < ordinary || from >= end || (isOpen && source.isListed !== false && isRetired(source, host)))
        continue;
      // After four weeks without it, the usual volume no longer includes a source that has stopped.
      for (const hour of within(from, isOpen ? Math.min(end, from + BASELINE) : until)) hour.isDark = true;
    }
  }
  for (const { from, until, ordinary } of await ownSilences(host)) {
    for (const hour of within(from, until + HOUR))
      Object.assign(hour, { hasLines: false, isDark: hour.isDark || until - from >= ordinary });
  }
  return hours;
}

/** The whole UTC days that the logs cover. */
function coveredDays(hours: Hour[]): Day[] {
  return hours.flatMap(({ time }, index) => {
    if (time % DAY > 0 || index + 24 > hours.length) return [];
    const covered = hours.slice(index, index + 24).filter(({ isDark }) => !isDark);
    return covered.length < LEAST_COVERED_HOURS
      ? []
      : { time, requests: (sum(covered, (hour) => hour.requests) * 24) / covered.length };
  });
}

function shortfall(usual: number, requests: number): number {
  return Math.max(0, Math.log((usual + BURST) / (requests + BURST)));
}

function usualBefore(days: Day[], midnight: number): Usual {
  const earlier = days.filter(({ time }) => time >= midnight - BASELINE && time < midnight);
  const medianOf = (some: Day[]): number => median(some.map(({ requests }) => requests));
  const typical = medianOf(earlier);
  const on = remembered((weekday: number): number => {
    const alike = earlier.filter(({ time }) => new Date(time).getUTCDay() === weekday);
    // The first weekend of a log has nothing to be compared with.
    return alike.length > 0 ? Math.min(typical, medianOf(alike)) : typical / (weekday === 0 || weekday === 6 ? 3 : 1);
  });
  // Half of the days lie above the median. The lowest may have been an incident, and counts only so far.
  const squares = sum(earlier, ({ requests }) => 2 * Math.min(shortfall(typical, requests), 3) ** 2);
  const swing = Math.sqrt((squares + PRIOR.days * PRIOR.swing ** 2) / (earlier.length + PRIOR.days));
  return { days: earlier.length, median: typical, swing, on: (time) => on(new Date(time).getUTCDay()) };
}

function lowDays(days: Day[], usualAt: (midnight: number) => Usual, limits: Limits, from: number): Drop[] {
  const drops: Drop[] = [];
  for (let index = 0, day = days[0]; day; day = days[++index]) {
    if (day.time < from) continue;
    const usual = usualAt(day.time);
    if (usual.days < DAYS_TO_KNOW || usual.median < limits.dailyRequests) continue;
    const ahead = days.slice(index, index + Math.max(LONGEST_WAIT, limits.days));
    const ordinary = ahead.findIndex(({ time, requests }) => requests >= limits.share * usual.on(time));
    const run = ordinary < 0 ? ahead : ahead.slice(0, ordinary);
    const length =
      1 +
      run.findIndex((_, place) => {
        const mean = sum(run.slice(0, place + 1), (low) => shortfall(usual.on(low.time), low.requests)) / (place + 1);
        return place + 1 >= limits.days && mean * (place + 1) ** UNUSUAL.growth >= UNUSUAL.swings * usual.swing;
      });
    if (length === 0) continue;
    // A quiet weekend's level is no recovery from a drop on weekdays.
    const level = Math.max(RECOVERED_SHARE, limits.share) * usual.median;
    const started = day.time;
    // A level that has held for long is the new usual.
    const next = days.findIndex(
      ({ time, requests }, at) => at >= index + length && (requests >= level || time >= started + SETTLED),
    );
    const until = (days.at(next < 0 ? -1 : next - 1)?.time ?? started) + DAY;
    drops.push({
      started,
      until,
      isOver: next >= 0,
      isSettled: next >= 0 && (days[next]?.requests ?? 0) < level,
      usual: usual.median,
      hasVanished: false,
    });
    index = next < 0 ? days.length : next - 1;
  }
  return drops;
}

/** The lengths of the runs of quiet hours, the longest first. */
function lullsIn(hours: Hour[], isQuiet: (hour: Hour) => boolean): number[] {
  const lulls = [0];
  for (const hour of hours) lulls.push(isQuiet(hour) ? (lulls.pop() ?? 0) + 1 : 0);
  return lulls.sort((a, b) => b - a);
}

/** Google comes in bursts, so a lull counts only when it is far longer than the site's own. */
function vanishings(
  host: Host,
  slots: Slots,
  lit: Hour[],
  usualAt: (midnight: number) => Usual,
  limits: Limits,
  from: number,
): Drop[] {
  const drops: Drop[] = [];
  for (let index = 0, hour = lit[0]; hour; hour = lit[++index]) {
    const { time } = hour;
    const known = usualAt(floorTo(time, DAY));
    const usual = known.on(time);
    const lowDay = usual * Math.exp(-UNUSUAL.lowDay * known.swing);
    const isQuiet = ({ requests }: Hour): boolean => requests <= (VANISHED.share * lowDay) / 24;
    if (!isQuiet(hour)) continue;
    const start = index;
    while (lit[index + 1] && isQuiet(lit[index + 1] ?? hour)) index++;
    const witnessed = lit
      .slice(start, Math.min(index + 1, start + 24 * LONGEST_WAIT))
      .filter(({ hasLines }) => hasLines).length;
    if (
      time < from ||
      usual < limits.dailyRequests ||
      witnessed < Math.max(limits.vanishedHours, (VANISHED.requests * 24) / lowDay)
    )
      continue;
    // The longest lull may have been an incident itself.
    const [longest = 0, second = 0] = lullsIn(
      lit.slice(0, start).filter((other) => other.time >= time - BASELINE),
      isQuiet,
    );
    if (witnessed <= 3 * Math.min(longest, 3 * second + 8)) continue;

    // One stray request is no recovery: a few hours together must reach a fair part of the usual.
    const stretch = Math.max(3, Math.ceil((20 * 24) / usual));
    const isBack = (at: number): boolean =>
      !isQuiet(lit[at] ?? hour) && sum(lit.slice(at, at + stretch), ({ good }) => good) >= (0.2 * usual * stretch) / 24;
    const isSettled = (): boolean => (lit[index]?.time ?? 0) >= time + SETTLED;
    while (index + 1 < lit.length && !isBack(index + 1) && !isSettled()) index++;
    const lastSeen = slots.between(time - HOUR, time).findLast((at) => slots.get("pages", at) > 0);
    const [started, until] = [
      lastSeen === undefined ? time - HOUR : slots.time(lastSeen),
      Math.min(host.at, (lit[index]?.time ?? 0) + HOUR),
    ];
    drops.push({ started, until, isOver: index + 1 < lit.length, isSettled: isSettled(), usual, hasVanished: true });
  }
  return drops;
}

/** A vanishing is also a run of low days. They are one incident, whose edges the hours tell better than the days do. */
function joined(first: Drop, next: Drop): Drop {
  const [vanishing, days] = first.hasVanished ? [first, next] : [next, first];
  const isMixed = first.hasVanished !== next.hasVanished;
  const later = next.until > first.until || !next.isOver ? next : first;
  const { until, isOver, isSettled } =
    isMixed && Math.abs(days.until - vanishing.until) < DAY && days.isOver ? vanishing : later;
  const start = isMixed && vanishing.started - days.started < DAY ? vanishing : first;
  return { ...start, until, isOver, isSettled, hasVanished: first.hasVanished || next.hasVanished };
}

async function find(host: Host, limits: Limits, from: number): Promise<Found<DropFacts>[]> {
  const slots = await host.slots();
  // A server's parked and alias hosts are many, and never had a day from which to drop.
  const isBusy = (day: number): boolean =>
    slots.sum("pages", day, day + DAY) >= (limits.dailyRequests * LEAST_COVERED_HOURS) / 24;
  // Lines without a host among others with one are a fault of the log, and come and go with that.
  const isLeftover = host.name === null && host.sources.every(({ others }) => others > 0);
  if (isLeftover || !stepsOf(floorTo(slots.time(0), DAY), slots.time(slots.length - 1), DAY).some(isBusy)) return [];
  const hours = await hoursOf(host, slots);
  const days = coveredDays(hours);
  const usualAt = remembered((midnight: number) => usualBefore(days, midnight));
  const lit = hours.filter(({ isDark }) => !isDark);
  const drops: Drop[] = [];
  const all = [...lowDays(days, usualAt, limits, from), ...vanishings(host, slots, lit, usualAt, limits, from)];
  for (const drop of all.sort((a, b) => a.started - b.started)) {
    const previous = drops.at(-1);
    if (previous === undefined || (previous.isOver && drop.started > previous.until + HOUR)) drops.push(drop);
    else drops.splice(-1, 1, joined(previous, drop));
  }
  const isShared = drops.length > 0 && host.sources.every(({ others }) => others > 0);
  const visitors = isShared ? await host.visitorHours() : undefined;
  return drops.map(({ started, until, isOver, isSettled, usual, hasVanished }) => ({
    filter: { view: "crawl", after: started + (hasVanished ? SLOT - 1 : -1), before: until, otherPath: "/robots.txt" },
    ...{
      period: { started, last: until },
      overAt: isOver ? until + DAY : null,
      isHidden: isSettled,
      facts: { usual, hasVanished, mayBeUnlogged: visitors?.sum("lines", started - 7 * DAY, started + DAY) === 0 },
    },
  }));
}

export const fallingVolume: Detector<Limits, DropFacts> = { reach: (LONGEST_WAIT + 1) * DAY, find };
