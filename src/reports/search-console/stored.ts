// The imported exports, each beside the logs of its hosts.
import { toHostName } from "../../config/host-name.js";
import type { Connection } from "../../store/connection.js";
import { query } from "../../store/queries.js";
import { type Export, isInDomain } from "./read.js";

/** Search Console lists no more hosts than this. */
const LISTED_HOSTS = 20;

/** A row of queries/compare/daily.sql. */
export interface Day {
  day: string;
  search_console: number;
  search_console_bytes: number | null;
  search_console_ms: number | null;
  logs: number | null;
  logs_bytes: number | null;
  logs_ms: number | null;
  pacific_logs: number;
  robots_failures: number;
  cdn_requests: number;
  unverified: number;
  host_hours: number;
  is_within_logs: boolean;
}

export interface ExportFilter {
  host?: string;
  /** Both inclusive. Default: every stored day. */
  from?: string | null;
  to?: string | null;
  property?: string;
  /** Default: the zone that the export was imported with. */
  timezone?: string;
}

/** A property's newest export for a scope. */
export interface Match {
  newest: Export;
  /** What findings are about: the one host, or else the property's domain. */
  host: string;
  timezone: string;
  /** The hosts whose logs count. Null stands for logs that name none. */
  loggedHosts: (string | null)[];
}

/** The same with the property's stored days, whichever exports they came from. */
export interface Pairing extends Match {
  sampleRate: number;
  days: Day[];
}

export async function saveExports(db: Connection, exports: Export[], timezone: string): Promise<void> {
  await db.transaction(async () => {
    for (const { days, shares, hosts, ...names } of exports) {
      const tables = { days: JSON.stringify(days), shares: JSON.stringify(shares), hosts: JSON.stringify(hosts) };
      await db.run(query("compare/save"), { ...names, ...tables, timezone });
    }
  });
}

function domainOf({ property }: Export): string {
  return toHostName(property) ?? property;
}

/** A host that the export does not list can still be the property's, when the list is absent or full. */
function isCounted(host: string, stored: Export): boolean {
  if (stored.hosts.some((listed) => listed.host === host)) return true;
  const isOpen = stored.hosts.length === 0 || stored.hosts.length >= LISTED_HOSTS;
  return isOpen && isInDomain(host, domainOf(stored));
}

function hostsOf(stored: Export, logged: (string | null)[], only: string | undefined): (string | null)[] {
  const named = logged.filter((host) => host !== null && isCounted(host, stored) && (only ?? host) === host);
  return named.length > 0 ? named : logged.filter((host) => host === null);
}

function isInScope(stored: Export, { property = stored.property, host }: ExportFilter): boolean {
  return property === stored.property && (host === undefined || isCounted(host, stored) || host === domainOf(stored));
}

export async function matchExports(db: Connection, scope: ExportFilter): Promise<Match[]> {
  const { from = null, to = null } = scope;
  const exports = await db.all<Export & { timezone: string }>(query("compare/exports"), { from, to });
  const logged = (await db.all<{ host: string | null }>(query("compare/logged-hosts"))).map(({ host }) => host);
  return exports
    .filter((newest) => isInScope(newest, scope))
    .map((newest) => ({
      newest,
      host: scope.host ?? (newest.hosts.length === 1 ? newest.hosts[0]?.host : undefined) ?? domainOf(newest),
      timezone: scope.timezone ?? newest.timezone,
      loggedHosts: hostsOf(newest, logged, scope.host && isCounted(scope.host, newest) ? scope.host : undefined),
    }));
}

export async function pairWithLogs(
  db: Connection,
  match: Match,
  { from = null, to = null }: ExportFilter,
): Promise<Pairing> {
  const { newest, timezone, loggedHosts } = match;
  const parameters = { from, to, timezone, property: newest.property, hosts: JSON.stringify(loggedHosts) };
  const days = await db.all<Day>(query("compare/daily"), parameters);
  const { sample_rate } = await db.one<{ sample_rate: number }>(query("compare/sample-rate"), parameters);
  return { ...match, days, sampleRate: sample_rate };
}

export function total<T>(rows: T[], value: (row: T) => number | null): number {
  return rows.reduce((sum, row) => sum + (value(row) ?? 0), 0);
}

/** The share of the export's requests that got one of these responses. */
export function responseShare({ shares }: Export, labels: string[]): number {
  return total(shares, ({ breakdown, label, share }) =>
    breakdown === "response" && labels.includes(label) ? share : 0,
  );
}

/** The share of the export's requests that went to hosts whose logs do not count here. */
export function unloggedShare({ newest, loggedHosts }: Pairing): number {
  // Logs that name no host are taken for the busiest one's.
  const logged = loggedHosts.includes(null) ? [newest.hosts[0]?.host] : loggedHosts;
  const unlogged = total(newest.hosts, ({ host, requests }) => (logged.includes(host) ? 0 : requests));
  return (
    unlogged /
    Math.max(
      1,
      total(newest.days, (day) => day.requests),
    )
  );
}
