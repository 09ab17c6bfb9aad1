import type { Config } from "../config/config.js";
import { Failure, messageOf } from "../errors.js";
import { query } from "../store/queries.js";
import type { Row, Store } from "../store/store.js";
import { countOf } from "../wording.js";
import { findReport, type ReportFile } from "./catalogue.js";
import { CRAWL_STATS, crawlStats } from "./crawl-stats.js";
import type { Join } from "./joins/joins.js";
import { emptyNotes, filterNotes, sourceNotes } from "./notes.js";
import type { Report, Selection } from "./report.js";
import { select } from "./selection.js";
import { firstRows, streamScript } from "./statements.js";

export const DEFAULT_ROW_LIMIT = 100;

export interface ReportOptions {
  /** The most rows of a report other than Crawl Stats. */
  limit?: number;
  /** For a comparison: the first day of the earlier period, when it is not the one just before. */
  against?: string;
  /** Loads the sitemap and robots.txt for a report that reads them. */
  join?: Join;
}

async function readRows(
  store: Store,
  { file, sql, narrowsViews }: ReportFile,
  limit: number,
): Promise<{ columns: string[]; rows: Row[]; more: boolean }> {
  if (narrowsViews) await store.run(query("sql/narrow-views"));
  try {
    const stream = await streamScript(store, sql);
    return { columns: stream.columns, ...(await firstRows(stream, limit)) };
  } catch (error) {
    throw new Failure(`cannot run ${file}: ${messageOf(error)}`);
  } finally {
    if (narrowsViews) await store.run(query("sql/widen-views"));
  }
}

export async function runReport(
  store: Store,
  name: string,
  selection: Selection,
  config: Pick<Config, "segments" | "queries">,
  { limit = DEFAULT_ROW_LIMIT, against, join }: ReportOptions = {},
): Promise<Report> {
  const file = name === CRAWL_STATS ? undefined : findReport(name, config.queries);
  const period = await select(store, { days: file?.days, ...selection }, config);
  const head = { report: file?.name ?? name, ...period, timezone: selection.timezone };
  if (file === undefined) {
    const { notes, tables } = await crawlStats(store, selection, period);
    return { ...head, notes: [...filterNotes(selection), ...notes], tables };
  }
  await store.run(query("selection/against"), { against: against ?? null });
  const joinNotes = (await join?.(store, { host: selection.host, sql: file.sql })) ?? [];
  const { columns, rows, more } = await readRows(store, file, limit);
  const notes = [
    ...(await emptyNotes(store, selection)),
    ...filterNotes(selection),
    ...joinNotes,
    ...file.notes,
    ...(await sourceNotes(store, file.needs)),
  ];
  if (more) notes.push(`Only the first ${countOf(limit, "row")}; "--limit all" gives the rest.`);
  const table = file.name.replaceAll("-", "_");
  return { ...head, description: file.description, notes, columns, tables: { [table]: rows } };
}
