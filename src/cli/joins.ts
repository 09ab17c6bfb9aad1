// --sitemap and --robots.
import type { Command } from "commander";
import type { Config } from "../config/config.js";
import { type Join, loadJoins } from "../reports/joins/joins.js";
import type { Context } from "./context.js";
import { collect } from "./options.js";

export interface JoinFlags {
  sitemap?: string[];
  robots?: string;
}

export function addJoinFlags(command: Command): Command {
  return command
    .option("--sitemap <file|url>", "a sitemap, feed, list of URLs or crawler's export; repeatable", collect)
    .option("--robots <file|url>", "a robots.txt, live or proposed");
}

/** A flag takes the place of what the configuration says for any host. */
export function withJoinFlags(config: Config, { sitemap, robots }: JoinFlags): Config {
  const hosts = Object.entries({ "*": {}, ...config.hosts } as Config["hosts"]).map(([name, settings]) => [
    name,
    {
      ...settings,
      ...(sitemap !== undefined && { sitemap: name === "*" ? sitemap : [] }),
      ...(robots !== undefined && { robots: name === "*" ? robots : undefined }),
    },
  ]);
  return { ...config, hosts: Object.fromEntries(hosts) };
}

/** A file that cannot be read is an error, but the command goes on with the rest. */
export function createJoin({ config, log }: Pick<Context, "config" | "log">, flags: JoinFlags): Join {
  return async (store, options) => {
    const { notes, problems } = await loadJoins(store, withJoinFlags(config, flags), options);
    if (problems.length === 0) return notes;
    for (const problem of problems) log.error(problem);
    process.exitCode = 1;
    return [...notes, "A sitemap or robots.txt could not be read in full, so what rests on it is incomplete."];
  };
}
