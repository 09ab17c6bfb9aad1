// Those who only claim to be Google, and whether it is safe to block them.
import { CLOUDFLARE, createClientResolver } from "../../crawlers/client.js";
import { GOOGLE_LISTS } from "../../crawlers/lists.js";
import { rangesFrom } from "../../crawlers/ranges.js";
import { copiesOf, rangeLists, readState } from "../../crawlers/refresh.js";
import { createVerifier } from "../../crawlers/verifier.js";
import type { Connection } from "../../store/connection.js";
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
  cloudflare: boolean;
  proxied: boolean;
  masked: boolean;
}

interface Nearby {
  host: string | null;
  network: string;
  ips: string[];
}

const CRAWLER_LISTS = ["common-crawlers", "special-crawlers"];

/** How spoofed-addresses.sql names the networks that a prefix lies in, or spans. */
function networksOf(prefix: string): string[] {
  if (prefix.includes(":")) return prefix.split(":", 1);
  const [first, second = 0] = prefix.split(".").map(Number);
  const spanned = 2 ** Math.max(0, 16 - Number(prefix.split("/")[1] ?? 32));
  return Array.from({ length: spanned }, (_, index) => `${first}.${second + index}`);
}

/** Only the few addresses near Google's and Cloudflare's are looked up. */
async function nameKnownAddresses(db: Connection): Promise<string> {
  const ranges = rangesFrom(copiesOf(await readState(db)));
  const { classOf } = createVerifier(ranges);
  const behindCloudflare = createClientResolver(["cloudflare"]);
  const prefixes = GOOGLE_LISTS.flatMap(({ name }) => ranges[name] ?? []).flatMap((listing) => listing.prefixes);
  const [googles, cloudflares] = [new Set(prefixes.flatMap(networksOf)), new Set(CLOUDFLARE.flatMap(networksOf))];
  const networks = JSON.stringify([...googles, ...cloudflares]);
  const near = await db.all<Nearby>(query("diagnose/shared/spoofed-addresses"), { networks });
  const owned = near.flatMap(({ network, ips }) => (googles.has(network) ? ips.filter((ip) => classOf(ip)) : []));
  const proxied = near
    .filter(({ network, ips }) => cloudflares.has(network) && ips.some((ip) => !behindCloudflare(ip, null).judgeable))
    .map(({ host }) => host ?? "");
  const list = (texts: string[]): string => `[${[...new Set(texts)].sort().map(sqlLiteral).join(", ")}]`;
  return `SET VARIABLE google_addresses = ${list(owned)};\nSET VARIABLE cloudflare_hosts = ${list(proxied)};\n`;
}

/** Why the addresses may be Google's or a proxy's, which must never be blocked. */
async function doubtAbout(overall: Impostors, db: Connection): Promise<string | undefined> {
  const { cloudflare, proxied, masked, owned, last } = overall;
  if (cloudflare) {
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
  isGoogles: true,
  preamble: nameKnownAddresses,
  async explain(overall, _, db) {
    const { addresses, requests, share } = overall;
    const doubt = await doubtAbout(overall, db);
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
