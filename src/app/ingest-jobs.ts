// What to ingest, from the flags and the configuration.
import type { Config, ReadOptions } from "../config/config.js";
import { UsageError } from "../errors.js";
import type { Layer } from "../formats/entry.js";
import type { IngestJob, IngestSettings } from "../ingest/ingest.js";
import { type Context, ownFiles } from "./context.js";

export interface ReadFlags {
  host?: string;
  source?: string;
  layer?: Layer;
  logFormat?: string;
  logTimezone?: string;
  trustProxy?: string[];
  ranges?: string[];
  crawlers?: string[];
  sampleRate?: number;
  visits?: boolean;
}

export interface IngestFlags extends ReadFlags {
  since?: string;
  reparse?: boolean;
}

/** The flags over the settings of the configured source that they name, if they name one. */
export function readOptions(flags: IngestFlags, config: Config, sourceName = flags.source): ReadOptions {
  const source = config.sources.find(({ name }) => name === sourceName);
  return {
    source: sourceName,
    host: flags.host ?? source?.host,
    layer: flags.layer ?? source?.layer,
    logFormat: flags.logFormat ?? source?.logFormat,
    logTimezone: flags.logTimezone ?? source?.logTimezone,
    columns: source?.columns,
    trustProxy: flags.trustProxy ?? source?.trustProxy,
    crawlers: flags.crawlers ?? source?.crawlers,
    customCrawlers: config.customCrawlers,
    reparse: flags.reparse,
    sampleRate: flags.sampleRate ?? source?.sampleRate,
    visits: flags.visits ?? source?.visits,
  };
}

/** What to read: the inputs given, or else the configured sources, of which `--source` can pick one. */
export function ingestJobs(inputs: string[], flags: IngestFlags, config: Config): IngestJob[] {
  const isBackfill = flags.since !== undefined;
  if (inputs.length > 0) return [{ inputs, options: readOptions(flags, config), since: flags.since, isBackfill }];
  if (config.sources.length === 0) {
    throw new UsageError(
      'name a log file or folder, or list sources in crawlwatch.yaml ("crawlwatch init" writes one)',
    );
  }
  const sources = config.sources.filter(({ name }) => (flags.source ?? name) === name);
  if (sources.length === 0) {
    const names = config.sources.map(({ name }) => name).join(", ");
    throw new UsageError(`no source is called "${flags.source}"; the configuration has ${names}`);
  }
  // Here --host picks the results to print. It must not relabel the logs of every other site.
  return sources.map(({ name, input, since, host }) => ({
    inputs: input,
    options: { ...readOptions(flags, config, name), host: host ?? (sources.length === 1 ? flags.host : undefined) },
    since: flags.since ?? since,
    isBackfill,
  }));
}

export function ingestSettings({ config, offline }: Context, flags: Pick<ReadFlags, "ranges">): IngestSettings {
  return {
    now: Date.now(),
    offline,
    keepDays: config.keepDays,
    ranges: [...config.ranges, ...(flags.ranges ?? [])],
    ownFiles: ownFiles(config),
  };
}
