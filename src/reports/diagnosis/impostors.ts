// Those who only claim to be Google, and whether it is safe to block them.
import { createClientResolver } from "../../crawlers/client.js";
import { rangesFrom } from "../../crawlers/ranges.js";
import { copiesOf, rangeLists, readState } from "../../crawlers/refresh.js";
import { createVerifier } from "../../crawlers/verifier.js";
import type { Connection, Row } from "../../store/connection.js";
import { query, sqlLiteral } from "../../store/queries.js";
import { countOf, formatCount, formatShare } from "../../wording.js";
import { queryCheck } from "./check.js";
import { needsUserAgent } from "./hosts.js";

interface Impostors {
  addresses: number;
  requests: number;
  share: number;
  last: string;
  /** How many of the addresses are Google's. */
  owned: number;
  proxied: boolean;
  masked: boolean;
}

const CRAWLER_LISTS = ["common-crawlers", "special-crawlers"];

async function nameGoogleAddresses(db: Connection): Promise<string> {
  const { classOf } = createVerifier(rangesFrom(copiesOf(await readState(db))));
  const spoofed = await db.all<{ ip: string }>(query("diagnose/shared/spoofed-addresses"));
  const owned = spoofed.filter(({ ip }) => classOf(ip) !== undefined).map(({ ip }) => sqlLiteral(ip));
  return `SET VARIABLE google_addresses = [${owned.join(", ")}];\n`;
}

/** Why the addresses may be Google's or a proxy's, which must never be blocked. */
async function doubtAbout(overall: Impostors, evidence: Row[], db: Connection): Promise<string | undefined> {
  const { proxied, masked, owned, last } = overall;
  const behindCloudflare = createClientResolver(["cloudflare"]);
  if (evidence.some(({ ip }) => !behindCloudflare(String(ip), null).judgeable)) {
    return "some are Cloudflare's proxies. Log the forwarded address, and ingest with --trust-proxy cloudflare";
  }
  if (masked) return "the addresses look masked, so each stands for many clients. Log whole addresses for crawlers";
  if (proxied) {
    return "most claims fail, so the log may record a proxy. If so, log the forwarded address and ingest with --trust-proxy";
  }
  if (owned > 0) return `Google owns ${formatCount(owned)} of them, and its other services may fetch from there`;
  const lists = (await rangeLists(db)).filter(({ list }) => CRAWLER_LISTS.includes(list));
  if (lists.every(({ created, checked }) => created >= last || (checked ?? "") >= last)) return undefined;
  return "Google's ranges at hand are older than these requests. Ingest once without --offline, or with newer --ranges";
}

export const impostors = queryCheck<Impostors>({
  name: "impostors",
  headline: "Impostors posing as Google",
  clear: "Few or no requests falsely claim to come from Google.",
  needs: [needsUserAgent],
  preamble: nameGoogleAddresses,
  async explain(overall, evidence, db) {
    const { addresses, requests, share } = overall;
    const doubt = await doubtAbout(overall, evidence, db);
    return {
      severity: "notice",
      summary:
        `${countOf(requests, "request")} from ${countOf(addresses, "address", "addresses")} claimed to be Google's ` +
        `crawlers and failed verification, ${formatShare(share)} of all such claims.`,
      consequence:
        "What others are answered does not affect Google's crawling, so Crawl Stats and the alerts leave them out.",
      action: doubt
        ? `Do not block these addresses yet: ${doubt}.`
        : 'If their load matters, block these addresses in the firewall; "crawlwatch diagnose impostors --limit all" lists them all.',
    };
  },
});
