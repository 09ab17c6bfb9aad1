// A workbook's bytes, made no faster than they are taken, so that its size does not matter.
import { once } from "node:events";
import { PassThrough, type Writable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import ExcelJS, { type Worksheet } from "@protobi/exceljs";
import { formatCount } from "../../wording.js";
import { type SheetColumn, STYLES, sheetColumns } from "./cells.js";
import type { AddSheet, Sheet, Workbook } from "./model.js";
import { type WrittenSheet, writeSummary } from "./summary.js";

export const XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

/** With the heading. */
const EXCEL_ROWS = 1_048_576;
const NAME_LENGTH = 31;
const SUMMARY = "Summary";
const LAYOUT_ROWS = 200;
const ROWS_AT_ONCE = 2000;

export interface WorkbookOptions {
  /** Told what the workbook itself also says: that a table did not fit on one sheet. */
  warn?(note: string): void;
  maxRows?: number;
}

class Writer {
  readonly written: WrittenSheet[] = [];
  readonly notes: string[] = [];
  readonly book: ExcelJS.stream.xlsx.WorkbookWriter;
  /** Excel keeps the name History for itself. */
  readonly #names = new Set([SUMMARY.toLowerCase(), "history"]);
  /** LibreOffice shows a sheet's filter only if its range is named too. */
  readonly #filterRanges: { name: string; localSheetId: number; ranges: string[] }[] = [];
  #place = 0;

  constructor(
    stream: Writable,
    private readonly signal: AbortSignal,
    private readonly maxRows: number,
  ) {
    this.book = new ExcelJS.stream.xlsx.WorkbookWriter({ stream, useStyles: true, useSharedStrings: false });
    this.book.creator = this.book.lastModifiedBy = "crawlwatch";
    // The library gives a new sheet the first free place. The summary has the first, yet can only be written last.
    Object.defineProperty(this.book, "nextId", { get: () => this.#place });
    // Its own way to name a range keeps every cell of it, and cannot tie a name to a sheet.
    Object.defineProperty(this.book.definedNames, "model", { value: this.#filterRanges });
  }

  addSheet(name: string, place: number, view: Partial<ExcelJS.WorksheetView> = {}): Worksheet {
    this.#place = place;
    return this.book.addWorksheet(name, { views: [view] });
  }

  #freeName(wanted: string): string {
    const plain = wanted.replace(/[^\p{L}\p{N}.,()-]+/gu, " ").trim() || "Sheet";
    for (let number = 1; ; number++) {
      const end = number === 1 ? "" : ` (${number})`;
      const room = NAME_LENGTH - end.length;
      const name = (plain.length > room ? `${plain.slice(0, room).replace(/ \S*$|.$/, "")}…` : plain) + end;
      if (this.#names.size < this.#names.add(name.toLowerCase()).size) return name;
    }
  }

  #begin({ name, about }: Sheet, columns: SheetColumn[], first: number): [Worksheet, WrittenSheet] {
    const entry = { name: this.#freeName(name), about, rows: 0 };
    const sheet = this.addSheet(entry.name, first + this.written.push(entry) - 1, { state: "frozen", ySplit: 1 });
    sheet.columns = columns.map(({ width }) => ({ width }));
    const heading = sheet.addRow(columns.map(({ title }) => title));
    heading.eachCell((cell) => {
      cell.style = STYLES.heading;
    });
    heading.commit();
    return [sheet, entry];
  }

  #end([sheet, { rows }]: [Worksheet, WrittenSheet], columns: SheetColumn[]): void {
    if (columns.length > 0) {
      sheet.autoFilter = { from: "A1", to: { row: rows + 1, column: columns.length } };
      const range = `'${sheet.name}'!$A$1:$${sheet.getColumn(columns.length).letter}$${rows + 1}`;
      this.#filterRanges.push({ name: "_xlnm._FilterDatabase", localSheetId: sheet.id - 1, ranges: [range] });
    }
    sheet.commit();
  }

  /** The library never waits for the zip file, so all that it had not taken yet would pile up in memory. */
  async #drained(sheet: Worksheet): Promise<void> {
    const [toZip] = (sheet as Worksheet & { stream: { pipes: Writable[] } }).stream.pipes;
    if (toZip?.writableNeedDrain) await once(toZip, "drain", { signal: this.signal });
    else await setImmediate(undefined, { signal: this.signal });
  }

  /** `first` is the place of the workbook's first table. */
  async addTable(table: Sheet, first: number): Promise<boolean> {
    this.signal.throwIfAborted();
    const before = this.written.length;
    let columns = sheetColumns(table, []);
    let open: [Worksheet, WrittenSheet] | undefined;
    let count = 0;
    for await (const rows of table.batches) {
      if (count === 0) columns = sheetColumns(table, rows.slice(0, LAYOUT_ROWS));
      for (const row of rows) {
        if (open === undefined || open[1].rows === this.maxRows - 1) {
          if (open) this.#end(open, columns);
          open = this.#begin(table, columns, first);
        }
        const line = open[0].getRow(++open[1].rows + 1);
        columns.forEach(({ cellOf }, index) => {
          const [value, style] = cellOf(row);
          if (value !== null) Object.assign(line.getCell(index + 1), { value, style });
        });
        // A row without values would not be written at all.
        if (!line.hasValues) line.height = 15;
        line.commit();
        if (++count % ROWS_AT_ONCE === 0) await this.#drained(open[0]);
      }
    }
    open ??= table.isKept ? this.#begin(table, columns, first) : undefined;
    if (open) this.#end(open, columns);
    const [start, ...rest] = this.written.slice(before).map(({ name }) => `"${name}"`);
    if (rest.length > 0)
      this.notes.push(
        `${start} has ${formatCount(count)} rows, past Excel's limit of ${formatCount(this.maxRows)} rows on a sheet. It goes on in ${rest.join(", ")}.`,
      );
    return start !== undefined;
  }
}

async function addSheets(writer: Writer, { summary, sheets }: Workbook, { warn }: WorkbookOptions): Promise<void> {
  const add: AddSheet = (sheet) => writer.addTable(sheet, summary ? 2 : 1);
  if (Array.isArray(sheets)) for (const sheet of sheets) await add(sheet);
  else await sheets(add);
  const { written, notes } = writer;
  for (const note of notes) warn?.(note);
  if (summary || notes.length > 0 || written.length === 0) {
    const told = summary ?? { title: SUMMARY, facts: [], problems: [], notes: [] };
    const sheet = writer.addSheet(SUMMARY, summary ? 1 : written.length + 1, { showGridLines: false });
    writeSummary(sheet, { ...told, notes: [...notes, ...told.notes] }, written);
  }
}

/** Pipe it to a file or a response. A reader that leaves early stops the work, and a sheet that fails ends the bytes. */
export async function* workbookBytes(workbook: Workbook, options: WorkbookOptions = {}): AsyncGenerator<Buffer> {
  const bytes = new PassThrough();
  const stop = new AbortController();
  const writer = new Writer(bytes, stop.signal, options.maxRows ?? EXCEL_ROWS);
  const reading = addSheets(writer, workbook, options);
  reading.then(() => writer.book.commit()).catch((error: Error) => bytes.destroy(error));
  try {
    yield* bytes;
  } finally {
    stop.abort();
    // The connection that the sheets read from may be closed next.
    await Promise.allSettled([reading]);
  }
}
