// What the HTML report shows. It is plain data, because it travels inside the page to be drawn there again.
import type { Episode } from "../../alerts/episode.js";
import type { Annotation } from "../../config/config.js";
import type { StepUnit } from "../../reports/page.js";
import type { Problem } from "../../reports/problem.js";
import type { Row } from "../../store/store.js";

/** One value for each step of the charts. Null is unknown: no log covers the step, or the log lacks the field. */
export type Series = (number | null)[];

export interface Totals {
  requests: number;
  bytes: number | null;
  avg_response_ms: number | null;
}

/** A row of a breakdown, with what a click on it shows. */
export interface Slice {
  label: string;
  requests: number;
  share: number;
  trend: Series;
  /** The most requested of its `urlCount` URLs. */
  urls: Row[];
  urlCount: number;
}

export const BREAKDOWNS = ["response", "file_type", "purpose", "googlebot_type"] as const;
export type Breakdown = (typeof BREAKDOWNS)[number];

export interface HostStatus {
  category: string;
  status: string;
  detail: string;
}

/** The first rows of a list of `total`. */
export interface List {
  name: string;
  rows: Row[];
  total: number;
  titles?: Record<string, string>;
  note?: string;
  /** One trend for each row, drawn beside its `requests`. */
  trends?: Series[];
}

/** A line or bars over the steps of the charts. */
export interface Trend {
  name: string;
  values: Series;
  errors?: Series;
}

/** A part of the audit for which there is data, such as a migration. */
export interface Section {
  title: string;
  /** What it comes to, in a sentence or two. */
  lead: string;
  /** In percent. */
  progress?: Trend;
  lists: List[];
  notes: string[];
}

/** What a host with a zone of its own has in place of the page's. `spans` are its episodes', by id. */
export interface Clock extends Pick<Page, "period" | "unit" | "steps" | "timezone"> {
  spans: Record<string, [from: number, to: number]>;
}

/** One position of the host switch. */
export interface View {
  /** A host, "All hosts" or "Unnamed site". */
  name: string;
  /** True for the view that adds up all hosts. */
  combined: boolean;
  levels: LevelCounts;
  totals: Totals;
  /** The errors that were a 5xx, a 429 or a timeout. */
  failures: number;
  series: Record<keyof Totals | "errors" | "failures", Series>;
  /** The steps that the logs cover only in part, as positions in the series. */
  partSteps: number[];
  status: HostStatus[];
  breakdowns: Record<Breakdown, Slice[]>;
  /** How far Discovery can be trusted. */
  purposeNote: string;
  failing: Row[];
  failingCount: number;
  /** The busiest of `segmentCount`. */
  segments: Trend[];
  segmentCount: number;
  sections: Section[];
  annotations: Annotation[];
  clock?: Clock;
  /** Checks that found nothing or that the logs cannot support. */
  checks: Row[];
}

export type Level = "critical" | "warning" | "notice" | "recovered";

/** How many cards there are of each level, also of those left out for size. */
export type LevelCounts = Record<Level, number>;

/** A problem with its place on the page. */
export interface Card extends Problem {
  host: string;
  level: Level;
  /** How many rows the evidence has in all. Null if too many to count. */
  evidenceCount: number | null;
  episode?: Pick<Episode, "id" | "started" | "ended" | "requests" | "urls" | "risks" | "timeline"> & {
    /** Its place on the charts, in steps from the start of the first. */
    span: [from: number, to: number];
  };
}

export interface Page {
  /** The period of the figures. Null when there is no data. */
  period: { from: string; to: string } | null;
  /** What one step of the charts spans. */
  unit: StepUnit;
  /** When each step starts on the clock of `timezone`, in ISO 8601 as if that were UTC. */
  steps: string[];
  timezone: string;
  /** Whose requests the figures count in place of Google's, in words. */
  crawler: string | null;
  /** The moment at which episodes were judged. */
  judgedAt: string | null;
  /** The segment or path that narrows the figures, in words. */
  filter: string | null;
  /** The most pressing first. */
  cards: Card[];
  levels: LevelCounts;
  /** The first opens with the page. */
  views: View[];
  /** Totals and status of each host, the busiest first. */
  hosts: Row[];
  /** All hosts, also those that are not listed. */
  hostCount: number;
  notes: string[];
  /** What the page omits, in sentences. */
  leftOut: string[];
}
