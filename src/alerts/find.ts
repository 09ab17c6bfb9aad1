import type { Config } from "../config/config.js";
import type { Connection } from "../store/connection.js";
import { giveHost } from "../store/given-host.js";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { isoTime } from "../time.js";
import { listOf } from "../wording.js";
import type { Alerts, Episode } from "./episode.js";
import { toEpisode } from "./incident.js";
import { judge } from "./judge.js";
import { type Logs, loadSites } from "./site.js";

export interface AlertOptions {
  config: Config;
  /** The moment to judge, in epoch milliseconds. Default: now if sources are configured, else the newest log's end. */
  at?: number;
  host?: string;
  signal?: AbortSignal;
  onNote?(note: string): void;
}

function urgency({ state, severity }: Episode): number {
  return state === "open" ? (severity === "critical" ? 2 : 1) : 0;
}

async function whyNothing(store: Connection, { host }: AlertOptions): Promise<string> {
  const hosts = (await store.all<{ host: string }>(query("alerts/hosts"))).map((row) => row.host);
  const nothing = `There is nothing to judge: up to then, the logs hold no verified request by Google${host ? ` for ${host}` : ""}.`;
  const isUnknown = host !== undefined && hosts.length > 0 && !hosts.includes(host);
  return `${nothing} ${isUnknown ? `They have ${listOf(hosts, 5)}.` : '"crawlwatch report" shows what they hold.'}`;
}

/** Every episode up to a moment: the open ones first, critical before warning, and then the newest first. */
export function findAlerts(store: Store, options: AlertOptions): Promise<Alerts> {
  return store.connect((connection) => judgeAll(connection, options), options.signal);
}

async function judgeAll(store: Connection, options: AlertOptions): Promise<Alerts> {
  for (const note of await giveHost(store, options.host)) options.onNote?.(note);
  const logs = await store.one<Logs>(query("alerts/newest-log"));
  const at = options.at ?? (options.config.sources.length > 0 ? Date.now() : logs.newest);
  if (at === null) return { at, alerts: [] };
  const alerts: Episode[] = [];
  let hasCrawl = false;
  for await (const site of loadSites(store, options, logs, at)) {
    hasCrawl ||= site.slots.length > 0;
    for (const incident of await judge(site)) alerts.push(toEpisode(site, incident));
  }
  alerts.sort((a, b) => urgency(b) - urgency(a) || Date.parse(b.started) - Date.parse(a.started));
  return { at: isoTime(at), alerts, ...(hasCrawl ? {} : { note: await whyNothing(store, options) }) };
}
