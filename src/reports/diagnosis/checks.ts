import { blockedCrawlers, edgeOnlyErrors, geoCrawling } from "./access-checks.js";
import type { Check } from "./check.js";
import * as content from "./content-checks.js";
import { deadUrls } from "./dead-urls.js";
import { impostors } from "./impostors.js";
import { brokenMigration, robotsConflicts, sitemapCoverage } from "./join-checks.js";
import { recurringErrors } from "./recurring-errors.js";
import { dnsCheck, phantomCheck } from "./search-console-checks.js";
import * as volume from "./volume-checks.js";

/** Every check, the gravest first: among findings of one severity, this is the order. */
export const CHECKS: Check[] = [
  robotsConflicts,
  dnsCheck,
  edgeOnlyErrors,
  brokenMigration,
  content.emptyResponses,
  content.resourceFailures,
  content.redirectsToHome,
  content.redirectChains,
  content.oversizeFiles,
  blockedCrawlers,
  deadUrls,
  geoCrawling,
  sitemapCoverage,
  recurringErrors,
  volume.capacityCeiling,
  volume.urlExplosion,
  volume.cacheBusting,
  phantomCheck,
  volume.crawlSpike,
  volume.adsbotSpike,
  content.pdfTwins,
  volume.noRevalidation,
  impostors,
];
