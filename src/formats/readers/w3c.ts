// Logs whose columns are named by a `#Fields:` line, which may come again and differ.
import type { JsonRecord, Logged, Outline, Outliner, Reader } from "../format.js";
import { jsonOutliner, membersOfRow, outlineRecord, type Roles } from "../outline.js";
import { jsonReader, renamed } from "./json.js";
import { CUT_SHORT, outlineWords, splitWords } from "./words.js";

export const FIELDS_PREFIX = "#Fields:";

const LONGEST_NAME = 255;

type RowMapper = (row: JsonRecord) => Logged;

/** One spelling for `cs(User-Agent)`, `cs-user-agent` and `cs_User_Agent`: the last, in lower case. */
export function plainName(name: string): string {
  return name
    .slice(0, LONGEST_NAME)
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "_")
    .replace(/^_|_$/g, "");
}

/** The names in a header, as written. */
export function fieldNames(header: string): string[] {
  return header.replace(FIELDS_PREFIX, "").match(/[^\s,|;"]+/g) ?? [];
}

/** Values between commas, as in a CSV row that is on one line. */
function splitAtCommas(line: string, count: number): string[] {
  const cells: string[] = [];
  for (const [, quoted, bare = ""] of `${line},`.matchAll(/(?:"((?:[^"]|"")*)"|([^",]*)),/gy)) {
    if (cells.push(quoted?.replaceAll('""', '"') ?? bare) >= count) break;
  }
  return cells;
}

function unquoted(value: string): string {
  return value.length > 1 && value[0] === '"' && value.endsWith('"') ? value.slice(1, -1).replaceAll('""', '"') : value;
}

/** The owner chooses the delimiter, and the header does not always use it. It is what follows the first value. */
function splitRow(line: string, count: number): string[] | undefined {
  if (line.includes("\t")) return line.includes('"') ? line.split("\t").map(unquoted) : line.split("\t");
  const delimiter = /^(?:"[^"]*")*(?:[\d-]{10} (?=[\d:.]+[,|;]))?[^ ,|;]*(.?)/s.exec(line)?.[1] || " ";
  if (delimiter === ",") return splitAtCommas(line, count);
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

function outlineRow(line: string, names: string[], map: RowMapper, roles: Roles): Outline | undefined {
  const values = splitRow(line, names.length);
  if (values?.length !== names.length) return undefined;
  const record = Object.fromEntries(names.map((name, at) => [name, values[at]]));
  if (line.includes("\t"))
    return line.includes('"') ? undefined : outlineRecord(line, membersOfRow(values, names), record, map, roles);
  const words = outlineWords(line, () => "same");
  if (words.length !== names.length || /[,|;]/.test(values[0] ?? "")) return undefined;
  const members = words.map(({ start, end }, at) => ({ start, end, path: [names[at] ?? ""] }));
  // The first value, or a time after it, decides the delimiter. So `read`, which takes any text for a time, is left out.
  const { cells } = outlineRecord(line, members, record, map, roles);
  if (cells[0]?.role === "unread") cells[0].role = "same";
  return ["same", "date", "time", "peer"].includes(cells[0]?.role ?? "") ? { cells } : undefined;
}

/** For the same lines as `rowReader`, if tabs or spaces part their values. */
export function rowOutliner(header: string | null, map: RowMapper, roles: Roles): Outliner {
  if (header === null) return jsonOutliner(map, roles, plainName);
  const names = fieldNames(header).map(plainName);
  return (line) => (new Set(names).size < names.length ? undefined : outlineRow(line, names, map, roles));
}

/** A log's first header, guessed if it was lost. Null when its rows come as JSON with the same names. */
export function firstHeader(lines: string[], guess: (lines: string[]) => string): string | null {
  return (
    lines.find((line) => line.startsWith(FIELDS_PREFIX)) ??
    (lines.some((line) => line[0] === "{") ? null : guess(lines))
  );
}

export function rowReader(header: string | null, map: RowMapper): Reader {
  if (header !== null) return w3cReader(header, map);
  return jsonReader((record) => map(renamed(record, plainName)));
}

export function sampleRows(lines: string[], header: string | null, most: number): JsonRecord[] {
  const rows: JsonRecord[] = [];
  const read = rowReader(header, (row) => {
    rows.push(row);
    return null;
  });
  for (const line of lines) if (rows.length < most) read(line);
  return rows;
}
