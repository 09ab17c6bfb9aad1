// Why Google crawls more, or less, than the site's content calls for.
import type { Row } from "../../store/store.js";
import { SECOND } from "../../time.js";
import { countOf, dayRange, formatBytes, formatCount, formatDuration, formatShare, listOf } from "../../wording.js";
import { queryCheck } from "./check.js";
import { needsBytes, needsDays, needsDuration, needsUserAgent } from "./hosts.js";

const SHARED_CAPACITY = "All of Google's crawlers share one allowance for the host";

/** "a, b and 3 more", from the first few of `count` places. */
function firstOf(places: string[], count: number): string {
  return listOf(count > places.length ? [...places, `${formatCount(count - places.length)} more`] : places);
}

function placeOf(name: string): string {
  return name === "/" ? "pages in no folder" : name.replace(/\?$/, " with a query");
}

interface Flood {
  since: string | null;
  peak: number;
  usual: number;
  causes: number;
  largest: { name: string; urls: number; is_search: boolean }[];
}

function robotsAdvice({ rule, would_harm, urls, requests }: Row): string {
  if (rule !== null) {
    return (
      `If none should be indexed, consider "${rule}" in robots.txt, which would have blocked ` +
      `${countOf(Number(requests), "request")} for ${countOf(Number(urls), "URL")}. ` +
      'Try the new file first with "crawlwatch report robots-blocked --robots FILE".'
    );
  }
  if (!Array.isArray(would_harm)) return "No robots.txt rule is safe on what the logs show.";
  const why =
    would_harm.join() === "perhaps visited"
      ? " Visits are kept without their query; --search-performance can tell."
      : "";
  return `No robots.txt rule is safe, since it would also block URLs that are ${would_harm.join(" or ")}.${why}`;
}

export const urlExplosion = queryCheck<Flood>({
  name: "url-explosion",
  headline: "A flood of new URLs",
  clear: "No parameter or folder feeds Googlebot new URLs without end.",
  explain({ since, peak, usual, causes, largest }, worst) {
    const names = firstOf(
      largest.map(({ name, urls }) => `${placeOf(name)} (${countOf(urls, "URL")})`),
      causes,
    );
    const isSearch = largest[0]?.is_search;
    const cure = isSearch
      ? "The largest part is the site's own search, to which spammers can link from elsewhere."
      : worst.in_sitemap === null
        ? "If these are real pages, new or moved, all is well, and --sitemap can tell. If not, find what links to them, and stop it."
        : "Find what links to these URLs, and stop it.";
    return {
      severity: "warning",
      summary:
        since === null
          ? `Googlebot works through variants of the same pages, by way of ${names}.`
          : `From ${since} Googlebot found up to ${formatCount(peak)} new URLs a day, against a usual ` +
            `${formatCount(usual)}, by way of ${names}.`,
      consequence: `Google must fetch each URL to learn whether it is worth having. ${SHARED_CAPACITY}, so real pages can wait longer.`,
      action: `${cure} ${robotsAdvice(worst)}`,
    };
  },
});

export const cacheBusting = queryCheck<{ assets: number; requests: number; share: number }>({
  name: "cache-busting",
  headline: "Scripts or styles under ever new URLs",
  clear: "Scripts and styles under changing fingerprints take little of the crawl.",
  keeps: ["notable_urls"],
  explain: ({ assets, requests, share }, worst) => ({
    severity: "warning",
    summary:
      `${countOf(assets, "asset")} under changing fingerprints took ${countOf(requests, "request")}, ` +
      `${formatShare(share)} of Googlebot's. ${worst.asset} alone had ${countOf(Number(worst.fingerprints), "URL")}.`,
    consequence: "Google caches scripts and styles for up to 30 days, but each new URL forces a new fetch.",
    action: "Take the fingerprint from the file's content, not from the time, the build or the session.",
  }),
});

export const adsbotSpike = queryCheck<{ days: number; from: string; to: string; share: number }>({
  name: "adsbot-spike",
  headline: "A surge of AdsBot requests",
  clear: "AdsBot's share of the crawl has not jumped.",
  isGoogles: true,
  needs: [needsUserAgent, needsDays(2)],
  explain: ({ days, from, to, share }) => ({
    severity: "notice",
    summary: `On ${countOf(days, "day")} (${dayRange(from, to)}) AdsBot made ${formatShare(share)} of Google's requests, far above its usual.`,
    consequence: `AdsBot checks ad landing pages about every two weeks and indexes nothing. ${SHARED_CAPACITY}.`,
    action:
      "Ask who added Dynamic Search Ads targets or a product feed, and narrow them if the server suffers. " +
      'AdsBot ignores "User-agent: *", and blocking it stops the ads.',
  }),
});

export const crawlSpike = queryCheck<{
  days: number;
  from: string;
  to: string;
  before: number;
  during: number;
  sections: number;
  largest: string[];
}>({
  name: "crawl-spike",
  headline: "A surge of crawling",
  clear: "No new or unblocked section has raised the crawl.",
  needs: [needsDays(4)],
  explain: ({ days, from, to, before, during, sections, largest }) => ({
    severity: "notice",
    summary:
      `On ${countOf(days, "day")} (${dayRange(from, to)}) Google made ${formatCount(during)} requests a day, against ` +
      `${formatCount(before)} before. Most of the rise went to ${firstOf(largest.map(placeOf), sections)}, where it came far less before.`,
    consequence: "Google crawls a new or unblocked section hard for a while, and then settles.",
    action: "If the section was meant to be found, do nothing. If not, see whether robots.txt or a link to it changed.",
  }),
});

export const noRevalidation = queryCheck<{ refetches: number; bytes: number; not_modified_share: number }>({
  name: "no-revalidation",
  headline: "Unchanged pages sent in full",
  clear: "Little is spent on sending unchanged pages again.",
  needs: [needsBytes],
  explain: ({ refetches, bytes, not_modified_share }) => ({
    severity: "notice",
    summary:
      `${not_modified_share === 0 ? "No page was" : `Only ${formatShare(not_modified_share)} of pages were`} answered 304, ` +
      `while Googlebot fetched pages of unchanged size again ${formatCount(refetches)} times, for ${formatBytes(bytes)}.`,
    consequence: "Indexing is not affected. A 304 is cheaper for the server, and Google keeps its last copy.",
    action: "If the load matters, send ETag or Last-Modified, and answer a matching conditional request with 304.",
  }),
});

export const capacityCeiling = queryCheck<
  Record<"slow_requests" | "slow_ms" | "fast_requests" | "fast_ms" | "connection_seconds", number>
>({
  name: "capacity-ceiling",
  headline: "Crawling held back by the server’s speed",
  clear: "The crawl does not fall as response times rise.",
  isGoogles: true,
  needs: [needsDuration, needsDays(7)],
  explain: ({ slow_requests, slow_ms, fast_requests, fast_ms, connection_seconds }) => ({
    severity: "warning",
    summary:
      `Google spends about ${formatDuration(connection_seconds * SECOND)} a day connected, however fast the answers are: ` +
      `${formatCount(fast_requests)} requests a day at ${formatCount(fast_ms)} ms, but ` +
      `${formatCount(slow_requests)} at ${formatCount(slow_ms)} ms.`,
    consequence:
      'Google limits the time that it keeps connections open, so slower answers mean fewer pages. URL Inspection may say "Hostload exceeded".',
    action: 'Speed up or cache what is slowest; "crawlwatch report response-times" shows where.',
  }),
});
