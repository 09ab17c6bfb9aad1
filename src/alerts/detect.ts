// Runs one rule's detector on one host, and gives what it finds its evidence.
import { isoTime } from "../time.js";
import { audienceOf, UNKNOWN_AUDIENCE } from "./audience.js";
import { thresholdsOf } from "./catalogue.js";
import { confinement } from "./detectors/sections.js";
import type { Episode } from "./episode.js";
import { type Evidence, evidenceSql, loadEvidence } from "./evidence.js";
import type { Host } from "./host.js";
import type { Detection, Found, Rule } from "./rule.js";
import { floorTo, Series, SLOT } from "./series.js";
import { stepsOf } from "./statistics.js";

const TIMELINE_STEPS = 24;
const PEAK = { length: 4 * SLOT, requests: 20 };

function marginOf(started: number, end: number): number {
  return Math.max(4 * SLOT, (end - started) / 4);
}

async function timelineOf(host: Host, started: number, end: number, evidence?: Evidence): Promise<Episode["timeline"]> {
  const margin = marginOf(started, end);
  const from = floorTo(started - margin, SLOT);
  const until = Math.floor(Math.min(host.at, end + margin)) + 1;
  const step = Math.max(1, Math.ceil((until - from) / TIMELINE_STEPS / SLOT)) * SLOT;
  const totals = await host.rows<{ position: number; requests: number }>("totals", { from, until, origin: from, step });
  const affected = new Series({ time: evidence?.slots ?? [], requests: evidence?.affected ?? [] });
  return stepsOf(from, until, step).map((time, index) => ({
    from: isoTime(time),
    requests: totals.find(({ position }) => position === index)?.requests ?? 0,
    affected: affected.sum("requests", time, time + step),
  }));
}

/** Shorter or smaller stretches are single bursts. An episode that has none has its share as a whole. */
async function peakShareOf(host: Host, { slots: times, affected }: Evidence, whole: number): Promise<number> {
  const [slots, bad] = [await host.slots(), new Series({ time: times, requests: affected })];
  let [peak, end] = [0, 0];
  for (const [first, from] of times.entries()) {
    while (end < bad.length && (bad.over("requests", first, end) < PEAK.requests || bad.time(end) < from + PEAK.length))
      end++;
    const requests = bad.over("requests", first, end);
    const until = Math.max(from + PEAK.length, bad.time(end - 1) + SLOT);
    if (requests >= PEAK.requests) peak = Math.max(peak, requests / slots.sum("requests", from, until));
  }
  return Math.round(1000 * Math.min(1, Math.max(peak, whole))) / 1000;
}

async function complete(host: Host, rule: Rule, found: Found<unknown>): Promise<Detection> {
  const { filter, period, overAt, subject, share = 0, facts } = found;
  const evidence = found.isHidden ? undefined : await loadEvidence(host, filter);
  const from = period?.started ?? filter.first ?? 0;
  const { started, last } = period ?? evidence ?? { started: from, last: filter.last ?? from };
  // Without a period of its own it is nothing but its requests. With one, they are those that still came.
  const affected = period === undefined ? evidence : undefined;
  const urls = affected?.urls ?? 0;
  const isHidden = found.isHidden === true || urls < (found.leastUrls ?? 0) || (period ?? evidence) === undefined;
  const shown = isHidden ? undefined : affected;
  const [peakShare, timeline, section, audience] = await Promise.all([
    shown && found.share !== undefined && !rule.detector.standsAlone ? peakShareOf(host, shown, share) : null,
    isHidden ? [] : timelineOf(host, started, overAt === null ? host.at : (found.ended ?? last), affected),
    found.section ?? (shown && filter.urls === undefined ? confinement(host, shown) : null),
    shown && rule.hasAudience ? audienceOf(host, shown, found, rule.isOutage !== undefined) : UNKNOWN_AUDIENCE,
  ]);
  return {
    ...{ rule: rule.name, host: host.name, subject, isHidden, facts, from: Math.min(from, started), started, last },
    ended: overAt === null ? null : (found.ended ?? last),
    settled:
      overAt === null
        ? null
        : Math.ceil(Math.max(overAt, (found.ended ?? last) + marginOf(started, found.ended ?? last))) +
          rule.detector.reach,
    ...{
      share,
      peakShare,
      urls,
      requests: evidence?.requests ?? 0,
      examples: affected?.examples ?? [],
      section,
      ...audience,
      timeline,
    },
    ...{ googlebot: evidence?.googlebot ?? 0, repeats: evidence?.repeats ?? 0, statuses: evidence?.statuses ?? [] },
    // The first and last request choose the same rows as the detector's wider bounds, and say more.
    sql: evidenceSql(host, affected && filter.first !== undefined ? { ...filter, first: started, last } : filter),
  };
}

export async function detect(host: Host, rule: Rule, from: number): Promise<Detection[]> {
  const found = await rule.detector.find(host, thresholdsOf(rule.name, host.settings), from);
  return Promise.all(found.map((one) => complete(host, rule, one)));
}
