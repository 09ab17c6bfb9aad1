import { type Command, InvalidArgumentError } from "commander";
import { flagOf, JOINS } from "../config/joined-files.js";
import { addQueryFlags, collect } from "./options.js";

function parsePath(text: string): string {
  if (!/^[/*]/.test(text)) throw new InvalidArgumentError("Start a pattern with / or *, as in /products/ or *.pdf$.");
  return text;
}

export function parseLimit(text: string): number {
  if (text === "all") return Number.POSITIVE_INFINITY;
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0, or "all".');
  return Number(text);
}

export function addCrawlerFlag(command: Command): Command {
  return command.option(
    "--crawler <name>",
    "this crawler, operator or group (such as bingbot or ai) in place of Google",
  );
}

/** The query flags, with those that narrow a result to a crawler or to some URLs. */
export function addScopeFlags(command: Command): Command {
  return addCrawlerFlag(addQueryFlags(command))
    .option("--segment <name>", "only the URLs of this segment of the configuration")
    .option("--path <pattern>", "only the URLs that match, written as in robots.txt", parsePath);
}

export function addJoinFlags(command: Command): Command {
  for (const [, file] of JOINS) {
    if (file.isSingle) command.option(`${flagOf(file)} <file|url>`, file.help);
    else command.option(`${flagOf(file)} <file|url>`, `${file.help}; repeatable`, collect);
  }
  return command;
}
