// What earlier runs did, and what they left in the database.
import type { RangeListStatus } from "../crawlers/refresh.js";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";

const RUNS_KEPT = 50;

export type Run = {
  started: string;
  seconds: number;
  added: number;
  sent: number;
  /** Null for a good run. */
  problem: string | null;
};

export async function recordRun(store: Store, run: Run): Promise<void> {
  await store.transaction(() => store.run(query("delivery/record-run"), { ...run, kept: RUNS_KEPT }));
}

/** Newest first. */
export function listRuns(store: Store): Promise<Run[]> {
  return store.all<Run>(query("delivery/runs"));
}

/** When it began, in epoch milliseconds. */
export async function lastGoodRun(store: Store): Promise<number | undefined> {
  const started = (await listRuns(store)).find(({ problem }) => problem === null)?.started;
  return started === undefined ? undefined : Date.parse(started);
}

export interface Holdings {
  path: string;
  requests: number;
  /** The times of the oldest and the newest request. */
  first: string | null;
  last: string | null;
  /** The busiest first. */
  hosts: string[];
}

export async function holdingsOf(store: Store): Promise<Holdings> {
  return { path: store.path, ...(await store.one<Omit<Holdings, "path">>(query("delivery/holdings"))) };
}

export interface SourceStatus {
  source: string;
  logs: number;
  last_read: string | null;
  newest_line: string | null;
  newest_log: string | null;
}

export interface Status {
  database: Holdings;
  sources: SourceStatus[];
  runs: Run[];
  ranges: RangeListStatus[];
  waiting: { to: string; subject: string; since: string; attempts: number; error: string | null }[];
}
