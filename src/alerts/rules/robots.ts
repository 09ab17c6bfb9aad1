// robots-unavailable and robots-changed. Both read every fetch of robots.txt, since there are few.
import { DAY, HOUR, MINUTE } from "../../time.js";
import { countOf, formatBytes } from "../../wording.js";
import { thresholdsOf } from "../catalogue.js";
import { IS_FAILURE, selectRequests } from "../evidence-sql.js";
import { evidenceOf, type Incident } from "../incident.js";
import { periodOf } from "../signals.js";
import type { Site } from "../site.js";
import { MERGE_GAP } from "../spikes.js";
import { between, sum } from "../statistics.js";

const ROBOTS = "/robots.txt";
const IS_ROBOTS = `path = '${ROBOTS}'`;
const CRAWL_STOP = 12 * HOUR;
const LAST_COPY = 30 * DAY;
/** A size seen this lately is another form of the same file, such as the compressed one. */
const FAMILIAR = 7 * DAY;
/** Fewer fetches than this may not have shown every form. */
const FETCHES_TO_KNOW = 3;

interface Run {
  state: "good" | "absent" | "redirect" | "failure";
  bytes: number | null;
  status: number | null;
  started: number;
  last: number;
  requests: number;
  /** Of every failure, or else of the first fetch. */
  times: number[];
}

function clocksOf(site: Site, started: number): string {
  const [resumes, expires] = [site.when(started + CRAWL_STOP), site.when(started + LAST_COPY)];
  const afterwards = "Google crawls without any rules if the home page answers, and not at all if it does not.";
  if (site.at < started + CRAWL_STOP) {
    return `Google stops crawling the whole host for the first 12 hours, until about ${resumes}. Then it uses its last good copy for up to 30 days, until ${expires}.`;
  }
  return site.at < started + LAST_COPY
    ? `The first 12 hours, in which Google stops crawling, ended at ${resumes}. It now uses its last good copy for up to 30 days, until ${expires}. After that ${afterwards}`
    : `The 12 hours without crawling are past, and the 30 days for which Google keeps its last good copy ended at ${expires}. Now ${afterwards}`;
}

function describeFailures(site: Site, runs: Run[], isOpen: boolean): Incident {
  const evidence = evidenceOf(
    runs.flatMap(({ times }) => times),
    [ROBOTS],
  );
  const ended = isOpen ? null : evidence.last;
  const status = runs[0]?.status ?? 0;
  const answer = status === 429 || status >= 500 ? String(status) : "no complete answer";
  return {
    ...evidence,
    rule: "robots-unavailable",
    ended,
    severity: "critical",
    risks: ["crawl-stop"],
    headline: `robots.txt unavailable (${answer})`,
    story: `${periodOf(site, evidence.started, ended)}, ${countOf(evidence.requests, "fetch", "fetches")} of robots.txt got ${answer}.`,
    consequence: isOpen
      ? clocksOf(site, evidence.started)
      : "Google stops crawling the whole host for the first 12 hours of such a failure. It has had an answer since, and crawls again.",
    action: isOpen
      ? "Make /robots.txt answer 200, or 404 if there are no rules, before anything else. Then ask for a recrawl in Search Console's robots.txt report."
      : "Serve robots.txt as a static file or from the CDN, so that it answers even while the site is down.",
    sql: selectRequests(site, evidence, [IS_ROBOTS, IS_FAILURE]),
    isOutage: true,
  };
}

function unavailable(site: Site, runs: Run[]): Incident[] {
  const { failures, minutesApart } = thresholdsOf("robots-unavailable", site.settings);
  const groups: Run[][] = [];
  for (const run of runs.filter(({ state }) => state === "failure")) {
    const group = groups.at(-1);
    if (group && run.started - (group.at(-1)?.last ?? 0) < MERGE_GAP) group.push(run);
    else if (run.requests >= failures || (run.requests > 1 && run.last - run.started >= minutesApart * MINUTE)) {
      groups.push([run]);
    }
  }
  return groups.map((group) => describeFailures(site, group, group.at(-1) === runs.at(-1)));
}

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

function describeChange(site: Site, { before, runs, isUndone }: Change, next: Change | undefined): Incident {
  const [first = before, latest = before] = [runs[0], runs.at(-1)];
  const [headline, detail] = wordsOfChange(before, first);
  const isReplaced = isUndone || next !== undefined;
  const isSettled = isHarmless(site, first.started);
  const ended =
    isReplaced && latest.last < first.started + FAMILIAR ? latest.last : isReplaced || isSettled ? first.started : null;
  const outcome = isUndone
    ? " It has been changed back."
    : isSettled
      ? " Googlebot went on crawling in the week after."
      : "";
  const effect =
    first.state === "absent"
      ? "Without the file Google crawls everything, also what was disallowed."
      : 'Google obeys a new file within about 24 hours. A log cannot show what it says, and "Disallow: /" would stop all crawling.';
  return {
    ...evidenceOf([first.started], [ROBOTS]),
    rule: "robots-changed",
    ended,
    severity: "warning",
    risks: [],
    headline,
    story: `At ${site.when(first.started)}, robots.txt${detail}.${outcome}`,
    consequence: effect,
    action:
      'Read the live robots.txt and check that the change was meant. "crawlwatch diagnose --robots FILE" shows what it blocks.',
    sql: selectRequests(site, { started: before.last, last: first.started }, [IS_ROBOTS], ["bytes"]),
  };
}

export async function robotsRules(site: Site): Promise<Incident[]> {
  const runs = await site.ask<Run>("robots-runs");
  const changes = findChanges(site, runs).map((change, index, all) => describeChange(site, change, all[index + 1]));
  return [...unavailable(site, runs), ...changes];
}
