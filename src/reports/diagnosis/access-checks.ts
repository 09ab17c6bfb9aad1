// Whether Googlebot is let in, at the edge and from where it comes.
import { countOf, formatShare, formatTime } from "../../wording.js";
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
  needs: [
    need(
      "has_ipv4",
      "Googlebot came only over IPv6, and where those addresses are is not published.",
      'Those abroad have reverse DNS names that start with geo-crawl; "crawlwatch verify IP --dns" shows one.',
    ),
  ],
  explain: ({ requests, share, us_refused }) => ({
    severity: us_refused ? "warning" : "notice",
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
