// Settles which rows repeat a request or a visit: copies of logs, a CDN's second deliveries, and visits behind a CDN.
import { compareLogs, flagCandidates } from "../../store/copies.js";
import { query } from "../../store/queries.js";
import type { Store } from "../../store/store.js";
import { DAY } from "../../time.js";
import type { Span } from "../piece.js";
import { mergeSpans, widen } from "../spans.js";

/** What a transaction read. */
export interface Arrivals {
  /** Its rows all have this id or a higher one. */
  firstRowId: number;
  /** How many requests and visits it offered. */
  offered?: number;
  /** What its logs cover. */
  covered?: Span[];
  /** Of the rows that have a request id. */
  timesWithIds?: Span;
  visitTimes?: Span;
}

interface Changes {
  requests: Span | null;
  visits: Span | null;
  has_copies: boolean;
  has_several_logs: boolean;
  has_several_layers: boolean;
}

/** Two logs that each grow by a line at a time show only over a longer time that one is a copy. */
const FEW_ROWS = 100;
const MARGIN_MS = DAY;

export async function settleRepeats(store: Store, arrivals: Arrivals): Promise<void> {
  const { firstRowId, offered = 0, covered = [], timesWithIds, visitTimes } = arrivals;
  const margin = offered > 0 && offered < FEW_ROWS ? MARGIN_MS : 0;
  const spans = mergeSpans(covered.map(([started, ended]) => [started - margin, ended + margin]));
  const stretches = spans.map(([started, ended]) => ({ started, ended }));
  const window = { started: spans[0]?.[0] ?? null, ended: spans.at(-1)?.[1] ?? null };
  const changes = await store.one<Changes>(query("ingest/changed-times"), window);
  const changed = [changes.requests, changes.visits].filter((span) => span !== null);

  if (changes.has_several_logs || changed.length > 0) {
    await compareLogs(store, {
      stretches,
      firstNewRow: firstRowId,
      hadCopies: changes.has_copies || changed.length > 0,
    });
  }
  const delivered = changed.reduce(widen, timesWithIds);
  if (delivered !== undefined) {
    const { rowsChanged } = await store.run(query("copies/deliveries"), { started: delivered[0], ended: delivered[1] });
    if (rowsChanged > 0) await flagCandidates(store, firstRowId);
  }

  const visited = changes.visits === null ? visitTimes : widen(visitTimes, changes.visits);
  if (visited !== undefined && (changes.has_several_layers || changes.visits !== null))
    await store.run(query("ingest/shadow-visits"), { started: visited[0], ended: visited[1] });
  if (changes.visits !== null) await store.run("TRUNCATE emptied");
}
