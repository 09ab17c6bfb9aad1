// The entries of a list with one URL a line, or of a table such as a crawler's CSV export.
import { Failure } from "../../errors.js";
import { DELIMITERS, LINE_BREAKS } from "../../formats/records/csv-header.js";
import { createRowParser } from "../../formats/records/csv-rows.js";
import { formatBytes } from "../../wording.js";
import { type SitemapEntry, toListedUrl } from "./listed-url.js";

const URL_COLUMN = /^(?:(?:old|source|page)[ _-]?)?(?:url|address|loc|page)s?$/i;
const DATE_COLUMN = /last[ _-]?mod/i;

/** A comma can be part of a URL, so without a header a line is only cut where another cell clearly starts. */
const NEXT_CELL = /\t|"|[,;](?=\s|"|https?:|\/|\d{4}-\d\d-\d\d|[,;]{0,200}$)(?<!=[^&]{0,2000}.)|\s(?=https?:|\/)/;

/** An unclosed quote would otherwise make one row of the whole file. */
const MAX_ROW_CHARACTERS = 1e6;
const MAX_ROW_LINES = 200;

function isUrl(cell: string): boolean {
  return toListedUrl(cell) !== undefined;
}

function firstCell(line: string): string {
  return line.trim().replace(/^"/, "").split(NEXT_CELL, 1)[0] ?? "";
}

function isBlank(line: string): boolean {
  return !/[^\s,;|"]/.test(line) || line.startsWith("#");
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

async function* rowsOf(text: AsyncIterable<string>, delimiter: string): AsyncIterable<string[]> {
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

async function* lineEntries(text: AsyncIterable<string>): AsyncIterable<SitemapEntry> {
  let hasBegun = false;
  for await (const line of linesOf(text)) {
    const loc = firstCell(line);
    hasBegun ||= isUrl(loc);
    if (hasBegun && !isBlank(line)) yield { loc };
  }
}

async function* tableEntries(text: AsyncIterable<string>, delimiter: string): AsyncIterable<SitemapEntry> {
  let header: string[] = [];
  let column = -1;
  let dateColumn = -1;
  for await (const row of rowsOf(text, delimiter)) {
    if (column < 0) {
      // Titles and the header come before the first URL. Under a header in another language, that URL shows the column.
      if (!row.some(isUrl)) {
        header = row;
        continue;
      }
      const named = header.findIndex((name, index) => URL_COLUMN.test(name) && isUrl(row[index] ?? ""));
      column = named < 0 ? row.findIndex(isUrl) : named;
      dateColumn = header.findIndex((name) => DATE_COLUMN.test(name));
    }
    if (row[column] !== header[column]) yield { loc: row[column] ?? "", lastmod: row[dateColumn] || undefined };
  }
}

/** The delimiter that cuts a line into most cells, if any cuts it. */
function delimiterOf(line: string): string | undefined {
  const bare = line.replace(/"[^"]*"/g, "");
  const counts = DELIMITERS.map((delimiter) => bare.split(delimiter).length);
  const most = Math.max(...counts);
  return most === 1 ? undefined : DELIMITERS[counts.indexOf(most)];
}

/** `head` is the start of the same text. */
export function listEntries(name: string, head: string, text: AsyncIterable<string>): AsyncIterable<SitemapEntry> {
  const unbroken = head.replace(/"[^"]*"/g, (cell) => cell.split(LINE_BREAKS).join(" "));
  const lines = unbroken.split(LINE_BREAKS).filter((line) => !isBlank(line));
  const first = lines.findIndex((line) => line.split(/[\t,;|"]/).some(isUrl));
  if (first < 0) {
    throw new Failure(
      "it holds no URLs in UTF-8; give an XML sitemap, a feed, one URL a line, or a CSV file with a column of URLs",
    );
  }
  const [header = "", row = ""] = [lines[first - 1], lines[first]];
  // Without a header, only the name tells a table that starts with a URL from a list of URLs that hold commas.
  const isTable = /\.csv(\.gz)?$/i.test(name) || !isUrl(firstCell(row));
  const delimiter = delimiterOf(header === "" && isTable ? row : header);
  return delimiter !== undefined && row.includes(delimiter) ? tableEntries(text, delimiter) : lineEntries(text);
}
