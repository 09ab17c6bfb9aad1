// keepDays drops the whole UTC days that lie further before the newest log's end. That goes by the logs, so that a
// history does not drain away when they stop, but never by a time after `now`.
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";

interface Expiry {
  cut: string;
  is_due: boolean;
  is_empty: boolean;
  requests: number;
}

function expiryOf(store: Store, keepDays: number, now: number): Promise<Expiry> {
  return store.one<Expiry>(query("ingest/expired"), { keep_days: keepDays, now });
}

/** The first day that is kept, if anything is stored. */
export async function firstKeptDay(store: Store, keepDays: number, now: number): Promise<string | undefined> {
  const { cut, is_empty } = await expiryOf(store, keepDays, now);
  return is_empty ? undefined : cut;
}

/** Gives the number of requests dropped. */
export async function dropExpired(store: Store, keepDays: number, now: number): Promise<number> {
  const { cut, is_due, requests } = await expiryOf(store, keepDays, now);
  if (is_due) await store.transaction(() => store.run(query("ingest/drop-expired"), { cut }));
  return requests;
}
