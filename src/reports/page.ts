// Reads what the HTML report shows beyond the tables of Crawl Stats.
import type { Alerts, Episode } from "../alerts/episode.js";
import { query } from "../store/queries.js";
import type { Row, Store } from "../store/store.js";
import { DAY, HOUR, isoTime } from "../time.js";
import { BREAKDOWN_TABLES } from "./crawl-stats.js";
import type { Finding } from "./finding.js";
import type { Report, Selection } from "./report.js";

/** Hosts with charts and breakdowns of their own. */
const MAX_PAGE_HOSTS = 50;
/** Three years, at which a day is about a pixel wide. */
const MAX_CHART_DAYS = 1100;
/** So few bars would show no trend, so such a period is drawn by the hour. */
const MAX_HOURLY_DAYS = 3;
export const URLS_PER_ROW = 25;

const BREAKDOWNS = ["response", "file_type", "purpose", "googlebot_type"];

/** What a bar spans, the gap in the logs that counts as one, and how much of a bar they may miss unremarked. */
export const UNITS = {
  day: { length: DAY, gapHours: 24, slackMinutes: 180 },
  hour: { length: HOUR, gapHours: 6, slackMinutes: 20 },
};
export type Unit = keyof typeof UNITS;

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
  position: number;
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

/** The charts' steps, each named by its start on the clock of the report's zone, written as if that were UTC. */
interface Timeline {
  unit: Unit;
  steps: string[];
}

interface Sums {
  /** The table `daily` of Crawl Stats, by the timeline's unit. */
  byStep: Row[];
  /** The tables of Crawl Stats with all hosts as one. */
  combined: Record<string, Row[]>;
  trends: TrendRow[];
  partSteps: { host: string | null; step: string }[];
}

export interface PageData extends PageSources, Timeline, Sums {
  /** The hosts that get a view, those with an open episode first. */
  hosts: (string | null)[];
  urls: UrlRow[];
}

function timelineOf({ from, to }: Report): Timeline {
  if (from === null || to === null) return { unit: "day", steps: [] };
  const end = Date.parse(to) + DAY;
  const days = Math.min(MAX_CHART_DAYS, (end - Date.parse(from)) / DAY);
  const unit = days > MAX_HOURLY_DAYS ? "day" : "hour";
  const { length } = UNITS[unit];
  const steps = Array.from({ length: (days * DAY) / length }, (_, index) => isoTime(end - days * DAY + index * length));
  return { unit, steps };
}

function chooseHosts(totals: Row[], episodes: Episode[]): (string | null)[] {
  const troubled = new Set(episodes.filter(({ state }) => state === "open").map(({ host }) => host));
  const busiestFirst = totals.map(({ host }) => host as string | null);
  return busiestFirst.sort((a, b) => Number(troubled.has(b)) - Number(troubled.has(a))).slice(0, MAX_PAGE_HOSTS);
}

async function readUrls(store: Store, hosts: string): Promise<UrlRow[]> {
  const urls: UrlRow[] = [];
  // One at a time, so that only one count for each URL is in memory.
  for (const breakdown of BREAKDOWNS) {
    const rows = await store.all<UrlRow>(query("page/urls"), { hosts, breakdown, limit: URLS_PER_ROW });
    for (const row of rows) urls.push({ ...row, breakdown });
  }
  return urls;
}

async function readSums(store: Store, report: Report, { unit, steps }: Timeline, hosts: string): Promise<Sums> {
  const { gapHours, slackMinutes } = UNITS[unit];
  const span = { unit, first: steps[0] ?? null, last: steps.at(-1) ?? null, timezone: report.timezone };
  try {
    await store.run(query("selection/keep-sums"));
    await store.run(query("page/keep-stretches"), { ...span, gap_hours: gapHours });
    if (unit === "hour") await store.run(query("page/keep-hours"), span);
    const sums: Sums = {
      byStep: unit === "hour" ? await store.all(query("crawl-stats/daily")) : (report.tables.daily ?? []),
      trends: await store.all(query("page/trends"), { ...span, hosts }),
      partSteps: await store.all(query("page/part-steps"), { unit, slack_minutes: slackMinutes }),
      combined: {},
    };
    await store.run(query("page/merge-hosts"));
    for (const name of ["totals", "daily", ...BREAKDOWN_TABLES]) {
      sums.combined[name] = await store.all(query(`crawl-stats/${name.replaceAll("_", "-")}`));
    }
    return sums;
  } finally {
    await store.run(query("page/drop-stretches"));
    await store.run(query("selection/drop-sums"));
  }
}

/** Reads from what `select` last chose, which must be what the report is about. */
export async function readPage(store: Store, sources: PageSources): Promise<PageData> {
  const { report, alerts } = sources;
  const timeline = timelineOf(report);
  const hosts = chooseHosts(report.tables.totals ?? [], alerts.alerts);
  const urls = await readUrls(store, JSON.stringify(hosts));
  return { ...sources, ...timeline, ...(await readSums(store, report, timeline, JSON.stringify(hosts))), hosts, urls };
}
