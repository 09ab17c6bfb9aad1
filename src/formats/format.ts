import type { Dropped, Entry, FormatOptions, Layer } from "./entry.js";
import type { Column, Fields } from "./fields.js";
import type { Outliner } from "./outline.js";

/** A parsed JSON object. Its keys and strings hold one character per UTF-8 byte, as lines do. */
export type JsonRecord = Record<string, unknown>;

/** What a line holds, as for `Parsed`, but with the values still as logged. */
export type Logged = Fields | Dropped | null | string;

/** Reads one line that has had its wrappers taken off. Never throws. */
export type Reader = (line: string) => Logged;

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
