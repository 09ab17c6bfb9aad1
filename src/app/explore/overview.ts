// Crawl Stats for the overview and for two periods side by side, from the summaries where the filter allows.
import { statusDetail } from "../../render/crawl-stats.js";
import type { Breakdown } from "../../render/page/model.js";
import { annotationsOf } from "../../reports/audit.js";
import { crawlStatsQuery, crawlSums } from "../../reports/crawl-stats.js";
import { FAILED_LABEL } from "../../reports/report.js";
import type { Scoped } from "../../reports/scope.js";
import { query } from "../../store/queries.js";
import type { Row } from "../../store/store.js";
import type { ScopeOptions } from "../scope.js";
import { bare, compose, Question, type Table } from "./question.js";
import { headFor, remembered, withFilter } from "./screen.js";
import { readSeries } from "./series.js";

/** The hosts whose days are sent, the busiest first. */
const HOST_TRENDS = 200;
const SECTIONS = 200;

export interface Totals extends Record<"requests" | "errors" | "failures" | "days", number> {
  bytes: number | null;
  avg_response_ms: number | null;
}

export interface HostStatus {
  category: string;
  status: string;
  detail: string;
  failures: number | null;
}

export interface HostSums extends Totals {
  host: string | null;
  status: HostStatus[];
  /** Requests on each day with logs. */
  trend: number[];
}

export interface Share {
  label: string | null;
  requests: number;
  share: number;
}

export interface Section extends Record<"requests" | "share" | "errors", number> {
  section: string;
  avg_response_ms: number | null;
}

function merged<T>(db: Scoped, table: string): Promise<Table<T>> {
  return new Question(compose("merged", { statement: bare(crawlStatsQuery(table)) })).table<T>(db);
}

function errorsIn(byFileType: Row[] | Share[]): number {
  return Number(byFileType.find(({ label }) => label === FAILED_LABEL)?.requests ?? 0);
}

function byHost(rows: Row[]): (host: unknown) => Row[] {
  const groups = new Map<unknown, Row[]>();
  for (const row of rows)
    groups
      .set(row.host, groups.get(row.host) ?? [])
      .get(row.host)
      ?.push(row);
  return (host) => groups.get(host) ?? [];
}

function hostsOf(tables: Awaited<ReturnType<typeof crawlSums>>["tables"]): HostSums[] {
  const [typesOf, statusOf, daysOf] = [byHost(tables.by_file_type), byHost(tables.host_status), byHost(tables.daily)];
  return (tables.totals as unknown as Omit<HostSums, "errors" | "status" | "trend">[]).map((totals, index) => ({
    ...totals,
    errors: errorsIn(typesOf(totals.host)),
    status: statusOf(totals.host).map((row) => ({
      category: String(row.category),
      status: String(row.status),
      detail: statusDetail(row),
      failures: row.failures as number | null,
    })),
    trend: index < HOST_TRENDS ? daysOf(totals.host).map(({ requests }) => Number(requests)) : [],
  }));
}

/** Unless `withPurpose` is set, the breakdown by purpose is left out where it would take longer than all the rest. */
export const overview = remembered("overview", (context, options: ScopeOptions & { withPurpose?: boolean }) =>
  withFilter(context, options, {}, async (db) => {
    const lacksPurpose = !options.withPurpose && (await db.one(query("explore/skip-purpose"))).is_skipped === true;
    await db.keep(["crawl_days"]);
    const { tables, notes } = await crawlSums(db);
    const breakdowns: Record<Breakdown, Table<Share>> = {
      response: await merged(db, "by_response"),
      file_type: await merged(db, "by_file_type"),
      purpose: lacksPurpose ? { rows: [], more: true, sql: "" } : await merged(db, "by_purpose"),
      googlebot_type: await merged(db, "by_googlebot_type"),
    };
    const summed = await merged<Omit<Totals, "errors">>(db, "totals");
    const [sums = { requests: 0, failures: 0, days: 0, bytes: null, avg_response_ms: null }] = summed.rows;
    return {
      head: headFor(db),
      notes,
      totals: { ...sums, errors: errorsIn(breakdowns.file_type.rows) },
      hosts: { rows: hostsOf(tables), sql: crawlStatsQuery("totals") },
      totalsSql: summed.sql,
      statusSql: crawlStatsQuery("host_status"),
      breakdowns,
      lacksPurpose,
      series: await readSeries(db),
      annotations: annotationsOf(db),
    };
  }),
);

export const sections = remembered("sections", (context, options: ScopeOptions) =>
  withFilter(context, options, {}, async (db) => ({
    head: headFor(db),
    ...(await new Question(compose("sections")).table<Section>(db, SECTIONS)),
  })),
);
