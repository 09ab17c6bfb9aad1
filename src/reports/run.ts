import type { JoinedFile } from "../config/joined-files.js";
import { Failure, messageOf } from "../errors.js";
import type { Row, Store } from "../store/store.js";
import { countOf } from "../wording.js";
import { findReport, type ReportFile } from "./catalogue.js";
import { CRAWL_STATS, crawlStats } from "./crawl-stats.js";
import { notedOf, saidOf } from "./crawlers.js";
import { scopeNotes, sourceNotes } from "./notes.js";
import { headOf, type Report } from "./report.js";
import { isKeepable, type Scope, type Scoped, withScope } from "./scope.js";
import { firstRows, streamScript } from "./statements.js";
import { visitNotes } from "./visit-notes.js";

export const DEFAULT_ROW_LIMIT = 100;

export interface ReportOptions {
  /** The most rows of a report other than Crawl Stats. */
  limit?: number;
  /** A folder of the user's own reports. */
  queries?: string;
  /** For Crawl Stats: the files whose tables to add. */
  joins?: JoinedFile[];
}

export function tableName(report: string): string {
  return report.replaceAll("-", "_");
}

async function tablesOf(db: Scoped, reports: readonly string[]): Promise<Report["tables"]> {
  const tables: Report["tables"] = {};
  for (const name of reports) tables[tableName(name)] = await db.all(findReport(name, undefined).sql);
  return tables;
}

function runCrawlStats(store: Store, scope: Scope, joins: JoinedFile[]): Promise<Report> {
  const only = joins.map(({ view }) => view);
  return withScope(store, scope, { keeps: ["scoped_kinds", "crawl_days"], joins: { only } }, async (db) => {
    const report = await crawlStats(db);
    for (const { reports } of joins) Object.assign(report.tables, await tablesOf(db, reports));
    return report;
  });
}

async function readRows(
  db: Scoped,
  { file, sql }: ReportFile,
  limit: number,
): Promise<{ columns: string[]; rows: Row[]; more: boolean }> {
  try {
    const stream = await streamScript(db, sql);
    return { columns: stream.columns, ...(await firstRows(stream, limit)) };
  } catch (error) {
    throw new Failure(`cannot run ${file}: ${messageOf(error)}`);
  }
}

/** Binds the scope as a report's header asks. */
export function withReportScope<T>(
  store: Store,
  scope: Scope,
  file: ReportFile,
  work: (db: Scoped) => Promise<T>,
): Promise<T> {
  const needs = { joins: { only: file.joins }, keeps: file.keeps.filter(isKeepable), narrowsViews: file.narrowsViews };
  return withScope(store, { days: file.days, ...scope, crawler: scope.crawler ?? file.crawler }, needs, work);
}

/** What a reader must know of this report, beyond what holds for its whole scope. */
export async function ownNotes(db: Scoped, file: ReportFile): Promise<string[]> {
  return [
    ...file.notes.map((note) => notedOf(db.crawlers, note)),
    ...(await sourceNotes(db, file.needs)),
    ...(file.visits ? await visitNotes(db, file.visits) : []),
  ];
}

export async function runReport(
  store: Store,
  name: string,
  scope: Scope,
  options: ReportOptions = {},
): Promise<Report> {
  const { limit = DEFAULT_ROW_LIMIT, queries, joins = [] } = options;
  if (name === CRAWL_STATS) return runCrawlStats(store, scope, joins);
  const file = findReport(name, queries);
  return withReportScope(store, scope, file, async (db) => {
    const { columns, rows, more } = await readRows(db, file, limit);
    const notes = [...(await scopeNotes(db)), ...db.joinNotes, ...(await ownNotes(db, file))];
    if (more) notes.push(`Only the first ${countOf(limit, "row")}; "--limit all" gives the rest.`);
    const tables = { [tableName(file.name)]: rows, ...(await tablesOf(db, file.companions)) };
    return {
      report: file.name,
      ...headOf(db),
      description: saidOf(db.crawlers, file.description),
      notes,
      columns,
      ...(file.shown.length > 0 && { shown: file.shown }),
      tables,
    };
  });
}
