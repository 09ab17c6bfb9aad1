import type { Config } from "../config/config.js";
import { urlPatternToRegex } from "../config/url-pattern.js";
import { UsageError } from "../errors.js";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { addDays } from "../time.js";
import type { Selection } from "./report.js";

/** As in Search Console. */
const DEFAULT_DAYS = 90;

/** Days as YYYY-MM-DD, both inclusive. Null when there is no data to take a default from. */
export interface Period {
  from: string | null;
  to: string | null;
}

type Extent = Record<"oldest" | "newest" | "latest", string | null>;

/** See schemas/macros/segment_of.sql. */
function segmentPattern(segments: Config["segments"]): string | null {
  const branches = Object.values(segments).flatMap((patterns, index) =>
    patterns.map((pattern) => `${urlPatternToRegex(pattern)}.*\\n.{${index + 1}}`),
  );
  return branches.length === 0 ? null : `(?m)\\A(?:${branches.join("|")})`;
}

export function checkPeriod({ from, to }: Pick<Selection, "from" | "to">): void {
  if (from !== undefined && to !== undefined && from > to) {
    throw new UsageError(`--from ${from} is after --to ${to}; swap them`);
  }
}

function checkSegment({ segment }: Selection, segments: string[]): void {
  if (segment !== undefined && !segments.includes(segment)) {
    const known = segments.length > 0 ? `use one of ${segments.join(", ")}` : 'name it under "segments" there';
    throw new UsageError(`the configuration has no segment "${segment}"; ${known}`);
  }
}

function periodOf({ from, to, allDays, days = DEFAULT_DAYS }: Selection, { oldest, newest, latest }: Extent): Period {
  if (oldest === null || newest === null || latest === null) return { from: from ?? null, to: to ?? null };
  const end = allDays || from !== undefined || to !== undefined ? latest : newest;
  if (from !== undefined) return { from, to: to ?? (from > end ? from : end) };
  const last = to !== undefined && to < end ? to : end;
  const start = allDays ? oldest : addDays(last, 1 - days);
  return { from: last < oldest ? last : start < oldest ? oldest : start, to: to ?? end };
}

/** Takes logs that name no host to be about `host`, on this connection, unless another log names it. Gives a note if so. */
export async function giveHost(store: Store, host: string | undefined): Promise<string[]> {
  if (host === undefined || !(await store.one(query("selection/is-hostless"), { host })).is_hostless) return [];
  await store.run(query("selection/give-host"), { host });
  return [`The logs that name no host are taken to be those of ${host}.`];
}

/** Narrows the view `selected_crawl` on this connection, until the next call, and gives the days that it now spans. */
export async function select(store: Store, selection: Selection, config: Pick<Config, "segments">): Promise<Period> {
  const { host, path, segment, timezone } = selection;
  const segments = Object.keys(config.segments);
  checkPeriod(selection);
  checkSegment(selection, segments);
  await store.run(query("selection/narrow"), {
    host: host ?? null,
    path: path === undefined ? null : urlPatternToRegex(path),
    segment: segment ?? null,
    segment_names: segments.length === 0 ? null : JSON.stringify(segments),
    segment_pattern: segmentPattern(config.segments),
  });
  const extent = await store.one<Extent>(query("selection/extent"), { timezone, default_days: DEFAULT_DAYS });
  const period = periodOf(selection, extent);
  await store.run(query("selection/period"), { ...period, ...extent, timezone });
  return period;
}
