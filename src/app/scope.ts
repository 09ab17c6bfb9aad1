// Flags, API options and query parameters all become one scope.
import type { Config } from "../config/config.js";
import { JOINS, type JoinedLocations } from "../config/joined-files.js";
import { type Drill, drillOf } from "../reports/drill.js";
import type { Scope } from "../reports/scope.js";
import type { Context } from "./context.js";

export interface ScopeOptions
  extends JoinedLocations,
    Drill,
    Partial<Pick<Scope, "host" | "from" | "to" | "against" | "timezone" | "crawler" | "signal">>,
    Pick<Scope, "segment" | "path" | "answer" | "fileType"> {}

/** A file or a zone that is named takes the place of what the configuration says for any host. */
function hostsOf(config: Config, options: ScopeOptions): Config["hosts"] {
  const named = JOINS.flatMap(([key]) => (options[key] === undefined ? [] : key));
  const hosts = Object.entries({ "*": {}, ...config.hosts } as Config["hosts"]).map(([name, settings]) => [
    name,
    {
      ...settings,
      ...(options.timezone !== undefined && { timezone: undefined }),
      ...Object.fromEntries(named.map((key) => [key, name === "*" ? options[key] : undefined])),
    },
  ]);
  return Object.fromEntries(hosts);
}

export function scopeOf({ config, fail }: Pick<Context, "config" | "fail">, options: ScopeOptions): Scope {
  const {
    host,
    from,
    to,
    against,
    segment,
    path,
    answer,
    fileType,
    crawler,
    signal,
    timezone = config.timezone,
  } = options;
  const hosts = hostsOf(config, options);
  const files = { hosts, onProblems: fail };
  const { segments, customCrawlers } = config;
  const filter = { host, from, to, against, segment, path, answer, fileType, crawler, ...drillOf(options) };
  return { ...filter, signal, timezone, segments, customCrawlers, hosts, files };
}
