// The SQL that an episode shows. It reads only the public views, and crawlwatch itself never runs it.
import { sqlLiteral } from "../store/queries.js";
import { isoTime } from "../time.js";
import { ignoredPattern } from "./patterns.js";
import type { Site } from "./site.js";

/** In a log without user agents the crawler is unknown, and is taken for Googlebot. */
export const IS_GOOGLEBOT = "coalesce(crawler, 'Googlebot') LIKE 'Googlebot%'";
export const IS_GOOD = "outcome IN ('success', 'not-modified')";
export const IS_FAILURE = "outcome IN ('server-error', 'rate-limited', 'timeout')";

export function timeLiteral(time: number): string {
  return sqlLiteral(
    isoTime(time)
      .replace("T", " ")
      .replace(/(\.000)?Z$/, ""),
  );
}

/** Text from a log. Control characters are spelled out, since a terminal or an email would not keep them. */
export function textLiteral(text: string): string {
  return sqlLiteral(text).replace(/\p{Cc}/gu, (character) => `' || chr(${character.charCodeAt(0)}) || '`);
}

export function isHost({ host }: Site): string {
  return host === null ? "host IS NULL" : `host = ${textLiteral(host)}`;
}

export function isOneOf(urls: string[]): string {
  return `url IN (${urls.map(textLiteral).join(", ")})`;
}

/** The clauses that choose a host's requests in a period. */
export function fromCrawl(site: Site, period: { started: number; last: number }, conditions: string[]): string {
  const ignored = ignoredPattern(site.settings);
  const all = [
    isHost(site),
    `ts BETWEEN ${timeLiteral(period.started)} AND ${timeLiteral(period.last)}`,
    ...conditions,
    ...(ignored === null ? [] : [`NOT regexp_matches(url, ${textLiteral(`^(?:${ignored})`)})`]),
  ];
  return `FROM crawl\nWHERE ${all.join("\n  AND ")}`;
}

export function selectRequests(
  site: Site,
  period: { started: number; last: number },
  conditions: string[],
  moreColumns: string[] = [],
): string {
  const columns = ["ts", "url", "status", ...moreColumns, "crawler"];
  return `SELECT ${columns.join(", ")}\n${fromCrawl(site, period, conditions)}\nORDER BY ts`;
}
