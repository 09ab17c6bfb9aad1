import { query } from "../../store/queries.js";
import type { Store } from "../../store/store.js";
import type { Span } from "../piece.js";

/** What is known of the rows added since the last settling. */
export interface NewRows {
  /** They all have this id or a higher one. */
  firstRowId: number;
  /** Undefined when there are none. */
  times?: Span;
  haveRequestIds?: boolean;
}

interface Unsettled {
  touched: number;
  started: number | null;
  ended: number | null;
  layered: boolean;
}

/** Creates the working tables that loading and settling use, and gives the next free row id. */
export async function prepareToLoad(store: Store): Promise<number> {
  return (await store.one<{ row_id: number }>(query("ingest/prepare"))).row_id;
}

/**
 * Brings what is derived from the rows (duplicates, which rows count, first crawls) in line with the new rows and with
 * those entered in the `touched` table. It belongs in the transaction that made the changes.
 */
export async function settle(store: Store, { firstRowId, times, haveRequestIds }: NewRows): Promise<void> {
  const { touched, started, ended, layered } = await store.one<Unsettled>(query("ingest/unsettled"), {
    started: times?.[0] ?? null,
    ended: times?.[1] ?? null,
  });
  if (started === null) return;
  const window = { started, ended, first_new_row: firstRowId };
  let flipped = 0;
  if (haveRequestIds || touched > 0) flipped = (await store.run(query("ingest/flag-duplicates"), window)).rowsChanged;
  if (layered || touched + flipped > 0) await store.run(query("ingest/recount"), window);
  await store.run(query("ingest/first-crawls"), window);
}
