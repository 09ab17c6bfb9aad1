// A query's result in any format, a batch at a time, so that its size does not matter.
import type { RowStream } from "../reports/statements.js";
import type { Row } from "../store/store.js";
import { type Cells, toCells } from "./cells.js";
import { markdownHead, markdownRow } from "./markdown.js";
import type { OutputFormat } from "./output.js";
import { pageStart, TABLE_END, tableRows, tableStart } from "./plain-page.js";
import { type Screen, terminalTable } from "./terminal.js";
import { toJson } from "./text.js";

/** A table's widths and alignment are taken from at least this many rows. */
const LAYOUT_ROWS = 2000;

interface Layout {
  start: string;
  body(rows: string[][]): string;
  end?: string;
}

function joinLines(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

function layOut(format: "table" | "markdown" | "html", cells: Cells, screen: Screen): Layout {
  const { columns } = cells;
  if (format === "markdown") {
    return { start: joinLines(markdownHead(columns)), body: (rows) => joinLines(rows.map(markdownRow)) };
  }
  if (format === "html") {
    const start = `${pageStart("crawlwatch sql")}${tableStart(columns)}`;
    return { start, body: (rows) => tableRows(rows, columns).markup, end: TABLE_END.markup };
  }
  const { head, body } = terminalTable(cells, screen);
  return { start: joinLines(head), body: (rows) => joinLines(body(rows)) };
}

/** Joins small batches. There is always a last one, which may be empty. */
async function* evenBatches(batches: RowStream["batches"]): AsyncGenerator<Row[]> {
  let rows: Row[] = [];
  for await (const batch of batches) {
    if (rows.push(...batch) < LAYOUT_ROWS) continue;
    yield rows;
    rows = [];
  }
  yield rows;
}

async function* jsonChunks({ batches }: RowStream): AsyncGenerator<string> {
  let started = false;
  for await (const rows of batches) {
    yield `${started ? "," : "["}\n${rows.map((row) => `  ${toJson(row)}`).join(",\n")}`;
    started = true;
  }
  yield started ? "\n]\n" : "[]\n";
}

async function* csvChunks({ columns, batches }: RowStream): AsyncGenerator<string> {
  const { csvBody, csvHead } = await import("./csv.js");
  yield await csvHead(columns);
  for await (const rows of batches) yield await csvBody(rows, columns);
}

export async function* renderStream(
  stream: RowStream,
  format: Exclude<OutputFormat, "xlsx">,
  screen: Screen,
): AsyncGenerator<string> {
  if (format === "json") return yield* jsonChunks(stream);
  if (format === "csv") return yield* csvChunks(stream);
  let layout: Layout | undefined;
  for await (const rows of evenBatches(stream.batches)) {
    const cells = toCells({ kind: "table", rows, columns: stream.columns, verbatim: true });
    if (layout === undefined) {
      layout = layOut(format, cells, screen);
      yield layout.start;
    }
    yield layout.body(cells.rows);
  }
  yield layout?.end ?? "";
}
