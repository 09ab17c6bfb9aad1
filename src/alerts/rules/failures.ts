// server-errors, rate-limited and timeouts: the answers that make Google slow down.
import { DAY, HOUR } from "../../time.js";
import { formatShare } from "../../wording.js";
import { thresholdsOf } from "../catalogue.js";
import { selectRequests } from "../evidence-sql.js";
import type { Incident } from "../incident.js";
import { extentOf, loadEvidence, loadPoints, mainStatuses, periodOf } from "../signals.js";
import type { Site } from "../site.js";
import { findSpikes, shareOf } from "../spikes.js";

const SIGNALS = { "server-errors": "server-error", "rate-limited": "rate-limited", timeouts: "timeout" } as const;
type FailureRule = keyof typeof SIGNALS;
export const FAILURE_RULES = Object.keys(SIGNALS) as FailureRule[];

const OPEN_ACTIONS: Record<FailureRule, string> = {
  "server-errors":
    "Look at what was deployed or overloaded when it began, and get these URLs answering. While they cannot, keep " +
    "to 503: a 404, a 403 or an error page under 200 would take them out of the index.",
  "rate-limited":
    "Exempt Google's verified addresses from the rate limit in the CDN, firewall or server. If you are slowing " +
    "Google on purpose, stop within two days.",
  timeouts:
    "Look for overload, a stalled backend or a firewall that cuts connections. If the server cannot keep up, answer " +
    "503 at once, which does less harm than no answer.",
};

const PAST_ACTIONS: Record<FailureRule, string> = {
  "server-errors": "Find the cause in the server's error log for that time, so that it does not come back.",
  "rate-limited": "Check that the rate limit now exempts Google's verified addresses.",
  timeouts: "Find what stalled the server at that time, so that it does not come back.",
};

function consequenceOf(site: Site, { rule, risks, started, ended }: Omit<Incident, "consequence">): string {
  const deindexes = risks.includes("deindex");
  if (ended !== null) {
    const slowed = "Google slows its crawl of the whole host after this, and speeds up again gradually.";
    return `${slowed} ${deindexes ? "URLs that failed may be missing from the index until it fetches them again." : "Indexed pages are kept."}`;
  }
  const slows = "Google is slowing its crawl of the whole host.";
  if (!deindexes) {
    return `${slows} Indexed pages are kept for now, but are at risk if Googlebot still gets this at ${site.when(started + DAY)}.`;
  }
  if (rule === "timeouts") return `${slows} It removes URLs that give no answer from the index within days.`;
  return `${slows} It drops URLs that fail for several days, and past ${site.when(started + 2 * DAY)} the lower crawl rate can last.`;
}

async function findFailures(site: Site, rule: FailureRule): Promise<Incident[]> {
  const thresholds = thresholdsOf(rule, site.settings);
  const signal = SIGNALS[rule];
  const points = await loadPoints(site, signal, "requests", thresholds);
  const incidents: Incident[] = [];
  for (const spike of findSpikes(points, thresholds)) {
    const evidence = await loadEvidence(site, signal, spike);
    const ended = spike.recovered ? evidence.last : null;
    const share = shareOf(points, spike);
    const isTimeout = rule === "timeouts";
    const hitGooglebot = evidence.googlebotSpan >= 0;
    const isLong = evidence.googlebotSpan >= thresholds.criticalHours * HOUR;
    const answer = isTimeout ? "no complete answer" : mainStatuses(evidence);
    const who = hitGooglebot ? "" : " Googlebot itself was spared, but Google's crawlers share one crawl rate.";
    const incident: Omit<Incident, "consequence"> = {
      ...evidence,
      rule,
      ended,
      severity: isLong || (isTimeout && hitGooglebot && share >= 0.5) ? "critical" : "warning",
      risks: isLong || (isTimeout && hitGooglebot) ? ["throttle", "deindex"] : ["throttle"],
      headline: isTimeout ? "timeouts" : `${answer} ${rule === "rate-limited" ? "rate limiting" : "errors"}`,
      story:
        `${periodOf(site, evidence.started, ended)}, ${extentOf(evidence)} got ${answer}: ` +
        `${formatShare(share)} of Google's requests while it lasted.${who}`,
      action: (ended === null ? OPEN_ACTIONS : PAST_ACTIONS)[rule],
      sql: selectRequests(site, evidence, [`outcome = '${signal}'`], ["duration_ms"]),
      isOutage: true,
      // An overloaded server gives both errors and timeouts. A rate limit is another fault, with another cure.
      partOf: rule === "rate-limited" ? [] : ["server-errors", "timeouts"],
      aside: `Besides, ${extentOf(evidence)} got ${answer}.`,
    };
    incidents.push({ ...incident, consequence: consequenceOf(site, incident) });
  }
  return incidents;
}

export async function failureSpikes(site: Site): Promise<Incident[]> {
  const incidents: Incident[] = [];
  for (const rule of FAILURE_RULES) incidents.push(...(await findFailures(site, rule)));
  return incidents;
}
