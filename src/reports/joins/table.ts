// Finds a table's header among its first rows, and its columns by their names.
import { Failure } from "../../errors.js";
import { toCount } from "../search-console/tables.js";
import { isListedUrl } from "./listed-url.js";
import type { Rows } from "./rows.js";

const HEAD_ROWS = 60;
/** A longer cell names no column, and the patterns of `Names` need not be fast on it. */
const LONGEST_NAME = 255;

/** The names that each field goes by, the surest first. They meet a header in lower case, without spaces and signs. */
export type Names<Field extends string> = Record<Field, RegExp[]>;

/** Where each field is, if the table has it. */
export type Columns<Field extends string> = Partial<Record<Field, number>>;

export interface Table {
  /** As `Names` meet it. Empty if there is none. */
  header: string[];
  /** The first rows. */
  sample: string[][];
  /** All of them, from the first. */
  rows: Rows;
}

/** Accented letters go too, so that a header reads alike after Excel has saved it in a Windows code page. */
function fold(name: string): string {
  return name.length > LONGEST_NAME ? "" : name.toLowerCase().replace(/[^\p{L}\d]|[\u00c0-\u024f]/gu, "");
}

/** Undefined if the first rows hold no URL. Titles stand above the header, and a tree's folders below it. */
export async function findTable(rows: Rows, names: Names<string>): Promise<Table | undefined> {
  const rest = rows[Symbol.asyncIterator]();
  const head: string[][] = [];
  let fault: unknown;
  try {
    for (let next = await rest.next(); !next.done; next = await rest.next()) {
      if (head.push(next.value) === HEAD_ROWS) break;
    }
  } catch (error) {
    // The rows before a fault are sound, so the fault waits its turn.
    fault = error;
  }
  const hasUrl = head.map((row) => row.some(isListedUrl));
  if (!hasUrl.includes(true)) {
    await rest.return?.();
    if (fault) throw fault;
    return undefined;
  }
  const scores = head.slice(0, hasUrl.lastIndexOf(true)).map((row, index) => {
    const known = hasUrl[index] ? 0 : Object.keys(namedColumns(row.map(fold), names)).length;
    // A row with no known name is the header only if the URLs start right below it.
    return known > 0 ? known + row.filter(Boolean).length / 1000 : Number(index === hasUrl.indexOf(true) - 1) / 2;
  });
  const best = Math.max(0, ...scores);
  const start = best === 0 ? 0 : scores.indexOf(best) + 1;
  const titles = head[start - 1] ?? [];
  // Files that were joined end to end repeat their header.
  const isBody = (row: string[]): boolean => titles.length === 0 || titles.some((title, at) => row[at] !== title);
  const sample = head.slice(start).filter(isBody);
  async function* body(): Rows {
    yield* sample;
    if (fault) throw fault;
    for await (const row of { [Symbol.asyncIterator]: () => rest }) if (isBody(row)) yield row;
  }
  return { header: titles.map(fold), sample, rows: body() };
}

/** `fits` can turn a column down for what it holds. */
export function namedColumns<Field extends string>(
  header: string[],
  names: Names<Field>,
  fits: (field: Field, column: number) => boolean = () => true,
): Columns<Field> {
  const columns: Columns<Field> = {};
  for (const [field, patterns] of Object.entries(names) as [Field, RegExp[]][]) {
    const isFree = (column: number): boolean => !Object.values(columns).includes(column) && fits(field, column);
    const found = patterns.map((pattern) => header.findIndex((name, column) => pattern.test(name) && isFree(column)));
    const column = found.find((index) => index >= 0);
    if (column !== undefined) columns[field] = column;
  }
  return columns;
}

/** Whether at least half of a column's filled cells in the first rows pass a test. */
export function holds({ sample }: Table, column: number, test: (cell: string) => boolean): boolean {
  const cells = sample.flatMap((row) => row[column] || []);
  return cells.length > 0 && cells.filter(test).length >= cells.length / 2;
}

export function columnsHolding(table: Table, test: (cell: string) => boolean): number[] {
  const width = Math.max(...table.sample.map((row) => row.length));
  return Array.from({ length: width }, (_, column) => column).filter((column) => holds(table, column, test));
}

/** A row's cells by field. A field that the table lacks is undefined, and an empty cell is "". */
export function cellsOf<Field extends string>(row: string[], columns: Columns<Field>): Partial<Record<Field, string>> {
  const cells: Partial<Record<Field, string>> = {};
  for (const field in columns) cells[field] = row[columns[field] ?? -1] ?? "";
  return cells;
}

/** Null for a cell without a digit, such as "n/a". */
export function countIn(cell: string | undefined, url: string): number | null {
  if (cell === undefined || !/\p{Nd}/u.test(cell)) return null;
  const count = toCount(cell.normalize("NFKC"));
  if (count !== undefined && Number.isSafeInteger(count)) return count;
  throw new Failure(`"${cell}" in the row of ${url} is not a count; use the file as it was exported`);
}
