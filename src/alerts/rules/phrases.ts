// What several rules say, and when one detection is a part of another.
import { DAY, HOUR } from "../../time.js";
import { countOf, formatCount, formatDuration, listOf } from "../../wording.js";
import type { LossFacts } from "../detectors/rising-rate.js";
import type { Detection } from "../rule.js";

/** A smaller share of the crawl raises no episode. */
const CHURN = 0.02;

/** "503", or "502 or 503": the statuses that are more than strays. */
export function mainStatuses({ statuses, requests }: Detection): string {
  const main = statuses.filter((status, index) => index === 0 || status.requests >= requests / 5);
  return listOf(main.map(({ status }) => String(status ?? "no answer")).sort()).replace(" and ", " or ");
}

/** " in /guides/", or nothing. */
export function placeOf({ section }: Detection): string {
  return section === null ? "" : ` in ${section.startsWith("/") ? section : `the segment "${section}"`}`;
}

/** "40 requests for 31 URLs in /guides/". */
export function extentOf(detection: Detection): string {
  return `${countOf(detection.requests, "request")} for ${countOf(detection.urls, "URL")}${placeOf(detection)}`;
}

/** "Since X", or "For 20 minutes from X". */
export function periodOf({ started, ended }: Detection, when: (time: number) => string): string {
  if (ended === null) return `Since ${when(started)}`;
  return ended === started ? `At ${when(started)}` : `For ${formatDuration(ended - started)} from ${when(started)}`;
}

/** What Google has seen of a fix, as a sentence with a space before it. */
export function progressOf({ urls, ended, facts: { healed, urls: turns } }: Detection<LossFacts>): string {
  // The count stops with the episode, and tells nothing where URLs turn again and again.
  const part = `${ended === null ? "" : "at least "}${formatCount(healed)} of the ${countOf(urls, "URL")}`;
  const some = healed >= urls ? "all of them" : part;
  return healed === 0 || turns > urls ? "" : ` Googlebot has since had a good answer from ${some}.`;
}

/** What outlasts the whole is a matter of its own. */
export function isWithin(part: Detection, whole: Detection): boolean {
  return part.started >= whole.started - HOUR && part.last <= whole.last + HOUR;
}

export function isMinority(part: Detection, whole: Detection): boolean {
  return part.requests < whole.requests / 2 && isWithin(part, whole);
}

/** A section's loss and the site's usual churn can together raise the host's rate. */
function isSectionAndChurn(wide: Detection, section: Detection): boolean {
  const inside = section.requests / wide.requests;
  return (
    wide.section === null &&
    section.section !== null &&
    inside >= 0.4 &&
    (1 - inside) * wide.share < CHURN &&
    // That share may count each URL only once. The section's counts every request.
    (1 / inside - 1) * section.share < 2 * CHURN &&
    section.share < 5 * CHURN &&
    Math.abs(wide.started - section.started) < 2 * DAY
  );
}

/** A rule can find one incident twice: by the host's rate and in a section, or with a history and without. */
export function isSameIncident(part: Detection, whole: Detection): boolean {
  if (part.started > whole.last || part.last < whole.started || isSectionAndChurn(whole, part)) return false;
  if (isSectionAndChurn(part, whole)) return true;
  if (part.requests > whole.requests) return false;
  if (whole.section === null && isWithin(part, whole) && part.started < whole.started + 7 * DAY) return true;
  const [inner = "", outer = ""] = [part.section ?? "", whole.section ?? ""].sort((a, b) => b.length - a.length);
  const sharesUrls = part.examples.some((url) => whole.examples.includes(url));
  return (outer !== "" && inner.startsWith(outer)) || (sharesUrls && Math.abs(part.started - whole.started) < 2 * DAY);
}
