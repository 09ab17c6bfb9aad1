// The third detector, a volume that falls, for the logs themselves: the times about which a source says nothing.
import { DAY, HOUR } from "../../time.js";
import { type Thresholds, thresholdsOf } from "../catalogue.js";
import type { Host } from "../host.js";
import type { Detector, Found } from "../rule.js";
import { BASELINE, floorTo } from "../series.js";
import type { Source, Span } from "../sources.js";
import { stepsOf } from "../statistics.js";
import { SETTLED, unlessSettled } from "./healing.js";

/** A silence is unusual at this many times the third longest of four weeks. */
const UNUSUAL = 2.5;
/** Lines for a shorter time than this do not part two gaps. */
const RESUMED = 6 * HOUR;
/** A host's own silence in a shared log tells something if visitors came in this share of the hours before. */
const BUSY = 0.5;

/** A time without lines. The last one of a source lasts until the moment judged. */
export interface Silence {
  from: number;
  until: number;
  isOpen: boolean;
  /** How long it can be without meaning anything. */
  ordinary: number;
}

function silencesIn(spans: Pick<Span, "started" | "ended">[], end: number, first: number): Silence[] {
  const known = spans.filter(({ started }) => started <= end);
  const gaps = known
    .map(({ ended }, index) => ({
      from: ended,
      until: known[index + 1]?.started ?? end,
      isOpen: index === known.length - 1,
    }))
    .filter(({ from, until }) => until - from >= HOUR / UNUSUAL);
  const silences: Silence[] = [];
  let [low, high] = [0, 0];
  for (const gap of gaps.filter(({ from, until }) => until - from >= HOUR)) {
    // In its first week, a source is judged by all of that week.
    const [start, until] = [gap.from - BASELINE, Math.max(gap.from, first + 7 * DAY)];
    while ((gaps[low]?.from ?? end) < start) low++;
    while (high < gaps.length && (gaps[high]?.from ?? end) < until) high++;
    const lengths = gaps.slice(low, high).flatMap(({ from, until, isOpen }) => (isOpen ? [] : until - from));
    const usual = UNUSUAL * (lengths.sort((a, b) => b - a)[2] ?? 0);
    // The silences between an outage's stray lines do not become ordinary.
    const previous = silences.at(-1);
    const isRelapse =
      previous &&
      gap.from - previous.until < RESUMED &&
      previous.until - previous.from >= Math.max(RESUMED, previous.ordinary);
    silences.push({ ...gap, ordinary: isRelapse ? Math.min(usual, previous.ordinary) : usual });
  }
  return silences;
}

/** Hosts that share a source share its spans. */
const ofSources = new WeakMap<Span[], Silence[]>();

export function silencesOf({ spans }: Source, at: number): Silence[] {
  const silences = ofSources.get(spans) ?? silencesIn(spans, at, spans[0]?.started ?? at);
  ofSources.set(spans, silences);
  return silences;
}

export function newestLine({ spans }: Source, at: number): number {
  return Math.min(at, spans.findLast(({ started }) => started <= at)?.ended ?? 0);
}

/** The times in which a log that several hosts share goes on without any line for this one. */
export async function ownSilences(host: Host): Promise<Silence[]> {
  if (!host.sources.some(({ others }) => others > 0)) return [];
  const [slots, visitors] = await Promise.all([host.slots(), host.visitorHours()]);
  const end = Math.max(...host.sources.map((source) => newestLine(source, host.at)));
  const hours = visitors.length === 0 ? [] : stepsOf(floorTo(visitors.time(0), HOUR), end, HOUR);
  const spans = hours
    .filter(
      (hour) =>
        visitors.sum("lines", hour, hour + HOUR) +
          slots.sum("requests", hour, hour + HOUR) +
          slots.sum("unverified", hour, hour + HOUR) >
        0,
    )
    .map((hour) => ({ started: hour, ended: hour + HOUR }));
  return silencesIn(spans, end, host.first).filter(({ from }) => {
    const start = Math.max(host.first, from - 7 * DAY);
    return visitors.between(start, from).length >= BUSY * Math.max(12, (from - start) / HOUR);
  });
}

/** Whether another source has taken this one's place. */
export function isRetired(source: Source, { sources, at }: Host): boolean {
  const newest = newestLine(source, at);
  // Without a configuration, a source that begins where another ends is the same under a new name.
  const isRenamed = ({ layer, first }: Source): boolean =>
    source.isListed === undefined && layer === source.layer && first > Math.max(source.first, newest - 2 * DAY);
  return (
    source.isListed === false ||
    sources.some((other) => newestLine(other, at) > newest + (isRenamed(other) ? 0 : SETTLED))
  );
}

export interface GapFacts {
  source: string;
  layer: string | null;
  /** "strays" is a source's gap with a few lines in it. */
  kind: "never" | "source" | "strays" | "host";
}

/** Joins the gaps that only a few lines part. Once logs are missing, no silence is ordinary until they have resumed. */
function gapsIn(silences: Silence[], isMissing: (silence: Silence, isRelapse: boolean) => boolean): Silence[] {
  const gaps: Silence[] = [];
  for (const silence of silences) {
    const previous = gaps.at(-1);
    const isRelapse = previous !== undefined && silence.from - previous.until < RESUMED;
    if (isMissing(silence, isRelapse))
      gaps.push(isRelapse ? { ...silence, from: gaps.pop()?.from ?? silence.from } : silence);
  }
  return gaps;
}

/** The times for which a source's logs are missing, stray lines and all. */
export function missingFrom(source: Source, host: Host): Silence[] {
  const { gapHours, stoppedHours } = thresholdsOf("logs-missing", host.settings);
  return gapsIn(silencesOf(source, host.at), ({ from, until, isOpen, ordinary }, isRelapse) => {
    if (until <= source.first || (isOpen && isRetired(source, host))) return false;
    // Logs that are not yet due may still fill a gap.
    return (
      Math.min(until, host.at - source.delay) - from >=
      Math.max((isOpen && !isRelapse ? stoppedHours : gapHours) * HOUR, isRelapse ? 0 : ordinary)
    );
  });
}

function gapsOf(host: Host, source: Source): Found<GapFacts>[] {
  const { name, layer, spans } = source;
  const found = (from: number, until: number, overAt: number | null, kind: GapFacts["kind"]): Found<GapFacts> => ({
    filter: { view: "requests", source: name, after: from, before: until },
    ...{ period: { started: from, last: until }, overAt, subject: name, facts: { source: name, layer, kind } },
  });
  // Such an episode has no start of its own. This keeps it the same from run to run.
  if (spans.length === 0) return [found(Math.min(host.first, floorTo(host.at, DAY)), host.at, null, "never")];
  return missingFrom(source, host).map(({ from, until, isOpen }) => {
    const hasStrays = spans.some(({ started }) => started > from && started < until);
    return found(from, until, isOpen ? null : until, hasStrays ? "strays" : "source");
  });
}

export const missingLogs: Detector<Thresholds<"logs-missing">, GapFacts> = {
  reach: 3 * DAY,
  async find(host, limits, from) {
    const ofSources = host.sources.flatMap((source) => gapsOf(host, source));
    const [shared] = host.sources.filter(({ others }) => others > 0);
    const own = gapsIn(
      await ownSilences(host),
      (silence, isRelapse) =>
        silence.until - silence.from >= Math.max(limits.gapHours * HOUR, isRelapse ? 0 : silence.ordinary),
    );
    const unexplained = own.filter((gap) =>
      host.sources.every(
        (source) =>
          !silencesOf(source, host.at).some(
            (other) => Math.min(other.until, gap.until) - Math.max(other.from, gap.from) > (gap.until - gap.from) / 2,
          ),
      ),
    );
    const ofHost = unexplained.map(
      ({ from: started, until, isOpen }): Found<GapFacts> => ({
        filter: { view: "requests", after: started, before: until },
        ...{ period: { started, last: until }, ...unlessSettled(isOpen ? null : until, started, host.at) },
        facts: { source: shared?.name ?? "", layer: null, kind: "host" },
      }),
    );
    return [...ofSources, ...ofHost].filter(({ overAt }) => (overAt ?? from) >= from);
  },
};
