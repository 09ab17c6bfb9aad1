// How visitors were answered, from a sample of their lines. Parsing them all would take ten times as long as the rest.
import { MINUTE, SECOND } from "../../../time.js";
import { type Detail, MAX_NAME_LENGTH, type PieceToScan, type Span, type VisitorCount } from "../../piece.js";
import { MAX_GAP_MS } from "../../spans.js";
import type { Haystack } from "../search.js";
import type { OtherLines } from "./other-lines.js";
import type { VisitorReader } from "./visitor-reader.js";

export const SLOT_MS = 5 * MINUTE;
const SAMPLES_PER_SLOT = 30;
/** Up to so many lines are all parsed, in a slot or in a shorter burst. */
const QUIET_LINES = { slot: 60, burst: 20 };
/** A thinner sample has one line for so many bytes, but no fewer than one for so much time. */
const THIN = { bytes: 32 * 1024, ms: { sparse: 100 * SECOND, scant: SLOT_MS } };
/** Lines that are out of order can hide any length of time between two that are close. */
const MOST_BYTES_PER_SAMPLE = 256 * 1024;

/** A line, placed among the bytes of `OtherLines`. */
interface Probe {
  from: number;
  to: number;
  time: number;
  /** Unless it is a bot's, or no request. */
  count?: VisitorCount;
}

/** How many lines to parse of those that fill so many bytes and so much time. */
function samplesFor(detail: Detail, bytes: number, lineBytes: number, elapsed: number): number {
  const slots = elapsed / SLOT_MS;
  const isQuiet = bytes / lineBytes <= Math.max(QUIET_LINES.burst, QUIET_LINES.slot * slots);
  if (detail === "whole" || (detail === "even" && isQuiet)) return Number.POSITIVE_INFINITY;
  const even = SAMPLES_PER_SLOT * slots;
  const wanted = detail === "even" ? even : Math.min(even, Math.max(bytes / THIN.bytes, elapsed / THIN.ms[detail]));
  return Math.max(1, wanted, bytes / MOST_BYTES_PER_SAMPLE);
}

interface Sampling {
  haystack: Haystack;
  others: OtherLines;
  reader: VisitorReader;
  piece: PieceToScan;
  detail: Detail;
  /** For lines that name none. */
  host: string | null;
}

/**
 * Counts the visitors in a piece that covers these times. It parses the line halfway between two that it knows, and
 * shares the rest of its samples between the halves by the time that each covers.
 */
export function countAnswers({ haystack, others, reader, piece, detail, host }: Sampling, times: Span): VisitorCount[] {
  const counts = new Map<string, VisitorCount>();
  const probes: Probe[] = [];
  let lineBytes = 200;

  function countLine(start: number, end: number, probe: Probe): void {
    const request = reader.read(start, end);
    if (request === undefined) return;
    const { time, status, timeout } = request.entry;
    probe.time = time;
    lineBytes = end - start;
    if (!request.isVisitor) return;
    const slot = time - (time % SLOT_MS);
    const name = request.entry.host?.slice(0, MAX_NAME_LENGTH) ?? host;
    const key = `${slot / SLOT_MS} ${status} ${timeout} ${name}`;
    let count = counts.get(key);
    if (count === undefined) {
      count = { read_id: piece.readId, line_offset: 0, host: name, slot, status, timeout, sampled: 0, estimated: 0 };
      counts.set(key, count);
    }
    count.sampled++;
    count.line_offset = Math.max(count.line_offset, piece.offset + start - haystack.start);
    probe.count = count;
  }

  function between(left: Probe, right: Probe, share?: number): void {
    const bytes = right.from - left.to;
    const elapsed = Math.abs(right.time - left.time);
    // Over a longer time there may be a gap, which would take the samples from the lines around it.
    const samples = share ?? (elapsed > MAX_GAP_MS ? undefined : samplesFor(detail, bytes, lineBytes, elapsed));
    if (bytes <= 0 || (samples !== undefined && samples < 0.5)) return;

    const halfway = (left.to + right.from) >>> 1;
    const position = others.positionOf(halfway);
    const from = halfway - (position - haystack.lineStart(position));
    const middle: Probe = { from, to: 0, time: (left.time + right.time) / 2 };
    const next = haystack.visitLine(position, (start, end) => countLine(start, end, middle));
    middle.to = halfway + (next - position);

    // The second added to each half shares the samples evenly where all lines have the same time.
    const [before, after] = [Math.abs(middle.time - left.time) + SECOND, Math.abs(right.time - middle.time) + SECOND];
    between(left, middle, samples && ((samples - 1) * before) / (before + after));
    probes.push(middle);
    between(middle, right, samples && ((samples - 1) * after) / (before + after));
  }

  // The line at which an earlier count stopped has been counted.
  const uncounted = haystack.start + piece.countFrom - piece.offset;
  if (uncounted >= haystack.end) return [];
  const first = uncounted <= haystack.start ? 0 : others.bytesBefore(haystack.visitLine(uncounted - 1, () => {}));
  const last = others.length;
  between({ from: first, to: first, time: times[0] }, { from: last, to: last, time: times[1] });

  // A line stands for the bytes nearest to it. A long one is hit more often, and so stands for fewer lines.
  for (const [index, { from, to, count }] of probes.entries()) {
    const [previous, next] = [probes[index - 1], probes[index + 1]];
    const bytes = (next ? (to + next.from) / 2 : last) - (previous ? (previous.to + from) / 2 : first);
    if (count !== undefined) count.estimated += Math.max(1, bytes / (to - from));
  }
  return [...counts.values()];
}
