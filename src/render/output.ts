import type { Finding } from "../reports/problem.js";
import type { Row } from "../store/store.js";

export const OUTPUT_FORMATS = ["table", "json", "csv", "markdown", "html", "xlsx"] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export type Tone = "good" | "warning" | "critical" | "quiet";

export interface TableBlock {
  kind: "table";
  rows: Row[];
  /** Default: every key of the rows. */
  columns?: string[];
  /**
   * Shows names and values exactly as they are. Otherwise they are worded for people: counts get separators, and
   * columns whose names end in `share` or `bytes` become percentages and sizes.
   */
  verbatim?: boolean;
}

/** A piece of a page. All text is plain: each renderer escapes it for its medium. */
export type Block =
  | { kind: "heading"; text: string; level: 1 | 2 | 3; tone?: Tone }
  | { kind: "text"; text: string; tone?: Tone }
  | { kind: "fields"; fields: [label: string, value: string][] }
  | TableBlock
  | { kind: "code"; text: string };

/** A command's result in the shapes that the output formats need. */
export interface Output {
  json: unknown;
  /** For the terminal, Markdown and HTML. */
  blocks: Block[];
  /** For CSV. */
  rows: Row[];
  /** The CSV's header, for a result that may have no rows. Default: every key of the rows. */
  columns?: string[];
  /** For a workbook: its sheets, in place of `rows`; its problems; and its notes, in place of the blocks' text. */
  tables?: Record<string, Row[]>;
  findings?: Finding[];
  notes?: string[];
}
