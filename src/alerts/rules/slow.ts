// slow-responses. It reads each slot's median: over half of the answers are slow exactly when their median is.
import { DAY, HOUR, MINUTE } from "../../time.js";
import { formatCount } from "../../wording.js";
import { type Thresholds, thresholdsOf } from "../catalogue.js";
import { IS_GOOD, selectRequests } from "../evidence-sql.js";
import type { Incident } from "../incident.js";
import { extentOf, loadEvidence, periodOf } from "../signals.js";
import type { Site, Slot } from "../site.js";
import { BASELINE, findSpikes, type Point, SLOT } from "../spikes.js";
import { between, median, sum } from "../statistics.js";
import { FAILURE_RULES } from "./failures.js";

/** Fewer do not show what is usual: a first hour may hold nothing but images. */
const PERIODS_TO_KNOW = 3;
const ANSWERS_IN_PERIOD = 20;
/** Over half of an hour. One burst of heavy files is shorter. */
const SHORTEST = 30 * MINUTE;
/** Where cached and uncached pages mix, a fifth of the answers take three times the median on any day. */
const PRIOR = { bad: 10, total: 50 };

/** The median of the slots' medians, each weighed by its answers. */
function typicalMs(slots: Slot[]): number {
  let left = sum(slots, ({ timed }) => timed) / 2;
  const sorted = slots.toSorted((a, b) => (a.medianMs ?? 0) - (b.medianMs ?? 0));
  const middle = sorted.find(({ timed }) => {
    left -= timed;
    return left <= 0;
  });
  return middle?.medianMs ?? 0;
}

/** The usual median at each slot that has one. It is learnt hour by hour on the first day, and daily after that. */
function usualTimes(slots: Slot[], { factor, milliseconds }: Thresholds<"slow-responses">): Map<number, number> {
  const usual = new Map<number, number>();
  const first = slots[0]?.time ?? 0;
  const periods: { time: number; ms: number }[] = [];
  let [known, pending]: [number | undefined, Slot[]] = [undefined, []];
  for (const slot of slots) {
    const time = pending[0]?.time ?? slot.time;
    const isDue = slot.time - time >= (time - first < DAY ? HOUR : DAY);
    if (isDue && sum(pending, ({ timed }) => timed) >= ANSWERS_IN_PERIOD) {
      const ms = typicalMs(pending);
      // A slow period stays out of the baseline, or a long slowdown would pass for recovery.
      if (known === undefined || ms < Math.max(milliseconds, factor * known)) periods.push({ time, ms });
      const recent = between(periods, slot.time - BASELINE, slot.time);
      if (recent.length >= PERIODS_TO_KNOW) known = median(recent.map((period) => period.ms));
      pending = [];
    }
    pending.push(slot);
    if (known !== undefined) usual.set(slot.time, known);
  }
  return usual;
}

export async function slowResponses(site: Site): Promise<Incident[]> {
  const thresholds = thresholdsOf("slow-responses", site.settings);
  const slots = site.slots.filter(({ timed }) => timed > 0);
  const usual = usualTimes(slots, thresholds);
  const limitAt = (time: number): number =>
    Math.max(thresholds.milliseconds, thresholds.factor * (usual.get(time) ?? Number.POSITIVE_INFINITY));
  const judged = slots.filter(({ time }) => usual.has(time));
  const points = judged.map(({ time, timed, medianMs, good }): Point => {
    const isSlow = (medianMs ?? 0) >= limitAt(time);
    return { time, total: timed, bad: isSlow ? timed : 0, good: isSlow ? 0 : good, other: 0, urls: [] };
  });
  // Any stretch up to the window's end will do: a small site's hour holds too few answers, and its six hours too many.
  const confirms = (window: Point[]): boolean => {
    let [slowSlots, slow, total] = [0, 0, 0];
    return window.toReversed().some((point) => {
      [slowSlots, slow, total] = [slowSlots + Math.sign(point.bad), slow + point.bad, total + point.total];
      return slowSlots * SLOT > SHORTEST && slow >= thresholds.requests && slow > thresholds.share * total;
    });
  };

  const incidents: Incident[] = [];
  for (const spike of findSpikes(points, { requests: thresholds.requests, urls: 0, rise: 0, prior: PRIOR, confirms })) {
    const limit = Math.ceil(limitAt(spike.from));
    await site.ask("mark-slow", { ...spike, limit });
    const evidence = await loadEvidence(site, "slow", spike);
    const ended = spike.recovered ? evidence.last : null;
    const [now, before] = [typicalMs(between(slots, spike.from, spike.until)), usual.get(spike.from) ?? 0];
    const medians = `${formatCount(now)} ms, against the usual ${formatCount(before)} ms`;
    incidents.push({
      ...evidence,
      rule: "slow-responses",
      ended,
      severity: "warning",
      risks: ["throttle"],
      headline: "slow responses",
      story: `${periodOf(site, evidence.started, ended)}, the median answer to Google took ${medians}; ${extentOf(evidence)} took ${formatCount(limit)} ms or more.`,
      consequence:
        ended === null
          ? "Google crawls the whole host less while it is slow, so new and changed pages wait longer. Indexed pages are kept."
          : "Google crawls a slow host less, and speeds up again gradually. Indexed pages are kept.",
      action: "Look at load, cache hit rate, slow queries and deploys at that time, starting with the slowest URLs.",
      sql: selectRequests(site, evidence, [`duration_ms >= ${limit}`, IS_GOOD], ["duration_ms"]),
      isOutage: true,
      partOf: FAILURE_RULES,
      aside: `Its other answers were slow: ${medians}.`,
    });
  }
  return incidents;
}
