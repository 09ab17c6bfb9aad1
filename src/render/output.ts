import type { Row } from "../store/store.js";

export const OUTPUT_FORMATS = ["table", "json", "csv", "markdown", "html"] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export type Tone = "good" | "warning" | "critical" | "quiet";

/** A piece of a page. All text is plain: each renderer escapes it for its medium. */
export type Block =
  | { kind: "heading"; text: string; level: 1 | 2 | 3; tone?: Tone }
  | { kind: "text"; text: string; tone?: Tone }
  | { kind: "fields"; fields: [label: string, value: string][] }
  | { kind: "table"; rows: Row[]; columns?: string[] }
  | { kind: "code"; text: string };

/** A command's result in the shapes that the output formats need. */
export interface Output {
  json: unknown;
  /** For the terminal, Markdown, and HTML when there is no `html`. */
  blocks: Block[];
  /** For CSV. */
  rows: Row[];
  /** A whole page, where a result has a richer one than its blocks. */
  html?: () => Promise<string>;
}
