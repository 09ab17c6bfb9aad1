import type { Command } from "commander";
import type { CommonOptions } from "../app/context.js";
import { type IngestOptions, ingest } from "../app/ingest.js";
import { startWorkerFor } from "../ingest/scan/threads.js";
import { ingestOutput } from "../render/ingest.js";
import { contextOf } from "./context.js";
import { widenHeap } from "./heap.js";
import { addReadFlags, parseDay } from "./options.js";
import { addOutputFlags, type OutputFlags } from "./output-flags.js";
import { print } from "./print.js";
import { createProgressBar } from "./progress.js";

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

/** What loading has in a process of its own: a progress bar, and a wider heap. */
export function inOwnProcess(): Pick<IngestOptions, "onProgress" | "around"> {
  const bar = createProgressBar();
  return { onProgress: bar.update, around: (loading) => loading().finally(widenHeap()).finally(bar.erase) };
}

async function run(inputs: string[], flags: CommonOptions & IngestOptions & OutputFlags): Promise<void> {
  startWorkerFor(inputs);
  const summary = await ingest(await contextOf(flags), inputs, { ...flags, ...inOwnProcess() });
  if (summary.failed > 0) process.exitCode = 1;
  await print(ingestOutput(summary), flags);
}

export function define(command: Command): void {
  addOutputFlags(addIngestFlags(command)).action(run);
}
