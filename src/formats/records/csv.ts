import type { Chunks } from "../../sources/bytes.js";
import { EndsEarly } from "../../sources/input.js";
import { formatCount } from "../../wording.js";
import { fieldsNamed } from "../columns/names.js";
import { DATA, LINE_BREAKS, namesOf, rawLine, type Table } from "./csv-header.js";
import { createRowParser } from "./csv-rows.js";
import { vendorNames } from "./vendor-names.js";

/** A quote that stays open for longer is taken to be a stray one. */
const MAX_ROW_LINES = 50;

/** Above the limit on a line's length, so that a row cut off here is still refused by that limit. */
const KEPT_ROW_BYTES = 2 << 20;

/** A spreadsheet can pad a table to its last row, but does not start with so many. */
const MAX_EMPTY_ROWS = { first: 10_000, later: 2 ** 20 };
const EMPTY_ROW = /^(?:[ \t,;|]|""){0,1000}$/;

/** Gives a row's line with its newline, "" for a row that holds no request, and undefined for one that does not fit. */
function createRowWriter({ names: firstNames, delimiter, rawColumn }: Table): (cells: string[]) => string | undefined {
  let names = firstNames;
  const keysOf = (): string[] => vendorNames(names).map((name) => `${JSON.stringify(name)}:`);
  let keys = keysOf();
  return (cells) => {
    if (!cells.some((cell) => DATA.test(cell))) {
      if (!cells.some((cell) => /\w/.test(cell))) return "";
      // Exports that were joined repeat their header, or bring another.
      if (fieldsNamed(cells).size >= 3) {
        names = namesOf(cells);
        keys = keysOf();
        return "";
      }
    }
    if (rawColumn !== undefined) return rawColumn < cells.length ? `${rawLine(cells[rawColumn])}\n` : undefined;
    if (cells.slice(names.length).some((cell) => cell !== "")) {
      // A server that writes its own CSV seldom quotes the comma in "KHTML, like Gecko".
      if (!fieldsNamed(names.slice(-1)).has("userAgent")) return undefined;
      cells.push(cells.splice(names.length - 1).join(delimiter));
    }
    const members = cells.slice(0, keys.length).map((cell, index) => keys[index] + JSON.stringify(trimmed(cell)));
    return `{${members.join()}}\n`;
  };
}

/** Not `trim`, which would take the byte A0 off the end of a UTF-8 character. */
function trimmed(cell: string): string {
  let end = cell.length;
  while (cell[end - 1] === " ") end--;
  return cell.slice(0, end).replace(/^ +/, "");
}

/** Gives each row as a JSON object, or as the log line that it holds. A bad row stays as it is, and is rejected later. */
export async function* csvLines(source: Chunks, table: Table): Chunks {
  const parseRow = createRowParser(table.delimiter);
  const writeRow = createRowWriter(table);
  const width = table.names.length;
  let linesToSkip = table.linesToSkip;
  /** The lines of a row whose quote is still open. */
  let pending: string[] = [];

  function take(line: string): string {
    const alone = line.length < KEPT_ROW_BYTES ? parseRow(line) : "bad";
    if (pending.length === 0) {
      if (alone === "open") pending = [line];
      return alone === "open" ? "" : ((alone === "bad" ? undefined : writeRow(alone)) ?? `${line}\n`);
    }
    pending.push(line);
    const text = pending.join("\n");
    const isRowItself = width > 1 && typeof alone !== "string" && alone.length === width && DATA.test(line);
    const isHopeless = isRowItself || pending.length > MAX_ROW_LINES || text.length >= KEPT_ROW_BYTES;
    const joined = isHopeless ? "bad" : line.includes('"') ? parseRow(text) : "open";
    if (joined === "open") return "";
    const [first, ...rest] = pending.splice(0);
    const written = joined !== "bad" && joined.length === width ? writeRow(joined) : undefined;
    return written ?? `${first}\n${rest.map(take).join("")}`;
  }

  let unfinished = "";
  let isFirst = true;
  let emptyRows = 0;
  let limit = MAX_EMPTY_ROWS.first;
  for await (const chunk of source) {
    const lines = (unfinished + chunk.toString("latin1"))
      .split(LINE_BREAKS)
      .map((line) => line.slice(0, KEPT_ROW_BYTES));
    unfinished = lines.pop() ?? "";
    let output = "";
    for (const line of lines) {
      const isEmpty = line === "" || (isFirst && line === "\xef\xbb\xbf");
      isFirst = false;
      if (isEmpty || --linesToSkip >= 0) continue;
      const written = pending.length === 0 && EMPTY_ROW.test(line) ? "" : take(line);
      output += written;
      if (written !== "") [emptyRows, limit] = [0, MAX_EMPTY_ROWS.later];
      else if (++emptyRows > limit) break;
    }
    if (output !== "") yield Buffer.from(output, "latin1");
    if (emptyRows > limit) {
      throw new EndsEarly(
        `it passes the limit of ${formatCount(limit)} empty rows running; export it again without them`,
      );
    }
  }

  if (linesToSkip > 0 || unfinished === "") return;
  // A last row that lacks cells may be half written, and would be wrong if it were read.
  const last = parseRow([...pending, unfinished].join("\n"));
  const alone = parseRow(unfinished);
  if ([last, alone].some((cells) => typeof cells !== "string" && cells.length >= width)) {
    yield Buffer.from(take(unfinished).slice(0, -1), "latin1");
  }
}
