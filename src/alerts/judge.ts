// Runs every rule on one host, and leaves one episode for each incident.
import type { MaintenanceWindow } from "../config/config.js";
import { DAY, HOUR } from "../time.js";
import type { Incident } from "./incident.js";
import type { Run } from "./robots-runs.js";
import { crawlDrops } from "./rules/crawl-drop.js";
import { errorPages } from "./rules/error-page.js";
import { failureSpikes } from "./rules/failures.js";
import { keyUrls } from "./rules/key-urls.js";
import { logsMissing } from "./rules/logs-missing.js";
import { blocked, pagesGone, pagesRedirected } from "./rules/lost-pages.js";
import { withPersistentFailures } from "./rules/persistent.js";
import { robotsChanged } from "./rules/robots-changed.js";
import { robotsUnavailable } from "./rules/robots-unavailable.js";
import { slowResponses } from "./rules/slow.js";
import type { Site } from "./site.js";
import { SLOT } from "./spikes.js";

/** Google bears a planned 503 for a day or two, and no longer. */
const LONGEST_PLANNED = DAY;

/** Whether a larger incident reports the same trouble. What outlasts it is a matter of its own. */
function isPartOf(part: Incident, whole: Incident): boolean {
  if (!part.partOf?.includes(whole.rule)) return false;
  const isSmaller = part.rule === "slow-responses" || part.requests < whole.requests / 2;
  return isSmaller && part.started >= whole.started - HOUR && part.last <= whole.last + HOUR;
}

/** The largest come first, so that each part finds its whole. */
function fold(incidents: Incident[]): Incident[] {
  const kept: Incident[] = [];
  const size = ({ rule, requests }: Incident): number => (rule === "slow-responses" ? 0 : requests);
  for (const incident of incidents.toSorted((a, b) => size(b) - size(a))) {
    const whole = kept.find((other) => isPartOf(incident, other));
    if (whole === undefined) kept.push({ ...incident });
    else absorb(whole, incident);
  }
  return kept;
}

function absorb(whole: Incident, part: Incident): void {
  if (part.aside && !whole.story.includes(part.aside)) whole.story += ` ${part.aside}`;
  // A key URL that fails for a while is kept like any other, but one that is lost makes the loss critical.
  if (part.rule === "key-url-failing" && part.isOutage) return;
  if (part.severity === "critical") whole.severity = "critical";
  if (part.rule === "timeouts" && part.risks.includes("deindex") && !whole.risks.includes("deindex")) {
    whole.risks = [...whole.risks, "deindex"];
    whole.consequence += " Timeouts are worse: URLs that keep giving no answer are removed within days.";
  }
}

/** Windows that touch are one window. */
function windowAt(windows: MaintenanceWindow[], time: number): MaintenanceWindow | undefined {
  const joined: MaintenanceWindow[] = [];
  for (const window of windows.toSorted((a, b) => a.from - b.from)) {
    const previous = joined.at(-1);
    if (previous && window.from <= previous.to + SLOT) previous.to = Math.max(previous.to, window.to);
    else joined.push({ ...window });
  }
  return joined.find(({ from, to }) => time >= from - SLOT && time <= to);
}

/** Nothing for an outage that kept to its window; one that did not says so. */
function againstPlan(site: Site, incident: Incident): Incident[] {
  const window = incident.isOutage ? windowAt(site.settings.maintenance, incident.started) : undefined;
  if (window === undefined) return [incident];
  const overran = incident.last > window.to + SLOT;
  if (!overran && incident.last - incident.started <= LONGEST_PLANNED) return [];
  const note = overran
    ? `Maintenance was planned only until ${site.when(window.to)}.`
    : "It is planned, but has outlasted a day.";
  return [{ ...incident, story: `${incident.story} ${note}` }];
}

export async function judge(site: Site): Promise<Incident[]> {
  const found = [...(await withPersistentFailures(site, await failureSpikes(site))), ...logsMissing(site)];
  const robots = site.marks.has("robots") ? await site.ask<Run>("robots-runs") : [];
  found.push(...robotsUnavailable(site, robots), ...robotsChanged(site, robots));
  for (const rule of [blocked, pagesGone, pagesRedirected, errorPages, keyUrls, slowResponses]) {
    found.push(...(await rule(site)));
  }
  return fold([...found, ...crawlDrops(site, found)]).flatMap((incident) => againstPlan(site, incident));
}
