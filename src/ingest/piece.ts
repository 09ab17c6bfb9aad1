// What the main thread and the scanning threads say to each other.
import type { ReadOptions } from "../config/config.js";
import type { Layout } from "../formats/entry.js";

/** A line longer than this is not parsed. Servers refuse request lines and headers of a sixtieth of it. */
export const MAX_LINE_BYTES = 1024 * 1024;

/** About how much one worker is given at a time. Above MAX_LINE_BYTES, so that a piece can hold any line. */
export const TASK_BYTES = 4 * 1024 * 1024;

/** How one log is read. */
export interface Reading {
  options: ReadOptions;
  layout: Layout;
}

/** Whole lines of one log. */
export interface Piece {
  /** Of its first byte, in the log's decompressed content. */
  offset: number;
  length: number;
  /** In memory, or where a worker can read it. */
  content: Uint8Array[] | { fd: number; position: number };
  /** The header line in force, in formats that have one. */
  header?: string;
  /** It is the log's last line, and has no newline. */
  open?: boolean;
  /** Its first line is the end of one that was too long to hold. */
  cut?: boolean;
}

export interface PieceToScan extends Piece {
  readId: number;
  /** A `Reading` as JSON, which doubles as the key of the workers' parser cache. */
  reading: string;
  /** Also list the lines that give no row, because they may have given one under other options. */
  listUnkept: boolean;
}

export const NUMBER_COLUMNS = [
  "read_id",
  "line_offset",
  "line_hash",
  "time",
  "kind",
  "verdict",
  "url_high",
  "url_low",
  "bytes",
  "duration_ms",
  "request_key",
] as const;

export const TEXT_COLUMNS = ["ip", "path", "query", "referer", "location"] as const;

/** Requests by column, in forms that cross threads and enter DuckDB without touching each value. */
export interface Batch {
  rows: number;
  /** NUMBER_COLUMNS one after the other. -1 is NULL, and `kind` indexes `kinds`. */
  numbers: Float64Array<ArrayBuffer>;
  /** TEXT_COLUMNS, each joined by newlines. The empty string is NULL. */
  texts: string[];
  /** Each a `Kind` as JSON. */
  kinds: string[];
}

export interface LineKey {
  read_id: number;
  line_offset: number;
  line_hash: number;
}

export interface RejectedLine extends LineKey {
  reason: string;
  line: string;
}

/** The first and last time of a run of lines, in epoch milliseconds. */
export type Span = [started: number, ended: number];

export interface PieceResult {
  readId: number;
  rows: number;
  spans: Span[];
  /** Set for an open piece that names a crawler: its length if it gave a row, or 0 if it has to wait. */
  openLine?: number;
}

export interface Scanned {
  batch: Batch;
  pieces: PieceResult[];
  rejected: RejectedLine[];
  unkept: LineKey[];
}
