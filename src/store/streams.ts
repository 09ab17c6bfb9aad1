// A streamed result keeps the database open, and so locked, until it has been read to its end or is garbage-collected.
import type { DuckDBConnection, DuckDBResult } from "@duckdb/node-api";
import type { Row } from "./connection.js";
import { toValue } from "./values.js";

const unfinished = new WeakMap<DuckDBConnection, AsyncIterator<Row[]>>();

/** Ends the connection's stream, if it has one. It can no longer be ended once another statement has run. */
export async function endStream(connection: DuckDBConnection): Promise<void> {
  const batches = unfinished.get(connection);
  if (batches === undefined) return;
  unfinished.delete(connection);
  connection.interrupt();
  while (!(await batches.next()).done);
}

/** The result's rows. A reader that leaves early ends the stream. */
export function readStream(connection: DuckDBConnection, result: DuckDBResult): AsyncIterable<Row[]> {
  const batches = result.yieldConvertedRowObjects(toValue) as AsyncIterator<Row[]>;
  if (result.isStreaming) unfinished.set(connection, batches);
  const iterator: AsyncIterator<Row[]> = {
    next: () => batches.next(),
    return: () => endStream(connection).then(() => ({ done: true, value: undefined })),
  };
  return { [Symbol.asyncIterator]: () => iterator };
}
