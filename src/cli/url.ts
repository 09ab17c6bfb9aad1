import type { Command } from "commander";
import type { CommonOptions } from "../app/context.js";
import { url } from "../app/report.js";
import type { ScopeOptions } from "../app/scope.js";
import { urlHistoryOutput } from "../render/url-history.js";
import { DEFAULT_HISTORY_ROWS } from "../reports/url-history.js";
import { contextOf } from "./context.js";
import { addQueryFlags } from "./options.js";
import { addOutputFlags, limitOf, type OutputFlags } from "./output-flags.js";
import { print } from "./print.js";
import { addCrawlerFlag, addJoinFlags, parseLimit } from "./scope.js";

async function run(
  text: string,
  flags: CommonOptions & OutputFlags & ScopeOptions & { limit?: number },
): Promise<void> {
  await print(urlHistoryOutput(await url(await contextOf(flags), text, { ...flags, limit: limitOf(flags) })), flags);
}

export function define(command: Command): void {
  command
    .argument("<url>", "a whole URL, or a path with its query")
    .option("--limit <rows>", `the most rows in each list, or "all" (default: ${DEFAULT_HISTORY_ROWS})`, parseLimit);
  addOutputFlags(addJoinFlags(addCrawlerFlag(addQueryFlags(command)))).action(run);
  command.addHelpText("after", "\nHere the default is all the data.");
}
