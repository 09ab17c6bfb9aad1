import type { CrawlerChoice } from "../crawlers/catalogue.js";
import type { CustomCrawler } from "../crawlers/known.js";
import type { FormatOptions, Layer } from "../formats/entry.js";
import type { JoinedLocations } from "./joined-files.js";

/** How a log is read. Options left out keep the values that the same log was last read with. */
export interface ReadOptions extends FormatOptions, CrawlerChoice {
  source?: string;
  /** Given to lines that name no host. */
  host?: string;
  layer?: Layer;
  /** CIDR ranges, addresses, or `cloudflare`. */
  trustProxy?: string[];
  /** The share of requests that a sampled log holds, above 0 and at most 1. */
  sampleRate?: number;
  /** Replaces the rows that an earlier release's parsers gave. It is not remembered. */
  reparse?: boolean;
  /** Count the page views that land from search engines and AI assistants. False removes those of the logs read. */
  visits?: boolean;
}

export interface SourceConfig extends Omit<ReadOptions, "source" | "customCrawlers" | "reparse"> {
  name: string;
  /** Absolute paths, globs or bucket URLs. */
  input: string[];
  /** The first day (YYYY-MM-DD) worth reading. */
  since?: string;
  /** How late this source's logs usually arrive. */
  delayMinutes?: number;
}

export interface MaintenanceWindow {
  /** Epoch milliseconds. */
  from: number;
  to: number;
}

/** Something that was done to a site, such as a deploy. */
export interface Annotation {
  /** YYYY-MM-DD. */
  day: string;
  label: string;
}

/** What can be set for each host. Its paths are absolute. */
export interface HostConfig extends JoinedLocations {
  /** Overrides by rule name, then by threshold name. */
  thresholds: Record<string, Record<string, number>>;
  /** Paths, with their query if any, that must keep answering. */
  keyUrls: string[];
  /** URL patterns that never raise an alert. */
  ignorePaths: string[];
  maintenance: MaintenanceWindow[];
  /** Who hears of warnings and worse, and who of critical episodes only, besides those in `email`. */
  recipients?: { warning?: string[]; critical?: string[] };
  sitemap: string[];
  annotations?: Annotation[];
  /** In place of the top level's. */
  timezone?: string;
  segments?: Config["segments"];
}

export interface EmailConfig {
  from: string;
  /** Who hears of everything, failed runs included. */
  to: string[];
  /** Who hears of every host's critical episodes only. */
  critical: string[];
}

export const WEBHOOK_FORMATS = ["slack", "teams", "teams-connector", "discord", "google-chat", "generic"] as const;
export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];

/** The configuration file after validation, with defaults filled in and paths made absolute. */
export interface Config {
  /** The file it came from, if there is one. */
  file?: string;
  db: string;
  timezone: string;
  /** DuckDB's memory limit, such as `400MB`. */
  memoryLimit?: string;
  /** How many days of requests to keep. Default: all. */
  keepDays?: number;
  sources: SourceConfig[];
  /** Range lists to use besides the built-in and downloaded ones: files, folders or URLs. */
  ranges: string[];
  /** Crawlers of the user's own, which every source keeps. */
  customCrawlers?: CustomCrawler[];
  /** By host name; `*` holds what applies to every host. */
  hosts: Record<string, Partial<HostConfig>>;
  /** URL patterns by segment name. The first segment that matches wins. */
  segments: Record<string, string[]>;
  /** A folder of the user's own reports. */
  queries?: string;
  offline?: boolean;
  /** A cron expression, read in `timezone`. */
  schedule?: string;
  email?: EmailConfig;
  /** Default: by the webhook's address. */
  webhookFormat?: WebhookFormat;
  /** The day of the weekly summary, from 0 for Sunday. */
  weeklySummary?: number;
  /** Where each `run` writes the HTML report. */
  htmlReport?: string;
  /** Where each `run` writes the metrics for Prometheus. */
  metricsFile?: string;
}

export const DEFAULT_CONFIG: Config = {
  db: "crawlwatch.duckdb",
  timezone: "UTC",
  sources: [],
  ranges: [],
  hosts: {},
  segments: {},
};

/** One host's settings: its own, over those for `*`. */
export function hostConfig(config: Pick<Config, "hosts">, host: string | null): HostConfig {
  const shared = config.hosts["*"];
  const own = host !== null && Object.hasOwn(config.hosts, host) ? config.hosts[host] : undefined;
  const thresholds = { ...shared?.thresholds };
  for (const [rule, values] of Object.entries(own?.thresholds ?? {})) {
    thresholds[rule] = { ...thresholds[rule], ...values };
  }
  return { keyUrls: [], ignorePaths: [], maintenance: [], sitemap: [], ...shared, ...own, thresholds };
}
