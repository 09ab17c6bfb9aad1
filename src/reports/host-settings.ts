// A host's own time zone and segments, which take the place of the scope's.
import { type Config, hostConfig } from "../config/config.js";
import { ownSegments } from "../config/segments.js";
import { UsageError } from "../errors.js";
import type { Connection } from "../store/connection.js";
import { query } from "../store/queries.js";
import { listOf } from "../wording.js";

/** The part of a scope that a host's settings bear on. */
export interface HostScope {
  readonly host?: string;
  /** Where days begin. */
  readonly timezone: string;
  readonly segments?: Config["segments"];
  /** For the hosts' own zones, segments and annotations. */
  readonly hosts?: Config["hosts"];
  /** One of the segments. */
  readonly segment?: string;
}

export function hasSegments(scope: HostScope): boolean {
  return [scope.segments ?? {}, ...ownSegments(scope.hosts).map(([, own]) => own)].some(
    (set) => Object.keys(set).length > 0,
  );
}

export function segmentNames({ host, hosts = {}, segments = {} }: Omit<HostScope, "timezone">): string[] {
  const others = host === undefined ? ownSegments(hosts).map(([, own]) => own) : [];
  return [...new Set([hostConfig({ hosts }, host ?? null).segments ?? segments, ...others].flatMap(Object.keys))];
}

/** A filter by segment sees only the URL, so where hosts differ in their segments it needs one host. */
function hostOfSegment(scope: HostScope, logged: (string | null)[]): string | undefined {
  const own = ownSegments(scope.hosts).filter(([host]) => logged.includes(host));
  if (scope.segment === undefined || own.length === 0) return undefined;
  const [owner, ...others] = logged.filter((host) =>
    segmentNames({ ...scope, host: host ?? "" }).includes(scope.segment ?? ""),
  );
  if (typeof owner === "string" && others.length === 0) return owner;
  throw new UsageError(
    `the hosts have segments of their own; say with --host whose "${scope.segment}" you mean`,
    "segment",
  );
}

/** The scope with the settings of its host, or of the only host in the logs. The notes say whose zone does not apply. */
export async function withHostSettings<S extends HostScope>(
  db: Connection,
  scope: S,
): Promise<{ scope: S; notes: string[] }> {
  const { hosts = {} } = scope;
  if (!Object.values(hosts).some((own) => own.timezone ?? own.segments)) return { scope, notes: [] };
  const logged = scope.host
    ? [scope.host]
    : (await db.one<{ hosts: (string | null)[] }>(query("joins/logged-hosts"))).hosts;
  const host = scope.host ?? hostOfSegment(scope, logged);
  const settingsOf = (name: string | null = null): ReturnType<typeof hostConfig> => hostConfig({ hosts }, name);
  const only = host ?? (logged.length === 1 ? logged[0] : null);
  const { timezone = scope.timezone, segments = scope.segments } = settingsOf(only);
  const others = only ? [] : logged.filter((name) => (settingsOf(name).timezone ?? timezone) !== timezone).map(String);
  const note = `Give --host for days in the zone that is set for ${listOf(others.sort(), 3)}; here all are in ${timezone}.`;
  return { scope: { ...scope, host, timezone, segments }, notes: others.length > 0 ? [note] : [] };
}
