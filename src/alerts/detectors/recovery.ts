// When good answers show that a spike is over, and which spikes are one recurring fault.
import { DAY, HOUR, MINUTE } from "../../time.js";
import { BASELINE, floorTo, SLOT } from "../series.js";
import { chanceOfAtLeast, chanceOfAtMost, median } from "../statistics.js";
import type { Crawl } from "./crawl.js";

export const RECOVERY = 30 * MINUTE;
/** A shorter recovery does not part two spikes. */
export const MERGE_GAP = 100 * MINUTE;
/** A fault that keeps coming back may do so at each day's peak. */
const RELAPSE_GAP = 30 * HOUR;
/** One that keeps to its time of day may skip two days, on which Google hardly came then. */
const DAILY = { gap: 3 * DAY, leeway: 2 * HOUR };
/** How far ahead a later spike can join two earlier ones. */
export const RELAPSE_REACH = 2 * DAILY.gap + 2 * DAY;

const RECOVERY_CHANCE = 1e-4;
/** Good answers come in bursts too, but beyond this size a larger burst is still more evidence. */
const LARGEST_BURST = 4;
/** An incident ends in mid-slot. Weak evidence will do for that slot, as a stray moves the end only by minutes. */
const LAST_SLOT = { chance: 0.2, reach: 3 * SLOT };
/** After this many answers without recovery the count starts again, so that days of 404s need not be outweighed. */
const FRESH_START = 200;

/** The answers that bear on recovery. Other crawlers' good answers do not. */
function answersIn(
  { slots, signal }: Crawl,
  from: number,
  until: number,
  countsOthers: boolean,
): Record<"bad" | "good" | "other" | "total", number> {
  const bad = signal.sum("bad", from, until);
  const rest = Math.max(0, slots.sum("googlebot", from, until) - signal.sum("googlebot", from, until));
  // A slow answer, or an error page under 200, is among the good ones too.
  const good = Math.min(slots.sum("good", from, until), rest);
  const other = countsOthers ? rest - good : 0;
  return { bad, good, other, total: bad + good + other };
}

/** The end of a spike's last slot, and when good answers after it showed recovery, if they have. */
export function findEnd(
  crawl: Crawl,
  { needsGoodAnswers = false, inBursts = false },
  started: number,
  noticed: number,
  baseline: number,
): { until: number; overAt: number | null } {
  const { slots, signal } = crawl;
  const answers = (from: number, until: number) => answersIn(crawl, from, until, needsGoodAnswers);
  const from = floorTo(started, SLOT);
  const before = answers(from - BASELINE, from);
  let until = floorTo(noticed, SLOT) + SLOT;
  let [during, latelyFrom] = [answers(from, until), until];
  for (let index = slots.indexAt(until); index < slots.length; index++) {
    const time = slots.time(index);
    const [slot, after] = [answers(time, time + SLOT), answers(until, time + SLOT)];
    const rate = during.bad / (during.total + 1);
    const halved = (rate + Math.min(baseline, rate / 2)) / 2;
    const isLastSlot =
      time < until + LAST_SLOT.reach &&
      slot.bad > 2 * baseline * slot.total &&
      chanceOfAtLeast(slot.bad, slot.total, baseline) < LAST_SLOT.chance;
    if (slot.bad > 0 && (after.bad >= halved * after.total || isLastSlot)) {
      until = latelyFrom = time + SLOT;
      during = answers(from, until);
      continue;
    }
    // A 500 that turns into a 404 is no recovery, so other bad answers count where there are more than usual.
    const lately = answers(latelyFrom, time + SLOT);
    const usualOther = Math.max(before.other / (before.total + 1), during.other / during.total);
    const unwell = lately.bad + Math.max(0, Math.round(lately.other - usualOther * lately.total));
    const hasHalved = unwell < halved * lately.total;
    if (!hasHalved && lately.total >= FRESH_START) latelyFrom = time + SLOT;
    if (!hasHalved || slot.good === 0 || time < until + RECOVERY) continue;
    const rows = signal.indexAt(until) - signal.indexAt(from);
    const size = inBursts ? Math.min(LARGEST_BURST, during.bad / rows) : 1;
    if (chanceOfAtMost(Math.round(unwell / size), Math.round(lately.total / size), rate) < RECOVERY_CHANCE)
      return { until, overAt: time };
  }
  return { until, overAt: null };
}

interface Stretch {
  /** Indexes in the signal: of its first row, and of the one after its last. */
  first: number;
  end: number;
  overAt: number | null;
}

/** The rows at which a status comes back after good answers, as most of its slot. */
function relapsesIn(crawl: Crawl, first: number, end: number, status: number): number[] {
  const { signal, slots, among } = crawl;
  const relapses: number[] = [];
  for (let index = first, last = first - 1; index < end; index++) {
    const slot = floorTo(signal.time(index), SLOT);
    const isDense = 3 * signal.sum("bad", slot, slot + SLOT) >= slots.sum(among, slot, slot + SLOT);
    if (!isDense || signal.get("status", index) !== status) continue;
    const previous = signal.get("last", last);
    if (signal.time(index) - previous > RECOVERY && crawl.othersBetween(previous, signal.time(index), true) > 0)
      relapses.push(index);
    last = index;
  }
  return relapses;
}

/** A recurring fault is over only once it has stayed away for well over its usual pause. `returns` counts its relapses. */
function held<T extends Stretch>(crawl: Crawl, spike: T, limit: number, at: number): T & { returns: number } {
  const { signal } = crawl;
  const status = signal.get("status", crawl.largestBurstIn(spike.first, spike.end).first);
  const relapses = relapsesIn(crawl, spike.first + 1, spike.end, status);
  if (relapses.length === 0 || spike.overAt === null) return { ...spike, returns: relapses.length };
  const pause = median(
    relapses.map((index, place) => signal.time(index) - signal.time(relapses[place - 1] ?? spike.first)),
  );
  const hold = Math.min(RELAPSE_GAP, (relapses.length > 1 ? 3 : 1.5) * pause);
  let { end } = spike;
  // Visits that are too small for a spike keep it open, unless they are as rare as a daily deploy.
  while (relapses.length > 1 && hold < RELAPSE_GAP / 2) {
    const within = Math.min(limit, signal.indexAt(signal.get("last", end - 1) + hold));
    const next = relapsesIn(crawl, end, within, status).at(-1);
    if (next === undefined) break;
    end = signal.indexAt(floorTo(signal.time(next), SLOT) + SLOT);
  }
  const overAt = Math.max(spike.overAt, signal.get("last", end - 1) + hold);
  const returns = relapsesIn(crawl, spike.first + 1, end, status).length;
  return {
    ...spike,
    end,
    returns,
    overAt: crawl.slots.sum("good", overAt - SLOT, at + 1) > 0 && overAt <= at ? overAt : null,
  };
}

/** Two spikes a few hours apart are two outages. With a third of the same status they are one fault that recurs. */
export function joinRelapses<T extends Stretch>(crawl: Crawl, spikes: T[], at: number): (T & { returns: number })[] {
  const { signal } = crawl;
  const statusOf = ({ first, end }: T): number => signal.get("status", crawl.largestBurstIn(first, end).first);
  const gapOf = (earlier: T, later: T): number => signal.time(later.first) - signal.get("last", earlier.end - 1);
  const isDaily = (earlier: T, later: T): boolean =>
    (signal.time(later.first) - signal.time(earlier.first) + DAILY.leeway) % DAY <= 2 * DAILY.leeway;
  const recurs = (earlier?: T, later?: T): boolean =>
    earlier !== undefined &&
    later !== undefined &&
    gapOf(earlier, later) < (isDaily(earlier, later) ? DAILY.gap : RELAPSE_GAP) &&
    statusOf(earlier) === statusOf(later);
  const joined: T[] = [];
  for (const [index, spike] of spikes.entries()) {
    const [previous, earlier] = [spikes[index - 1], joined.at(-1)];
    const isBridged = (from: T): boolean =>
      relapsesIn(crawl, from.end, spike.first, statusOf(spike)).length >= Math.max(3, gapOf(from, spike) / (6 * HOUR));
    const isRelapse =
      previous !== undefined &&
      (gapOf(previous, spike) < MERGE_GAP ||
        signal.time(spike.first) < (previous.overAt ?? 0) ||
        (recurs(previous, spike) &&
          (recurs(spikes[index - 2], previous) || recurs(spike, spikes[index + 1]) || isBridged(previous))));
    if (isRelapse && earlier) joined.splice(-1, 1, { ...earlier, end: spike.end, overAt: spike.overAt });
    else joined.push(spike);
  }
  return joined.map((spike, index) => held(crawl, spike, joined[index + 1]?.first ?? signal.length, at));
}
