// What the main thread and the scanning threads say to each other.
import type { ReadOptions } from "../config/config.js";
import type { Layout } from "../formats/entry.js";
import type { Block } from "../store/staged-table.js";

/** A line longer than this is not parsed. Servers refuse request lines and headers of a sixtieth of it. */
export const MAX_LINE_BYTES = 1024 * 1024;

/** What is remembered of a line keeps all of it in memory, so nothing is remembered of a longer one. */
export const MAX_REMEMBERED_LINE_BYTES = 4096;

/** The longest request line that nginx and Apache take. DuckDB holds 2,048 values at a time, whatever their size. */
export const MAX_URL_LENGTH = 8192;

/** The longest host name. */
export const MAX_NAME_LENGTH = 255;

/** About how much one worker is given at a time. Above MAX_LINE_BYTES, so that a piece can hold any line. */
export const TASK_BYTES = 4 * 1024 * 1024;

/** How one log is read. */
export interface ReadSettings {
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
  /** It is in a file that stays open for another piece. */
  hasNext?: boolean;
}

export interface PieceToScan extends Piece {
  readId: number;
  /** A `ReadSettings` as JSON, which doubles as the key of the workers' parser cache. */
  settings: string;
  /** Also list the lines that give no row, because they may have given one under other options. */
  listUnkept: boolean;
  /** The visitors' lines before this offset are counted already. */
  countFrom: number;
}

/** How many of the visitors' lines are parsed: all, a few dozen in five minutes, or down to three or one. */
export type Detail = "whole" | "even" | "sparse" | "scant";

/** The most rows that DuckDB takes at a time. */
export const BLOCK_ROWS = 2048;

/** A scanned row. NULL is -1 in a number, 0 in a key, and an empty text. */
export const ROW_SHAPE = {
  read_id: "INTEGER",
  line_offset: "DOUBLE",
  line_hash: "DOUBLE",
  time: "DOUBLE",
  /** Indexes the batch's `kinds`. */
  kind: "INTEGER",
  verdict: "INTEGER",
  url_key: "BIGINT",
  request_key: "BIGINT",
  bytes: "DOUBLE",
  duration_ms: "INTEGER",
  ip: "VARCHAR",
  path: "VARCHAR",
  query: "VARCHAR",
  referer: "VARCHAR",
  location: "VARCHAR",
} as const;

export type RowBlock = Block<typeof ROW_SHAPE>;

/** Requests by column, in a form that crosses threads and enters DuckDB without each value being touched. */
export interface Batch {
  rows: number;
  blocks: RowBlock[];
  /** Each a `Kind` as JSON. */
  kinds: string[];
}

/** A scanned visit. NULL is as in ROW_SHAPE. */
export const VISIT_SHAPE = {
  read_id: "INTEGER",
  line_offset: "DOUBLE",
  time: "DOUBLE",
  kind: "INTEGER",
  bytes: "DOUBLE",
  request_key: "BIGINT",
  path: "VARCHAR",
} as const;

/** What many visits have in common. The last two say whether it is a page, and are not stored. */
export interface VisitKind {
  source: string;
  layer: string;
  host: string | null;
  channel: string;
  status: number | null;
  content_type: string | null;
  extension: string | null;
}

export interface VisitBatch {
  rows: number;
  blocks: Block<typeof VISIT_SHAPE>[];
  kinds: VisitKind[];
}

export interface LineKey {
  read_id: number;
  line_offset: number;
  line_hash: number;
}

export interface RejectedLine extends LineKey {
  /** Its own, or else that of the nearest request before it in the piece. */
  time: number | null;
  reason: string;
  line: string;
}

/** A row of the `visitor_counts` table. */
export interface VisitorCount {
  read_id: number;
  line_offset: number;
  host: string | null;
  slot: number;
  status: number | null;
  timeout: boolean;
  sampled: number;
  estimated: number;
}

/** The first and last time of a run of lines, in epoch milliseconds. */
export type Span = [started: number, ended: number];

export interface PieceResult {
  readId: number;
  rows: number;
  rejected: RejectedLine[];
  spans: Span[];
  /** Of its last request. */
  lastTime?: number;
  /** Set for an open piece that names a crawler: its length if it gave a row, or 0 if it has to wait. */
  openLine?: number;
  /** The crawlers' records that the format leaves out, by the reason. */
  dropped?: Map<string, number>;
}

/** The values of a scan's columns. */
export function columnsOf({ batch, visits }: Scanned): RowBlock["columns"][keyof typeof ROW_SHAPE][] {
  return [...batch.blocks, ...(visits?.blocks ?? [])].flatMap((block) => Object.values(block.columns));
}

export interface Scanned {
  bytes: number;
  batch: Batch;
  pieces: PieceResult[];
  unkept: LineKey[];
  visitorCounts: VisitorCount[];
  visits?: VisitBatch;
}
