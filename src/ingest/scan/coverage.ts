import type { Span } from "../piece.js";
import { addTime, MAX_GAP_MS } from "../spans.js";
import type { Haystack } from "./search.js";

interface TimedLine {
  start: number;
  /** Where the line after it starts. */
  next: number;
  time: number;
}

/** A search gives up after so many lines in a row, or millions of blank ones would each be parsed. */
const MAX_UNTIMED_LINES = 20_000;

/** The time of the request between two positions, if there is one. */
type TimeOf = (start: number, end: number) => number | undefined;

/**
 * Adds the times that a piece covers, without parsing every visitor's line: where two lines are far apart in time it
 * looks at the one halfway between them. In a log that is in order, that finds every gap exactly. Gives the time
 * of the last line that has one.
 */
export function sampleTimes(haystack: Haystack, timeOf: TimeOf, spans: Span[]): number | undefined {
  function lineAt(start: number): { start: number; next: number; time: number | undefined } {
    let time: number | undefined;
    const next = haystack.visitLine(start, (from, to) => {
      time = timeOf(from, to);
    });
    return { start, next, time };
  }

  function firstLine(from: number, limit: number): TimedLine | undefined {
    for (let at = from, left = MAX_UNTIMED_LINES; at < limit && left > 0; left--) {
      const { start, next, time } = lineAt(at);
      if (time !== undefined) return { start, next, time };
      at = next;
    }
    return undefined;
  }

  function lastLine(from: number, limit: number): TimedLine | undefined {
    for (let at = limit, left = MAX_UNTIMED_LINES; at > from && left > 0; left--) {
      const { start, next, time } = lineAt(haystack.lineStart(at - 1));
      if (time !== undefined) return { start, next, time };
      at = start;
    }
    return undefined;
  }

  function between(left: TimedLine, right: TimedLine): void {
    if (left.next >= right.start || Math.abs(right.time - left.time) <= MAX_GAP_MS) return;
    const halfway = haystack.lineStart((left.next + right.start) >>> 1);
    const middle = firstLine(halfway, right.start) ?? lastLine(left.next, halfway);
    if (middle === undefined) return;
    between(left, middle);
    addTime(spans, middle.time);
    between(middle, right);
  }

  const first = firstLine(haystack.start, haystack.end);
  if (first === undefined) return undefined;
  const last = lastLine(first.next, haystack.end) ?? first;
  addTime(spans, first.time);
  between(first, last);
  addTime(spans, last.time);
  return last.time;
}
