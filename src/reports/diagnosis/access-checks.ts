// Whether Googlebot and other crawlers are let in.
import { countOf, formatShare, formatTime, listOf } from "../../wording.js";
import { queryCheck } from "./check.js";
import { need } from "./hosts.js";

export const edgeOnlyErrors = queryCheck<{ requests: number; last: string; is_recent: boolean }>({
  name: "edge-only-errors",
  headline: "Errors from the CDN or its firewall",
  clear: "The CDN and its firewall gave Googlebot few or no errors of their own.",
  needs: [
    need(
      "has_edge",
      "There are only origin logs, without origin_status or edge_action.",
      "If there is a CDN, load its logs too.",
    ),
    need(
      "can_tell_edge_from_origin",
      "The logs have neither the origin's status (origin_status) nor the firewall's action (edge_action).",
      "Add those fields to the CDN's log, or load the origin's logs for the same host.",
    ),
  ],
  isIdleWithout: true,
  explain: ({ requests, last, is_recent }) => ({
    severity: is_recent ? "warning" : "notice",
    summary: `The CDN or its firewall gave Googlebot ${countOf(requests, "error")} that did not come from the origin, the last at ${formatTime(last)}.`,
    consequence:
      "Google cannot tell who answered: it slows down for 5xx and 429, and drops URLs that get 403 or a challenge. The origin's own logs look healthy.",
    action:
      "Look at the CDN's firewall and origin-health events for those times, and exempt verified Googlebot from bot rules and rate limits.",
  }),
});

export const geoCrawling = queryCheck<{ requests: number; share: number; us_refused: boolean }>({
  name: "geo-crawling",
  headline: "Crawling from other regions",
  clear: "Nearly all of Googlebot's requests come from its main US ranges.",
  isGoogles: true,
  needs: [
    need(
      "has_ipv4",
      "Googlebot came only over IPv6, and where those addresses are is not published.",
      'Those abroad have reverse DNS names that start with geo-crawl; "crawlwatch verify IP --dns" shows one.',
    ),
  ],
  explain: ({ requests, share, us_refused }) => ({
    severity: us_refused ? "warning" : "notice",
    stake: us_refused ? "host" : "nothing",
    summary:
      `${countOf(requests, "Googlebot request")} (${formatShare(share)}) came from outside its main US ranges` +
      `${us_refused ? ", and requests from inside them are refused far more often" : ""}.`,
    consequence:
      "Google may crawl from other countries when the US is blocked. It indexes what that country is shown, for everyone.",
    action: us_refused
      ? "Exempt verified Googlebot from the country block."
      : "Make sure that no content or redirect depends on the visitor's address. Give each region its own URLs, with hreflang.",
  }),
});

interface Blocked {
  crawlers: string[];
  /** The refused ones that count by their claim. */
  unverified: string[];
  refused: number;
  forbidden: number;
  is_doubtful: boolean;
}

export const blockedCrawlers = queryCheck<Blocked>({
  name: "blocked-crawlers",
  headline: "Search or assistant crawlers kept out",
  clear: "Of the other search engines and assistants whose requests are stored, none is being blocked.",
  needs: [
    need(
      "has_other_crawlers",
      "No request of another search engine or an assistant is stored.",
      "Ingest with --crawlers all.",
    ),
  ],
  isIdleWithout: true,
  explain({ crawlers, unverified, refused, forbidden, is_doubtful }) {
    const how = [
      refused > 0 && `${countOf(refused, "request was", "requests were")} refused`,
      forbidden > 0 && `robots.txt forbids ${crawlers.length > 1 ? `${forbidden} of them` : "it"} the home page`,
    ];
    const doubt = ` ${listOf(unverified.sort(), 3)} could not be verified, so those requests may be impostors'.`;
    const steps = [
      refused > 0 && "exempt such crawlers from the firewall's bot rules and rate limits",
      forbidden > 0 && "allow such crawlers in robots.txt",
    ];
    return {
      severity: is_doubtful ? "notice" : "warning",
      summary:
        `${listOf(crawlers.sort(), 5)} ${crawlers.length > 1 ? "are" : "is"} being blocked: ${how.filter(Boolean).join(", and ")}.` +
        (unverified.length > 0 ? doubt : ""),
      consequence:
        "This does not bear on Google. The others cannot list or cite pages that they cannot fetch, so their visits stop.",
      action: `If that is not meant, ${steps.filter(Boolean).join(", and ")}. Crawlers for training have names of their own, and can stay blocked.`,
    };
  },
});
