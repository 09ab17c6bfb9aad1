// What keeps a crawled page from being indexed as it is.
import { countOf, formatBytes, formatShare, listOf } from "../../wording.js";
import { queryCheck } from "./check.js";
import { needsBytes, needsLocation } from "./hosts.js";
import { nameIncidents } from "./incidents.js";

export const oversizeFiles = queryCheck<{ urls: number }>({
  name: "oversize-files",
  headline: "Files too large for Google",
  clear:
    "No page, document, script or style was logged as larger than Google reads. Logged sizes are usually compressed, so one still may be.",
  isGoogles: true,
  needs: [needsBytes],
  keeps: ["notable_urls"],
  explain: ({ urls }, worst) => ({
    severity: "warning",
    summary: `${countOf(urls, "file is", "files are")} larger than Google reads${urls === 1 ? ":" : ", among them"} ${worst.url} at ${formatBytes(Number(worst.bytes))}.`,
    consequence:
      "Search reads the first 2 MB of a file, 64 MB of a PDF and 500 KiB of robots.txt. The rest is ignored, and a script that is cut off does not run.",
    action:
      "Put what matters first. Move inline data, styles and images out of pages, and split large bundles and documents." +
      (worst.file_type === "HTML" && !/\.html?$/.test(String(worst.url))
        ? " Where the log has no content type, a download can pass for a page, and then needs no change."
        : ""),
  }),
});

export const resourceFailures = queryCheck<{ urls: number; failed: number; share: number }>({
  name: "resource-failures",
  headline: "Failing scripts, styles or API calls",
  clear: "Outages and blocks aside, no script, style or API call keeps failing for Googlebot.",
  preamble: nameIncidents,
  keeps: ["notable_urls"],
  explain: ({ urls, failed, share }, worst) => ({
    severity: share >= 0.05 ? "warning" : "notice",
    summary:
      `${countOf(urls, "script, style or API call", "scripts, styles or API calls")} failed ${countOf(failed, "time")}, ` +
      `${formatShare(share)} of Googlebot's requests for such files${urls === 1 ? ":" : ", led by"} ${worst.url}.`,
    consequence: "Google renders the pages without them. One that comes out empty is taken for a soft 404.",
    action:
      "Restore them or stop referring to them, and keep old bundles for a month after a deploy. URL Inspection shows how a page renders.",
  }),
});

export const emptyResponses = queryCheck<{ urls: number }>({
  name: "empty-responses",
  headline: "Empty pages",
  clear: "Few or no pages are answered with 201, 202, 204 or next to no body.",
  preamble: nameIncidents,
  needs: [needsBytes],
  keeps: ["notable_urls"],
  explain: ({ urls }) => ({
    severity: "warning",
    summary: `${countOf(urls, "page")} last answered Googlebot with 201, 202 or 204, or with 200 and next to no body.`,
    consequence: "Google has little or nothing to process, takes them for soft 404s and leaves them out of the index.",
    action: "Serve the content with 200, or answer 404 or 410 if there is none. A 202 can be a firewall's challenge.",
  }),
});

export const redirectsToHome = queryCheck<{ urls: number }>({
  name: "redirects-to-home",
  headline: "Redirects to the home page",
  clear: "Few or no URLs redirect to the home page.",
  needs: [needsLocation],
  isIdleWithout: true,
  keeps: ["notable_urls"],
  explain: ({ urls }) => ({
    severity: "warning",
    summary: `${countOf(urls, "URL")} last redirected Googlebot to the home page.`,
    consequence: "Google takes such redirects for soft 404s, so the home page gains nothing from them.",
    action: "Redirect each to the page that replaces it. Where there is none, answer 404 or 410.",
  }),
});

/** "2 loops and 1 chain": the counts above zero, in words. */
export function tally(counts: [count: number, one: string, many: string][]): string {
  return listOf(counts.filter(([count]) => count > 0).map((words) => countOf(...words)));
}

export const redirectChains = queryCheck<{ broken: number; chains: number; temporary: number; has_targets: boolean }>({
  name: "redirect-chains",
  headline: "Redirect chains and loops",
  clear: "There are no loops, chains or long-lived temporary redirects.",
  needs: [needsLocation],
  keeps: ["notable_urls"],
  explain: ({ broken, chains, temporary, has_targets }) => ({
    severity: broken > 0 ? "warning" : "notice",
    summary: `${tally([
      [broken, "URL redirects in a loop or past 10 hops", "URLs redirect in a loop or past 10 hops"],
      [chains, "URL redirects to another redirect", "URLs redirect to another redirect"],
      [temporary, "redirect has been temporary for weeks", "redirects have been temporary for weeks"],
    ])}.${has_targets ? "" : " The logs have no redirect target, so chains and loops cannot be seen."}`,
    consequence:
      "Each hop is a request, and after 10 Google gives up and indexes nothing. A temporary redirect is only a weak signal for its target.",
    action: "Point each redirect and each link straight at the final URL, with 301 or 308 where the move is for good.",
  }),
});

export const pdfTwins = queryCheck<{ pdfs: number }>({
  name: "pdf-twins",
  headline: "PDFs that compete with their pages",
  clear: "No PDF is crawled beside a page of the same name.",
  isGoogles: true,
  keeps: ["notable_urls"],
  explain: ({ pdfs }) => ({
    severity: "notice",
    summary: `Googlebot crawls ${countOf(pdfs, "PDF")} beside an HTML page of the same name.`,
    consequence: "Where the two say the same, Google shows one of them, and may choose the PDF.",
    action: 'If the page should rank, send the PDF with the header Link: <PAGE URL>; rel="canonical".',
  }),
});
