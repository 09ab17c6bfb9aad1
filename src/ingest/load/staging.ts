// Rows reach SQL through table functions. As a JSON parameter, each would take kilobytes of memory outside DuckDB's limit.

import { query } from "../../store/queries.js";
import { type Block, type Shape, StagedTable } from "../../store/staged-table.js";
import type { Parameters, Store } from "../../store/store.js";
import { BLOCK_ROWS } from "../piece.js";
import { TextColumn } from "../scan/text-column.js";

/** A database keeps its table functions until it is closed, so one of each serves every ingest. */
const tables = new WeakMap<Store, Map<string, StagedTable<Shape>>>();
const shapes = new Map<string, Shape>();

/** A table function, and the columns that it has. */
export interface StagedName<S extends Shape> {
  table: string;
  shape: S;
}

export function declareStaged<const Declared extends StagedName<Shape>>(declared: Declared): Declared {
  shapes.set(declared.table, declared.shape);
  return declared;
}

/** Makes every declared function. Call it outside a transaction, whose rollback would take them away again. */
export function createStagedTables(store: Store): void {
  const named = tables.get(store) ?? new Map<string, StagedTable<Shape>>();
  tables.set(store, named);
  for (const [name, shape] of shapes) if (!named.has(name)) named.set(name, new StagedTable(store, name, shape));
}

export function stagedTableOf<S extends Shape>(store: Store, { table }: StagedName<S>): StagedTable<S> {
  return tables.get(store)?.get(table) as StagedTable<S>;
}

export type PlainShape = Record<string, "DOUBLE" | "VARCHAR">;
type RowOf<S extends PlainShape> = {
  [Name in keyof S]: (S[Name] extends "DOUBLE" ? number | boolean : string) | null;
};

const texts = new TextColumn();

function blockOf<S extends PlainShape>(shape: S, rows: RowOf<S>[]): Block<S> {
  const columns = Object.entries(shape).map(([name, type]) => {
    if (type === "DOUBLE") return [name, Float64Array.from(rows, (row) => Number(row[name] ?? -1))];
    for (const [index, row] of rows.entries()) texts.set(index, row[name] as string | null, Number.POSITIVE_INFINITY);
    return [name, texts.take(rows.length)];
  });
  return { rows: rows.length, columns: Object.fromEntries(columns) };
}

/** A query file that reads rows from the table function `table()`. NULL is -1 in a number, and an empty text. */
export interface StagedQuery<S extends PlainShape> extends StagedName<S> {
  file: string;
}

/** Lets `work` run a query on these rows. */
export async function withStaged<S extends PlainShape, T>(
  store: Store,
  staged: StagedQuery<S>,
  rows: RowOf<S>[],
  work: (sql: string) => Promise<T>,
): Promise<T> {
  const table = stagedTableOf(store, staged);
  for (let at = 0; at < rows.length; at += BLOCK_ROWS)
    table.blocks.push(blockOf(staged.shape, rows.slice(at, at + BLOCK_ROWS)));
  try {
    return await work(query(staged.file));
  } finally {
    table.blocks = [];
  }
}

/** Gives the number of rows that the last statement changed. Without rows, nothing is run. */
export async function runStaged<S extends PlainShape>(
  store: Store,
  staged: StagedQuery<S>,
  rows: RowOf<S>[],
  parameters?: Parameters,
): Promise<number> {
  if (rows.length === 0) return 0;
  return (await withStaged(store, staged, rows, (sql) => store.run(sql, parameters))).rowsChanged;
}
