// Flags, API options and query parameters all become one scope.
import type { Config } from "../config/config.js";
import type { Scope } from "../reports/scope.js";
import type { Context } from "./context.js";

export interface ScopeOptions
  extends Partial<
    Pick<Scope, "host" | "from" | "to" | "against" | "timezone" | "segment" | "path" | "crawler" | "signal">
  > {
  sitemap?: string[];
  robots?: string;
}

/** A file that is named takes the place of what the configuration says for any host. */
function joinedHosts(config: Config, { sitemap, robots }: ScopeOptions): Config["hosts"] {
  const hosts = Object.entries({ "*": {}, ...config.hosts } as Config["hosts"]).map(([name, settings]) => [
    name,
    {
      ...settings,
      ...(sitemap !== undefined && { sitemap: name === "*" ? sitemap : [] }),
      ...(robots !== undefined && { robots: name === "*" ? robots : undefined }),
    },
  ]);
  return Object.fromEntries(hosts);
}

export function scopeOf({ config, fail }: Pick<Context, "config" | "fail">, options: ScopeOptions): Scope {
  const { host, from, to, against, segment, path, crawler, signal, timezone = config.timezone } = options;
  const files = { hosts: joinedHosts(config, options), onProblems: fail };
  const { segments, customCrawlers } = config;
  return { host, from, to, against, segment, path, crawler, signal, timezone, segments, customCrawlers, files };
}
