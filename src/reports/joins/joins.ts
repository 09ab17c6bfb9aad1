// Sitemaps and robots.txt, read when a query needs them.
import type { Config } from "../../config/config.js";
import type { Connection } from "../../store/connection.js";
import { builtOn } from "../../store/definitions.js";
import { readsAnyOf } from "../statements.js";
import type { Messages } from "./documents.js";

const JOINS = ["sitemap", "robots"];

/** The files that a scope sets beside the crawl. */
export interface JoinedFiles {
  hosts: Config["hosts"];
  /** Told of those that could not be read in full. Unless it throws, the work goes on with the rest. */
  onProblems(problems: string[]): void;
}

export interface JoinNeeds {
  /** The only files to load, each of which deserves a note if it was not given. Default: all that were given. */
  only?: string[];
  /** The one path and query to judge by robots.txt, crawled or not. Default: the selected and the listed ones. */
  url?: string;
}

/** For a user's SQL that does not declare which files it reads. */
export function joinsReadBy(script: string): string[] {
  return JOINS.filter((name) => readsAnyOf(script, builtOn(name)));
}

/** Fills the views `sitemap` and `robots` for this connection, without another host's files. Gives notes for the reader. */
export async function loadJoins(
  connection: Connection,
  files: JoinedFiles | undefined,
  { host, only, url }: JoinNeeds & { host?: string },
): Promise<string[]> {
  const messages: Messages = { notes: [], problems: [] };
  const hosts = Object.entries(files?.hosts ?? {}).filter(([name]) => name === "*" || name === (host ?? name));

  async function join(name: string, title: string, isGiven: boolean, load: () => Promise<void>): Promise<void> {
    const isRead = only?.includes(name);
    if (isGiven && isRead !== false) await load();
    else if (isRead)
      messages.notes.push(`No ${title} was given. Name one with --${name}, or "${name}" in the configuration.`);
  }

  const sitemaps = hosts.flatMap(([name, { sitemap = [] }]) =>
    sitemap.map((location) => ({ location, host: name === "*" ? (host ?? null) : name })),
  );
  await join("sitemap", "sitemap", sitemaps.length > 0, async () =>
    (await import("./load-sitemap.js")).loadSitemap(connection, sitemaps, messages),
  );
  const robots = new Map(hosts.flatMap(([name, { robots }]) => (robots === undefined ? [] : [[name, robots]])));
  await join("robots", "robots.txt", robots.size > 0, async () =>
    (await import("./load-robots.js")).loadRobots(connection, robots, messages, url),
  );

  if (messages.problems.length === 0) return messages.notes;
  files?.onProblems(messages.problems);
  return [...messages.notes, "A sitemap or robots.txt could not be read in full, so what rests on it is incomplete."];
}
