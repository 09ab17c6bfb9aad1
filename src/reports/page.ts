// Reads what the HTML report shows beyond the tables of Crawl Stats.
import type { Alerts, Episode } from "../alerts/episode.js";
import type { Config } from "../config/config.js";
import { query } from "../store/queries.js";
import type { Row, Store } from "../store/store.js";
import { addDays, DAY } from "../time.js";
import type { Finding } from "./finding.js";
import type { Report, Selection } from "./report.js";
import { select } from "./selection.js";

/** Hosts with charts and breakdowns of their own. */
export const MAX_PAGE_HOSTS = 50;
/** Three years, at which a day is about a pixel wide. */
export const MAX_CHART_DAYS = 1100;
export const URLS_PER_ROW = 25;

const BREAKDOWNS = ["response", "file_type", "purpose", "googlebot_type"];

export interface PageSources {
  report: Report;
  selection: Selection;
  alerts: Alerts;
  /** Of the checks alone, without the episodes. */
  findings: Finding[];
}

/** Belongs to one row of a breakdown. `place` is the host's position in `hosts`, from 1, or 0 for all the others. */
export interface SliceRow {
  place: number;
  breakdown: string;
  label: string | null;
}

export interface TrendRow extends SliceRow {
  day_index: number;
  requests: number;
}

export interface UrlRow extends SliceRow {
  url_count: number;
  host: string | null;
  url: string;
  status: number | null;
  response: string;
  requests: number;
  last_crawl: string;
}

export interface PageData extends PageSources {
  /** The days of the charts. */
  days: string[];
  /** The hosts that get a view, those with an open episode first. */
  hosts: (string | null)[];
  /** The tables of Crawl Stats with all hosts as one. */
  combined: Record<string, Row[]>;
  trends: TrendRow[];
  urls: UrlRow[];
  partDays: { host: string | null; day: string }[];
}

function chartDays({ from, to }: Report): string[] {
  if (from === null || to === null) return [];
  const length = Math.min(MAX_CHART_DAYS, (Date.parse(to) - Date.parse(from)) / DAY + 1);
  return Array.from({ length }, (_, index) => addDays(to, index + 1 - length));
}

function chooseHosts(totals: Row[], episodes: Episode[]): (string | null)[] {
  const troubled = new Set(episodes.filter(({ state }) => state === "open").map(({ host }) => host));
  const busiestFirst = totals.map(({ host }) => host as string | null);
  return busiestFirst.sort((a, b) => Number(troubled.has(b)) - Number(troubled.has(a))).slice(0, MAX_PAGE_HOSTS);
}

export async function readPage(
  store: Store,
  config: Pick<Config, "segments">,
  sources: PageSources,
): Promise<PageData> {
  // Alerts and checks may have selected something else since the report ran.
  await select(store, sources.selection, config);
  const days = chartDays(sources.report);
  const hosts = chooseHosts(sources.report.tables.totals ?? [], sources.alerts.alerts);
  const parameters = { hosts: JSON.stringify(hosts), first_day: days[0] ?? null, limit: URLS_PER_ROW };
  const urls: UrlRow[] = [];
  // One at a time, so that only one count for each URL is in memory.
  for (const breakdown of BREAKDOWNS) {
    for (const row of await store.all<UrlRow>(query("page/urls"), { ...parameters, breakdown }))
      urls.push({ ...row, breakdown });
  }
  await store.run(query("selection/keep-sums"));
  try {
    const trends = await store.all<TrendRow>(query("page/trends"), parameters);
    const partDays = await store.all<PageData["partDays"][number]>(query("page/part-days"));
    await store.run(query("page/merge-hosts"));
    const combined: PageData["combined"] = {};
    for (const name of ["totals", "daily", ...BREAKDOWNS.map((breakdown) => `by_${breakdown}`)]) {
      combined[name] = await store.all(query(`crawl-stats/${name.replaceAll("_", "-")}`));
    }
    return { ...sources, days, hosts, combined, trends, urls, partDays };
  } finally {
    await store.run(query("selection/drop-sums"));
  }
}
