// The first detector: a rate that rises, on the whole host or in one section of it.
import { DAY, HOUR, MINUTE } from "../../time.js";
import { ANY_FAILURE } from "../audience.js";
import { type Filter, inSection } from "../evidence.js";
import type { Counts, Host } from "../host.js";
import type { Detector, Found } from "../rule.js";
import { floorTo, SLOT } from "../series.js";
import { Crawl } from "./crawl.js";
import { type Healing, mend, SETTLED, unlessSettled } from "./healing.js";
import { joinRelapses, MERGE_GAP, RELAPSE_REACH } from "./recovery.js";
import { brokenSections, type SectionTest } from "./sections.js";
import { findSpikes, type RateTest, type Spike } from "./spikes.js";

/** Google finds a broken section bit by bit. Waves this close together are one incident, unless it was mended. */
const WAVE_GAP = 7 * DAY;
export const LOSS_REACH = WAVE_GAP + DAY;
/** When nearly everything was hit, any page that answers well shows the fix. */
const SITE_WIDE = 0.8;
/** Visitors witness an outage with so many lines over so long, nearly all failures. A deploy is shorter. */
const WITNESSES = { lines: 5, length: 15 * MINUTE, share: 0.8, pause: 15 * MINUTE };
const UNBROKEN = { requests: 20, length: 20 * MINUTE };

export interface FailureFacts {
  /** The longest time in which Googlebot had failures and no good answer. `until` is null while that lasts. */
  outage?: { from: number; last: number; until: number | null };
  /** How often it came back after good answers. */
  returns: number;
  /** The longest run of failures alone that is too long for chance. */
  unbroken?: { from: number; last: number };
  /** How often a URL answered well again while it lasted. */
  healed?: number;
  /** A whole section failed. */
  isSection?: boolean;
}

export interface LossFacts {
  /** Whether only URLs that used to answer count. */
  turned: boolean;
  urls: number;
  healed: number;
}

interface Declared<Limits> {
  counts: Counts;
  test(limits: Limits, crawl: Crawl, host: Host): RateTest | Promise<RateTest>;
  sections?(limits: Limits): SectionTest;
}

export async function crawlOf(host: Host, counts: Counts, among: Crawl["among"]): Promise<Crawl> {
  const [slots, signal] = await Promise.all([host.slots(), host.signal(counts)]);
  return new Crawl(slots, signal, among, host.first);
}

/** Whether visitors show an outage at a time. Google's own answers must not speak against it. */
export async function witnessesOf(host: Host, crawl: Crawl): Promise<(time: number) => boolean> {
  if (crawl.signal.length === 0) return () => false;
  const question = { step: SLOT, status: ANY_FAILURE };
  const failing = await host.series<"bad">("visitors", { ...question, only_bad: true });
  const stretches: { from: number; until: number }[] = [];
  for (let index = 0; index < failing.length; index++) {
    const [time, previous] = [failing.time(index), stretches.at(-1)];
    if (previous && time < previous.until + WITNESSES.pause) previous.until = time + SLOT;
    else stretches.push({ from: time, until: time + SLOT });
  }
  const suspects = stretches.filter(({ from, until }) => {
    const bad = crawl.signal.sum("bad", from, until);
    return until - from >= WITNESSES.length && bad > 0 && crawl.slots.sum("good", from + SLOT, until - SLOT) <= bad / 2;
  });
  const outages = await Promise.all(
    suspects.map(async ({ from, until }) => {
      const all = await host.series<"lines" | "bad">("visitors", { ...question, from, until, only_bad: false });
      // The slots at its edges may hold good answers from before and after.
      const isFailing =
        all.sum("bad", from + SLOT, until - SLOT) >= WITNESSES.share * all.sum("lines", from + SLOT, until - SLOT);
      return isFailing && all.sum("bad", from, until) >= WITNESSES.lines ? [{ from, until }] : [];
    }),
  );
  return (time) => outages.some(([outage]) => outage && time >= outage.from && time < outage.until);
}

function longestOutages(
  crawl: Crawl,
  { first, end, isWitnessed }: Spike,
  at: number,
): Pick<FailureFacts, "outage" | "unbroken"> {
  const { signal } = crawl;
  let longest: FailureFacts["outage"];
  let unbroken: FailureFacts["unbroken"];
  for (let start = first; start < end; ) {
    const from = signal.time(start);
    const until = crawl.goodAfter(signal.get("last", start)) ?? null;
    const next = Math.max(start + 1, Math.min(end, signal.indexAt(until ?? at + 1)));
    const isLonger = longest === undefined || (until ?? at) - from > (longest.until ?? at) - longest.from;
    const [bad, last] = [signal.over("bad", start, next), signal.get("last", next - 1)];
    if (isLonger && bad >= (isWitnessed ? 1 : 3)) longest = { from, last, until };
    if (bad >= UNBROKEN.requests && last - from > (unbroken ? unbroken.last - unbroken.from : UNBROKEN.length))
      unbroken = { from, last };
    start = next;
  }
  return { outage: longest, unbroken };
}

async function sectionsOf<Limits>(
  host: Host,
  crawl: Crawl,
  { counts, sections }: Declared<Limits>,
  limits: Limits,
  from: number,
) {
  const broken = sections ? await brokenSections(host, crawl, counts, sections(limits), from) : [];
  return broken.map(({ section, started, last, overAt, share, urls, healed }) => {
    const filter: Filter = {
      view: "bad_answers",
      answer: counts.answer,
      first: started,
      last,
      turnedFrom: started,
      turnedTo: last,
      ...inSection(section),
    };
    return {
      filter,
      section,
      share,
      ...unlessSettled(overAt, started, host.at),
      facts: { turned: false, urls, healed },
    };
  });
}

/** For answers that come and go with the moment. It is over when the rate has fallen. */
export function risingFailures<Limits>(declared: Declared<Limits>): Detector<Limits, FailureFacts> {
  async function find(host: Host, limits: Limits, from: number): Promise<Found<FailureFacts>[]> {
    const { counts } = declared;
    const crawl = await crawlOf(host, counts, "requests");
    const { signal } = crawl;
    const test = await declared.test(limits, crawl, host);
    const joined = joinRelapses(crawl, findSpikes(crawl, test, from), host.at);
    const isLong = ({ first, end }: Spike): boolean => signal.get("last", end - 1) - signal.time(first) >= HOUR;
    const healings = joined.some(isLong) ? await host.signal({ answer: "good" }) : undefined;
    const spikes = joined.map(
      (spike): Found<FailureFacts> => ({
        filter: {
          view: "bad_answers",
          answer: counts.answer,
          first: signal.time(spike.first),
          last: signal.get("last", spike.end - 1),
        },
        overAt: spike.overAt,
        leastUrls: spike.isWitnessed ? 0 : test.urls,
        isWitnessed: spike.isWitnessed,
        share: crawl.shareOf(spike.first, spike.end),
        facts: {
          ...longestOutages(crawl, spike, host.at),
          returns: spike.returns,
          healed: isLong(spike)
            ? healings?.sum("bad", signal.time(spike.first), signal.get("last", spike.end - 1))
            : undefined,
        },
      }),
    );
    const sections = await sectionsOf(host, crawl, declared, limits, from);
    return [...spikes, ...sections.map((found) => ({ ...found, facts: { returns: 0, isSection: true } }))];
  }
  return { reach: RELAPSE_REACH, find };
}

/** The spikes as losses: waves of one, joined, and each followed until its URLs answer again. */
export async function followLosses(
  host: Host,
  crawl: Crawl,
  counts: Counts,
  spikes: Spike[],
): Promise<Found<LossFacts>[]> {
  const { signal } = crawl;
  const { answer, turned = false, once } = counts;
  const losses: (Found<LossFacts> & { first: number; turnedTo: number })[] = [];
  for (const { end, overAt: stoppedAt, ...spike } of spikes) {
    const previous = losses.at(-1);
    const begins = signal.time(spike.first);
    const isUnmended = previous && (previous.overAt === null || begins - (previous.filter.last ?? 0) < MERGE_GAP);
    const { first } = (isUnmended && begins - previous.turnedTo < WAVE_GAP && losses.pop()) || spike;
    const [from, turnedTo, share] = [signal.time(first), signal.get("last", end - 1), crawl.shareOf(first, end)];
    const until = Math.min(host.at + 1, turnedTo + SETTLED);
    const healing: Healing = await host.series("healing", {
      answer,
      turned,
      section: null,
      from,
      until,
      turned_until: turnedTo + 1,
    });
    const { urls, healed, ...mending } = mend(healing, turnedTo, stoppedAt, host.at);
    // Google crawls a section at a time, so a refused section can pass for the whole site until its next visit.
    const repeats = healing.sum("bad", floorTo(turnedTo, SLOT) + SLOT, turnedTo + 2 * DAY);
    const isLifted = !once && share >= SITE_WIDE && stoppedAt !== null && repeats <= urls / 2;
    const { last, overAt } = isLifted ? { last: turnedTo, overAt: stoppedAt } : mending;
    losses.push({
      filter: {
        view: "bad_answers",
        answer,
        first: from,
        last,
        turnedFrom: from,
        turnedTo,
        ...(turned && { usedToAnswer: true }),
      },
      ...{ first, turnedTo, share, ...unlessSettled(overAt, turnedTo, host.at) },
      facts: { turned, urls, healed: isLifted ? 0 : healed },
    });
  }
  return losses;
}

/** For answers that belong to the URL. It is over when those URLs answer well. */
export function risingLosses<Limits>(declared: Declared<Limits>): Detector<Limits, LossFacts> {
  async function find(host: Host, limits: Limits, from: number): Promise<Found<LossFacts>[]> {
    const crawl = await crawlOf(host, declared.counts, "googlebot");
    if (crawl.signal.length === 0) return [];
    const test = await declared.test(limits, crawl, host);
    const losses = await followLosses(host, crawl, declared.counts, findSpikes(crawl, test, from));
    const sections = await sectionsOf(host, crawl, declared, limits, from);
    return [...losses.map((loss) => ({ ...loss, leastUrls: test.urls })), ...sections];
  }
  return { reach: LOSS_REACH, find };
}

/** What several detectors find, as one. */
export function anyOf<Limits, Facts>(...detectors: Detector<Limits, Facts>[]): Detector<Limits, Facts> {
  return {
    reach: Math.max(...detectors.map(({ reach }) => reach)),
    find: async (...given) => (await Promise.all(detectors.map((detector) => detector.find(...given)))).flat(),
  };
}
