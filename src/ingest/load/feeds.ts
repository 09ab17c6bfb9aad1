// Rows reach SQL through table functions. As a JSON parameter, each would take kilobytes of memory outside DuckDB's limit.
import { type Block, Feed, type Shape } from "../../store/feed.js";
import { query } from "../../store/queries.js";
import type { Parameters, Store } from "../../store/store.js";
import { BLOCK_ROWS } from "../piece.js";
import { TextColumn } from "../scan/text-column.js";

/** A database keeps its table functions until it is closed, so one of each serves every ingest. */
const feeds = new WeakMap<Store, Map<string, Feed<Shape>>>();
const shapes = new Map<string, Shape>();

/** A table function, and the columns that it has. */
export interface FeedName<S extends Shape> {
  feed: string;
  shape: S;
}

export function declareFeed<const Declared extends FeedName<Shape>>(declared: Declared): Declared {
  shapes.set(declared.feed, declared.shape);
  return declared;
}

/** Makes every declared function. Call it outside a transaction, whose rollback would take them away again. */
export function createFeeds(store: Store): void {
  const named = feeds.get(store) ?? new Map<string, Feed<Shape>>();
  feeds.set(store, named);
  for (const [name, shape] of shapes) if (!named.has(name)) named.set(name, new Feed(store, name, shape));
}

export function feedOf<S extends Shape>(store: Store, { feed }: FeedName<S>): Feed<S> {
  return feeds.get(store)?.get(feed) as Feed<S>;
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

/** A query file that reads rows from the table function `feed()`. NULL is -1 in a number, and an empty text. */
export interface FedQuery<S extends PlainShape> extends FeedName<S> {
  file: string;
}

/** Lets `work` run a query on these rows. */
export async function withFed<S extends PlainShape, T>(
  store: Store,
  fed: FedQuery<S>,
  rows: RowOf<S>[],
  work: (sql: string) => Promise<T>,
): Promise<T> {
  const feed = feedOf(store, fed);
  for (let at = 0; at < rows.length; at += BLOCK_ROWS)
    feed.blocks.push(blockOf(fed.shape, rows.slice(at, at + BLOCK_ROWS)));
  try {
    return await work(query(fed.file));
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
