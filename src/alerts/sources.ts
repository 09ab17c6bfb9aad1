// Which sources of logs speak for each host, and when they have lines.
import type { Config } from "../config/config.js";
import { MAX_GAP_MS } from "../ingest/spans.js";
import { groupBy } from "../lists.js";
import type { Connection } from "../store/connection.js";
import { query } from "../store/queries.js";
import { MINUTE } from "../time.js";

/** So many requests that cannot be verified make a host worth judging. */
const LEAST_CLAIMS = 10;

export interface Span {
  started: number;
  ended: number;
  /** When its last line was read. */
  readAt: number;
}

/** One source of a host's logs. Times are epoch milliseconds. */
export interface Source {
  name: string;
  layer: string | null;
  /** When it has lines from anybody, in order, also after the moment judged. Empty if it has never delivered. */
  spans: Span[];
  /** When it began to log this host. */
  first: number;
  firstVerified: number | null;
  /** How many of its requests claim to be Google's and are for this host. */
  requests: number;
  /** None of those could be verified, yet they come as a crawler's do. */
  looksCrawled: boolean;
  /** How many other hosts its logs have. */
  others: number;
  hasHostless: boolean;
  lastRejected: number;
  /** How late its logs usually arrive. */
  delay: number;
  /** Whether the configuration lists it, if that lists any. */
  isListed?: boolean;
}

type Served = Pick<Source, "layer" | "first" | "firstVerified" | "requests" | "looksCrawled"> & {
  source: string;
  host: string | null;
};

/** `strays` is the time from which lines have absurd dates. */
export async function loadSources(
  db: Connection,
  config: Config,
  strays: number | null,
): Promise<Map<string | null, Source[]>> {
  const delivered = await db.all<Served>(query("alerts/sources"), { claims: LEAST_CLAIMS });
  const spans = groupBy(
    await db.all<Span & { source: string; owner: string | null }>(query("alerts/spans"), {
      strays,
      max_gap_ms: MAX_GAP_MS,
    }),
    ({ source, owner }) => `${source} ${owner}`,
  );
  const rejecting = await db.all<{ source: string; last: number }>(query("alerts/rejecting-sources"));
  const bySource = groupBy(delivered, ({ source }) => source);
  const awaited = config.sources
    .filter(({ name }) => !bySource.has(name))
    .map(
      ({ name, layer = null, host = null }): Served => ({
        source: name,
        host,
        layer,
        first: 0,
        firstVerified: null,
        requests: 0,
        looksCrawled: false,
      }),
    );
  const hostless = new Set(delivered.filter(({ host }) => host === null).map(({ source }) => source));

  const sourceOf = ({ source: name, host, ...served }: Served): Source => {
    const configured = config.sources.find((source) => source.name === name);
    const own = spans.get(`${name} ${host}`);
    return {
      ...{ name, ...served, hasHostless: hostless.has(name) },
      spans: own ?? spans.get(`${name} null`) ?? [],
      others: own && host !== null ? 0 : (bySource.get(name)?.length ?? 1) - 1,
      lastRejected: rejecting.find(({ source }) => source === name)?.last ?? 0,
      delay: (configured?.delayMinutes ?? 0) * MINUTE,
      isListed: config.sources.length === 0 ? undefined : configured !== undefined,
    };
  };
  const byHost = groupBy([...delivered, ...awaited], ({ host }) => host);
  return new Map([...byHost].map(([host, served]) => [host, served.map(sourceOf)]));
}
