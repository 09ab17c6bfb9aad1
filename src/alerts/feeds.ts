// When each source of logs has spoken for each host, and when it has been silent.
import type { Config } from "../config/config.js";
import type { Connection } from "../store/connection.js";
import { query } from "../store/queries.js";
import { DAY } from "../time.js";

/** A silence is unusual at this many times the length that the source often has. */
const UNUSUAL = 2.5;

type Span = [started: number, ended: number];

export interface Gap {
  from: number;
  until: number;
}

/** One source of a host's logs. */
export interface Feed {
  source: string;
  host: string | null;
  layer: string | null;
  /** When it has lines from anybody, in order. Empty for a configured source that has never delivered. */
  spans: Span[];
  /** The silences between them. */
  gaps: Gap[];
  /** How long it can be silent without that meaning anything. */
  ordinarySilence: number;
  delayMinutes?: number;
}

type Coverage = Pick<Feed, "source" | "layer" | "spans"> & { hosts: Feed["host"][] };

/** A silence that the source "often" has is one that it has had three times, and once in eight days. */
function silencesOf(spans: Span[]): Pick<Feed, "gaps" | "ordinarySilence"> {
  const gaps = spans.slice(1).map(([started], index) => ({ from: spans[index]?.[1] ?? started, until: started }));
  const lengths = gaps.map(({ from, until }) => until - from).sort((a, b) => b - a);
  const days = ((spans.at(-1)?.[1] ?? 0) - (spans[0]?.[0] ?? 0)) / DAY;
  return { gaps, ordinarySilence: UNUSUAL * (lengths[Math.max(3, Math.floor(days / 8)) - 1] ?? 0) };
}

/** `known` names the sources that have ever delivered, even after `at`. */
export async function loadFeeds(store: Connection, config: Config, known: string[], at: number): Promise<Feed[]> {
  const delivered = await store.all<Coverage>(query("alerts/coverage"), { at });
  const awaited = config.sources
    .filter(({ name }) => !known.includes(name))
    .map(
      ({ name, layer, host }): Coverage => ({ source: name, layer: layer ?? null, hosts: [host ?? null], spans: [] }),
    );
  return [...delivered, ...awaited].flatMap(({ hosts, ...coverage }) => {
    const delayMinutes = config.sources.find(({ name }) => name === coverage.source)?.delayMinutes;
    const silences = silencesOf(coverage.spans);
    return hosts.map((host) => ({ ...coverage, ...silences, host, delayMinutes }));
  });
}
