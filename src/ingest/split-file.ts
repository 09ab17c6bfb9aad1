// A plain file need not pass through the main thread: it is only probed for line ends, and workers read the rest.
import { fstatSync, readSync } from "node:fs";
import { keyOf } from "./keys.js";
import type { OpenLog } from "./open-log.js";
import { type Piece, TASK_BYTES } from "./piece.js";
import type { ResumePoint } from "./read.js";
import { KEPT_TAIL_BYTES } from "./split-stream.js";

type PlainFile = NonNullable<OpenLog["file"]>;

const NEWLINE = 0x0a;
const PROBE_BYTES = 8 * 1024;
const TAIL_BYTES = 64 * 1024;

function bytesAt(file: PlainFile, start: number, end: number): Buffer {
  const bytes = Buffer.allocUnsafe(end - start);
  return bytes.subarray(0, readSync(file.fd, bytes, 0, bytes.length, file.position + start));
}

/** Just past the last newline between two offsets, or `start` if there is none. */
function afterLastNewline(file: PlainFile, start: number, end: number): number {
  for (let to = end; to > start; to -= PROBE_BYTES) {
    const from = Math.max(start, to - PROBE_BYTES);
    const at = bytesAt(file, from, to).lastIndexOf(NEWLINE);
    if (at >= 0) return from + at + 1;
  }
  return start;
}

function tailHash(file: PlainFile, length: number): number {
  return keyOf(bytesAt(file, Math.max(0, length - TAIL_BYTES), length));
}

/** Where the file's last complete line ends. */
export function endOfLines(file: PlainFile): ResumePoint {
  const length = afterLastNewline(file, 0, file.size);
  return { length, tail_hash: tailHash(file, length) };
}

/** The file still has the bytes that it had at this point. */
export function passesThrough(file: PlainFile, point: ResumePoint): boolean {
  return point.length <= file.size && tailHash(file, point.length) === point.tail_hash;
}

/** Renaming an open file is harmless, but after truncation its offsets belong to another log. */
export function wasTruncated(file: PlainFile, head: Buffer): boolean {
  const start = head.subarray(0, PROBE_BYTES);
  return fstatSync(file.fd).size < file.position + file.size || !bytesAt(file, 0, start.length).equals(start);
}

export function* splitFile(file: PlainFile, from: number): Iterable<Piece> {
  let cut = false;
  const piece = (start: number, end: number): Piece => ({
    offset: start,
    length: end - start,
    content: { fd: file.fd, position: file.position + start },
    cut,
    hasNext: end < file.size,
  });
  for (let start = from; start < file.size; ) {
    const limit = Math.min(start + TASK_BYTES, file.size);
    const end = afterLastNewline(file, start, limit);
    if (end > start) yield piece(start, end);
    else if (limit === file.size) return yield { ...piece(start, limit), open: true };
    cut = end === start;
    start = cut ? limit - KEPT_TAIL_BYTES : end;
  }
}
