import type { IngestJob, IngestSettings } from "../ingest/ingest.js";
import type { IngestSummary } from "../ingest/summary.js";
import type { Store } from "../store/store.js";
import type { Context } from "./context.js";
import { type IngestFlags, ingestJobs, ingestSettings } from "./ingest-jobs.js";

export interface IngestOptions extends IngestFlags, Pick<IngestSettings, "signal" | "onProgress"> {
  /** Wraps the loading itself, without the wait for the database. */
  around?(loading: () => Promise<IngestSummary>): Promise<IngestSummary>;
}

const MAX_FAILURES_LOGGED = 50;

/** Loads the jobs, and logs the warnings and the files that failed. */
export async function ingestInto(
  store: Store,
  context: Context,
  jobs: IngestJob[],
  options: IngestOptions,
): Promise<IngestSummary> {
  const { log } = context;
  const { signal, onProgress, around = (loading) => loading() } = options;
  const settings = { ...ingestSettings(context, options), signal, onProgress };
  const { ingest: load } = await import("../ingest/ingest.js");
  const summary = await around(() => load(store, jobs, settings));
  for (const warning of summary.warnings) log.warn(warning);
  for (const { file, error } of summary.failures.slice(0, MAX_FAILURES_LOGGED))
    log.error(`cannot read ${file}: ${error}`);
  if (summary.failed > MAX_FAILURES_LOGGED) {
    log.error(`${summary.failed - MAX_FAILURES_LOGGED} more files failed; --format json lists them all`);
  }
  return summary;
}

/** Loads what is new in the inputs, or else in the configured sources. A file that fails is listed, not thrown. */
export async function ingest(context: Context, inputs: string[], options: IngestOptions): Promise<IngestSummary> {
  const jobs = ingestJobs(inputs, options, context.config);
  const ingested = context.withStore("write", (store) => ingestInto(store, context, jobs, options));
  // The code loads while DuckDB starts on another thread.
  return (await Promise.all([ingested, import("../ingest/ingest.js")]))[0];
}
