import type { Command } from "commander";
import type { CommonOptions } from "../app/context.js";
import { UsageError } from "../errors.js";
import { forget } from "../ingest/forget.js";
import { countOf } from "../wording.js";
import { contextOf } from "./context.js";
import { collect } from "./options.js";
import { addOutputFlags, type OutputFlags } from "./output-flags.js";
import { print } from "./print.js";

interface Flags extends CommonOptions, OutputFlags {
  source?: string;
  file?: string[];
}

export function define(command: Command): void {
  addOutputFlags(command)
    .argument("[file...]", "files, folders, archives or bucket URLs whose rows to remove")
    .option("--file <path>", "the same as the argument; repeatable", collect)
    .option("--source <name>", "remove this source's rows")
    .action(async (named: string[], flags: Flags) => {
      const files = [...named, ...(flags.file ?? [])];
      if (files.length === 0 && flags.source === undefined) {
        throw new UsageError("name the file to forget, or a source with --source");
      }
      const context = await contextOf(flags);
      const result = await context.withStore("update", (store) => forget(store, { files, source: flags.source }));
      const text = `Removed ${countOf(result.removed, "request")} from ${countOf(result.logs, "log")}. Ingest can load them again.`;
      await print({ json: result, blocks: [{ kind: "text", text }], rows: [{ ...result }] }, flags);
    });
}
