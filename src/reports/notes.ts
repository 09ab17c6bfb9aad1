// What a reader must know before trusting a report's figures.

import type { Connection, Row } from "../store/connection.js";
import { query } from "../store/queries.js";
import { countOf, dayRange, formatShare, listOf } from "../wording.js";
import { crawlerNotes } from "./crawler-notes.js";
import { isDrilled } from "./drill.js";
import type { Scope, Scoped } from "./scope.js";

interface Source {
  source: string;
  sample_rate: number | null;
  missing_in_some: string[];
  missing_in_all: string[];
}

interface StoredHost extends Record<"crawl" | "crawl_in_period" | "spoofed" | "unknown" | "others", number> {
  host: string | null;
  first_day: string | null;
  last_day: string | null;
}

/** Each column that a log may lack: its name in words, and what a report loses with it. */
const GAPS: Record<string, [name: string, cost: string]> = {
  user_agent: ["user agent", "crawlers are told by address alone, so their type is unknown and impostors are not seen"],
  bytes: ["response size", "download size is unknown"],
  duration_ms: ["response time", "speed is unknown"],
  content_type: ["content type", "file types follow the URL's extension"],
  referer: ["referer", "only scripts, styles and fonts count as page resource loads"],
  location: ["redirect target", "where redirects lead is unknown"],
};

/** Sampling, and the gaps in the logs among the columns that a report `needs`. */
export async function sourceNotes(db: Connection, needs: string[]): Promise<string[]> {
  const sources = await db.all<Source>(query("notes/sources"));
  return sources.flatMap(({ source, sample_rate, missing_in_some, missing_in_all }) => {
    const notes: string[] = [];
    if (sample_rate !== null && sample_rate < 1) {
      notes.push(
        `Source "${source}" is sampled: it holds ${formatShare(sample_rate)} of the requests, and counts are not scaled up.`,
      );
    }
    const gaps = needs.filter((column) => missing_in_some.includes(column));
    if (gaps.length === 0) return notes;
    const inAll = gaps.every((column) => missing_in_all.includes(column));
    const logs = `${inAll ? "The" : "Some"} logs${sources.length > 1 ? ` of source "${source}"` : ""}`;
    const lacks = gaps.map((column) => (GAPS[column] ? `${GAPS[column][0]} (${GAPS[column][1]})` : column));
    return [...notes, `${logs} have no ${lacks.join(" and no ")}. "crawlwatch inspect FILE" shows what to add.`];
  });
}

function unknownHostNote(host: string, stored: StoredHost[]): string {
  const names = stored.flatMap((other) => other.host ?? []);
  const known = names.length > 0 ? ` The hosts are ${listOf(names, 10)}.` : "";
  return `No stored request is for the host ${host}.${known}`;
}

function unverifiedNote(stored: StoredHost[]): string {
  const sum = (key: "spoofed" | "unknown" | "others"): number => stored.reduce((total, host) => total + host[key], 0);
  const reasons = [
    [sum("spoofed"), "came from outside the crawler's published ranges (spoofed)"],
    [sum("unknown"), "could not be judged, as when the address is private or a proxy's (unknown)"],
    [sum("others"), "came from fetchers or crawlers that Crawl Stats leaves out"],
  ] as const;
  const found = reasons.filter(([count]) => count > 0).map(([count, why]) => `${countOf(count, "request")} ${why}`);
  const fix =
    sum("spoofed") + sum("unknown") > 0
      ? " If the log records a proxy or CDN as the client, log the forwarded address and ingest with --trust-proxy."
      : "";
  return `There is no verified Googlebot request: ${listOf(found)}.${fix}`;
}

async function whyEmpty(db: Scoped): Promise<string> {
  const { host, answer, fileType } = db.scope;
  const all = await db.all<StoredHost>(query("notes/why-empty"));
  const stored = all.filter((other) => host === undefined || other.host === host);
  if (stored.length === 0) {
    const logs = await db.one<{ any_logs: boolean; host_logs: boolean }>(query("notes/has-logs"));
    if (host !== undefined && all.length > 0 && !logs.host_logs) return unknownHostNote(host, all);
    if (!logs.any_logs) return 'No log has been loaded yet. Load one with "crawlwatch run FILE".';
  }
  if (db.crawlers) return `No request of ${db.crawlers.label} is counted in this selection.`;
  if (stored.length === 0)
    return "The logs hold no Googlebot request. If a CDN stands in front of this server, its logs may.";
  if (stored.every(({ crawl }) => crawl === 0)) return unverifiedNote(stored);
  if (stored.some(({ crawl_in_period }) => crawl_in_period > 0)) {
    return (answer ?? fileType)
      ? "No request by Google in this period matches the filters."
      : "Google crawled no URL in this period that matches the path or segment.";
  }
  const days = stored.flatMap(({ first_day, last_day }) => [first_day, last_day].filter(Boolean)).sort();
  return `No Googlebot request falls in this period. The stored crawl runs from ${days[0]} to ${days.at(-1)}.`;
}

/** Why the scope holds no crawl request, if it holds none. */
export async function emptyNotes(db: Scoped): Promise<string[]> {
  if ((await db.one(query("notes/has-crawl"))).has_crawl) return [];
  if (isDrilled(db.scope)) return ["No request matches all of these filters."];
  return [await whyEmpty(db)];
}

const PARTIAL_STATE = "Rates, last answers and what counts as not crawled rest on those alone.";

export function filterNotes(scope: Pick<Scope, "segment" | "path" | "answer" | "fileType">): string[] {
  const { segment, path, answer, fileType } = scope;
  const filters = [segment && `in the segment "${segment}"`, path && `matching ${path}`].filter(Boolean);
  const kinds = [answer && `the answer "${answer}"`, fileType && `the file type "${fileType}"`].filter(Boolean);
  return [
    ...(filters.length === 0 ? [] : [`Only URLs ${filters.join(" and ")} are counted.`]),
    ...(kinds.length === 0 ? [] : [`Only requests with ${kinds.join(" and ")} are counted. ${PARTIAL_STATE}`]),
  ];
}

export function hostsIn(rows: Row[], word: (row: Row) => string = () => ""): string {
  return listOf(
    rows.map((row) => `${row.host ?? "the unnamed host"}${word(row)}`),
    3,
  );
}

async function otherHostNotes(db: Scoped): Promise<string[]> {
  const hosts = await db.all(query("notes/other-hosts"));
  if (hosts.length === 0) return [];
  const named = hostsIn(hosts, ({ first_day, last_day }) => ` (${dayRange(String(first_day), String(last_day))})`);
  return [`Not in these figures, having been crawled only outside this period: ${named}.`];
}

/** What the scope leaves out, or why it holds nothing. */
export async function scopeNotes(db: Scoped): Promise<string[]> {
  const empty = await emptyNotes(db);
  return [
    ...db.hostNotes,
    ...empty,
    ...filterNotes(db.scope),
    ...(await crawlerNotes(db)),
    ...(empty.length === 0 ? await otherHostNotes(db) : []),
  ];
}
