import { query } from "../../store/queries.js";
import type { Store } from "../../store/store.js";
import { updateSummaries } from "../../store/summaries.js";
import type { Span } from "../piece.js";
import { type Arrivals, settleRepeats } from "./repeats.js";

/** What is known of the rows added since the last settling. */
export interface NewRows extends Arrivals {
  /** Undefined when there are none. */
  times?: Span;
}

interface Unsettled {
  touched: number;
  started: number | null;
  ended: number | null;
  layered: boolean;
}

/** Creates the working tables that loading and settling use, and gives the next free row id. */
export async function prepareToLoad(store: Store): Promise<number> {
  await store.run(query("copies/prepare"));
  return (await store.one<{ row_id: number }>(query("ingest/prepare"))).row_id;
}

/**
 * Brings what is derived from the rows (duplicates, which rows count, the summaries) in line with the new rows and with
 * those entered in the `touched` table. It belongs in the transaction that made the changes.
 */
export async function settle(store: Store, newRows: NewRows): Promise<void> {
  await settleRepeats(store, newRows);
  const { firstRowId, times } = newRows;
  const { touched, started, ended, layered } = await store.one<Unsettled>(query("ingest/unsettled"), {
    started: times?.[0] ?? null,
    ended: times?.[1] ?? null,
  });
  if (started === null) return;
  const window = { started, ended, first_new_row: firstRowId };
  if (layered || touched > 0) await store.run(query("ingest/recount"), window);
  await updateSummaries(store, firstRowId);
}
