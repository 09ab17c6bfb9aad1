import { type Config, hostConfig } from "../config/config.js";
import { bindSegments } from "../config/segments.js";
import type { Connection } from "../store/connection.js";
import { giveHost } from "../store/given-host.js";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { isoTime } from "../time.js";
import { listOf } from "../wording.js";
import { Asker } from "./asker.js";
import { detect } from "./detect.js";
import type { Alerts, Episode } from "./episode.js";
import { Host, type HostFacts, MEMORY } from "./host.js";
import { episodesOf } from "./merge.js";
import { ignoredPattern, keyUrlPattern, patternForHosts } from "./patterns.js";
import type { Detection } from "./rule.js";
import { DECLARED } from "./rules/rules.js";
import { SLOT } from "./series.js";
import { loadSources } from "./sources.js";
import { withVisits } from "./stake.js";
import { sum } from "./statistics.js";
import { type Resumption, StoredDetections } from "./stored.js";

export interface AlertOptions {
  config: Config;
  /** The moment to judge, in epoch milliseconds. Default: now if sources are configured, else the newest log's end. */
  at?: number;
  host?: string;
  /** Stores what is found, so that the next call judges only what is new. The store must be open for writing. */
  saves?: boolean;
  signal?: AbortSignal;
  onNote?(note: string): void;
}

interface Ends {
  oldest: number | null;
  newest: number | null;
  strays: number | null;
  hasDropped: boolean;
}

interface Job {
  id: number;
  host: HostFacts;
  /** One for each rule. */
  resumptions: Resumption[];
  /** The earliest time from which a rule reads the host's slots. */
  from: number;
}

/** Hosts are judged together up to about this many slots, which bounds the memory. */
const SLOTS_AT_ONCE = 1_000_000;
const HOSTS_AT_ONCE = 1000;

function* inBatches(jobs: Job[]): Generator<Job[]> {
  let [batch, slots]: [Job[], number] = [[], 0];
  for (const job of jobs) {
    const { host, from } = job;
    batch.push(job);
    slots += Math.min(
      sum(host.sources, ({ requests }) => requests),
      (host.at - Math.max(host.first, from - MEMORY)) / SLOT,
    );
    if (slots < SLOTS_AT_ONCE && batch.length < HOSTS_AT_ONCE) continue;
    yield batch;
    [batch, slots] = [[], 0];
  }
  yield batch;
}

async function prepare(db: Connection, hosts: HostFacts[], config: Config, at: number): Promise<void> {
  const ignored = hosts.map(({ settings }) => ignoredPattern(settings));
  await db.run(query("alerts/prepare"), {
    at,
    hosts: JSON.stringify(hosts.map(({ name }, id) => ({ host_id: id, host: name, ignores: ignored[id] !== null }))),
    ignored: patternForHosts(ignored),
    key_urls: patternForHosts(hosts.map(({ settings }) => keyUrlPattern(settings))),
  });
  await bindSegments(db, config.segments, config.hosts);
}

async function judge(
  { id, host: facts, resumptions, from }: Job,
  asker: Asker,
): Promise<{ host: HostFacts; detections: Detection[] }> {
  const host = new Host(facts, asker, id, from);
  const detections = resumptions.map(async ({ rule, from, join }) => join(await detect(host, rule, from)));
  return { host: facts, detections: (await Promise.all(detections)).flat() };
}

function byUrgency(a: Episode, b: Episode): number {
  const urgency = ({ state, severity }: Episode): number => (state === "open" ? (severity === "critical" ? 2 : 1) : 0);
  const order = ({ host, rule, id }: Episode): string => `${host} ${rule} ${id}`;
  return (
    urgency(b) - urgency(a) ||
    (b.visits ?? 0) - (a.visits ?? 0) ||
    b.started.localeCompare(a.started) ||
    (order(a) < order(b) ? -1 : 1)
  );
}

function whyNothing(host: string | undefined, known: (string | null)[]): string {
  const hosts = known.filter((name) => name !== null);
  const nothing = `There is nothing to judge: up to then, the logs hold no verified request by Google${host ? ` for ${host}` : ""}.`;
  const isUnknown = host !== undefined && hosts.length > 0 && !hosts.includes(host);
  return `${nothing} ${isUnknown ? `They have ${listOf(hosts, 5)}.` : '"crawlwatch report" shows what they hold.'}`;
}

async function findAll(db: Connection, options: AlertOptions): Promise<Alerts> {
  const { config, host: only, signal } = options;
  const { timezone, segments } = config;
  const notes = await giveHost(db, only);
  for (const note of notes) options.onNote?.(note);
  const ends = await db.one<Ends>(query("alerts/ends"));
  const at = options.at ?? (config.sources.length > 0 ? Date.now() : ends.newest);
  if (at === null) return { at, alerts: [] };

  const sources = await loadSources(db, config, ends.strays);
  const hosts = [...sources]
    .filter(([name]) => name === (only ?? name))
    .map(([name, own]): HostFacts => {
      const first = ends.hasDropped ? 0 : Math.min(...own.map((source) => source.first || (ends.oldest ?? at)));
      return {
        name,
        isGiven: notes.length > 0,
        at,
        first,
        sources: own,
        settings: { timezone, segments, ...hostConfig(config, name) },
      };
    });
  const stored = await StoredDetections.load(db);
  const jobs = hosts.map((host, id): Job => {
    const resumptions = stored.resume(host, DECLARED);
    const sharing = resumptions.filter(({ rule }) => !rule.detector.standsAlone);
    return { id, host, resumptions, from: Math.min(...sharing.map(({ from }) => from)) };
  });

  await prepare(db, hosts, config, at);
  const asker = new Asker(db, signal);
  const judged = [];
  // A query reads from the earliest time that any of its hosts needs, so hosts that resume together are judged together.
  for (const batch of inBatches(jobs.toSorted((a, b) => a.from - b.from))) {
    judged.push(...(await Promise.all(batch.map((job) => judge(job, asker)))));
  }
  if (options.saves) await stored.save(judged, at);

  const alerts = judged.flatMap(({ host, detections }) => episodesOf(host, detections));
  const hasCrawl = hosts.some((host) =>
    host.sources.some(({ firstVerified }) => firstVerified !== null && firstVerified <= at),
  );
  return {
    at: isoTime(at),
    alerts: (await withVisits(db, alerts)).sort(byUrgency),
    ...(hasCrawl ? {} : { note: whyNothing(only, [...sources.keys()]) }),
  };
}

/** Every episode up to a moment: the open ones first, critical before warning, and then by visits and the newest first. */
export function findAlerts(store: Store, options: AlertOptions): Promise<Alerts> {
  return store.connect((db) => findAll(db, options), options.signal);
}
