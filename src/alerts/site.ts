// Loads what the rules know of each host.
import { type Config, type HostConfig, hostConfig } from "../config/config.js";
import type { Connection, Parameters } from "../store/connection.js";
import { query } from "../store/queries.js";
import { formatTime } from "../wording.js";
import { thresholdsOf } from "./catalogue.js";
import { type Feed, loadFeeds } from "./feeds.js";
import { ignoredPattern, keyUrlPattern, patternForHosts } from "./patterns.js";

/** Five minutes in which Google came. */
export interface Slot {
  time: number;
  requests: number;
  /** Requests for anything but robots.txt. */
  pages: number;
  googlebot: number;
  /** Googlebot's 2xx and 304 answers. */
  good: number;
  /** The good answers with a response time, and their median. Errors and redirects are quick whatever the load. */
  timed: number;
  medianMs: number | null;
}

/** One host up to the moment judged. Times are epoch milliseconds. */
export interface Site {
  host: string | null;
  at: number;
  /** The start of the oldest log of any host. */
  oldestLog: number | null;
  settings: HostConfig;
  slots: Slot[];
  feeds: Feed[];
  /** How much each rule has to go on, from queries/alerts/signals.sql. */
  marks: Map<string, number>;
  /** Runs a file in queries/alerts for this host. */
  ask<T>(name: string, parameters?: Parameters): Promise<T[]>;
  /** The same for a query that always gives one row. */
  askOne<T>(name: string, parameters?: Parameters): Promise<T>;
  /** A time in the configured zone. */
  when(time: number): string;
}

export interface Logs {
  oldest: number | null;
  newest: number | null;
  sources: string[];
}

/** Gives one host at a time, so that memory does not grow with their number. */
export async function* loadSites(
  store: Connection,
  { config, host: only }: { config: Config; host?: string },
  logs: Logs,
  at: number,
): AsyncGenerator<Site> {
  const feeds = await loadFeeds(store, config, logs.sources, at);
  const hosts = [...new Set(feeds.map(({ host }) => host))].filter((host) => only === undefined || host === only);
  const settings = hosts.map((host) => hostConfig(config, host));
  {
    await store.run(query("alerts/prepare"), {
      at,
      hosts: JSON.stringify(hosts),
      ignored: patternForHosts(settings.map(ignoredPattern)),
      key_urls: patternForHosts(settings.map(keyUrlPattern)),
    });
    await store.run(query("alerts/troubles"));
    const change = Math.min(1, ...settings.map((own) => thresholdsOf("error-page-200", own).change));
    await store.run(query("alerts/resized"), { change });
    const failures = Math.min(1e9, ...settings.map((own) => thresholdsOf("persistent-failures", own).failures));
    const signals = await store.all<{ hostId: number; signal: string; marks: number }>(query("alerts/signals"), {
      failures,
    });
    for (const [id, host] of hosts.entries()) {
      const ask = <T>(name: string, parameters?: Parameters): Promise<T[]> =>
        store.all<T>(query(`alerts/${name}`), { host_id: id, ...parameters });
      yield {
        host,
        at,
        oldestLog: logs.oldest,
        settings: hostConfig(config, host),
        slots: await ask<Slot>("slots"),
        feeds: feeds.filter((feed) => feed.host === host),
        marks: new Map(signals.filter(({ hostId }) => hostId === id).map(({ signal, marks }) => [signal, marks])),
        ask,
        askOne: (name, parameters) => store.one(query(`alerts/${name}`), { host_id: id, ...parameters }),
        when: (time) => formatTime(time, config.timezone),
      };
    }
  }
}
