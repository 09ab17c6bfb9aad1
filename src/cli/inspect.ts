import type { Command } from "commander";
import { type CommonOptions, ownFiles } from "../app/context.js";
import type { ReadFlags } from "../app/ingest-jobs.js";
import { readOptions } from "../app/ingest-jobs.js";
import { inspect } from "../ingest/inspect.js";
import { inspectionOutput } from "../render/inspection.js";
import { contextOf } from "./context.js";
import { addReadFlags } from "./options.js";
import { addOutputFlags, type OutputFlags } from "./output-flags.js";
import { print } from "./print.js";

async function run(input: string, flags: CommonOptions & ReadFlags & OutputFlags): Promise<void> {
  const { config, log } = await contextOf(flags);
  const inspection = await inspect(input, readOptions(flags, config), ownFiles(config), Date.now());
  for (const warning of inspection.warnings) log.warn(`${input}: ${warning}`);
  for (const { file, error } of inspection.failures) log.error(`cannot read ${file}: ${error}`);
  if (inspection.failures.length > 0) process.exitCode = 1;
  if (inspection.files > 0 || inspection.requests > 0) await print(inspectionOutput(inspection), flags);
}

export function define(command: Command): void {
  addOutputFlags(addReadFlags(command))
    .argument("<input>", "a file, folder, glob, archive, -, s3://, gs:// or az://")
    .action(run);
}
