import type { Command } from "commander";
import { compare } from "../app/compare.js";
import type { CommonOptions } from "../app/context.js";
import type { ScopeOptions } from "../app/scope.js";
import { comparisonOutput } from "../render/comparison.js";
import { contextOf } from "./context.js";
import { addQueryFlags } from "./options.js";
import { addOutputFlags, type OutputFlags } from "./output-flags.js";
import { print } from "./print.js";

async function run(path: string | undefined, flags: CommonOptions & OutputFlags & ScopeOptions): Promise<void> {
  await print(comparisonOutput(await compare(await contextOf(flags), path, flags)), flags);
}

export function define(command: Command): void {
  command.argument("[export]", "a Crawl Stats export from Search Console: its zip file, or the unpacked folder");
  addOutputFlags(addQueryFlags(command)).action(run);
  command.addHelpText(
    "after",
    "\nHere the default is the export's days. Without an export, it is all that were imported.",
  );
}
