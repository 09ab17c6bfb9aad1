// Reads the exports of one kind: every table of that kind in a file, a workbook, an archive or a folder.
import { Failure } from "../../errors.js";
import { formatCount } from "../../wording.js";
import { badUrls, nameOf, openDocuments } from "./documents.js";
import type { Join } from "./join.js";
import { type ListedUrl, toListedUrl } from "./listed-url.js";
import { partsOf } from "./rows.js";
import { type Columns, cellsOf, findTable, type Names, type Table } from "./table.js";
import { loadUrlRows, type UrlRows } from "./url-rows.js";

/** A site crawl has some 70 columns, so a million URLs come near a gigabyte. */
const MAX_BYTES = 10e9;
const MAX_ROWS = 10_000_000;

export type Cells<Field extends string> = Partial<Record<Field, string>> & { url: string };

/** Where a row stands. Tables are counted from 0 over all the files. */
export interface Place {
  name: string;
  table: number;
}

export interface ExportKind<Field extends string, Row extends ListedUrl> extends Omit<UrlRows<Row>, "read"> {
  names: Names<Field | "url">;
  /** Ends "it holds no table with …". */
  expected: string;
  /** Undefined for a table of another kind. */
  columnsOf(table: Table): Columns<Field | "url"> | undefined;
  /** Reads the URL's cell, where it may be more loosely written than in other files. */
  urlOf?(cell: string): ListedUrl | undefined;
  /** Undefined leaves the row out. */
  rowOf(cells: Cells<Field>, place: Place): Omit<Row, keyof ListedUrl> | undefined;
  /** What a reader should know about one table. */
  notesOf?(columns: Columns<Field | "url">, rows: number, name: string, table: Table): string[];
}

export async function loadExports<Field extends string, Row extends ListedUrl>(
  join: Join,
  kind: ExportKind<Field, Row>,
): Promise<void> {
  const { notes, problems } = join.messages;
  const leftovers = badUrls();
  const total = { tables: 0, rows: 0 };

  function complain(name: string, error: unknown): void {
    if (!(error instanceof Failure)) throw error;
    problems.push(`cannot read the ${kind.file.title} ${nameOf(name)}: ${error.message}`);
  }

  async function* readTable(table: Table, columns: Columns<Field | "url">, name: string): AsyncIterable<Row> {
    const place = { name, table: total.tables++ };
    let count = 0;
    for await (const row of table.rows) {
      const cells = cellsOf(row, columns) as Cells<Field>;
      const listed = (kind.urlOf ?? toListedUrl)(cells.url);
      if (listed === undefined) {
        if (cells.url !== "" && !/^(grand )?total/i.test(cells.url)) leftovers.add(cells.url, name);
        continue;
      }
      if (++total.rows > MAX_ROWS) throw new Failure(`it passes the limit of ${formatCount(MAX_ROWS)} URLs in all`);
      count++;
      const rest = kind.rowOf(cells, place);
      if (rest !== undefined) yield Object.assign(rest, listed) as Row;
    }
    notes.push(...(kind.notesOf?.(columns, count, name, table) ?? []));
  }

  async function* read(location: string): AsyncIterable<Row> {
    const before = total.tables + problems.length;
    try {
      for await (const document of openDocuments(location)) {
        try {
          for await (const part of partsOf(document, MAX_BYTES)) {
            const table = "rows" in part ? await findTable(part.rows, kind.names) : undefined;
            const columns = table && kind.columnsOf(table);
            if (table && columns) yield* readTable(table, columns, document.name);
          }
        } catch (error) {
          complain(document.name, error);
        }
      }
      if (total.tables + problems.length === before) throw new Failure(`it holds no table with ${kind.expected}`);
    } catch (error) {
      complain(location, error);
    }
  }

  await loadUrlRows(join, { ...kind, read });
  notes.push(...leftovers.notes(kind.file.title));
}
