import type { Dropped, Entry, FormatOptions, Layer } from "./entry.js";
import type { Column, Fields } from "./fields.js";

/** A parsed JSON object. Its keys and strings hold one character per UTF-8 byte, as lines do. */
export type JsonRecord = Record<string, unknown>;

/** What a line holds, as for `Parsed`, but with the values still as logged. */
export type Logged = Fields | Dropped | null | string;

/** Reads one line that has had its wrappers taken off. Never throws. */
export type Reader = (line: string) => Logged;

/**
 * The parser must give a line the same entry whatever stands in an `unread` value, in a `number` or `port` that it does
 * not read, or in the digits of a `digits` value. Plain text under any of the other roles but `same` must change that
 * field alone, and pass into it as it is. A `path` is a URL without its first slash.
 */
export type Role =
  | "same"
  | "unread"
  | "number"
  | "port"
  | "digits"
  | "peer"
  | "chain"
  | "request"
  | "url"
  | "path"
  | "query"
  | "referer"
  | "size"
  | "id"
  | "date"
  | "time"
  | "duration";

export interface Cell {
  start: number;
  end: number;
  role: Role;
  /** What tells it from a cell that `Outline.read` would take differently. */
  name?: string;
  /** What follows it in the server's own line, if that is escaped here. */
  next?: string;
  /** Puts another value in its place, for `Outline.read`. */
  replace?(text: string): void;
}

export interface Outline {
  /** In order. What lies between them is the same on all lines. */
  cells: Cell[];
  /** The duration is the sum of its cells, in units of so many milliseconds. */
  unitMs?: number;
  /** A URL or referer with this character in it may not pass as it is. */
  escape?: string;
  /** Reads the line again, for the times and durations that only the format understands. */
  read?(): Logged;
}

/** Is given a line that parses to a request. Undefined when no other line can be read by it. */
export type Outliner = (line: string) => Outline | undefined;

/** One kind of log. `Details` is what it learns from a log's first lines, as plain data. */
export interface Format<Details = unknown> {
  /** What `inspect` shows and `--log-format` takes. */
  name: string;
  layer: Layer;
  headerPrefix?: string;
  /** One request can have several lines, which share its `requestId`. */
  repeatsRequests?: boolean;
  /** A field that one line lacks may still be on the next. */
  omitsEmptyFields?: boolean;
  /** It takes records of many kinds, so one that holds a server's own line may be better read by that. */
  isGeneric?: boolean;
  /** It stands for a file of messages, and is chosen only when no line is a request. */
  isLastResort?: boolean;
  /** Whether this line belongs to such a log. `record` is given when the line is a JSON object. */
  recognises(line: string, record: JsonRecord | undefined, options: FormatOptions): boolean;
  /** For a format whose lines can look like another's: whether the first lines, taken together, are its own. */
  confirms?(lines: string[]): boolean;
  /** May throw `Failure` when the lines cannot be read without more help from the user. */
  learn?(lines: string[], options: FormatOptions): Details;
  createReader(details: Details, options: FormatOptions, header?: string): Reader;
  /** Lets most lines be read without the reader, several times as fast. */
  createOutliner?(details: Details, options: FormatOptions, header?: string): Outliner | undefined;
  /** In place of `layer`, where the lines tell. */
  layerOf?(details: Details): Layer;
  warnings?(details: Details, lines: string[]): string[];
  /** For each column that such a log may lack, the setting that adds it. */
  advice: Partial<Record<Column, string>>;
  /** Short logs, awkward ones included, with what each gives. A test runs them against the whole detector. */
  samples: { lines: string[]; gives: Partial<Entry>[]; drops?: string[] }[];
}
