// The second detector: URLs that keep failing. They are too few to move the host's rate, but enough to be lost.
import { DAY, HOUR, MINUTE } from "../../time.js";
import type { Thresholds } from "../catalogue.js";
import type { Host } from "../host.js";
import type { Detector, Found } from "../rule.js";
import { BASELINE } from "../series.js";
import { improbableRun, median } from "../statistics.js";
import { unlessSettled } from "./healing.js";

/** A streak counts if it is long enough within this time of its start. */
const REACH = 28 * DAY;
/** How many URLs may be expected to have such a streak by bad luck alone, in a day's requests. */
const CHANCE_RUNS = 0.003;
/** Most sites have a few URLs that have always failed. Nothing of theirs is in the index. */
const MORE_THAN_A_FEW = 10;
/** One that Google has left unhealed and unasked for this long does not hold on to later ones. */
const FORGOTTEN = 7 * DAY;
/** A shorter streak is one burst. */
const SHORTEST = 2 * MINUTE;

/** One URL's bad answers in a row. */
interface Streak {
  since: number;
  last: number;
  healed: number | null;
  usedToAnswer: boolean;
}

export interface StreakFacts {
  /** How many of the URLs have not answered well since. */
  failing: number;
}

function grouped<T extends Streak>(streaks: T[], goesWith: (streak: T, other: T) => boolean): T[][] {
  const groups: T[][] = [];
  for (const streak of streaks) {
    const group = groups.findLast((others) => others.findLast((other) => goesWith(streak, other)));
    if (group) group.push(streak);
    else groups.push([streak]);
  }
  return groups;
}

function latest(times: number[]): number {
  return times.reduce((most, time) => Math.max(most, time), 0);
}

/** A few URLs that Google has not asked for since the rest healed do not keep the episode open. */
function outcomeOf(
  streaks: Streak[],
  at: number,
): Pick<Found<StreakFacts>, "overAt" | "isHidden" | "facts"> & { last: number } {
  const healed = streaks.flatMap((streak) => streak.healed ?? []).sort((a, b) => a - b);
  const enough = healed[Math.ceil(0.9 * streaks.length) - 1];
  const last = latest(streaks.map((streak) => streak.last));
  const fixed = median(healed.slice(0, Math.ceil(0.9 * streaks.length)));
  const isOver = enough !== undefined && streaks.every((streak) => streak.healed !== null || streak.last < fixed);
  const failing = isOver ? 0 : streaks.length - healed.length;
  return { last, facts: { failing }, ...unlessSettled(isOver ? Math.max(enough, last) : null, last, at) };
}

async function findPersistent(
  host: Host,
  limits: Thresholds<"persistent-failures">,
  from: number,
): Promise<Found<StreakFacts>[]> {
  const [failures, length] = [Math.ceil(limits.failures), Math.round(limits.days * DAY)];
  const all = await host.rows<Streak & { times: number[] }>("failing-urls", {
    from,
    failures,
    length,
    reach: Math.max(REACH, 2 * length),
  });
  if (all.length === 0) return [];
  const days = await host.series<"requests" | "failed">("failure-days", { from: from - BASELINE - DAY });
  // On a large site with a trickle of errors, some URL always fails three times running.
  const runAt = (time: number): number => {
    const earlier = days.between(Math.max(host.first - DAY, time - BASELINE), time + 1);
    const rate = median(earlier.map((day) => days.get("failed", day) / (days.get("requests", day) + 200)));
    return improbableRun(failures, rate, CHANCE_RUNS / (1 + median(earlier.map((day) => days.get("requests", day)))));
  };
  // Google would have met such a URL sooner, had it always been there.
  const isNew = ({ since, times }: (typeof all)[number]): boolean => {
    const sample = times.slice(0, 2 * failures);
    return since - host.first > (4 * (latest(sample) - since)) / (sample.length - 1);
  };
  const streaks = all.filter(({ since, times }) => times.length >= Math.min(200, runAt(since)));
  const goesWith = ({ since }: Streak, { last, healed }: Streak): boolean =>
    since <= last + (healed === null ? FORGOTTEN : 0);
  const [lost, standing] = [true, false].map((wanted) =>
    streaks.filter((one) => (one.usedToAnswer || isNew(one)) === wanted),
  );
  const found = (group: Streak[], least: number): Found<StreakFacts> => {
    const { last, ...outcome } = outcomeOf(group, host.at);
    const [first, turnedTo] = [group[0]?.since ?? 0, group.at(-1)?.since ?? 0];
    return {
      filter: {
        view: "bad_answers",
        failing: true,
        first,
        last,
        turnedFrom: first,
        turnedTo,
        running: runAt(first),
        lasting: length,
      },
      ...outcome,
      isHidden: outcome.isHidden || group.length < least,
    };
  };
  return [
    ...grouped(lost ?? [], goesWith).map((group) => found(group, limits.urls)),
    // These all begin in the host's first weeks. Unless they are many, there is no need to keep track of them.
    ...((standing?.length ?? 0) >= Math.max(MORE_THAN_A_FEW, limits.urls) ? [found(standing ?? [], 0)] : []),
  ];
}

export const persistentStreaks: Detector<Thresholds<"persistent-failures">, StreakFacts> = {
  reach: REACH + DAY,
  standsAlone: true,
  find: findPersistent,
};

interface KeyStreak extends Streak {
  url: string;
  requests: number;
  answer: string;
  status: number | null;
}

export interface KeyFacts extends StreakFacts {
  answer: string;
  status: number | null;
}

export function isKeyPage(keyUrls: string[], url: string): boolean {
  return url === "/" || keyUrls.includes(url);
}

export function isFailure(answer: string): boolean {
  return !["refused", "gone", "redirect"].includes(answer);
}

async function findKeyUrls(
  host: Host,
  { failures }: Thresholds<"key-url-failing">,
  from: number,
): Promise<Found<KeyFacts>[]> {
  const { keyUrls } = host.settings;
  const all = await host.rows<KeyStreak>("key-urls", { from: from - BASELINE });
  // A busy home page often fails once, and one without schemes in its log redirects and answers by turns.
  const isUnusual = ({ url, since, requests }: KeyStreak): boolean => {
    const start = Math.max(host.first, since - BASELINE);
    const others = all.filter(
      (other) =>
        other.url === url &&
        other.healed !== null &&
        other.since !== since &&
        other.since >= start &&
        other.since < start + BASELINE,
    );
    const lengths = others.map((other) => other.requests).sort((a, b) => b - a);
    return others.length < 3 || requests >= 2 * (lengths[2] ?? 0) + 2 + Math.log10(others.length / 3);
  };
  // Many hosts have no sitemap, or a home page that always redirects. A configured URL is expected to answer.
  const hasStopped = ({ usedToAnswer, answer, url }: KeyStreak): boolean =>
    usedToAnswer || isFailure(answer) || keyUrls.includes(url);
  const streaks = all.filter(
    (one) =>
      one.since >= from &&
      one.requests >= failures &&
      one.last - one.since >= SHORTEST &&
      hasStopped(one) &&
      isUnusual(one),
  );
  // Streaks of one kind that begin together, or that follow each other closely, are one incident.
  const goesWith = (streak: KeyStreak, other: KeyStreak): boolean =>
    isKeyPage(keyUrls, other.url) === isKeyPage(keyUrls, streak.url) &&
    (other.answer === streak.answer || (isFailure(other.answer) && isFailure(streak.answer))) &&
    streak.since < (other.healed ?? host.at) + HOUR &&
    (other.url === streak.url || streak.since < other.since + DAY);
  return grouped(streaks, goesWith).flatMap((group) => {
    const [first] = group;
    if (first === undefined) return [];
    const { last, facts, ...outcome } = outcomeOf(group, host.at);
    const urls = [...new Set(group.map(({ url }) => url))];
    const filter = {
      view: "bad_answers",
      urls,
      first: first.since,
      last,
      turnedFrom: first.since,
      turnedTo: last,
    } as const;
    return { filter, subject: first.url, ...outcome, facts: { ...facts, answer: first.answer, status: first.status } };
  });
}

export const keyUrlStreaks: Detector<Thresholds<"key-url-failing">, KeyFacts> = {
  reach: REACH,
  standsAlone: true,
  find: findKeyUrls,
};
