// One definition gives an episode's counts and the SQL that it shows: queries/alerts/evidence-filters.sql.
import type { Config } from "../config/config.js";
import { urlPatternToRegex } from "../config/url-pattern.js";
import { fillIn, query, sqlLiteral } from "../store/queries.js";
import { isoTime } from "../time.js";
import type { Question } from "./asker.js";
import type { Host } from "./host.js";
import { ignoredPattern } from "./patterns.js";

/** The public views that evidence comes from, each with the columns worth showing. */
const VIEWS = {
  bad_answers: "ts, url, status, crawler, edge_action",
  crawl: "ts, url, status, bytes, duration_ms, crawler",
  requests: "ts, host, path, ip, verification, crawler",
  rejected: "ts, file, reason, line",
};

const TIMES = ["first", "last", "after", "before", "turnedFrom", "turnedTo"] as const;
/** DuckDB compiles a pattern once only if it is a constant. */
const CONSTANTS = ["ignored", "inSegment", "inEarlierSegment"];

/** The parameters of the conditions. The host and its ignored URLs are added, unless the filter has a `source`. */
export type Filter = { view: keyof typeof VIEWS } & Partial<
  Record<
    (typeof TIMES)[number] | "status" | "leastBytes" | "mostBytes" | "milliseconds" | "running" | "lasting",
    number
  > &
    Record<
      "source" | "answer" | "otherAnswer" | "folder" | "segment" | "path" | "otherPath" | "crawler" | "fileType",
      string
    > &
    Record<"failing" | "usedToAnswer" | "verified", boolean> & { urls: string[]; host: string | null }
>;

type Values = Record<string, Question[string] | undefined>;

/** A row of queries/alerts/evidence.sql. */
export interface Evidence {
  requests: number;
  started: number;
  last: number;
  repeats: number;
  googlebot: number;
  urls: number | null;
  examples: string[] | null;
  statuses: { status: number | null; requests: number }[];
  /** The slots with such requests, and how many each has. */
  slots: number[];
  affected: number[];
  /** Those that hold nearly all of them. */
  sections: string[] | null;
}

/** The conditions for a folder or a segment. */
export function inSection(section: string | undefined): Partial<Filter> {
  return section === undefined ? {} : section.startsWith("/") ? { folder: section } : { segment: section };
}

/** A URL belongs to the first segment that it matches. */
function segmentPatterns(segments: Config["segments"], segment: string): Values {
  const anyOf = (lists: string[][]): string | undefined => lists.flat().map(urlPatternToRegex).join("|") || undefined;
  const earlier = Object.values(segments).slice(0, Object.keys(segments).indexOf(segment));
  return { inSegment: anyOf([segments[segment] ?? []]), inEarlierSegment: anyOf(earlier) };
}

function valuesOf({ name, isGiven, settings }: Host, { view, segment, ...filter }: Filter): Values {
  if (filter.source !== undefined) return filter;
  const ignored = view === "requests" ? null : ignoredPattern(settings);
  return {
    ...(isGiven ? { givenHost: name } : { host: name }),
    ignored: ignored ? `^(?:${ignored})` : undefined,
    ...(segment !== undefined && segmentPatterns(settings.segments, segment)),
    ...filter,
  };
}

function conditionsOf(values: Values, spell: (name: string) => string): string {
  const lines = query("alerts/evidence-filters")
    .split("\n")
    .filter((line) => !line.startsWith("--") && line.match(/(?<=\$)\w+/g)?.every((name) => values[name] !== undefined))
    .map((line) => line.replace(/\$(\w+)/g, (_, name) => spell(name)));
  return lines
    .map((line, index) => (index === 0 ? line : line.startsWith("QUALIFY") ? `\n${line}` : `\n  AND ${line}`))
    .join("");
}

const isTime = (name: string): boolean => TIMES.some((time) => time === name);

function literalOf(name: string, value: Values[string]): string {
  if (Array.isArray(value)) return `[${value.map((text) => literalOf(name, text)).join(", ")}]`;
  if (isTime(name))
    return sqlLiteral(
      isoTime(Number(value))
        .replace("T", " ")
        .replace(/(\.000)?Z$/, ""),
    );
  if (typeof value !== "string") return String(value ?? "NULL");
  // Control characters are spelled out, since a terminal or an email would not keep them.
  return sqlLiteral(value).replace(/\p{Cc}/gu, (character) => `' || chr(${character.charCodeAt(0)}) || '`);
}

export function evidenceSql(host: Host, filter: Filter): string {
  const values = valuesOf(host, filter);
  const conditions = conditionsOf(values, (name) => literalOf(name, values[name]))
    .replace(/^host IS NOT DISTINCT FROM( NULL)?/, (_, isNull) => (isNull ? "host IS NULL" : "host ="))
    .replace(/^( {2}AND \w+(?:\(answer\))?) = true$/gm, "$1");
  return `SELECT ${VIEWS[filter.view]}\nFROM ${filter.view}\nWHERE ${conditions}\nORDER BY ts`;
}

/** Undefined when the filter chooses no request. */
export async function loadEvidence(host: Host, filter: Filter): Promise<Evidence | undefined> {
  const values = valuesOf(host, filter);
  // The question's columns are renamed, since the views have columns of the same names.
  const conditions = conditionsOf(values, (name) => {
    if (CONSTANTS.includes(name)) return literalOf(name, values[name]);
    return isTime(name) ? `epoch_ms(ask.of_${name})` : `ask.of_${name}`;
  });
  const rows = query("alerts/evidence-rows")
    .replace("$view", filter.view)
    .replace("$conditions", () => conditions);
  const own = Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [`of_${name}`, value]);
  const period = { from: filter.first ?? filter.after ?? 0, until: (filter.last ?? filter.before ?? 0) + 1 };
  const [evidence] = await host.asker.rows<Evidence>(fillIn("alerts/evidence", rows), {
    ...period,
    ...Object.fromEntries(own),
  });
  return evidence;
}
