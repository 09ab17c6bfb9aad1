// Spikes in which pages stop answering well. Google asks for a lost page less and less, so a falling share proves
// nothing: such a spike is over only when its own URLs answer well again.
import { DAY } from "../time.js";
import { countOf, formatCount } from "../wording.js";
import { routineOf } from "./routine.js";
import { loadEvidence, type SignalEvidence } from "./signals.js";
import type { Site } from "./site.js";
import { findSpikes, MERGE_GAP, type Point, RECOVERY, type Spike, type SpikeTest, shareOf } from "./spikes.js";

/** Google finds a broken section bit by bit. Waves this close together are one incident, unless it was mended. */
const WAVE_GAP = 7 * DAY;
/** A loss is critical from this share of Googlebot's requests. */
export const CRITICAL_SHARE = 0.25;
/** When nearly everything was hit, any page that answers well shows the fix. */
const SITE_WIDE = 0.8;
/** Pages that have been gone or moved for this long are no longer news, so their episode is not listed. */
export const SETTLED = 90 * DAY;

interface Healing {
  urls: number;
  healed: number;
  /** Went wrong again after the spike, with no good answer in between. */
  repeated: number;
  relapsed: number;
  lastBeforeFix: number | null;
}

export interface Loss extends SignalEvidence {
  ended: number | null;
  share: number;
  /** The end of the time in which its URLs turned. */
  until: number;
  /** What Google has seen of a fix, as a sentence with a space before it. */
  progress: string;
}

/** The time before which the spike's bad answers lie, if it is over. */
function mendedBy(site: Site, spike: Spike, healing: Healing, isSiteWide: boolean): number | undefined {
  const { urls, healed, repeated, relapsed, lastBeforeFix } = healing;
  const through = Math.max(spike.until, (lastBeforeFix ?? 0) + 1);
  // Google crawls a section at a time, so a refused section can pass for the whole site until its next visit.
  if (isSiteWide && spike.recovered && repeated <= urls / 2) return spike.until;
  const isEnough = healed >= Math.max(Math.min(5, urls / 2), urls / 10) && healed > 2 * relapsed;
  const hasStopped = spike.recovered || healed === urls;
  return isEnough && hasStopped && site.at - through >= RECOVERY ? through : undefined;
}

/** Spikes of a signal that counts each URL once. Its repeats are among the other answers, and must not prolong it. */
export function findTurns(points: Point[], test: SpikeTest): Spike[] {
  const isRoutine = routineOf(points);
  const confirms = (window: Point[], length: number): boolean =>
    test.confirms?.(window, length) !== false && !isRoutine(window, length);
  return findSpikes(
    points.map((point) => ({ ...point, other: 0 })),
    // Churn climbs for weeks after a first log, as more URLs are known to have answered.
    { ...test, drifts: true, confirms },
  );
}

/** `countsRepeats` says whether the points hold every bad answer, and so can show that the whole site is back. */
export async function followLosses(
  site: Site,
  signal: string,
  points: Point[],
  spikes: Spike[],
  countsRepeats = false,
): Promise<Loss[]> {
  const found: { spike: Spike; healing: Healing; through?: number }[] = [];
  for (let spike of spikes) {
    const previous = found.at(-1);
    const isUnmended = previous && spike.from - (previous.through ?? Number.POSITIVE_INFINITY) < MERGE_GAP;
    if (isUnmended && spike.from - previous.spike.until < WAVE_GAP) {
      found.pop();
      spike = { ...spike, from: previous.spike.from };
    }
    const healing = await site.askOne<Healing>("healing", { signal, from: spike.from, until: spike.until });
    const isSiteWide = countsRepeats && shareOf(points, spike) >= SITE_WIDE;
    found.push({ spike, healing, through: mendedBy(site, spike, healing, isSiteWide) });
  }

  const losses: Loss[] = [];
  for (const { spike, healing, through } of found) {
    if (through === undefined && site.at - spike.until > SETTLED) continue;
    const evidence = await loadEvidence(site, signal, spike, through ?? site.at + 1);
    const { healed, urls } = healing;
    const some = healed === urls ? "all of them" : `${formatCount(healed)} of the ${countOf(urls, "URL")}`;
    losses.push({
      ...evidence,
      ended: through === undefined ? null : evidence.last,
      share: shareOf(points, spike),
      until: spike.until,
      progress: healed === 0 ? "" : ` Googlebot has since had a good answer from ${some}.`,
    });
  }
  return losses;
}
