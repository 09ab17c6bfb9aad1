import { setImmediate as nextTurn } from "node:timers/promises";
import type { ReadOptions } from "../config/config.js";
import { crawlerClasses } from "../crawlers/catalogue.js";
import { createClientResolver } from "../crawlers/client.js";
import { updateRanges } from "../crawlers/refresh.js";
import type { Input } from "../sources/input.js";
import { listInputs } from "../sources/list.js";
import type { Store } from "../store/store.js";
import { countOf } from "../wording.js";
import { Dispatcher } from "./dispatch.js";
import { Ledger } from "./ledger.js";
import { Intake } from "./load/intake.js";
import { Loader } from "./load/loader.js";
import { sourceOf } from "./options.js";
import { Undecided } from "./overlap.js";
import { type Machinery, readInput } from "./read-input.js";
import { Receipts } from "./receipts.js";
import { dropExpired, firstKeptDay } from "./retention.js";
import { correctVerdicts } from "./reverify.js";
import { reviseRejected } from "./revise-rejected.js";
import { ScanPool } from "./scan/pool.js";
import { type IngestSummary, summarise } from "./summary.js";

/** Inputs that are read with the same options. */
export interface IngestJob {
  /** Files, folders, globs, bucket URLs, or `-`. */
  inputs: string[];
  options: ReadOptions;
  /** The first day (YYYY-MM-DD) worth reading. */
  since?: string;
  /** Date placeholders start at `since` even though later days have been read. */
  isBackfill?: boolean;
}

export interface Progress {
  /** Stored bytes read, and listed so far. */
  done: number;
  total: number;
}

export interface IngestSettings {
  now: number;
  offline: boolean;
  /** Range lists to use besides the built-in and downloaded ones. */
  ranges: string[];
  /** Older requests are dropped. */
  keepDays?: number;
  /** Files that a folder must not offer as logs. */
  ownFiles?: string[];
  /** Stops the ingest. The logs that were read to their end are kept. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Stands in for the scanning threads' code. */
  workerFile?: string;
  /** The most scanning threads, in place of what suits the machine. */
  workers?: number;
}

/** A listing is worked off in pages, so that a bucket of any size fits in memory. */
const PAGE_INPUTS = 20_000;
const PREFETCHED_INPUTS = 16;

/** The job's inputs that have to be read, a page at a time. */
async function* changedInputs(
  job: IngestJob,
  { ledger, receipts }: Machinery,
  settings: IngestSettings,
): AsyncIterable<Input[]> {
  const isSpared = ledger.sparing(job.options);
  const { now, ownFiles } = settings;
  const lastRead = job.isBackfill ? undefined : ledger.lastRead(sourceOf(job.options));
  let page: Input[] = [];
  for (const spec of job.inputs) {
    for await (const input of listInputs(spec, { since: job.since, now, ownFiles, lastRead })) {
      settings.signal?.throwIfAborted();
      if ("error" in input) receipts.fail(receipts.begin(input.name, null), input.error);
      else if (input.stamp !== undefined && isSpared(input.stamp)) receipts.unchanged++;
      else page.push(input);
      if (page.length === PAGE_INPUTS) {
        yield page;
        page = [];
      }
    }
  }
  yield page;
}

async function readJobs(
  jobs: IngestJob[],
  machinery: Machinery,
  pool: ScanPool,
  settings: IngestSettings,
): Promise<void> {
  const progress = { done: 0, total: 0 };
  const onBytesRead = (count: number): void => {
    progress.done += count;
    settings.onProgress?.(progress);
  };
  const undecided: [Input, IngestJob][] = [];
  for (const job of jobs) {
    pool.beginJob();
    try {
      for await (const inputs of changedInputs(job, machinery, settings)) {
        const bytes = inputs.reduce((sum, input) => sum + (input.size ?? 0), 0);
        progress.total += bytes;
        pool.expect(bytes);
        for (const input of inputs.slice(0, PREFETCHED_INPUTS)) input.prefetch?.();
        for (const [index, input] of inputs.entries()) {
          settings.signal?.throwIfAborted();
          inputs[index + PREFETCHED_INPUTS]?.prefetch?.();
          await readInput(input, job.options, machinery, onBytesRead).catch((error: unknown) => {
            if (!(error instanceof Undecided)) throw error;
            undecided.push([input, job]);
          });
          // A small local file is read without one turn of the event loop, which DuckDB needs in order to keep up.
          await nextTurn();
        }
      }
    } finally {
      // Whatever stopped the job, the logs that it finished are kept.
      await machinery.dispatcher.finish(job === jobs.at(-1));
    }
    machinery.sources.unlisted.delete(sourceOf(job.options));
  }
  try {
    for (const [input, job] of undecided) await readInput(input, job.options, machinery, () => {});
  } finally {
    await machinery.dispatcher.finish(true);
  }
}

/** Loads what is new in the jobs' inputs. An input that fails is named in the summary, and the others still load. */
export async function ingest(store: Store, jobs: IngestJob[], settings: IngestSettings): Promise<IngestSummary> {
  // Both throw on a value that they do not know, which should happen before any log is blamed for it.
  for (const { options } of jobs) {
    createClientResolver(options.trustProxy ?? []);
    crawlerClasses(options);
  }
  const ledger = await Ledger.load(store);
  const { ranges, changed, warnings } = await updateRanges(store, {
    sources: settings.ranges,
    others: [...ledger.crawlers, ...jobs.flatMap((job) => job.options.crawlers ?? [])],
    customCrawlers: jobs[0]?.options.customCrawlers,
    offline: settings.offline,
    now: settings.now,
  });
  const corrected = changed ? await correctVerdicts(store, ranges) : 0;
  if (corrected > 0) warnings.push(`newer ranges corrected the verdict of ${countOf(corrected, "stored request")}`);

  await reviseRejected(store, ranges);

  const receipts = new Receipts();
  receipts.hasVisits = jobs.some((job) => job.options.visits);
  const { keepDays, now, signal } = settings;
  const loader = await Loader.create(store, keepDays ? await firstKeptDay(store, keepDays, now) : undefined);
  const pool = new ScanPool(ranges, settings.workerFile, settings.workers);
  const dispatcher = new Dispatcher(pool, new Intake(loader, store.path));
  const names = jobs.map((job) => sourceOf(job.options));
  const sources = { all: new Set(names), unlisted: new Set(names) };
  try {
    await readJobs(jobs, { ledger, dispatcher, receipts, sources, now, signal }, pool, settings);
  } finally {
    await pool.close();
  }
  const summary = await summarise(store, receipts, loader.loaded);
  const expired = keepDays && { expired: await dropExpired(store, keepDays, now) };
  return { ...summary, ...expired, warnings: [...warnings, ...summary.warnings] };
}
