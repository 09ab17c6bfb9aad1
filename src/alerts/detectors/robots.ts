// The second detector for robots.txt, where a streak of one answer has its own meaning.
import { DAY, HOUR, MINUTE } from "../../time.js";
import type { Thresholds } from "../catalogue.js";
import type { Host } from "../host.js";
import type { Detector, Found } from "../rule.js";
import { sum } from "../statistics.js";

const ROBOTS = "/robots.txt";
/** A size seen this lately is another form of the same file, such as the compressed one. */
const FAMILIAR = 7 * DAY;
/** So is one seen this long ago, unless it is small enough to be a "Disallow: /" that is deployed again. */
const REMEMBERED = 120 * DAY;
/** Fewer fetches than this may not have shown every form. */
const FETCHES_TO_KNOW = 3;
/** Up to so many fetches, a size that keeps coming and going is a form that had not shown yet. */
const YOUNG = 50;
/** Failures within so short a time are one burst. */
const SHORTEST = 2 * MINUTE;

/** Fetches in a row that got the same answer. */
export interface Run {
  state: "good" | "absent" | "redirect" | "failure";
  bytes: number | null;
  status: number | null;
  started: number;
  last: number;
  requests: number;
}

function runsOf(host: Host, from: number): Promise<Run[]> {
  return host.rows<Run>("robots", { from: from - REMEMBERED - FAMILIAR });
}

export const robotsFailures: Detector<Thresholds<"robots-unavailable">, null> = {
  reach: 30 * DAY,
  standsAlone: true,
  async find(host, { failures, minutesApart }, from) {
    const runs = await runsOf(host, from);
    const found: Found<null>[] = [];
    for (const [index, { state, started, last, requests }] of runs.entries()) {
      if (state !== "failure" || started < from) continue;
      const [previous, length] = [found.at(-1), last - started];
      const isRelapse = previous !== undefined && started - (previous.filter.last ?? 0) < HOUR;
      if (
        !isRelapse &&
        !(requests >= failures && (failures < 2 || length >= SHORTEST)) &&
        !(requests > 1 && length >= minutesApart * MINUTE)
      )
        continue;
      const first = isRelapse ? (found.pop()?.filter.first ?? started) : started;
      // A firewall's challenge under 503 is a 503 to the fetcher of robots.txt, so any bad answer in the streak counts.
      found.push({
        filter: { view: "bad_answers", path: ROBOTS, first, last, otherAnswer: "redirect" },
        overAt: runs[index + 1]?.started ?? null,
        share: 1,
        facts: null,
      });
    }
    return found;
  },
};

export interface ChangeFacts {
  before: Pick<Run, "state" | "bytes" | "status">;
  after: Pick<Run, "state" | "bytes" | "status">;
  outcome: "undone" | "harmless" | "replaced" | null;
}

interface Change {
  before: Run;
  /** The answers since, up to the one that undid it. */
  runs: Run[];
  undoneAt?: number;
}

function isTiny(run: Run, before: Run): boolean {
  return (run.bytes ?? 0) < (before.bytes ?? 0) / 3;
}

function findChanges(all: Run[], { change, bytes }: Thresholds<"robots-changed">): Change[] {
  const isAlike = (a: Run, b: Run, leeway = change): boolean => {
    const [one, other] = [a.bytes ?? 0, b.bytes ?? 0];
    return a.state === b.state && Math.abs(one - other) < Math.max(bytes, leeway * Math.min(one, other));
  };
  const runs = all.filter((run) => run.state === "absent" || run.bytes !== null);
  function isFamiliar(run: Run, before: Run, index: number): boolean {
    const known = runs.slice(Math.max(0, index - 1000), index).filter(({ last }) => run.started - last < REMEMBERED);
    // A file that is seldom fetched needs a longer memory.
    const lately = known.filter(
      ({ last }, place) => run.started - last <= FAMILIAR || known.length - place <= FETCHES_TO_KNOW - 1,
    );
    if (lately.some((other) => isAlike(run, other))) return true;
    // A file that has moved to and fro is served in several forms, and a size near any of them is one more.
    const moves = known.filter((other, place) => place > 0 && !isAlike(other, known[place - 1] ?? other)).length;
    return (
      !isTiny(run, before) && known.some((other) => isAlike(run, other, moves >= 3 ? Math.max(change, 0.5) : change))
    );
  }
  const alternates = (run: Run, before: Run, index: number): boolean => {
    const later = runs.slice(index + 1, index + YOUNG).filter(({ started }) => started < run.started + FAMILIAR);
    const undone = later.findIndex((other) => isAlike(other, before));
    return !isTiny(run, before) && undone >= 0 && later.slice(undone).some((other) => isAlike(other, run));
  };

  const changes: Change[] = [];
  let fetches = 0;
  for (const [index, run] of runs.entries()) {
    const before = runs[index - 1];
    fetches += before?.requests ?? 0;
    if (before === undefined) continue;
    const current = changes.findLast(({ runs, undoneAt }) => undoneAt === undefined && runs.at(-1) === before);
    const isRecent = current !== undefined && run.started - (current.runs[0]?.started ?? 0) < FAMILIAR;
    if (current && isAlike(run, before)) current.runs.push(run);
    else if (isRecent && isAlike(run, current.before)) current.undoneAt = run.started;
    else if (isAlike(run, before)) continue;
    else if (
      !isFamiliar(run, before, index) &&
      Math.max(fetches, run.requests) >= FETCHES_TO_KNOW &&
      !(fetches < YOUNG && alternates(run, before, index))
    )
      changes.push({ before, runs: [run] });
    else if (isRecent) current.runs.push(run);
  }
  return changes;
}

/** An edit that stands is no fault once Google has, in some later week, fetched pages much as it did. */
async function harmlessAt(host: Host, started: number): Promise<number | undefined> {
  const [from, until] = [started - FAMILIAR, Math.min(host.at + 1, started + REMEMBERED)];
  const weeks = await host.rows<{ position: number; requests: number }>("totals", {
    from,
    until,
    origin: from,
    step: FAMILIAR,
  });
  const before = sum(weeks, ({ position, requests }) => (position === 0 ? requests : 0));
  const [first] = weeks
    .filter(({ position, requests }) => position > 0 && requests >= before / 2)
    .sort((a, b) => a.position - b.position);
  const time = first ? started + first.position * FAMILIAR : started + REMEMBERED;
  return time <= host.at ? time : undefined;
}

export const robotsChanges: Detector<Thresholds<"robots-changed">, ChangeFacts> = {
  reach: 2 * FAMILIAR,
  standsAlone: true,
  async find(host, limits, from) {
    const changes = findChanges(await runsOf(host, from), limits);
    const found = changes.map(async ({ before, runs, undoneAt }, index): Promise<Found<ChangeFacts>[]> => {
      const [after = before] = runs;
      const { started } = after;
      if (started < from) return [];
      const harmless = undoneAt === undefined ? await harmlessAt(host, started) : undefined;
      const replacedAt = changes[index + 1]?.runs[0]?.started;
      const isHarmless = harmless !== undefined && harmless <= (replacedAt ?? harmless);
      const overAt = undoneAt ?? (isHarmless ? harmless : replacedAt) ?? null;
      const outcome = undoneAt !== undefined ? "undone" : isHarmless ? "harmless" : overAt === null ? null : "replaced";
      const [was, is] = [before, after].map(({ state, bytes, status }) => ({ state, bytes, status })) as [Run, Run];
      const ended = isHarmless ? harmless : (runs.at(-1)?.last ?? started);
      return [
        {
          filter: { view: "crawl", path: ROBOTS, first: started, last: started },
          ended,
          overAt,
          facts: { before: was, after: is, outcome },
        },
      ];
    });
    return (await Promise.all(found)).flat();
  },
};
