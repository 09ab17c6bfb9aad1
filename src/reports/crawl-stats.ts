import { query } from "../store/queries.js";
import type { Row } from "../store/store.js";
import { addDays } from "../time.js";
import { countOf, dayRange, listOf } from "../wording.js";
import { hostsIn, scopeNotes, sourceNotes } from "./notes.js";
import { FAILED_LABEL, headOf, type Report } from "./report.js";
import type { Period, Scoped } from "./scope.js";

export const CRAWL_STATS = "crawl-stats";
export const BREAKDOWN_TABLES = ["by_response", "by_file_type", "by_purpose", "by_googlebot_type"] as const;
/** With less history than this, most URLs are first seen without being new. */
export const PURPOSE_HISTORY_DAYS = 30;
export const PURPOSE_CAVEAT = 'Discovery only means "first seen in these logs"';

const SUMS = ["totals", "daily", ...BREAKDOWN_TABLES, "host_status"] as const;
const NEEDS = ["user_agent", "bytes", "duration_ms", "content_type", "referer"];

type Sums = Record<(typeof SUMS)[number], Row[]>;
type Tables = Sums & { failing_urls: Row[] };

async function addExamples(db: Scoped, tables: Tables): Promise<void> {
  const urls = new Map<string, string[]>();
  for (const { host, breakdown, label, url } of await db.all(query("crawl-stats/examples"))) {
    const key = JSON.stringify([breakdown, host, label]);
    urls.set(key, [...(urls.get(key) ?? []), String(url)]);
  }
  for (const name of BREAKDOWN_TABLES) {
    for (const row of tables[name]) row.examples = urls.get(JSON.stringify([name, row.host, row.label])) ?? [];
  }
}

/** The query behind a table of Crawl Stats. */
export function crawlStatsQuery(table: string): string {
  return query(`crawl-stats/${table.replaceAll("_", "-")}`);
}

async function readSums(db: Scoped): Promise<Sums> {
  const sums = {} as Sums;
  for (const name of SUMS) sums[name] = await db.all(crawlStatsQuery(name));
  const history = new Map((await db.all(query("notes/history"))).map(({ host, days }) => [host, days]));
  for (const row of sums.totals) row.history_days = history.get(row.host) ?? 0;
  return sums;
}

async function readTables(db: Scoped): Promise<Tables> {
  const tables = { ...(await readSums(db)), failing_urls: await db.all(crawlStatsQuery("failing_urls")) };
  await addExamples(db, tables);
  const failing = new Map(tables.failing_urls.map(({ host, overall_urls }) => [host, overall_urls]));
  for (const row of tables.totals) row.failing_urls = failing.get(row.host) ?? 0;
  tables.failing_urls = tables.failing_urls.map(({ overall_urls, ...row }) => row);
  return tables;
}

/** The runs of days in the period that no log covers, for any host. */
function uncoveredNotes(daily: Row[], { from, to }: Period): string[] {
  if (from === null || to === null || daily.length === 0) return [];
  const gaps: string[] = [];
  let next = from;
  for (const day of [...new Set(daily.map((row) => String(row.day)))].sort()) {
    if (day > next) gaps.push(dayRange(next, addDays(day, -1)));
    next = addDays(day, 1);
  }
  if (next <= to) gaps.push(dayRange(next, to));
  return gaps.length === 0 ? [] : [`No log covers ${listOf(gaps, 5)}, so the crawl then is unknown, not zero.`];
}

function purposeNotes(totals: Row[]): string[] {
  const young = totals.filter((row) => Number(row.requests) > 0 && Number(row.history_days) < PURPOSE_HISTORY_DAYS);
  if (young.length === 0) return [];
  const history =
    totals.length === 1
      ? countOf(Number(young[0]?.history_days), "day")
      : `under ${PURPOSE_HISTORY_DAYS} days for ${hostsIn(young)}`;
  return [
    `The logs hold ${history}, so ${PURPOSE_CAVEAT}. ` + `Purpose needs ${PURPOSE_HISTORY_DAYS} days of history.`,
  ];
}

async function refusalNotes(db: Scoped, { by_file_type }: Sums): Promise<string[]> {
  if (!by_file_type.some(({ label }) => label === FAILED_LABEL)) return [];
  const hosts = await db.all(query("notes/refusals"));
  if (hosts.length === 0) return [];
  return [
    `On the last day of its crawl, ${hostsIn(hosts)} refused most requests. Host status counts only failures, and does not show that.`,
  ];
}

async function notesOf(db: Scoped, tables: Sums): Promise<string[]> {
  if (tables.by_response.length === 0) return [];
  const notes = [
    ...uncoveredNotes(tables.daily, db.period),
    ...(await sourceNotes(db, NEEDS)),
    ...purposeNotes(tables.totals),
    ...(await refusalNotes(db, tables)),
  ];
  if (tables.totals.some(({ host }) => host === null)) {
    notes.push("Some logs name no host. Ingest them with --host NAME to say which site they are about.");
  }
  return notes;
}

/** Quickest where the scope keeps `crawl_days`. */
export async function crawlStats(db: Scoped): Promise<Report> {
  const tables = await readTables(db);
  const notes = [...(await scopeNotes(db)), ...(await notesOf(db, tables)), ...db.joinNotes];
  return { report: CRAWL_STATS, ...headOf(db), notes, tables };
}

/** The part of Crawl Stats that names no URL, and so can come from the summaries. */
export async function crawlSums(db: Scoped): Promise<{ tables: Sums; notes: string[] }> {
  const tables = await readSums(db);
  return { tables, notes: [...(await scopeNotes(db)), ...(await notesOf(db, tables))] };
}
