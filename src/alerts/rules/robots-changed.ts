// robots-changed. A deployed "Disallow: /" still answers 200, so its size is all that a log can show of it.
import { DAY } from "../../time.js";
import { formatBytes } from "../../wording.js";
import { thresholdsOf } from "../catalogue.js";
import { selectRequests } from "../evidence-sql.js";
import { evidenceOf, type Incident } from "../incident.js";
import { IS_ROBOTS, ROBOTS, type Run } from "../robots-runs.js";
import type { Site } from "../site.js";
import { between, sum } from "../statistics.js";

/** A size seen this lately is another form of the same file, such as the compressed one. */
const FAMILIAR = 7 * DAY;
/** Fewer fetches than this may not have shown every form. */
const FETCHES_TO_KNOW = 3;

interface Change {
  before: Run;
  /** The answers since, up to the one that undid it. */
  runs: Run[];
  isUndone: boolean;
}

function findChanges(site: Site, all: Run[]): Change[] {
  const { change, bytes } = thresholdsOf("robots-changed", site.settings);
  const isAlike = (a: Run, b: Run): boolean => {
    const [one, other] = [a.bytes ?? 0, b.bytes ?? 0];
    return a.state === b.state && Math.abs(one - other) < Math.max(bytes, change * Math.min(one, other));
  };
  const runs = all.filter((run) => run.state === "absent" || run.bytes !== null);
  const changes: Change[] = [];
  let fetches = 0;
  for (const [index, run] of runs.entries()) {
    const before = runs[index - 1];
    fetches += before?.requests ?? 0;
    if (before === undefined) continue;
    const current = changes.findLast(({ runs, isUndone }) => !isUndone && runs.at(-1) === before);
    const isRecent = current !== undefined && run.started - (current.runs[0]?.started ?? 0) < FAMILIAR;
    if (current && isAlike(run, before)) current.runs.push(run);
    else if (isRecent && isAlike(run, current.before)) current.isUndone = true;
    else if (isAlike(run, before)) continue;
    else if (!isFamiliar(runs, index, isAlike) && (fetches >= FETCHES_TO_KNOW || run.requests >= FETCHES_TO_KNOW)) {
      changes.push({ before, runs: [run], isUndone: false });
    } else if (isRecent) current.runs.push(run);
  }
  return changes;
}

function isFamiliar(runs: Run[], index: number, isAlike: (a: Run, b: Run) => boolean): boolean {
  const run = runs[index];
  for (let at = index - 1, earlier = runs[at]; run && earlier; earlier = runs[--at]) {
    // A file that is seldom fetched needs a longer memory.
    if (run.started - earlier.last > FAMILIAR && index - at > FETCHES_TO_KNOW) break;
    if (isAlike(run, earlier)) return true;
  }
  return false;
}

/** An edit that stands is no fault once Googlebot, a week on, still fetches pages much as it did. */
function isHarmless(site: Site, started: number): boolean {
  const good = (from: number): number => sum(between(site.slots, from, from + FAMILIAR), (slot) => slot.good);
  return site.at >= started + FAMILIAR && good(started) >= good(started - FAMILIAR) / 2;
}

function wordsOfChange(before: Run, after: Run): [headline: string, detail: string] {
  const [from, to] = [before, after].map(({ bytes }) => formatBytes(bytes ?? 0));
  if (after.state === "absent")
    return ["robots.txt disappeared", `, which had ${from}, began to answer ${after.status}`];
  if (before.state === "absent")
    return ["robots.txt appeared", `, which had answered ${before.status}, appeared with ${to}`];
  return ["robots.txt changed size", ` went from ${from} to ${to}`];
}

/** When a change stopped mattering, if it has, and a sentence that says why. */
function outcomeOf(site: Site, { runs, isUndone }: Change, isReplaced: boolean): [ended: number | null, why: string] {
  const [started = 0, last = 0] = [runs[0]?.started, runs.at(-1)?.last];
  if (isUndone) return [last, " It has been changed back."];
  if (isHarmless(site, started)) return [started + FAMILIAR, " Googlebot went on crawling in the week after."];
  return isReplaced ? [last, " It has changed again since."] : [null, ""];
}

function describe(site: Site, change: Change, isReplaced: boolean): Incident {
  const { before, runs } = change;
  const first = runs[0] ?? before;
  const [headline, detail] = wordsOfChange(before, first);
  const [ended, outcome] = outcomeOf(site, change, isReplaced);
  const incident: Incident = {
    ...evidenceOf([first.started], [ROBOTS]),
    rule: "robots-changed",
    ended,
    severity: "warning",
    risks: [],
    headline,
    story: `At ${site.when(first.started)}, robots.txt${detail}.${outcome}`,
    consequence:
      'Google obeys a new file within about 24 hours. A log cannot show what it says, and "Disallow: /" would stop ' +
      "all crawling.",
    action:
      "Read the live robots.txt and check that the change was meant. " +
      '"crawlwatch diagnose --robots FILE" shows what it blocks.',
    sql: selectRequests(site, { started: before.last, last: first.started }, [IS_ROBOTS], ["bytes"]),
  };
  if (first.state !== "absent") return incident;
  return {
    ...incident,
    last: runs.at(-1)?.last ?? first.last,
    consequence: "Without the file Google takes it that there are no rules, and crawls what was disallowed too.",
    action: "Restore robots.txt, unless it was meant to go.",
    partOf: ["blocked", "pages-gone"],
    aside: `robots.txt answered ${first.status} too, which Google reads as "no rules".`,
  };
}

export function robotsChanged(site: Site, runs: Run[]): Incident[] {
  return findChanges(site, runs).map((change, index, all) => describe(site, change, index < all.length - 1));
}
