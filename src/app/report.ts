import { JOINS } from "../config/joined-files.js";
import { UsageError } from "../errors.js";
import { CRAWL_STATS } from "../reports/crawl-stats.js";
import type { Report } from "../reports/report.js";
import { runReport } from "../reports/run.js";
import { type UrlHistory, urlHistory } from "../reports/url-history.js";
import type { Context } from "./context.js";
import { type ScopeOptions, scopeOf } from "./scope.js";

export interface ReportOptions extends ScopeOptions {
  /** Default: `crawl-stats`. */
  name?: string;
  /** The most rows of a report other than Crawl Stats. */
  limit?: number;
  /** Only this table. */
  table?: string;
  /** A folder of your own reports. */
  queries?: string;
}

function onlyTable(report: Report, name: string): Report {
  const found = Object.entries(report.tables).find(([table]) => table === name.replaceAll("-", "_"));
  const { columns, shown, ...rest } = report;
  const isFirst = found?.[0] === Object.keys(report.tables)[0];
  if (found !== undefined) return { ...(isFirst ? report : rest), tables: Object.fromEntries([found]) };
  throw new UsageError(
    `${report.report} has no table "${name}"; use one of ${Object.keys(report.tables).join(", ")}`,
    "table",
  );
}

export async function report(context: Context, options: ReportOptions): Promise<Report> {
  const { name = CRAWL_STATS, limit, table, queries = context.config.queries } = options;
  const joins = JOINS.flatMap(([key, file]) => (options[key] === undefined ? [] : file));
  const whole = await context.withStore("read", (store) =>
    runReport(store, name, scopeOf(context, options), { limit, queries, joins }),
  );
  return table === undefined ? whole : onlyTable(whole, table);
}

export function url(context: Context, text: string, options: ScopeOptions & { limit?: number }): Promise<UrlHistory> {
  return context.withStore("read", (store) => urlHistory(store, text, scopeOf(context, options), options.limit));
}
