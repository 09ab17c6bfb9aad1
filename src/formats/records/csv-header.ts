// Decides whether a file is a table, from its first lines.
import { Failure } from "../../errors.js";
import { fieldsNamed, REQUIRED_FIELDS } from "../columns/names.js";
import { detectLayout } from "../detect.js";
import { createRowParser, type RowParser } from "./csv-rows.js";

export interface Table {
  delimiter: string;
  names: string[];
  /** Title lines and the header, not counting empty lines. */
  linesToSkip: number;
  /** The column that holds each request as its server logged it. */
  rawColumn?: number;
}

export const LINE_BREAKS = /[\r\n]+/;

const MAX_TITLE_LINES = 30;
export const DELIMITERS = [",", ";", "\t", "|"];

/** A time or an address, which every request has and no header does. */
export const DATA = /\d:\d\d|\d{9}|\d\.\d+\.\d+\.\d/;

const RAW_NAME = /^[_@]?(raw|message|content|line|log|text_?payload|event\.original)$/i;

/** Datadog puts a second layer of quotes around the line. */
export function rawLine(cell = ""): string {
  const line = cell.replace(/[\r\n]+/g, " ").trim();
  return /^"[^"].*"$/.test(line) && !/[^\\"]"[^"]/.test(line) ? line.slice(1, -1).replace(/["\\]"/g, '"') : line;
}

function isRecognised(lines: string[]): boolean {
  try {
    return detectLayout(lines, {}) !== null;
  } catch (error) {
    if (error instanceof Failure) return false;
    throw error;
  }
}

/** The server's own line says more than the columns that a tool cut from it, so it wins when it can be read. */
function findRawColumn(names: string[], rows: string[][]): number | undefined {
  const isComplete = REQUIRED_FIELDS.every((field) => fieldsNamed(names).has(field));
  const column = names.findIndex((name, index) => {
    const lines = rows.map((row) => rawLine(row[index]));
    const shape = RAW_NAME.test(name) ? /\/.*[ \t|"]|[ \t|"].*\// : /"[A-Z]+ [/h].* HTTP\/\d/;
    return (
      lines.some((line) => DATA.test(line) && shape.test(line.slice(0, 2000))) && (!isComplete || isRecognised(lines))
    );
  });
  return column === -1 ? undefined : column;
}

export function namesOf(cells: string[]): string[] {
  return cells.map((cell) => cell.replace(/^\xef\xbb\xbf/, "").replace(/^[ \t#]+|[ \t]+$/g, ""));
}

/** How much a line looks like the header of the lines after it; 0 for not at all. */
function scoreHeader(line: string, next: string | undefined, parseRow: RowParser): number {
  const cells = parseRow(line);
  if (typeof cells === "string") return 0;
  const names = namesOf(cells).filter((name) => name !== "");
  if (!names.every((name) => name.length < 100)) return 0;
  const known = fieldsNamed(names).size;
  if (known >= 3) return known + 1;
  // Names that we do not know can still be given in the configuration.
  const row = next !== undefined && DATA.test(next) ? parseRow(next) : "bad";
  const fits = row === "open" || (row !== "bad" && row.length === cells.length);
  return fits && (names.length >= 4 || names.some((name) => RAW_NAME.test(name))) ? 1 + names.length / 1000 : 0;
}

export function findTable(start: string): Table | undefined {
  // Every file comes by here, and splitting on a regular expression takes several times as long.
  const lines = start
    .replaceAll("\r", "\n")
    .split("\n")
    .filter((line) => line !== "");
  const candidates = lines.slice(0, MAX_TITLE_LINES).flatMap((line, index) => {
    const mayBeHeader = !DATA.test(line) && line[0] !== "{" && /[,;\t|]|^"?[\w@.]+"?$/.test(line);
    return mayBeHeader ? [index] : [];
  });
  if (candidates.length === 0 || /^#Fields:/m.test(start)) return undefined;

  const stated = /^"?sep=(.)"?$/i.exec(lines[0] ?? "")?.[1];
  let best = { score: 0, index: 0, delimiter: "," };
  for (const delimiter of stated ? [stated] : DELIMITERS) {
    const parseRow = createRowParser(delimiter);
    for (const index of candidates) {
      const next = lines.slice(index + 1).find((line) => /\w/.test(line));
      const score = scoreHeader(lines[index] ?? "", next, parseRow);
      if (score > best.score) best = { score, index, delimiter };
    }
  }
  if (best.score === 0) return undefined;

  const [header = [], ...rows] = lines.slice(best.index).map(createRowParser(best.delimiter)).filter(Array.isArray);
  const names = namesOf(header);
  return { delimiter: best.delimiter, names, linesToSkip: best.index + 1, rawColumn: findRawColumn(names, rows) };
}
