import type { Command } from "commander";
import { inspect } from "../ingest/inspect.js";
import { inspectionOutput } from "../render/inspection.js";
import { createContext } from "./context.js";
import { readOptions } from "./ingest-jobs.js";
import { addOutputFlags, addReadFlags, type CommonFlags, type OutputFlags, type ReadFlags } from "./options.js";
import { print } from "./print.js";

async function run(input: string, flags: CommonFlags & ReadFlags & OutputFlags): Promise<void> {
  const { config, log } = await createContext(flags);
  const ownFiles = [config.db, config.file, config.htmlReport].filter((file) => file !== undefined);
  const inspection = await inspect(input, readOptions(flags, config), ownFiles, Date.now());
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
