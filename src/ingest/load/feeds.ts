// Rows reach SQL through table functions. As a JSON parameter, each would take kilobytes of memory outside DuckDB's limit.
import { type Block, Feed, type Shape } from "../../store/feed.js";
import { query } from "../../store/queries.js";
import type { Parameters, Store } from "../../store/store.js";
import { BLOCK_ROWS } from "../piece.js";
import { TextColumn } from "../scan/text-column.js";

/** A database keeps its table functions until it is closed, so one of each serves every ingest. */
const feeds = new WeakMap<Store, Map<string, unknown>>();

export function feedOf<S extends Shape>(store: Store, name: string, shape: S): Feed<S> {
  const named = feeds.get(store) ?? new Map<string, unknown>();
  feeds.set(store, named);
  if (!named.has(name)) named.set(name, new Feed(store, name, shape));
  return named.get(name) as Feed<S>;
}

export type PlainShape = Record<string, "DOUBLE" | "VARCHAR">;
type RowOf<S extends PlainShape> = {
  [Name in keyof S]: (S[Name] extends "DOUBLE" ? number | boolean : string) | null;
};

const texts = new TextColumn();

function blockOf<S extends PlainShape>(shape: S, rows: RowOf<S>[]): Block<S> {
  const columns = Object.entries(shape).map(([name, type]) => {
    if (type === "DOUBLE") return [name, Float64Array.from(rows, (row) => Number(row[name] ?? -1))];
    for (const [index, row] of rows.entries()) texts.set(index, row[name] as string | null);
    return [name, texts.take(rows.length)];
  });
  return { rows: rows.length, columns: Object.fromEntries(columns) };
}

/** A query file that reads rows from the table function `feed()`. NULL is -1 in a number, and an empty text. */
export interface FedQuery<S extends PlainShape> {
  file: string;
  feed: string;
  shape: S;
}

/** Lets `work` run a query on these rows. */
export async function withFed<S extends PlainShape, T>(
  store: Store,
  { file, feed: name, shape }: FedQuery<S>,
  rows: RowOf<S>[],
  work: (sql: string) => Promise<T>,
): Promise<T> {
  const feed = feedOf(store, name, shape);
  for (let at = 0; at < rows.length; at += BLOCK_ROWS)
    feed.blocks.push(blockOf(shape, rows.slice(at, at + BLOCK_ROWS)));
  try {
    return await work(query(file));
  } finally {
    feed.blocks = [];
  }
}

/** Gives the number of rows that the last statement changed. Without rows, nothing is run. */
export async function runFed<S extends PlainShape>(
  store: Store,
  fed: FedQuery<S>,
  rows: RowOf<S>[],
  parameters?: Parameters,
): Promise<number> {
  if (rows.length === 0) return 0;
  return (await withFed(store, fed, rows, (sql) => store.run(sql, parameters))).rowsChanged;
}
