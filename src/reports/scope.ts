// What a piece of work is about. It is bound once, to a connection that only that work uses.
import { bindSegments } from "../config/segments.js";
import { urlPatternToRegex } from "../config/url-pattern.js";
import { UsageError } from "../errors.js";
import { Connection } from "../store/connection.js";
import { giveHost } from "../store/given-host.js";
import { fillIn, query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { addDays } from "../time.js";
import { type ChosenCrawlers, type CrawlerScope, chosenCrawlers, crawlerVariables } from "./crawlers.js";
import { type Drill, daysOf, drillVariables, isDrilled } from "./drill.js";
import { type HostScope, segmentNames, withHostSettings } from "./host-settings.js";
import { type JoinedFiles, type JoinNeeds, loadJoins } from "./joins/joins.js";

/** As in Search Console. */
const DEFAULT_DAYS = 90;

export interface Scope extends HostScope, CrawlerScope, Drill {
  /** Days as YYYY-MM-DD, both inclusive. */
  readonly from?: string;
  readonly to?: string;
  /** How many of the newest days of data the period has, where `from` and `to` leave that open. Default: 90. */
  readonly days?: number | "all";
  /** For a comparison: the first day of the earlier period, when it is not the one just before. */
  readonly against?: string;
  /** A URL pattern. */
  readonly path?: string;
  /** One of `ANSWERS`. */
  readonly answer?: string;
  /** One of `FILE_TYPES`. */
  readonly fileType?: string;
  readonly files?: JoinedFiles;
  /** Stops the work's queries. */
  readonly signal?: AbortSignal;
}

/** The views that several queries can share, each with the one that works it out. */
const KEEPABLE = {
  scoped_kinds: "labelled_kinds",
  crawl_days: "day_sums",
  googlebot_urls: "url_sums",
  notable_urls: "notable_url_sums",
  host_days: "host_day_sums",
  verdicts: "verdict_rows",
};

export function isKeepable(name: string): name is Keepable {
  return Object.hasOwn(KEEPABLE, name);
}

export type Keepable = keyof typeof KEEPABLE;

/** What the work reads. None of it changes which requests are selected. */
export interface Needs {
  joins?: JoinNeeds;
  keeps?: Keepable[];
  /** For SQL that leaves the filters to us: `requests`, `crawl` and `urls` follow them too. */
  narrowsViews?: boolean;
  /** How many rows is_shown() lets through. Default: all. */
  evidenceRows?: number;
}

/** Days as YYYY-MM-DD, both inclusive. Null when there is no data to take a default from. */
export interface Period {
  from: string | null;
  to: string | null;
}

/** A connection on which the `selected_…` views and macros follow a scope. */
export class Scoped extends Connection {
  /** What a reader should know about the joined files. */
  readonly joinNotes: string[] = [];
  /** Undefined for Google's crawl. */
  readonly crawlers: ChosenCrawlers | undefined;
  private readonly kept = new Set<Keepable>();

  constructor(
    { connection }: Connection,
    readonly scope: Scope,
    readonly period: Period,
    /** The period's first moment and the one after its last, in ISO 8601. */
    readonly times: { since: string | null; until: string | null },
    /** Says so if the scope's host was given to logs that name none. */
    readonly hostNotes: string[],
  ) {
    super(connection);
    this.crawlers = chosenCrawlers(scope);
  }

  /** Works these views out once, for all later queries. */
  async keep(names: Keepable[] = []): Promise<void> {
    for (const name of names.filter((each) => !this.kept.has(each))) {
      await this.run(fillIn("scope/keep", name) + query("scope/mark-kept"), { name, view: KEEPABLE[name] });
      this.kept.add(name);
    }
  }
}

/** `newest` ends the default period, `latest` all the data, and `farthest` even lines with absurd dates. */
type Extent = Record<"oldest" | "newest" | "latest" | "farthest", string | null>;

export function checkScope({ from, to, segment, ...rest }: Omit<Scope, "timezone">): void {
  chosenCrawlers(rest);
  if (from !== undefined && to !== undefined && from > to) {
    throw new UsageError(`--from ${from} is after --to ${to}; swap them`, "from");
  }
  if ((rest.start ?? -Infinity) >= (rest.end ?? Infinity))
    throw new UsageError("the start must be before the end", "start");
  const names = segmentNames(rest);
  if (segment !== undefined && !names.includes(segment)) {
    const known = names.length > 0 ? `use one of ${names.join(", ")}` : 'name it under "segments" there';
    throw new UsageError(`the configuration has no segment "${segment}"; ${known}`, "segment");
  }
}

function periodOf({ from, to, days = DEFAULT_DAYS }: Scope, { oldest, newest, latest, farthest }: Extent): Period {
  if (oldest === null || newest === null || latest === null || farthest === null) {
    return { from: from ?? null, to: to ?? null };
  }
  const end = days === "all" ? farthest : from !== undefined || to !== undefined ? latest : newest;
  if (from !== undefined) return { from, to: to ?? (from > end ? from : end) };
  const last = to !== undefined && to < end ? to : end;
  const start = days === "all" ? oldest : addDays(last, 1 - days);
  return { from: last < oldest ? last : start < oldest ? oldest : start, to: to ?? end };
}

async function bind(connection: Connection, given: Scope, needs: Needs): Promise<Scoped> {
  const { scope, notes } = await withHostSettings(connection, given);
  await bindSegments(connection, scope.segments, scope.host === undefined ? scope.hosts : undefined);
  const { host = null, path, segment = null, answer = null, fileType = null, against = null, timezone } = scope;
  const hostNotes = [...(await giveHost(connection, scope.host)), ...notes];
  await connection.run(query("scope/bind"), {
    ...{ host, segment, answer, file_type: fileType, against, timezone, ...crawlerVariables(scope) },
    path: path === undefined ? null : urlPatternToRegex(path),
    evidence_rows: Number.isFinite(needs.evidenceRows) ? (needs.evidenceRows ?? null) : null,
    narrows_views: needs.narrowsViews || null,
  });
  const extent = await connection.one<Extent>(query("scope/extent"), { timezone, default_days: DEFAULT_DAYS });
  const period = periodOf({ ...scope, ...daysOf(scope, timezone) }, extent);
  let times = await connection.one<Scoped["times"]>(query("scope/bind-period"), { ...period, ...extent, timezone });
  if (isDrilled(scope)) times = await connection.one(query("scope/bind-drill"), drillVariables(scope));
  const scoped = new Scoped(connection, scope, period, times, hostNotes);
  if (needs.joins)
    scoped.joinNotes.push(...(await loadJoins(connection, scope.files, { host: scope.host, ...needs.joins })));
  await scoped.keep(needs.keeps);
  return scoped;
}

/** Opens a connection, binds the scope to it, and closes it after the work. Any number can run at once. */
export async function withScope<T>(
  store: Store,
  scope: Scope,
  needs: Needs,
  work: (db: Scoped) => Promise<T>,
): Promise<T> {
  checkScope(scope);
  return store.connect(async (connection) => work(await bind(connection, scope, needs)), scope.signal);
}
