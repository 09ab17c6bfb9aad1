// Logs whose columns are named by a `#Fields:` line, which may come again and differ.
import type { JsonRecord, Reader, Reading } from "../format.js";
import { CUT_SHORT, splitWords } from "./words.js";

export const FIELDS_PREFIX = "#Fields:";

/** One spelling for `cs(User-Agent)`, `cs-user-agent` and `cs_User_Agent`: the last, in lower case. */
export function plainName(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "_")
    .replace(/^_|_$/g, "");
}

/** The names in a header, as written. */
export function fieldNames(header: string): string[] {
  return header
    .slice(FIELDS_PREFIX.length)
    .split(/[\s,|;]+/)
    .filter((name) => name !== "");
}

export function firstHeader(lines: string[]): string | undefined {
  return lines.find((line) => line.startsWith(FIELDS_PREFIX));
}

/** The owner chooses the delimiter, and the header does not always use it. */
function splitRow(line: string, count: number): string[] | undefined {
  if (line.includes("\t")) return line.split("\t");
  const words = splitWords(line);
  if (words !== undefined && words.length >= count) return words;
  // IIS writes a quote as it came, so one that starts a value need not close.
  return [" ", "|", ",", ";"].map((delimiter) => line.split(delimiter)).find((values) => values.length === count);
}

/** Gives `map` each row under the names of the latest header, each passed through `rename`. */
export function w3cReader(header: string, map: (row: JsonRecord) => Reading, rename = plainName): Reader {
  let names = fieldNames(header).map(rename);
  return (line) => {
    if (line[0] === "#") {
      if (line.startsWith(FIELDS_PREFIX)) names = fieldNames(line).map(rename);
      return null;
    }
    const values = splitRow(line, names.length);
    if (values === undefined || values.length < names.length) return CUT_SHORT;
    const row: JsonRecord = {};
    for (let index = 0; index < names.length; index++) row[names[index] as string] = values[index];
    return map(row);
  };
}
