// error-page-200: one page served under many URLs, which only its size gives away.
import { countOf, formatBytes } from "../../wording.js";
import { thresholdsOf } from "../catalogue.js";
import { IS_GOOGLEBOT, selectRequests } from "../evidence-sql.js";
import type { Incident } from "../incident.js";
import { CRITICAL_SHARE, findTurns, followLosses, type Loss } from "../losses.js";
import { loadPoints, periodOf } from "../signals.js";
import type { Site } from "../site.js";

/** As in queries/alerts/mark-error-size.sql. */
const TOLERANCE = 0.02;
const MAX_SIZES = 10;

function describe(site: Site, loss: Loss, size: number): Incident {
  const sizes = `bytes BETWEEN ${Math.ceil(size * (1 - TOLERANCE))} AND ${Math.floor(size * (1 + TOLERANCE))}`;
  const isOpen = loss.ended === null;
  return {
    ...loss,
    rule: "error-page-200",
    subject: String(size),
    severity: loss.share >= CRITICAL_SHARE ? "critical" : "warning",
    risks: ["deindex"],
    headline: `a likely error page under 200 on ${countOf(loss.urls, "URL")}`,
    story:
      `${periodOf(site, loss.started, loss.ended)}, ${countOf(loss.urls, "URL")} that differed in size answered 200 with ` +
      `about ${formatBytes(size)} each, in ${countOf(loss.requests, "request")}. The log shows only the size; it ` +
      `suggests one error, challenge or empty page.${loss.progress}`,
    consequence: isOpen
      ? "Google merges URLs that show the same page as duplicates, or drops them as soft 404s, as it fetches them. " +
        "Undoing that takes weeks."
      : "Google may have merged these URLs as duplicates. They come back as it fetches them again, which takes weeks.",
    action: isOpen
      ? 'See what Google gets with "Test live URL" in Search Console. Fix the page, and make errors answer 503.'
      : "Make errors answer 503 in future, and request indexing of the most important URLs in Search Console.",
    sql: selectRequests(site, loss, ["status = 200", sizes, "file_type = 'HTML'", IS_GOOGLEBOT], ["bytes"]),
  };
}

export async function errorPages(site: Site): Promise<Incident[]> {
  const { urls, change, rise } = thresholdsOf("error-page-200", site.settings);
  const test = { requests: urls, urls, rise };
  if ((site.marks.get("resized") ?? 0) < urls / 2) return [];
  // Midnight can cut an incident in half.
  const found = await site.ask<{ size: number }>("error-sizes", { change, urls: urls / 2 });
  const sizes = found
    .map(({ size }) => size)
    .filter((size, index, all) => all.slice(0, index).every((other) => Math.abs(size / other - 1) > 2 * TOLERANCE));
  const incidents: Incident[] = [];
  for (const size of sizes.slice(0, MAX_SIZES)) {
    const signal = `size-${size}`;
    const { Count: marks } = await site.askOne<{ Count: number }>("mark-error-size", { signal, size, change });
    site.marks.set(signal, marks);
    const points = await loadPoints(site, signal, "googlebot", test);
    const losses = await followLosses(site, signal, points, findTurns(points, test));
    incidents.push(...losses.map((loss) => describe(site, loss, size)));
  }
  return incidents;
}
