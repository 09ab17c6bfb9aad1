import type { ReadOptions } from "../config/config.js";
import { storedChoice } from "../crawlers/catalogue.js";

/** Raise this when parsers are corrected. A log keeps the version that first read it, until `reparse` is given. */
const PARSERS_VERSION = 2;

const DEFAULT_SOURCE = "default";

export function sourceOf(options: ReadOptions): string {
  return options.source ?? DEFAULT_SOURCE;
}

/**
 * The options that decide a crawler's row, as the ledger stores them: what is given, else what was given before. Equal
 * options give equal text.
 */
export function storedOptions(given: ReadOptions, earlierText: string | undefined): string {
  const earlier: ReadOptions & { parsers?: number } = JSON.parse(earlierText ?? "{}");
  const sorted = (list: string[] | undefined): string[] | undefined =>
    list === undefined || list.length === 0 ? undefined : [...new Set(list)].sort();
  const columns = given.columns ?? earlier.columns;
  const { crawlers, customCrawlers } = storedChoice({
    crawlers: given.crawlers ?? earlier.crawlers,
    customCrawlers: given.customCrawlers ?? earlier.customCrawlers,
  });
  const options: { [Key in Exclude<keyof ReadOptions, "reparse" | "visits">]: ReadOptions[Key] } = {
    source: given.source ?? sourceOf(earlier),
    host: given.host ?? earlier.host,
    layer: given.layer ?? earlier.layer,
    logFormat: given.logFormat ?? earlier.logFormat,
    logTimezone: given.logTimezone ?? earlier.logTimezone,
    columns: columns && Object.fromEntries(Object.entries(columns).sort()),
    trustProxy: sorted(given.trustProxy ?? earlier.trustProxy),
    crawlers: sorted(crawlers),
    customCrawlers,
    sampleRate: given.sampleRate ?? earlier.sampleRate,
  };
  return JSON.stringify({ ...options, parsers: (!given.reparse && earlier.parsers) || PARSERS_VERSION });
}
