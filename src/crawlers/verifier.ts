import { type Address, contains, type Prefix, parseAddress, parsePrefix } from "./address.js";
import { CLOUD_BLOCKS, FORMER_BLOCKS } from "./built-in.js";
import { GOOGLE_LISTS, listsOfClass } from "./lists.js";
import type { Listing, Ranges } from "./ranges.js";
import { cacheByText } from "./text-cache.js";

/** A list's prefix that holds an address. */
export interface Match {
  prefix: string;
  until: number;
}

export interface Verifier {
  /**
   * Requests from this address before the returned time are verified: Infinity while it is listed, -Infinity if it
   * never was, or when it was dropped. Undefined when a list that could hold it is not at hand.
   */
  verifiedUntil(ip: string, crawlerClass: string): number | undefined;
  /** The class of Google's crawlers that uses or once used this address, for logs without user agents. */
  classOf(ip: string): string | undefined;
  /** The prefix of one list that holds the address for longest. */
  match(address: Address, list: string): Match | undefined;
}

/** A prefix's first octet or group as written, by which most addresses are ruled out without any parsing. */
function firstPart(text: string): string {
  return /^[^.:]*/.exec(text)?.[0] ?? "";
}

function createMatcher(listings: Listing[]): (address: Address) => Match | undefined {
  const buckets = new Map<string, (Match & { parsed?: Prefix })[]>();
  for (const { prefixes, until } of listings.toSorted((a, b) => b.until - a.until)) {
    for (const prefix of prefixes) {
      const bucket = buckets.get(firstPart(prefix)) ?? [];
      bucket.push({ prefix, until });
      buckets.set(firstPart(prefix), bucket);
    }
  }
  return (address) =>
    buckets.get(firstPart(address.toString()))?.find((candidate) => {
      candidate.parsed ??= parsePrefix(candidate.prefix);
      return candidate.parsed !== undefined && contains(candidate.parsed, address);
    });
}

const matchCloudBlock = createMatcher([{ prefixes: CLOUD_BLOCKS, until: Number.POSITIVE_INFINITY }]);
const matchFormerBlock = createMatcher([{ prefixes: FORMER_BLOCKS, until: Number.POSITIVE_INFINITY }]);

/** Whether an address that no list at hand holds could still be the crawler's. */
function couldBeGenuine(address: Address, crawlerClass: string, allAtHand: boolean): boolean {
  if (crawlerClass !== "fetcher" && crawlerClass !== "retired") return !allAtHand;
  return matchFormerBlock(address) !== undefined || (!allAtHand && matchCloudBlock(address) !== undefined);
}

export function createVerifier(ranges: Ranges): Verifier {
  const matchers = new Map<string, (address: Address) => Match | undefined>();
  const judges = new Map<string, (ip: string) => number | null>();

  function match(address: Address, list: string): Match | undefined {
    const matcher = matchers.get(list) ?? createMatcher(ranges[list] ?? []);
    matchers.set(list, matcher);
    return matcher(address);
  }

  function createJudge(crawlerClass: string): (ip: string) => number | null {
    const published = listsOfClass(crawlerClass);
    // A custom crawler's list bears the name of its class.
    const lists = published.length > 0 ? published : [crawlerClass];
    const allAtHand = lists.every((list) => list in ranges);
    return cacheByText((ip) => {
      const address = parseAddress(ip);
      if (address === undefined) return null;
      const untils = lists.flatMap((list) => match(address, list)?.until ?? []);
      if (untils.length === 0 && couldBeGenuine(address, crawlerClass, allAtHand)) return null;
      return Math.max(...untils);
    });
  }

  const classOf = cacheByText((ip) => {
    const address = parseAddress(ip);
    if (address === undefined) return null;
    // A prefix can move between lists, so the one that holds it for longest wins.
    const found = GOOGLE_LISTS.flatMap((list) => {
      const until = match(address, list.name)?.until;
      return until === undefined ? [] : [{ until, list }];
    });
    return found.sort((a, b) => b.until - a.until)[0]?.list.class ?? null;
  });

  return {
    match,
    classOf: (ip) => classOf(ip) ?? undefined,
    verifiedUntil(ip, crawlerClass) {
      let judge = judges.get(crawlerClass);
      if (judge === undefined) {
        judge = createJudge(crawlerClass);
        judges.set(crawlerClass, judge);
      }
      return judge(ip) ?? undefined;
    },
  };
}
