// URLs that are gone, or have always failed, and that Google keeps coming back to.
import { countOf, formatShare } from "../../wording.js";
import { type Explanation, queryCheck } from "./check.js";
import { nameIncidents } from "./incidents.js";

type MostRequested = { url: string; requests: number };
type Words = Pick<Explanation, "summary" | "consequence" | "action">;

interface DeadUrls extends Record<"gone" | "requests" | "share" | "failing", number> {
  most_gone: MostRequested;
  most_failing: MostRequested;
  visits: number | null;
}

/** Fewer may be a stray link's, or a scanner's with a false referer. */
const VISITS_WORTH_A_WARNING = 10;

function ledBy(count: number, { url, requests }: MostRequested): string {
  if (count === 1) return `: ${url}`;
  return requests < 3 ? `, such as ${url}` : `, led by ${url} with ${countOf(requests, "request")}`;
}

function goneWords({ gone, requests, share, most_gone }: DeadUrls): Words {
  return {
    summary:
      `${countOf(requests, "request")}, ${formatShare(share)} of Googlebot's, went to ` +
      `${countOf(gone, "URL that answers", "URLs that answer")} 404 or a like 4xx${ledBy(gone, most_gone)}.`,
    consequence:
      "Google leaves such a URL out of the index, and keeps asking for it, above all while something links to it. A 4xx does not slow the crawl.",
    action:
      "Restore what should exist, and send what has moved to its new page with a 301. For the rest, 404 is the right " +
      "answer: remove the links, feed tags and sitemap entries that name them.",
  };
}

function failingWords({ failing, most_failing }: DeadUrls): Words {
  return {
    summary: `${countOf(failing, "URL has", "URLs have")} failed on every request while the site was up${ledBy(failing, most_failing)}.`,
    consequence: "A URL that always fails is not indexed, and the more of them there are, the more Google slows down.",
    action: "Repair a URL that always fails, or let it answer 404 if there is no such page.",
  };
}

export const deadUrls = queryCheck<DeadUrls>({
  name: "dead-urls",
  headline: "Dead URLs that Google keeps requesting",
  clear:
    "Alert episodes aside, Googlebot seldom asks for URLs that are gone, and keeps asking for none that always fails.",
  preamble: nameIncidents,
  keeps: ["notable_urls"],
  explain(dead) {
    const parts = [...(dead.gone > 0 ? [goneWords(dead)] : []), ...(dead.failing > 0 ? [failingWords(dead)] : [])];
    const joined = (key: keyof Words): string => parts.map((part) => part[key]).join(" ");
    return {
      severity: (dead.visits ?? 0) >= VISITS_WORTH_A_WARNING ? "warning" : "notice",
      summary: joined("summary"),
      consequence: joined("consequence"),
      action: joined("action"),
    };
  },
});
