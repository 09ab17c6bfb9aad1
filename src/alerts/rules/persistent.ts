// persistent-failures: too few to move the host's error rate, but enough to lose those URLs.
import { DAY } from "../../time.js";
import { countOf } from "../../wording.js";
import { thresholdsOf } from "../catalogue.js";
import { fromCrawl, IS_FAILURE, IS_GOOGLEBOT, selectRequests } from "../evidence-sql.js";
import type { Incident } from "../incident.js";
import { SETTLED } from "../losses.js";
import { loadEvidence, periodOf, type SignalEvidence } from "../signals.js";
import type { Site } from "../site.js";
import { improbableRun, median, sum } from "../statistics.js";

/** How many URLs may be expected to have such a run by bad luck alone, in a day's requests. */
const CHANCE_RUNS = 0.003;
/** A spike on more URLs slows the crawl in its own right, and stays listed. */
const FEW_URLS = 10;

interface Spell {
  started: number;
  last: number;
  healed: number | null;
}

/** Spells that overlap. One that Google has left unhealed and unasked for a week does not hold on to later ones. */
function overlapping(spells: Spell[]): Spell[][] {
  const groups: Spell[][] = [];
  let reach = Number.NEGATIVE_INFINITY;
  for (const spell of spells) {
    if (spell.started > reach) groups.push([]);
    groups.at(-1)?.push(spell);
    reach = Math.max(reach, spell.healed === null ? spell.last + 7 * DAY : spell.last);
  }
  return groups;
}

/** A few URLs that Google has not asked for since the rest healed do not keep the episode open. */
function stillFailing(spells: Spell[]): number {
  const unhealed = spells.filter(({ healed }) => healed === null);
  const fixed = median(spells.flatMap(({ healed }) => healed ?? []));
  return unhealed.length <= spells.length / 10 && unhealed.every(({ last }) => last < fixed) ? 0 : unhealed.length;
}

function describe(site: Site, evidence: SignalEvidence, failing: number, failures: number): Incident {
  const ended = failing === 0 ? evidence.last : null;
  const conditions = [IS_FAILURE, IS_GOOGLEBOT];
  const repeated = `SELECT url ${fromCrawl(site, evidence, conditions)}\nGROUP BY url HAVING count(*) >= ${failures}`;
  const urls = countOf(evidence.urls, "URL");
  const left = failing > 0 && failing < evidence.urls ? ` ${failing} of them have not answered well since.` : "";
  return {
    ...evidence,
    rule: "persistent-failures",
    ended,
    severity: "warning",
    risks: ["deindex"],
    headline: `${urls} failing for days`,
    story: `${periodOf(site, evidence.started, ended)}, ${urls} failed every time, in ${countOf(evidence.requests, "request")} by Googlebot.${left}`,
    consequence:
      ended === null
        ? "Google drops a URL that fails for several days, so these are leaving the index now, however well the rest of the site does."
        : "Those that Google dropped come back as it fetches them again.",
    action:
      ended === null
        ? "Open these URLs and look them up in the server's error log. Fix them, or answer 404 or 410 for those that should not exist and list them under ignorePaths."
        : "Check in Search Console that the most important of them are indexed.",
    sql: selectRequests(site, evidence, [...conditions, `url IN (\n    ${repeated.replaceAll("\n", "\n    ")}\n  )`]),
  };
}

function asJson(outages: Incident[]): string {
  return JSON.stringify(outages.map(({ started, last }) => ({ started, last })));
}

/** Failures within `outages` are reported there, and do not count here. */
async function findPersistent(site: Site, outages: Incident[]): Promise<Incident[]> {
  const thresholds = thresholdsOf("persistent-failures", site.settings);
  const spikes = asJson(outages);
  const { spells: scattered } = await site.askOne<{ spells: number }>("scattered-failures", { spikes });

  // On a large site with a trickle of errors, some URL always fails three times running.
  const requests = sum(site.slots, ({ googlebot }) => googlebot);
  const days = Math.max(1, ((site.slots.at(-1)?.time ?? 0) - (site.slots[0]?.time ?? 0)) / DAY);
  const failures = improbableRun(
    Math.ceil(thresholds.failures),
    scattered / (requests + 200),
    CHANCE_RUNS / (requests / days),
  );
  const spells = await site.ask<Spell>("long-spells", { spikes, failures, length: thresholds.days * DAY });

  const incidents: Incident[] = [];
  for (const group of overlapping(spells).filter(({ length }) => length >= thresholds.urls)) {
    const [from = 0, lastStart = 0] = [group[0]?.started, group.at(-1)?.started];
    const last = group.reduce((latest, spell) => Math.max(latest, spell.last), 0);
    const failing = stillFailing(group);
    if (failing > 0 && site.at - last > SETTLED) continue;
    const evidence = await loadEvidence(site, "persistent", { from, until: lastStart + 1 }, last + 1);
    if (evidence.urls >= thresholds.urls) incidents.push(describe(site, evidence, failing, failures));
  }
  return incidents;
}

/** The persistent failures, and the spikes that were more than Google's next visit to the same broken URLs. */
export async function withPersistentFailures(site: Site, outages: Incident[]): Promise<Incident[]> {
  const { failures, urls } = thresholdsOf("persistent-failures", site.settings);
  if ((site.marks.get("failed-again") ?? 0) < urls) return outages;
  const brief = outages.filter(({ started, last }) => last - started < DAY);
  const repeating =
    brief.length < Math.max(2, failures)
      ? []
      : await site.ask<{ place: number }>("repeating-spikes", {
          spikes: asJson(brief),
          failures: Math.max(2, failures),
        });
  const repeats = new Set(repeating.map(({ place }) => brief[place]));
  const persistent = await findPersistent(
    site,
    outages.filter((outage) => !repeats.has(outage)),
  );
  const isReported = (outage: Incident): boolean =>
    repeats.has(outage) &&
    outage.urls <= FEW_URLS &&
    persistent.some(({ started, last }) => outage.started <= last && started <= outage.last);
  return [...outages.filter((outage) => !isReported(outage)), ...persistent];
}
