import type { RowBlock, Span } from "../piece.js";
import { widen } from "../spans.js";

/** Of the rows staged so far: of all, and of the blocks in which one has a request id. */
export interface StagedTimes {
  times?: Span;
  timesWithIds?: Span;
}

/** Gives a block's rows their ids and those of their kinds, which only the main thread can do, and notes their times. */
export function numberRows(
  { kind, time, request_key }: Pick<RowBlock["columns"], "kind" | "time" | "request_key">,
  firstId: number,
  kindIds: number[],
  staged: StagedTimes,
): Float64Array<ArrayBuffer> {
  const rowIds = new Float64Array(time.length);
  let [started, ended] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let row = 0; row < rowIds.length; row++) {
    rowIds[row] = firstId + row;
    kind[row] = kindIds[kind[row] ?? 0] ?? 0;
    started = Math.min(started, time[row] ?? started);
    ended = Math.max(ended, time[row] ?? ended);
  }
  staged.times = widen(staged.times, [started, ended]);
  if (new Int32Array(request_key.buffer).some((half) => half !== 0)) {
    staged.timesWithIds = widen(staged.timesWithIds, [started, ended]);
  }
  return rowIds;
}
