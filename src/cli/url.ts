import type { Command } from "commander";
import { urlHistoryOutput } from "../render/url-history.js";
import { DEFAULT_HISTORY_ROWS, urlHistory } from "../reports/url-history.js";
import { createContext } from "./context.js";
import { addJoinFlags, createJoin, type JoinFlags } from "./joins.js";
import { addOutputFlags, addQueryFlags, type CommonFlags, type OutputFlags, type QueryFlags } from "./options.js";
import { print } from "./print.js";
import { parseLimit, toSelection } from "./selection.js";

interface UrlFlags extends CommonFlags, OutputFlags, QueryFlags, JoinFlags {
  limit?: number;
}

async function url(text: string, flags: UrlFlags): Promise<void> {
  const { config, log, withStore } = await createContext(flags);
  const selection = toSelection(flags, config);
  const join = createJoin({ config, log }, flags);
  const history = await withStore("read", (store) => urlHistory(store, text, selection, config, flags.limit, join));
  await print(urlHistoryOutput(history), flags);
}

export function define(command: Command): void {
  command
    .argument("<url>", "a whole URL, or a path with its query")
    .option("--limit <rows>", `the most rows in each list, or "all" (default: ${DEFAULT_HISTORY_ROWS})`, parseLimit);
  addOutputFlags(addJoinFlags(addQueryFlags(command))).action(url);
  command.addHelpText("after", "\nHere the default is all the data.");
}
