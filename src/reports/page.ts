// Reads what the HTML report shows beyond the tables of Crawl Stats.
import type { Alerts, Episode } from "../alerts/episode.js";
import { fillIn, query } from "../store/queries.js";
import type { Row } from "../store/store.js";
import { DAY, HOUR, isoTime } from "../time.js";
import { annotationsOf, type HostAnnotation } from "./audit.js";
import { BREAKDOWN_TABLES, crawlStatsQuery } from "./crawl-stats.js";
import { hasSegments } from "./host-settings.js";
import type { ReportRows } from "./page-reports.js";
import type { Finding } from "./problem.js";
import type { Report } from "./report.js";
import type { Scope, Scoped } from "./scope.js";

/** Hosts with charts and breakdowns of their own. */
const MAX_PAGE_HOSTS = 50;
/** Three years, at which a day is about a pixel wide. */
const MAX_CHART_DAYS = 1100;
/** So few bars would show no trend, so such a period is drawn by the hour. */
const MAX_HOURLY_DAYS = 3;
export const URLS_PER_ROW = 25;
/** A finding's evidence is read up to here, so that the page can say of how many rows it shows the first. */
export const COUNTED_EVIDENCE = 10_000;

const BREAKDOWNS = ["response", "file_type", "purpose", "googlebot_type"];

/** What a bar spans, the gap in the logs that counts as one, and how much of a bar they may miss unremarked. */
export const STEP_UNITS = {
  day: { length: DAY, gapHours: 24, slackMinutes: 180 },
  hour: { length: HOUR, gapHours: 6, slackMinutes: 20 },
};
export type StepUnit = keyof typeof STEP_UNITS;

export interface PageSources {
  report: Report;
  alerts: Alerts;
  /** Of the checks alone, without the episodes. */
  findings: Finding[];
  /** By the report's name. */
  reports?: Map<string, ReportRows>;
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

export interface SegmentRow extends Record<"place" | "position" | "requests" | "errors", number> {
  segment: string | null;
}

/** `requests` are those under the label. */
interface LabelledUrl extends SliceRow {
  url_count: number;
  url_key: string;
  requests: number;
}

interface LastAnswer {
  url_key: string;
  host: string | null;
  url: string;
  status: number | null;
  response: string;
  last_crawl: string;
}

export type UrlRow = LabelledUrl & LastAnswer;

/** The charts' steps, each named by its start on the clock of the report's zone, written as if that were UTC. */
interface Timeline {
  unit: StepUnit;
  steps: string[];
}

interface Sums {
  /** The table `daily` of Crawl Stats, by the timeline's unit. */
  byStep: Row[];
  /** The tables of Crawl Stats with all hosts as one. */
  combined: Record<string, Row[]>;
  trends: TrendRow[];
  segments: SegmentRow[];
  partSteps: { host: string | null; step: string }[];
}

export interface PageData extends PageSources, Timeline, Sums {
  scope: Scope;
  /** The hosts that get a view, those with an open episode first. */
  hosts: (string | null)[];
  urls: UrlRow[];
  annotations: HostAnnotation[];
}

function timelineOf({ from, to }: Report): Timeline {
  if (from === null || to === null) return { unit: "day", steps: [] };
  const end = Date.parse(to) + DAY;
  const days = Math.min(MAX_CHART_DAYS, (end - Date.parse(from)) / DAY);
  const unit = days > MAX_HOURLY_DAYS ? "day" : "hour";
  const { length } = STEP_UNITS[unit];
  const steps = Array.from({ length: (days * DAY) / length }, (_, index) => isoTime(end - days * DAY + index * length));
  return { unit, steps };
}

function chooseHosts(totals: Row[], episodes: Episode[]): (string | null)[] {
  const troubled = new Set(episodes.filter(({ state }) => state === "open").map(({ host }) => host));
  const busiestFirst = totals.map(({ host }) => host as string | null);
  return busiestFirst.sort((a, b) => Number(troubled.has(b)) - Number(troubled.has(a))).slice(0, MAX_PAGE_HOSTS);
}

async function readUrls(db: Scoped, hosts: string): Promise<UrlRow[]> {
  await db.run(query("page/keep-url-counts"), { hosts });
  const urls: LabelledUrl[] = [];
  // One at a time, so that only one count for each URL is in memory.
  for (const breakdown of BREAKDOWNS) {
    const rows = await db.all<LabelledUrl>(query("page/urls"), { breakdown, limit: URLS_PER_ROW });
    for (const row of rows) urls.push({ ...row, breakdown });
  }
  const keys = `[${urls.map(({ url_key }) => url_key)}]`;
  const answers = await db.all<LastAnswer>(query("page/last-answers"), { keys });
  const lastAnswers = new Map(answers.map((answer) => [answer.url_key, answer]));
  return urls.map((url) => ({ ...url, ...(lastAnswers.get(url.url_key) as LastAnswer) }));
}

async function readSums(db: Scoped, report: Report, { unit, steps }: Timeline, hosts: string): Promise<Sums> {
  const { gapHours, slackMinutes } = STEP_UNITS[unit];
  const span = { unit, first: steps[0] ?? null, last: steps.at(-1) ?? null, timezone: report.timezone };
  await db.run(query("page/keep-stretches") + query("page/keep-steps"), { ...span, gap_hours: gapHours });
  const overSteps = (table: string, merged: boolean): Promise<Row[]> =>
    db.all(fillIn("page/over-steps", crawlStatsQuery(table).replace(/;\s*$/, "")), { merged });
  const combined: Sums["combined"] = {};
  for (const name of ["totals", "daily", ...BREAKDOWN_TABLES]) combined[name] = await overSteps(name, true);
  return {
    byStep: await overSteps("daily", false),
    trends: await db.all(query("page/trends"), { ...span, hosts }),
    segments: hasSegments(db.scope) ? await db.all(query("page/segments"), { ...span, hosts }) : [],
    partSteps: await db.all(query("page/part-steps"), { unit, slack_minutes: slackMinutes }),
    combined,
  };
}

/** Quickest where the scope keeps `crawl_days`. */
export async function readPage(db: Scoped, sources: PageSources): Promise<PageData> {
  const { report, alerts } = sources;
  const timeline = timelineOf(report);
  const hosts = chooseHosts(report.tables.totals ?? [], alerts.alerts);
  const urls = await readUrls(db, JSON.stringify(hosts));
  const sums = await readSums(db, report, timeline, JSON.stringify(hosts));
  return { ...sources, ...timeline, ...sums, scope: db.scope, hosts, urls, annotations: annotationsOf(db) };
}
