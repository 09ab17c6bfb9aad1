// How one address is judged, and why.
import { isoTime } from "../time.js";
import { formatTime } from "../wording.js";
import type { Address } from "./address.js";
import { crawlerNames } from "./catalogue.js";
import { createClientResolver } from "./client.js";
import { type CustomCrawler, customClass } from "./known.js";
import { RANGE_LISTS, type RangeList } from "./lists.js";
import { type ListCopy, rangesFrom, withBuiltIn } from "./ranges.js";
import { createVerifier, type Match } from "./verifier.js";

type Verification = "verified" | "spoofed" | "unknown";

export interface Explanation {
  ip: string;
  /** The verdict on a request made now by one of `crawlers` or, when no list holds the address, by Googlebot. */
  verification: Verification;
  /** The verdict on a request made now that claims to be Googlebot. */
  googlebot: Verification;
  /** The list that holds or held the address, with its class of crawler and the prefix. */
  list: string | null;
  class: string | null;
  prefix: string | null;
  /** When that list dropped the address. */
  dropped: string | null;
  crawlers: string[];
  summary: string;
  /** The newest copy of each list that was consulted. */
  lists: { list: string; created: string; origin: string }[];
}

type Found = Match & { list: Pick<RangeList, "name" | "class"> };

function describeListed(ip: string, { list, until }: Found, now: number): string {
  if (until <= now) {
    return (
      `${ip} was in ${list.name} until ${formatTime(until)}. ` +
      "Earlier requests by that list's crawlers are verified, and later ones are spoofed."
    );
  }
  return list.class === "common"
    ? `${ip} is in ${list.name}, the list that Googlebot crawls from.`
    : `${ip} is in ${list.name}. That is not Googlebot's list, so a request from here that claims to be Googlebot is spoofed.`;
}

function describeUnlisted(ip: string, [googlebots]: Explanation["lists"]): string {
  const summary =
    `${ip} is in none of the lists at hand, so a request from here that claims to be Googlebot is spoofed, ` +
    `unless Google added it after ${googlebots?.created.slice(0, 10)}.`;
  if (createClientResolver(["cloudflare"])(ip, null).judgeable) return summary;
  return `${summary} It is one of Cloudflare's proxies: if your site is behind Cloudflare, add --trust-proxy cloudflare.`;
}

export function explainAddress(
  address: Address,
  copies: ListCopy[],
  trustProxy: string[],
  now: number,
  custom: CustomCrawler[] = [],
): Explanation {
  const ip = address.toString();
  const history = withBuiltIn(copies);
  const customLists = custom.map(({ name }) => ({ name: customClass(name), class: customClass(name) }));
  const everyList = [...RANGE_LISTS, ...customLists];
  const lists = everyList
    .flatMap(({ name }) => history.findLast(({ list }) => list === name) ?? [])
    .map(({ list, created, origin }) => ({ list, created: isoTime(created), origin }));
  const unlisted = { list: null, class: null, prefix: null, dropped: null, crawlers: [] };

  if (!createClientResolver(trustProxy)(ip, null).judgeable) {
    const summary =
      `${ip} is private, a placeholder or a trusted proxy, so it cannot be a crawler's own address. ` +
      "If your log shows it for Googlebot, log X-Forwarded-For as well.";
    return { ip, verification: "unknown", googlebot: "unknown", ...unlisted, summary, lists };
  }

  const verifier = createVerifier(rangesFrom(copies));
  const [found] = everyList
    .flatMap((list): Found[] => {
      const match = verifier.match(address, list.name);
      return match === undefined ? [] : [{ ...match, list }];
    })
    .sort((a, b) => b.until - a.until);
  if (found === undefined) {
    return {
      ip,
      verification: "spoofed",
      googlebot: "spoofed",
      ...unlisted,
      summary: describeUnlisted(ip, lists),
      lists,
    };
  }
  return {
    ip,
    verification: now < found.until ? "verified" : "spoofed",
    googlebot: now < (verifier.verifiedUntil(ip, "common") ?? now) ? "verified" : "spoofed",
    list: found.list.name,
    class: found.list.class,
    prefix: found.prefix,
    dropped: Number.isFinite(found.until) ? isoTime(found.until) : null,
    crawlers: crawlerNames(found.list.class, custom),
    summary: describeListed(ip, found, now),
    lists,
  };
}
