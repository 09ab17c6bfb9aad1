// blocked, pages-gone, pages-redirected and error-page-200: pages that used to answer, and now give Google something else.
import { countOf, formatBytes, formatShare } from "../../wording.js";
import { beyondChurn } from "../detectors/churn.js";
import { newRefusals } from "../detectors/new-refusals.js";
import { oneSize } from "../detectors/one-size.js";
import { anyOf, type LossFacts, risingLosses } from "../detectors/rising-rate.js";
import { type Detection, rule } from "../rule.js";
import { sum } from "../statistics.js";
import { extentOf, isMinority, isSameIncident, mainStatuses, periodOf, placeOf, progressOf } from "./phrases.js";

/** A loss is critical from this share of Googlebot's requests. */
const CRITICAL_SHARE = 0.25;
const PERMANENT = [301, 308];

const COMES_BACK = "Pages that Google dropped come back as it fetches them again, which can take days or weeks.";
const ASK_FOR_RECRAWL = "Request indexing of the most important URLs in Search Console, and resubmit the sitemap.";

/** A key URL, or robots.txt, that got the same answer as many others. */
function gotTheSame(part: Detection, whole: Detection): boolean {
  return isMinority(part, whole) && whole.statuses.some(({ status }) => status === part.statuses[0]?.status);
}

const PARTS = { "key-url-failing": gotTheSame, "robots-changed": gotTheSame };

function storyOfTurn(detection: Detection<LossFacts>, verb: string, when: (time: number) => string): string {
  const { urls, requests, facts } = detection;
  const which = facts.turned
    ? `${placeOf(detection)} that used to answer`
    : `${placeOf(detection)}, which used to answer,`;
  return `${periodOf(detection, when)}, ${countOf(urls, "URL")}${which} ${verb}, in ${countOf(requests, "request")} by Googlebot.${progressOf(detection)}`;
}

const blocked = rule({
  name: "blocked",
  detector: anyOf(
    newRefusals,
    risingLosses({
      counts: { answer: "refused", turned: true },
      test: ({ requests, urls, rise }) => ({
        requests,
        urls,
        rise,
        ceiling: rise,
        inBursts: true,
        needsGoodAnswers: true,
      }),
      sections: ({ requests, urls, sectionShare }) => ({ requests, urls, share: sectionShare }),
    }),
  ),
  hasAudience: true,
  absorbs: { ...PARTS, blocked: isSameIncident },
  describe(detection, { when }) {
    const { ended, share, facts } = detection;
    const statuses = mainStatuses(detection);
    const isChallenge = !/40[137]/.test(statuses);
    const answer = isChallenge ? `a firewall's challenge (${statuses})` : statuses;
    return {
      severity: "critical",
      risks: ["deindex"],
      headline: `Googlebot blocked with ${isChallenge ? `a challenge (${statuses})` : statuses}${placeOf(detection)}`,
      story:
        `${periodOf(detection, when)}, ${extentOf(detection)}${facts.turned ? " that used to answer" : ""} got ` +
        `${answer}: ${formatShare(share)} of Googlebot's requests.${progressOf(detection)}`,
      consequence:
        ended === null
          ? "Google takes a refusal to mean that the page is gone: it removes each URL from the index as it meets it, " +
            "starting now. It does not slow down."
          : COMES_BACK,
      action:
        ended === null
          ? "Look for a firewall, bot protection or login rule that changed then, and let Google's verified addresses " +
            'through. Check with "Test live URL" in Search Console. If these URLs are meant to be private, list them ' +
            "under ignorePaths."
          : `Make sure that the rule cannot catch Google again. ${ASK_FOR_RECRAWL}`,
    };
  },
});

const pagesGone = rule({
  name: "pages-gone",
  detector: risingLosses({
    counts: { answer: "gone", turned: true, once: true },
    test: ({ urls, rise }, crawl, host) => ({ requests: urls, urls, rise, confirms: beyondChurn(crawl, host.first) }),
    sections: ({ urls, sectionShare }) => ({ requests: urls, urls: urls / 2, share: sectionShare }),
  }),
  hasAudience: true,
  absorbs: { ...PARTS, "pages-gone": isSameIncident },
  describe: (detection, { when }) => ({
    severity: detection.share >= CRITICAL_SHARE ? "critical" : "warning",
    risks: ["deindex"],
    headline: `${countOf(detection.urls, "page")}${placeOf(detection)} turned ${mainStatuses(detection)}`,
    story: storyOfTurn(detection, `turned ${mainStatuses(detection)}`, when),
    consequence:
      detection.ended === null
        ? "Google removes each of these URLs from the index as it meets it, starting now. It does not slow down."
        : COMES_BACK,
    action:
      detection.ended === null
        ? "Check what was deployed or unpublished then. Restore the pages, or redirect each with 301 to its own " +
          "replacement. If they are meant to be gone, take them out of the sitemap and list them under ignorePaths."
        : ASK_FOR_RECRAWL,
  }),
});

const TEMPORARY = {
  consequence:
    "Google follows the redirects and sees only their target. If that is a login, consent or country page, " +
    "these URLs drop out of the index within days to weeks.",
  action: "See where they lead. Let Googlebot reach the pages without the wall, or use 301 if they have moved.",
};

const MOVED = {
  consequence: "Over the coming days and weeks Google replaces these URLs in the index with their targets.",
  action:
    "If this is a migration, check that each URL leads in one hop to its own new page, and list the old ones " +
    "under ignorePaths. If it is not, undo the redirect rule.",
};

const pagesRedirected = rule({
  name: "pages-redirected",
  detector: risingLosses({
    counts: { answer: "redirect", turned: true, once: true },
    async test({ urls, rise }, crawl, host) {
      const isBeyondChurn = beyondChurn(crawl, host.first);
      // A log without scheme or host shows one URL redirecting and answering by turns. Then as many redirects end as begin.
      const endings = await host.signal({ answer: "good" });
      const confirms = (from: number, until: number): boolean =>
        crawl.signal.sum("bad", from, until) > 4 * endings.sum("bad", from, until) && isBeyondChurn(from, until);
      return { requests: urls, urls, rise, confirms };
    },
  }),
  hasAudience: true,
  absorbs: PARTS,
  describe(detection, { when }) {
    const { statuses, requests, urls, share, ended } = detection;
    const isTemporary =
      sum(statuses, (one) => (PERMANENT.includes(one.status ?? 0) ? one.requests : 0)) <= requests / 2;
    return {
      severity: isTemporary && share >= CRITICAL_SHARE ? "critical" : "warning",
      risks: isTemporary ? ["deindex"] : [],
      headline: `${countOf(urls, "page")}${placeOf(detection)} redirected with ${mainStatuses(detection)}`,
      story: storyOfTurn(detection, `redirected with ${mainStatuses(detection)}`, when),
      ...(ended !== null ? { consequence: COMES_BACK, action: ASK_FOR_RECRAWL } : isTemporary ? TEMPORARY : MOVED),
    };
  },
});

const errorPage = rule({
  name: "error-page-200",
  detector: oneSize,
  absorbs: { "error-page-200": isSameIncident },
  describe(detection, { when }) {
    const { urls, requests, share, ended, facts } = detection;
    return {
      severity: share >= CRITICAL_SHARE ? "critical" : "warning",
      risks: ["deindex"],
      headline: `a likely error page under 200 on ${countOf(urls, "URL")}${placeOf(detection)}`,
      story:
        `${periodOf(detection, when)}, ${countOf(urls, "URL")}${placeOf(detection)} that differed in size answered 200 with ` +
        `about ${formatBytes(facts.size)} each, in ${countOf(requests, "request")}. The log shows only the size; it ` +
        `suggests one error, challenge or empty page.${progressOf(detection)}`,
      consequence:
        ended === null
          ? "Google merges URLs that show the same page as duplicates, or drops them as soft 404s, as it fetches them. " +
            "Undoing that takes weeks."
          : "Google may have merged these URLs as duplicates. They come back as it fetches them again, which takes weeks.",
      action:
        ended === null
          ? 'See what Google gets with "Test live URL" in Search Console. Fix the page, and make errors answer 503.'
          : "Make errors answer 503 in future, and request indexing of the most important URLs in Search Console.",
    };
  },
});

export const LOSS_RULES = [blocked, pagesGone, pagesRedirected, errorPage];
