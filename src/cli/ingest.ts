import type { Command } from "commander";
import { type IngestJob, ingest } from "../ingest/ingest.js";
import { startWorkerFor } from "../ingest/scan/threads.js";
import type { IngestSummary } from "../ingest/summary.js";
import { ingestOutput } from "../render/ingest.js";
import type { Store } from "../store/store.js";
import { type Context, createContext } from "./context.js";
import { widenHeap } from "./heap.js";
import { type IngestFlags, ingestJobs, ingestSettings } from "./ingest-jobs.js";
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

const MAX_FAILURES_LOGGED = 50;

export function addIngestFlags(command: Command): Command {
  return addReadFlags(command)
    .argument(
      "[input...]",
      "files, folders, globs, archives, -, s3://, gs:// or az:// (default: the configured sources)",
    )
    .option("--visits", "also count page views that land from search engines and AI assistants")
    .option("--no-visits", "remove the visits of these logs")
    .option("--since <day>", "pass over files and objects last written or named before this day", parseDay)
    .option("--reparse", "read the logs that an earlier release read again, and replace their rows");
}

/** Ingests with a progress bar, and logs the warnings and failures. The caller sets the exit code. */
export async function runIngest(
  context: Context,
  store: Store,
  jobs: IngestJob[],
  flags: Pick<ReadFlags, "ranges">,
  signal?: AbortSignal,
): Promise<IngestSummary> {
  const bar = createProgressBar();
  const settings = { ...ingestSettings(context, flags), signal, onProgress: bar.update };
  const summary = await ingest(store, jobs, settings).finally(widenHeap()).finally(bar.erase);
  const { log } = context;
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
      startWorkerFor(inputs);
      const context = await createContext(flags);
      const jobs = ingestJobs(inputs, flags, context.config);
      const summary = await context.withStore("write", (store) => runIngest(context, store, jobs, flags));
      if (summary.failed > 0) process.exitCode = 1;
      await print(ingestOutput(summary), flags);
    },
  );
}
