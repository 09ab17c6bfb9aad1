// robots-unavailable: while robots.txt fails, Google does not know what it may crawl.
import { DAY, HOUR, MINUTE } from "../../time.js";
import { countOf } from "../../wording.js";
import { thresholdsOf } from "../catalogue.js";
import { IS_FAILURE, selectRequests } from "../evidence-sql.js";
import { evidenceOf, type Incident } from "../incident.js";
import { IS_ROBOTS, ROBOTS, type Run } from "../robots-runs.js";
import { periodOf } from "../signals.js";
import type { Site } from "../site.js";
import { MERGE_GAP } from "../spikes.js";

const CRAWL_STOP = 12 * HOUR;
const LAST_COPY = 30 * DAY;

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

export function robotsUnavailable(site: Site, runs: Run[]): Incident[] {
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
