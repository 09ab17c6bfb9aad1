import type { Command } from "commander";
import { comparisonOutput } from "../render/comparison.js";
import { compare } from "../reports/search-console/compare.js";
import { readExports } from "../reports/search-console/read.js";
import { saveExports } from "../reports/search-console/stored.js";
import { checkPeriod } from "../reports/selection.js";
import { createContext } from "./context.js";
import { addOutputFlags, addQueryFlags, type CommonFlags, type OutputFlags, type QueryFlags } from "./options.js";
import { print } from "./print.js";

async function run(path: string | undefined, flags: CommonFlags & OutputFlags & QueryFlags): Promise<void> {
  const { config, withStore } = await createContext(flags);
  const { host, from, to, timezone } = flags;
  checkPeriod(flags);
  const exports = path === undefined ? [] : await readExports(path, host, [config.db]);
  const comparison = await withStore(path === undefined ? "read" : "write", async (store) => {
    if (exports.length > 0) await saveExports(store, exports, timezone ?? config.timezone);
    return compare(store, exports, { host, from, to, timezone });
  });
  await print(comparisonOutput(comparison), flags);
}

export function define(command: Command): void {
  command.argument("[export]", "a Crawl Stats export from Search Console: its zip file, or the unpacked folder");
  addOutputFlags(addQueryFlags(command)).action(run);
  command.addHelpText(
    "after",
    "\nHere the default is the export's days. Without an export, it is all that were imported.",
  );
}
