// A signal beside all of a host's requests.
import { DAY, HOUR, SECOND } from "../../time.js";
import type { Signal, Slots } from "../host.js";
import { BASELINE, floorTo, SLOT } from "../series.js";
import { median, remembered, stepsOf, sum } from "../statistics.js";

/** A signal's rows are half minutes. */
const HALF_MINUTE = 30 * SECOND;
/** The shortest burst holds any deploy of a minute. It goes on while no half minute passes without a bad answer. */
const BURST = { shortest: 3 * HALF_MINUTE, longest: 8 * HALF_MINUTE };
/** In a host's first days, what is usual is learnt hour by hour. */
const YOUNG = 3 * DAY;
/** What to assume until there is a history. */
const PRIOR = { bad: 2, total: 200 };
const LOWEST_BASELINE = 0.001;

export interface Usual {
  /** How far above the baseline a share is an incident. */
  rise: number;
  /** The usual share, where it is not learnt. */
  baseline?: number;
  /** A share that never becomes usual, however long it lasts. */
  ceiling?: number;
}

/** Requests that come together share their fate, so a burst is one piece of evidence. */
export interface Burst {
  /** Indexes in the signal: of its first row, and of the one after its last. */
  first: number;
  end: number;
  bad: number;
}

export class Crawl {
  /** `among` names the requests of which the signal is a share. `first` is when the host's logs begin. */
  constructor(
    readonly slots: Slots,
    readonly signal: Signal,
    readonly among: "requests" | "googlebot" | "timed",
    private readonly first: number,
  ) {}

  /** The usual share at a time. Days that were incidents themselves do not count. */
  baselines({ rise, baseline, ceiling = 1 }: Usual): (time: number) => number {
    if (baseline !== undefined) return () => baseline;
    const stepAt = (time: number): number => (time < this.first + YOUNG ? HOUR : DAY);
    const baselineAt = remembered((until: number) => {
      const step = stepAt(until);
      const periods = stepsOf(Math.max(until - BASELINE, floorTo(this.first, step)), until, step)
        .map((from) => ({
          bad: this.signal.sum("bad", from, from + step),
          total: this.slots.sum(this.among, from, from + step),
        }))
        .filter(({ total }) => total > 0);
      const typical = Math.min(ceiling, median(periods.map(({ bad, total }) => bad / total)));
      const ordinary = periods.filter(({ bad, total }) => bad <= (typical + rise) * total + 2);
      const share = (sum(ordinary, ({ bad }) => bad) + PRIOR.bad) / (sum(ordinary, ({ total }) => total) + PRIOR.total);
      return Math.max(LOWEST_BASELINE, share);
    });
    return (time) => baselineAt(floorTo(time, stepAt(time)));
  }

  /** About how many requests strictly between two times were not bad, or with `onlyGood` were Googlebot's good ones. */
  othersBetween(from: number, to: number, onlyGood = false): number {
    const { slots, signal, among } = this;
    const othersIn = (start: number, end: number): number =>
      onlyGood
        ? slots.sum("good", start, end)
        : Math.max(0, slots.sum(among, start, end) - signal.sum("bad", start, end));
    const partOf = (slot: number): number => {
      const index = slots.indexAt(slot);
      const lastGood = slots.get("lastGood", index);
      const [start, end] = lastGood > 0 ? [slots.get("firstGood", index), lastGood] : [slot, slot + SLOT];
      const overlap = Math.max(0, Math.min(to, end) - Math.max(from, start));
      return othersIn(slot, slot + SLOT) * (end > start ? overlap / (end - start) : Number(start > from && start < to));
    };
    const [first, last] = [floorTo(from, SLOT), floorTo(to, SLOT)];
    return partOf(first) + (last > first ? othersIn(first + SLOT, last) + partOf(last) : 0);
  }

  /** The signal's share of the requests from one of its rows up to, but without, another. */
  shareOf(first: number, end: number): number {
    const bad = this.signal.over("bad", first, end);
    return bad / (bad + this.othersBetween(this.signal.time(first), this.signal.get("last", end - 1)));
  }

  /** When Googlebot next had a good answer. Undefined if it has had none since. */
  goodAfter(time: number): number | undefined {
    const { slots } = this;
    for (let index = slots.indexAt(floorTo(time, SLOT)); index < slots.length; index++) {
      if (slots.get("good", index) > 0 && slots.get("lastGood", index) > time)
        return Math.max(time, slots.get("firstGood", index));
    }
    return undefined;
  }

  /** The same for the last good answer before a time, looking back one slot. */
  goodBefore(time: number): number | undefined {
    const { slots } = this;
    const index = slots
      .between(floorTo(time, SLOT) - SLOT, time)
      .findLast((at) => slots.get("good", at) > 0 && slots.get("firstGood", at) < time);
    return index === undefined ? undefined : Math.min(time, slots.get("lastGood", index));
  }

  private burstFrom(first: number, limit: number): Burst {
    const { signal } = this;
    const from = floorTo(signal.time(first), HALF_MINUTE);
    const goesOn = (index: number): boolean =>
      signal.time(index) <
      from + (signal.time(index) - signal.get("last", index - 1) <= HALF_MINUTE ? BURST.longest : BURST.shortest);
    let end = first + 1;
    while (end < limit && goesOn(end)) end++;
    return { first, end, bad: this.signal.over("bad", first, end) };
  }

  burstsIn(first: number, end: number): Burst[] {
    const bursts: Burst[] = [];
    for (let at = first; at < end; at = bursts.at(-1)?.end ?? end) bursts.push(this.burstFrom(at, end));
    return bursts;
  }

  largestBurstIn(first: number, end: number): Burst {
    let largest = this.burstFrom(first, end);
    for (let at = first + 1; at < end; at++) {
      const burst = this.burstFrom(at, end);
      if (burst.bad > largest.bad) largest = burst;
    }
    return largest;
  }
}
