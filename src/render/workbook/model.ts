// What a workbook holds: a summary, and a sheet for each problem and table.
import type { Finding, Problem } from "../../reports/problem.js";
import type { Row } from "../../store/store.js";

export interface Sheet {
  name: string;
  /** What the summary says of it. */
  about?: string;
  columns: string[];
  /** Taken only as fast as the workbook's bytes are. */
  batches: Iterable<Row[]> | AsyncIterable<Row[]>;
  /** The columns whose values are days or times. Text in any other stays text, whatever it looks like. */
  times: string[];
  /** Keeps the columns' names, and their numbers' plain form. */
  verbatim?: boolean;
  /** Written even without rows. */
  isKept?: boolean;
}

export interface Summary {
  title: string;
  facts: [label: string, value: string | number][];
  /** The most pressing first. `level` is the severity, or that it is over. */
  problems: (Finding & Problem & { level: string })[];
  /** Read after the last sheet is written, so sheets may add to them. */
  notes: (string | { about: string; note: string })[];
}

/** Gives whether the sheet was written, which one without rows is not. */
export type AddSheet = (sheet: Sheet) => Promise<boolean>;

export interface Workbook {
  summary?: Summary;
  /** A function can hold a connection open for just as long as its sheet is read. */
  sheets: Sheet[] | ((add: AddSheet) => Promise<void>);
}
