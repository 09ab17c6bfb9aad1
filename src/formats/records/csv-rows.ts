import { ParserOptions } from "@fast-csv/parse";
// The package's stream ends at the first bad row. Its parser can be given one row at a time.
import { Parser } from "@fast-csv/parse/build/src/parser/index.js";

/** A row's cells; `open` when a quoted cell goes on in the next line; `bad` when its quotes make no sense. */
export type RowParser = (text: string) => string[] | "open" | "bad";

export function createRowParser(delimiter: string): RowParser {
  const parser = new Parser(new ParserOptions({ delimiter }));
  return (text) => {
    if (!text.includes('"')) return text.split(delimiter);
    // Many tools quote every cell, and the parser takes ten times as long to find that out.
    const quoted = /^".*"$/s.test(text) ? text.slice(1, -1).split(`"${delimiter}"`) : undefined;
    if (quoted?.every((cell) => !cell.includes('"'))) return quoted;
    try {
      return parser.parse(`${text}\n`, true).rows[0] ?? "open";
    } catch {
      return "bad";
    }
  };
}
