// The tables that --sitemap and --robots add to Crawl Stats.
import { query } from "../../store/queries.js";
import type { Store } from "../../store/store.js";
import type { Report } from "../report.js";
import type { Join } from "./joins.js";

const SUMMARIES = { sitemap: ["sitemap_coverage", "sitemap_lag"], robots: ["robots_rules"] };

export const SUMMARY_TABLES = Object.values(SUMMARIES).flat();

/** Reads from what `select` last chose, which must be what the report is about. */
export async function withSummaries(
  store: Store,
  report: Report,
  join: Join,
  given: { host?: string; sitemap?: unknown; robots?: unknown },
): Promise<Report> {
  const names = [...(given.sitemap ? SUMMARIES.sitemap : []), ...(given.robots ? SUMMARIES.robots : [])];
  if (names.length === 0) return report;
  const textOf = (name: string): string => query(`reports/${name.replaceAll("_", "-")}`);
  const notes = await join(store, { host: given.host, sql: names.map(textOf).join("\n") });
  const tables = { ...report.tables };
  for (const name of names) tables[name] = await store.all(textOf(name));
  return { ...report, notes: [...report.notes, ...notes], tables };
}
