// Who is let in: Googlebot at the edge and from abroad, and those who only claim to be it.
import { rangeLists } from "../../crawlers/refresh.js";
import type { Store } from "../../store/store.js";
import { countOf, formatShare, formatTime } from "../../wording.js";
import { queryCheck } from "./check.js";
import { need, needsUserAgent } from "./sites.js";

export const edgeOnlyErrors = queryCheck<{ requests: number; last: string; is_recent: boolean }>({
  name: "edge-only-errors",
  clear: "The CDN and its firewall gave Googlebot few or no errors of their own.",
  needs: [
    need(
      "has_edge",
      "There are only origin logs (layer), which miss what a CDN or firewall answers by itself.",
      "If a CDN or load balancer stands in front of the site, load its logs too.",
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

interface Impostors {
  addresses: number;
  requests: number;
  share: number;
  last: string;
  proxied: boolean;
  masked: boolean;
}

/** Why the addresses may be the real Googlebot's or a proxy's, which must never be blocked. */
async function doubtAbout({ proxied, masked, last }: Impostors, store: Store): Promise<string | undefined> {
  if (masked) return "the addresses look masked, so each stands for many clients. Log whole addresses for crawlers";
  if (proxied) {
    return "most claims fail, so the log probably records a proxy. Log the forwarded address and ingest with --trust-proxy";
  }
  const lists = (await rangeLists(store)).filter(({ list }) => /^(common|special)-crawlers$/.test(list));
  if (lists.every(({ created }) => created >= last)) return undefined;
  return "Google's ranges at hand are older than these requests. Ingest once without --offline, or with newer --ranges";
}

export const impostors = queryCheck<Impostors>({
  name: "impostors",
  clear: "Few or no requests falsely claim to come from Google.",
  needs: [needsUserAgent],
  async explain(overall, _, store) {
    const { addresses, requests, share } = overall;
    const doubt = await doubtAbout(overall, store);
    return {
      severity: "notice",
      summary:
        `${countOf(requests, "request")} from ${countOf(addresses, "address", "addresses")} outside Google's ranges ` +
        `claimed to be its crawlers, ${formatShare(share)} of all such claims.`,
      consequence: "Nothing: what others are answered does not affect crawling. No report or alert counts them.",
      action: doubt
        ? `Do not block these addresses yet: ${doubt}.`
        : 'If their load matters, block these addresses in the firewall; "crawlwatch report impostors --limit all --format csv" lists them all.',
    };
  },
});

export const geoCrawling = queryCheck<{ requests: number; share: number; us_refused: boolean }>({
  name: "geo-crawling",
  clear: "Googlebot comes from its main US ranges, or all but.",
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
