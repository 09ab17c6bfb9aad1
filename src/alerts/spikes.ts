// Finds when the share of bad answers leaves its baseline, and when good answers show that it is back.
import { DAY, HOUR, MINUTE } from "../time.js";
import { between, chanceOfAtLeast, chanceOfAtMost, indexAt, sum, surprise } from "./statistics.js";

/** The step by which windows slide. */
export const SLOT = 5 * MINUTE;
export const BASELINE = 28 * DAY;
export const RECOVERY = 30 * MINUTE;
/** A shorter recovery does not part two episodes. */
export const MERGE_GAP = HOUR;

const WINDOWS = [5, 20, 60, 360, 1440].map((minutes) => minutes * MINUTE);
const PRIOR = { bad: 2, total: 200 };
const LOWEST_BASELINE = 0.001;
const ENOUGH_FOR_A_RATE = 30;
const TOLERABLE_DAILY_SHARE = 0.01;
const OPENING_CHANCE = 1e-6;
const RECOVERY_CHANCE = 1e-4;
/** Most incidents have a fringe, so weak evidence will do, and a stray taken for one moves an edge only by minutes. */
const FRINGE = { chance: 0.2, reach: 3 * SLOT };
/** After this many answers without recovery the count starts again, so that days of 404s need not be outweighed. */
const FRESH_START = 200;

/** One slot's answers, as one rule sees them. */
export interface Point {
  time: number;
  total: number;
  bad: number;
  /** Googlebot's good answers. */
  good: number;
  /** Googlebot's answers that are neither good nor this rule's kind of bad. */
  other: number;
  /** Enough of the bad answers' URLs to tell whether they reach the threshold. */
  urls: number[];
}

export interface SpikeTest {
  requests: number;
  urls: number;
  /** How far above the baseline the share must be. */
  rise: number;
  /** A share of 24 hours that is too high whatever the baseline. */
  dailyShare?: number;
  /** What to assume until there is a history, if not 2 in 200. */
  prior?: { bad: number; total: number };
  /** Whether the ordinary rate can climb, so that the last 24 hours are the baseline where they are higher. */
  drifts?: boolean;
  /** A rule's own further condition on a window. */
  confirms?(window: Point[], length: number): boolean;
}

export interface Spike {
  /** The start of its first slot, and the end of its last. */
  from: number;
  until: number;
  recovered: boolean;
}

/** Running totals, so that any stretch of points is summed in one step. */
class Totals {
  private readonly sums = [0];

  /** Sets the amount of a point, and so of no later one yet. */
  set(index: number, amount: number): void {
    this.sums[index + 1] = (this.sums[index] ?? 0) + amount;
  }

  over(from: number, until: number): number {
    return (this.sums[until] ?? 0) - (this.sums[from] ?? 0);
  }
}

interface Scan {
  points: Point[];
  test: SpikeTest;
  /** These leave out the points of earlier spikes. */
  bad: Totals;
  total: Totals;
  /** No window reaches back before this point, where the last spike ended. */
  floor: number;
}

function baselineBefore({ points, test, bad, total }: Scan, index: number): number {
  const time = points[index]?.time ?? 0;
  const [from, yesterday] = [indexAt(points, time - BASELINE), indexAt(points, time - DAY)];
  const prior = test.prior ?? PRIOR;
  const usual = (bad.over(from, index) + prior.bad) / (total.over(from, index) + prior.total);
  const lately = bad.over(yesterday, index);
  const drifted = test.drifts && lately >= ENOUGH_FOR_A_RATE ? lately / total.over(yesterday, index) : 0;
  return Math.max(LOWEST_BASELINE, usual, drifted);
}

function hasUrls(window: Point[], least: number): boolean {
  const urls = new Set<number>();
  return window.some((point) => point.urls.some((url) => urls.add(url).size >= least)) || least <= 0;
}

/** The baseline that a window ending with this point has left, if one has. */
function brokenBaseline(scan: Scan, index: number): number | undefined {
  const { points, test } = scan;
  const until = (points[index]?.time ?? 0) + SLOT;
  for (const length of WINDOWS) {
    const from = Math.max(scan.floor, indexAt(points, until - length));
    const [bad, total] = [scan.bad.over(from, index + 1), scan.total.over(from, index + 1)];
    if (bad < test.requests) continue;
    const exceeds = (rate: number, share: number): boolean =>
      bad >= share * total && chanceOfAtLeast(bad, total, rate) < OPENING_CHANCE;
    const baseline = baselineBefore(scan, from);
    const isSpike = exceeds(baseline, baseline + test.rise);
    const isWholeDay = length === DAY && (points[scan.floor]?.time ?? 0) <= until - DAY;
    if (!isSpike && !(isWholeDay && test.dailyShare && exceeds(TOLERABLE_DAILY_SHARE, test.dailyShare))) continue;
    const window = points.slice(from, index + 1);
    if (!hasUrls(window, test.urls) || test.confirms?.(window, length) === false) continue;
    return isSpike ? baseline : Math.min(baseline, TOLERABLE_DAILY_SHARE);
  }
  return undefined;
}

/** An incident starts and ends in mid-slot, so the slot beside it may hold a small share that still belongs to it. */
function isFringe(point: Point | undefined, neighbour: Point | undefined, baseline: number): boolean {
  if (!point || !neighbour || Math.abs(point.time - neighbour.time) > FRINGE.reach) return false;
  return chanceOfAtLeast(point.bad, point.total, baseline) < FRINGE.chance && point.bad > 2 * baseline * point.total;
}

/** The likeliest first point of a spike that was noticed at `index`. It rests on no later point, so it stays put. */
function findStart(scan: Scan, index: number, baseline: number): number {
  const { points } = scan;
  const earliest = Math.max(scan.floor, indexAt(points, (points[index]?.time ?? 0) + SLOT - DAY));
  let [start, most] = [index, 0];
  for (let from = index; from >= earliest; from--) {
    const score = surprise(scan.bad.over(from, index + 1), scan.total.over(from, index + 1), baseline);
    if (score > most && points[from]?.bad) [start, most] = [from, score];
  }
  return start > scan.floor && isFringe(points[start - 1], points[start], baseline) ? start - 1 : start;
}

/** The answers that bear on recovery. Other crawlers' good answers do not. */
class Answers {
  bad = 0;
  other = 0;
  total = 0;

  add(points: Point[]): this {
    for (const { bad, good, other } of points) {
      this.bad += bad;
      this.other += other;
      this.total += bad + good + other;
    }
    return this;
  }
}

/** The last point of a spike, and when good answers after it showed recovery: never, if they have not. */
function findEnd(points: Point[], start: number, noticed: number, baseline: number): [end: number, shownAt: number] {
  const from = points[start]?.time ?? 0;
  const before = new Answers().add(between(points, from - BASELINE, from));
  const during = new Answers().add(points.slice(start, noticed + 1));
  let [end, after, lately] = [noticed, new Answers(), new Answers()];
  for (let index = noticed + 1, point = points[index]; point; point = points[++index]) {
    after.add([point]);
    lately.add([point]);
    const rate = during.bad / (during.total + 1);
    const halved = (rate + Math.min(baseline, rate / 2)) / 2;
    if (point.bad > 0 && (after.bad >= halved * after.total || isFringe(point, points[end], baseline))) {
      during.add(points.slice(end + 1, index + 1));
      [end, after, lately] = [index, new Answers(), new Answers()];
    }
    // A 500 that turns into a 404 is no recovery, so other bad answers count where there are more than usual.
    const usualOther = Math.max(before.other / (before.total + 1), during.other / during.total);
    const unwell = lately.bad + Math.max(0, Math.round(lately.other - usualOther * lately.total));
    const hasHalved = unwell < halved * lately.total;
    const hasWaited = point.good > 0 && point.time - (points[end]?.time ?? 0) > RECOVERY;
    if (hasHalved && hasWaited && chanceOfAtMost(unwell, lately.total, rate) < RECOVERY_CHANCE)
      return [end, point.time];
    if (!hasHalved && lately.total >= FRESH_START) lately = new Answers();
  }
  return [end, Number.POSITIVE_INFINITY];
}

export function findSpikes(points: Point[], test: SpikeTest): Spike[] {
  const scan = { points, test, bad: new Totals(), total: new Totals(), floor: 0 };
  const spikes: Spike[] = [];
  let mergesBefore = Number.NEGATIVE_INFINITY;
  for (let index = 0, point = points[0]; point; point = points[++index]) {
    scan.bad.set(index, point.bad);
    scan.total.set(index, point.total);
    const baseline = point.bad > 0 ? brokenBaseline(scan, index) : undefined;
    if (baseline === undefined) continue;

    const start = findStart(scan, index, baseline);
    const [end, shownAt] = findEnd(points, start, index, baseline);
    const [from, until] = [points[start]?.time ?? 0, (points[end]?.time ?? 0) + SLOT];
    const earlier = from < mergesBefore ? spikes.pop() : undefined;
    spikes.push({ from: earlier?.from ?? from, until, recovered: Number.isFinite(shownAt) });
    mergesBefore = Math.max(until + MERGE_GAP, shownAt);

    for (let inside = start; inside <= end; inside++) {
      scan.bad.set(inside, 0);
      scan.total.set(inside, 0);
    }
    [index, scan.floor] = [end, end + 1];
  }
  return spikes;
}

/** The share of a spike's answers that were bad. */
export function shareOf(points: Point[], { from, until }: Spike): number {
  const inside = between(points, from, until);
  return sum(inside, ({ bad }) => bad) / sum(inside, ({ total }) => total);
}
