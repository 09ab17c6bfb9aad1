// Logs whose columns are named by a `#Fields:` line, which may come again and differ.
import type { Format, JsonRecord, Reader, Reading } from "../format.js";
import { jsonReader } from "./json.js";
import { CUT_SHORT, splitWords } from "./words.js";

export const FIELDS_PREFIX = "#Fields:";

type RowMapper = (row: JsonRecord) => Reading;

/** One spelling for `cs(User-Agent)`, `cs-user-agent` and `cs_User_Agent`: the last, in lower case. */
function plainName(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "_")
    .replace(/^_|_$/g, "");
}

/** The names in a header, as written. */
export function fieldNames(header: string): string[] {
  return header.replace(FIELDS_PREFIX, "").match(/[^\s,|;"]+/g) ?? [];
}

/** Values between commas, as in a CSV row that is on one line. */
function splitAtCommas(line: string): string[] {
  const cells = [...`${line},`.matchAll(/(?:"((?:[^"]|"")*)"|([^",]*)),/gy)];
  return cells.map(([, quoted, bare = ""]) => quoted?.replaceAll('""', '"') ?? bare);
}

/** The owner chooses the delimiter, and the header does not always use it. It is what follows the first value. */
function splitRow(line: string, count: number): string[] | undefined {
  if (line.includes("\t")) return line.split("\t");
  const delimiter = /^(?:"[^"]*")*(?:[\d-]{10} (?=[\d:.]+[,|;]))?[^ ,|;]*(.?)/s.exec(line)?.[1] || " ";
  if (delimiter === ",") return splitAtCommas(line);
  const words = delimiter === " " ? splitWords(line) : undefined;
  if (words?.length === count) return words;
  // IIS writes a quote as it came, so one that starts a value need not close.
  const values = line.split(delimiter);
  return values.length === count || delimiter !== " " ? values : words;
}

/** Gives `map` each row under the names of the latest header, each passed through `rename`. */
export function w3cReader(header: string, map: RowMapper, rename = plainName): Reader {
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

/**
 * The parts of a format whose rows come under a header, or as JSON with the same names. Its details are the first
 * header, guessed if it was lost, or null for JSON.
 */
export function w3cParts(
  map: RowMapper,
  guessHeader: (lines: string[]) => string,
): Pick<Format<string | null>, "headerPrefix" | "learn" | "createReader"> {
  const mapRecord: RowMapper = (record) =>
    map(Object.fromEntries(Object.entries(record).map(([name, value]) => [plainName(name), value])));
  return {
    headerPrefix: FIELDS_PREFIX,
    learn: (lines) =>
      lines.find((line) => line.startsWith(FIELDS_PREFIX)) ??
      (lines.some((line) => line[0] === "{") ? null : guessHeader(lines)),
    createReader: (first, _, header) => (first === null ? jsonReader(mapRecord) : w3cReader(header ?? first, map)),
  };
}
