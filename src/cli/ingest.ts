import type { Command } from "commander";
import type { Config, ReadOptions } from "../config/config.js";
import { UsageError } from "../errors.js";
import { type IngestJob, ingest } from "../ingest/ingest.js";
import type { IngestSummary } from "../ingest/summary.js";
import { ingestOutput } from "../render/ingest.js";
import type { Store } from "../store/store.js";
import { type Context, createContext } from "./context.js";
import {
  addOutputFlags,
  addReadFlags,
  type CommonFlags,
  type OutputFlags,
  parseDay,
  type ReadFlags,
} from "./options.js";
import { print } from "./print.js";
import { createProgressBar } from "./progress.js";

export interface IngestFlags extends ReadFlags {
  since?: string;
}

const MAX_FAILURES_LOGGED = 50;

export function addIngestFlags(command: Command): Command {
  return addReadFlags(command)
    .argument(
      "[input...]",
      "files, folders, globs, archives, -, s3://, gs:// or az:// (default: the configured sources)",
    )
    .option("--since <day>", "pass over files and objects last written or named before this day", parseDay);
}

/** The flags over the settings of the configured source that they name, if they name one. */
export function readOptions(flags: ReadFlags, config: Config, sourceName = flags.source): ReadOptions {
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
    sampleRate: flags.sampleRate ?? source?.sampleRate,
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

/** Ingests with a progress bar, and logs the warnings and failures. The caller sets the exit code. */
export async function runIngest(
  { config, offline, log }: Context,
  store: Store,
  jobs: IngestJob[],
  flags: Pick<ReadFlags, "ranges">,
  signal?: AbortSignal,
): Promise<IngestSummary> {
  const bar = createProgressBar();
  const summary = await ingest(store, jobs, {
    now: Date.now(),
    offline,
    ranges: [...config.ranges, ...(flags.ranges ?? [])],
    ownFiles: [config.db, config.file, config.htmlReport].filter((file) => file !== undefined),
    signal,
    onProgress: bar.update,
  }).finally(bar.erase);
  for (const warning of summary.warnings) log.warn(warning);
  for (const { file, error } of summary.failures.slice(0, MAX_FAILURES_LOGGED))
    log.error(`cannot read ${file}: ${error}`);
  if (summary.failed > MAX_FAILURES_LOGGED) {
    log.error(`${summary.failed - MAX_FAILURES_LOGGED} more files failed; --format json lists them all`);
  }
  return summary;
}

export function define(command: Command): void {
  addOutputFlags(addIngestFlags(command)).action(
    async (inputs: string[], flags: CommonFlags & IngestFlags & OutputFlags) => {
      const context = await createContext(flags);
      const jobs = ingestJobs(inputs, flags, context.config);
      const summary = await context.withStore("write", (store) => runIngest(context, store, jobs, flags));
      if (summary.failed > 0) process.exitCode = 1;
      await print(ingestOutput(summary), flags);
    },
  );
}
