import { MINUTE } from "../time.js";
import type { Span } from "./piece.js";

/** Lines this close together count as unbroken coverage. */
export const MAX_GAP_MS = 15 * MINUTE;

/** Widens the last span to take in a time near it, or starts a new one. Cheap for times that are nearly in order. */
export function addTime(spans: Span[], time: number): void {
  const last = spans[spans.length - 1];
  if (last === undefined || time > last[1] + MAX_GAP_MS || time < last[0] - MAX_GAP_MS) spans.push([time, time]);
  else if (time > last[1]) last[1] = time;
  else if (time < last[0]) last[0] = time;
}

export function widen(span: Span | undefined, [started, ended]: Span): Span {
  return span === undefined ? [started, ended] : [Math.min(span[0], started), Math.max(span[1], ended)];
}

export function mergeSpans(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const [started, ended] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last === undefined || started > last[1] + MAX_GAP_MS) merged.push([started, ended]);
    else last[1] = Math.max(last[1], ended);
  }
  return merged;
}
