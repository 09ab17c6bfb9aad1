// Finds when the share of bad answers leaves its baseline. It must be both large enough to matter, and improbable.
import { DAY, MINUTE } from "../../time.js";
import { BASELINE, floorTo, SLOT } from "../series.js";
import { chanceOfAtLeast, surprise } from "../statistics.js";
import type { Crawl, Usual } from "./crawl.js";
import { findEnd } from "./recovery.js";

const WINDOWS = [5, 20, 60, 180, 360, 1440].map((minutes) => minutes * MINUTE);
const TOLERABLE_DAILY_SHARE = 0.01;
const OPENING_CHANCE = 1e-6;
/** Good answers that are closer together than this show a restart, and no outage. */
const SHORTEST_OUTAGE = 4 * MINUTE;
/** A single burst counts only if it is this much of a day. */
const HEAVY_BURST = { requests: 25, share: 0.1 };
/** How often in a year a deploy and a stray failure may pass for an outage. */
const TOLERABLE_COINCIDENCES = 0.1;

export interface RateTest extends Usual {
  requests: number;
  urls: number;
  /** A share of 24 hours that is too high whatever the baseline. */
  dailyShare?: number;
  /** For answers that depend on the moment, and not on the URL: one burst of them proves nothing. */
  inBursts?: boolean;
  /** Whether a 404 or a redirect in their place prolongs a spike. */
  needsGoodAnswers?: boolean;
  /** A rule's own further condition on a window. */
  confirms?(from: number, until: number): boolean;
  /** Whether other evidence shows an outage at this time, so that one bad answer is enough. */
  isWitnessed?(time: number): boolean;
}

export interface Spike {
  /** Indexes in the signal: of its first row, and of the one after its last. */
  first: number;
  end: number;
  /** When good answers showed that it is over. */
  overAt: number | null;
  isWitnessed: boolean;
}

interface Scan {
  crawl: Crawl;
  test: RateTest;
  baselineAt(time: number): number;
  /** No window reaches back before this time, when the last spike ended. */
  floor: number;
}

/** Only URLs that had not been giving the answer count, so that a few which always fail open nothing. */
function hasUrls({ crawl: { signal }, test: { urls } }: Scan, first: number, end: number): boolean {
  if (signal.over("starts", first, end) < urls) return false;
  const seen = new Set<number>();
  for (let index = first; index < end && seen.size < Math.min(3, urls); index++) {
    if (signal.get("starts", index) >= 3) return true;
    seen.add(signal.get("low", index)).add(signal.get("high", index));
  }
  return seen.size >= Math.min(3, urls);
}

/** How often in a year this host's larger bursts of a status can be expected to have a stray one of it beside them. */
function coincidences({ crawl }: Scan, before: number, status: number, size: number): number {
  const { signal, slots, among } = crawl;
  const bursts = crawl.burstsIn(signal.indexAt(before - BASELINE), signal.indexAt(before));
  const alike = bursts.filter(({ first }) => signal.get("status", first) === status);
  const strays = alike.filter(({ bad }) => bad === 1).length / (slots.sum(among, before - BASELINE, before) + 200);
  return (((alike.filter(({ bad }) => bad >= size).length + 0.5) * 365 * DAY) / BASELINE) * 2 * strays;
}

/** Whether next to nothing else was answered in a run of bad answers that ends before `end`, over more than one burst. */
function isOutage(scan: Scan, end: number): boolean {
  const { crawl, test } = scan;
  const { signal } = crawl;
  const last = signal.get("last", end - 1);
  const earliest = signal.indexAt(Math.max(scan.floor, last - DAY));
  const onlyGood = crawl.among === "googlebot";
  let first = end - 1;
  for (; first > earliest; first--) {
    const others = crawl.othersBetween(signal.time(first - 1), last, onlyGood);
    if (others > Math.max(1, signal.over("bad", first - 1, end) / 5)) break;
  }
  const [bad, started] = [signal.over("bad", first, end), signal.time(first)];
  if (bad < test.requests || !hasUrls(scan, first, end)) return false;
  const total = Math.round(bad + crawl.othersBetween(started, last, onlyGood));
  const baseline = scan.baselineAt(started);
  if (bad < (baseline + test.rise) * total || chanceOfAtLeast(bad, total, baseline) > 10 * OPENING_CHANCE) return false;

  const largest = crawl.largestBurstIn(first, end);
  const rest = signal.over("fresh", first, end) - signal.over("fresh", largest.first, largest.end);
  if (rest === 0) {
    return bad >= HEAVY_BURST.requests && bad >= HEAVY_BURST.share * crawl.slots.sum(crawl.among, last - DAY, last + 1);
  }
  if ((crawl.goodAfter(last) ?? last) - (crawl.goodBefore(started) ?? 0) < SHORTEST_OUTAGE) return false;
  if (rest > 1) return true;
  const status = signal.get("status", largest.first);
  const isAlike = signal.get("status", first) === status && signal.get("status", end - 1) === status;
  return isAlike && total === bad && coincidences(scan, started, status, largest.bad) < TOLERABLE_COINCIDENCES;
}

/** The baseline that a window ending with the row before `end` has left, if one has. */
function brokenBaseline(scan: Scan, end: number): number | undefined {
  const { crawl, test } = scan;
  const { signal, slots, among } = crawl;
  const until = floorTo(signal.time(end - 1), SLOT) + SLOT;
  for (const length of WINDOWS) {
    const from = Math.max(scan.floor, until - length);
    const first = signal.indexAt(from);
    const [bad, total] = [signal.over("bad", first, end), slots.sum(among, from, until)];
    if (bad < test.requests) continue;
    const baseline = scan.baselineAt(from);
    const isWholeDay = length === DAY && from === until - DAY && slots.time(0) <= from;
    const dailyShare = (isWholeDay && test.dailyShare) || 2;
    if (bad < Math.min(baseline + test.rise, dailyShare) * total || !hasUrls(scan, first, end)) continue;

    // The share must hold without the worst burst, and it is the bursts that must be improbable.
    const worst = test.inBursts ? crawl.largestBurstIn(first, end).bad : 0;
    const pieces = test.inBursts ? crawl.burstsIn(first, end).length : bad;
    const exceeds = (rate: number, share: number): boolean =>
      bad > worst &&
      bad - worst >= share * (total - worst) &&
      chanceOfAtLeast(pieces, Math.round((total * pieces) / bad), rate) < OPENING_CHANCE;
    const isSpike = exceeds(baseline, baseline + test.rise);
    if (!(isSpike || exceeds(TOLERABLE_DAILY_SHARE, dailyShare)) || test.confirms?.(from, until) === false) continue;
    return isSpike ? baseline : Math.min(baseline, TOLERABLE_DAILY_SHARE);
  }
  return undefined;
}

/** The likeliest first row of a spike that was noticed before `end`. It rests on no later row, so it stays put. */
function findStart({ crawl, floor }: Scan, end: number, baseline: number): number {
  const { signal } = crawl;
  const last = signal.get("last", end - 1);
  let [start, most] = [end - 1, 0];
  for (let first = end - 1; first >= signal.indexAt(Math.max(floor, last - DAY)); first--) {
    const bad = signal.over("bad", first, end);
    const score = surprise(bad, bad + crawl.othersBetween(signal.time(first), last), baseline);
    if (score > most && signal.get("fresh", first) > 0) [start, most] = [first, score];
  }
  return start;
}

/** The spikes that are noticed from a time on. */
export function findSpikes(crawl: Crawl, test: RateTest, from: number): Spike[] {
  const { signal } = crawl;
  const scan = { crawl, test, baselineAt: crawl.baselines(test), floor: 0 };
  const spikes: Spike[] = [];
  for (let end = signal.indexAt(from) + 1; end <= signal.length; end++) {
    const time = signal.time(end - 1);
    const endsSlot = end === signal.length || floorTo(signal.time(end), SLOT) > time;
    const isWitnessed = signal.get("fresh", end - 1) > 0 && test.isWitnessed?.(time) === true;
    const isSudden = isWitnessed || (test.inBursts && isOutage(scan, end));
    const baseline = isSudden ? scan.baselineAt(time) : endsSlot ? brokenBaseline(scan, end) : undefined;
    if (baseline === undefined) continue;

    const first = findStart(scan, end, baseline);
    const { until, overAt } = findEnd(crawl, test, signal.time(first), time, baseline);
    end = signal.indexAt(until);
    scan.floor = until;
    spikes.push({ first, end, overAt, isWitnessed });
  }
  return spikes;
}
