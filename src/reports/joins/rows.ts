// The rows of a file, whether it is a list with one URL a line, delimited text or a workbook.
import { Failure, messageOf } from "../../errors.js";
import { DELIMITERS, LINE_BREAKS } from "../../formats/records/csv-header.js";
import { createRowParser } from "../../formats/records/csv-rows.js";
import { IsSpreadsheet } from "../../sources/archives.js";
import { gather, peek, type Seekable } from "../../sources/bytes.js";
import type { Log } from "../../sources/input.js";
import { formatBytes } from "../../wording.js";
import { textOf } from "./documents.js";
import { isListedUrl } from "./listed-url.js";

/** Cells without the space around them. Empty rows are left out. */
export type Rows = AsyncIterable<string[]>;

/** A text file has one part, and a workbook one for each sheet. */
export type Part = { rows: Rows } | { markup: AsyncIterable<string> };

const HEAD_BYTES = 1 << 16;
const HEAD_LINES = 30;
const MAX_SHEETS = 20;
const OLD_EXCEL = "d0cf11e0";

/** A comma can be part of a URL, so without a header a line is only cut where another cell clearly starts. */
const NEXT_CELL = /\t|"|[,;](?=\s|"|https?:|\/|\d{4}-\d\d-\d\d|[,;]{0,200}$)(?<!=[^&]{0,2000}.)|\s(?=https?:|\/)/;

/** An unclosed quote would otherwise make one row of the whole file. */
const MAX_ROW_CHARACTERS = 1e6;
const MAX_ROW_LINES = 200;

function cellsOf(line: string): string[] {
  return line.split(NEXT_CELL).flatMap((cell) => cell.trim() || []);
}

/** A header may start with a column named #. */
function isBlank(line: string): boolean {
  return !/[^\s,;|"]/.test(line) || /^#(?![,;\t|])/.test(line);
}

async function* linesOf(text: AsyncIterable<string>): AsyncIterable<string> {
  let unfinished = "";
  for await (const piece of text) {
    const lines = (unfinished + piece).split(LINE_BREAKS);
    unfinished = lines.pop() ?? "";
    yield* lines;
    if (unfinished.length > MAX_ROW_CHARACTERS) {
      throw new Failure(`a line passes the limit of ${formatBytes(MAX_ROW_CHARACTERS)}; put each URL on its own`);
    }
  }
  yield unfinished;
}

async function* delimitedRows(text: AsyncIterable<string>, delimiter: string): Rows {
  const parseRow = createRowParser(delimiter);
  const pending: string[] = [];
  for await (const line of linesOf(text)) {
    if (pending.length === 0 && isBlank(line)) continue;
    const row = pending.push(line) === 1 || line.includes('"') ? parseRow(pending.join("\n")) : "open";
    if (row === "open" && pending.length < MAX_ROW_LINES) continue;
    if (typeof row === "string") break;
    pending.length = 0;
    yield row.map((cell) => cell.trim());
  }
  if (pending.length > 0) {
    throw new Failure(`the quotes do not pair up in the row that starts ${pending[0]?.slice(0, 80)}; export it again`);
  }
}

async function* lineRows(text: AsyncIterable<string>): Rows {
  for await (const line of linesOf(text)) if (!isBlank(line)) yield cellsOf(line);
}

/** The delimiter that cuts one of the lines into most cells, if any cuts one. */
function delimiterOf(lines: string[]): string | undefined {
  const bare = lines.map((line) => line.replace(/"[^"]*"/g, ""));
  const counts = DELIMITERS.map((delimiter) => Math.max(1, ...bare.map((line) => line.split(delimiter).length)));
  const most = Math.max(...counts);
  return most === 1 ? undefined : DELIMITERS[counts.indexOf(most)];
}

/** `head` is the start of the same text. */
export function textRows(name: string, head: string, text: AsyncIterable<string>): Rows {
  const unbroken = head.replace(/"[^"]*"/g, (cell) => cell.split(LINE_BREAKS).join(" "));
  const lines = unbroken.split(LINE_BREAKS).filter((line) => !isBlank(line));
  const hasUrl = (line: string): boolean => line.split(/[\t,;|"]/).some(isListedUrl);
  const rows = lines.slice(0, HEAD_LINES).filter(hasUrl);
  const titles = lines.slice(0, lines.lastIndexOf(rows.at(-1) ?? "")).filter((line) => !hasUrl(line));
  const [row = ""] = rows;
  // Without a header, only the name tells a table that starts with a URL from a list of URLs that hold commas.
  const isTable = /\.csv(\.gz)?$/i.test(name) || !isListedUrl(cellsOf(row)[0] ?? "");
  const delimiter = delimiterOf(titles.length === 0 && isTable ? [row] : titles.slice(0, HEAD_LINES));
  const isCut = delimiter !== undefined && rows.some((line) => line.includes(delimiter));
  return isCut ? delimitedRows(text, delimiter) : lineRows(text);
}

async function* sheetRows(workbook: Buffer, sheet: number): Rows {
  const { streamXlsxRows } = await import("hucre/xlsx");
  try {
    for await (const { values } of streamXlsxRows(workbook, { sheet })) {
      const cells = Array.from(values, (value) => (value instanceof Date ? value.toJSON() : value) ?? "");
      if (cells.some((cell) => cell !== "")) yield cells.map((cell) => String(cell).trim());
    }
  } catch (error) {
    throw new Failure(`it is no sound XLSX workbook (${messageOf(error)}); save it as XLSX or CSV again`);
  }
}

async function* sheetsOf(zip: Seekable): AsyncIterable<Part> {
  const workbook = await gather(zip.read(0, zip.size));
  for (let sheet = 0; sheet < MAX_SHEETS; sheet++) yield { rows: sheetRows(workbook, sheet) };
}

/** Finish with each part before asking for the next. Text is refused past `limit` bytes. */
export async function* partsOf(document: Log, limit: number): AsyncIterable<Part> {
  const { head, chunks } = await peek(document.chunks, HEAD_BYTES);
  try {
    // With no head to judge by, reading gives the reason.
    if (head.length === 0) for await (const _ of chunks);
  } catch (error) {
    if (error instanceof IsSpreadsheet) return yield* sheetsOf(error.zip);
    throw error;
  }
  if (head.toString("hex", 0, 4) === OLD_EXCEL) {
    throw new Failure("it is in Excel's old format, or has a password; save it as XLSX or CSV");
  }
  const start = head.toString("utf8", 0, HEAD_BYTES).trimStart();
  const text = textOf(chunks, limit);
  yield start.startsWith("<") ? { markup: text } : { rows: textRows(document.name, start, text) };
}
