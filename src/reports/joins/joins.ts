// Sitemaps and robots.txt, read when a query needs them.
import type { Config } from "../../config/config.js";
import type { Store } from "../../store/store.js";
import type { Messages } from "./documents.js";

export interface JoinOptions {
  /** Another host's files are not read. */
  host?: string;
  /** The SQL that will run. A table that it does not name is not filled. Default: both are. */
  sql?: string;
  /** The one path and query to judge by robots.txt, crawled or not. Default: the selected and the listed ones. */
  url?: string;
}

/** Fills the tables that some SQL reads, and gives notes for its reader. */
export type Join = (store: Store, options: JoinOptions) => Promise<string[]>;

/** Comments and strings, such as '/robots.txt', do not count. */
function tablesNamedIn(sql: string): { sitemap: boolean; robots: boolean } {
  const code = sql.replace(/--.*|'[^']*'/g, "");
  const reads = (names: string): boolean =>
    new RegExp(`(?:\\b(?:from|join|describe|summarize|table)\\b|,)[\\s("]*(?:${names})\\b`, "i").test(code);
  return {
    sitemap: reads("sitemap|sitemap_states|sitemap_lags|unlisted_pages"),
    robots: reads("robots|robots_blocked"),
  };
}

/**
 * Hides the empty tables `sitemap` and `robots` behind temporary ones, filled from the configured files. Call it after
 * `select`, since only the selected URLs are judged by robots.txt.
 */
export async function loadJoins(
  store: Store,
  config: Pick<Config, "hosts">,
  { host, sql, url }: JoinOptions = {},
): Promise<Messages> {
  const messages: Messages = { notes: [], problems: [] };
  const wanted = sql === undefined ? undefined : tablesNamedIn(sql);
  const hosts = Object.entries(config.hosts).filter(([name]) => name === "*" || name === (host ?? name));

  const sitemaps = hosts.flatMap(([name, { sitemap = [] }]) =>
    sitemap.map((location) => ({ location, host: name === "*" ? (host ?? null) : name })),
  );
  if (sitemaps.length > 0 && wanted?.sitemap !== false) {
    await (await import("./load-sitemap.js")).loadSitemap(store, sitemaps, messages);
  } else if (wanted?.sitemap) {
    messages.notes.push('No sitemap was given. Name one with --sitemap, or "sitemap" in the configuration.');
  }

  const robots = new Map(hosts.flatMap(([name, { robots }]) => (robots === undefined ? [] : [[name, robots]])));
  if (robots.size > 0 && wanted?.robots !== false) {
    await (await import("./load-robots.js")).loadRobots(store, robots, messages, url);
  } else if (wanted?.robots) {
    messages.notes.push('No robots.txt was given. Name one with --robots, or "robots" in the configuration.');
  }
  return messages;
}
