import { type Command, InvalidArgumentError } from "commander";
import type { Config } from "../config/config.js";
import type { Selection } from "../reports/report.js";
import { addQueryFlags, type QueryFlags } from "./options.js";

export interface SelectionFlags extends QueryFlags {
  segment?: string;
  path?: string;
}

function parsePath(text: string): string {
  if (!/^[/*]/.test(text)) throw new InvalidArgumentError("Start a pattern with / or *, as in /products/ or *.pdf$.");
  return text;
}

export function parseLimit(text: string): number {
  if (text === "all") return Number.POSITIVE_INFINITY;
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0, or "all".');
  return Number(text);
}

/** The query flags, with those that narrow a result to some URLs. */
export function addSelectionFlags(command: Command): Command {
  return addQueryFlags(command)
    .option("--segment <name>", "only the URLs of this segment of the configuration")
    .option("--path <pattern>", "only the URLs that match, written as in robots.txt", parsePath);
}

export function toSelection(flags: SelectionFlags, config: Pick<Config, "timezone">): Selection {
  const { host, from, to, segment, path } = flags;
  return { host, from, to, segment, path, timezone: flags.timezone ?? config.timezone };
}
