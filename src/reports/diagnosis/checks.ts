import { edgeOnlyErrors, geoCrawling, impostors } from "./access-checks.js";
import { type Check, notObservable } from "./check.js";
import * as content from "./content-checks.js";
import { robotsConflicts, sitemapCoverage } from "./join-checks.js";
import * as volume from "./volume-checks.js";

function needsSearchConsole(name: string, summary: string): Check {
  const action = 'Export Crawl Stats from Search Console and give it to "crawlwatch compare".';
  return { name, run: async ({ sites }) => sites.map(({ host }) => notObservable(name, host, { summary, action })) };
}

/** Every check, the gravest first: among findings of one severity, this is the order. */
export const CHECKS: Check[] = [
  robotsConflicts,
  needsSearchConsole("dns-failures", "A request that fails in DNS never reaches a log."),
  edgeOnlyErrors,
  content.emptyResponses,
  content.resourceFailures,
  content.redirectsToHome,
  content.redirectChains,
  content.oversizeFiles,
  geoCrawling,
  sitemapCoverage,
  volume.capacityCeiling,
  volume.urlExplosion,
  volume.cacheBusting,
  needsSearchConsole("phantom-crawls", "There are no Search Console totals to set beside the logs."),
  volume.crawlSpike,
  volume.adsbotSpike,
  content.pdfTwins,
  volume.noRevalidation,
  impostors,
];
