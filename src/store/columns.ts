// Moves whole columns between JavaScript and DuckDB. The client's own methods make a native call for each value.
import { DOUBLE, DuckDBDataChunk, LIST, VARCHAR } from "@duckdb/node-api";
import duckdb from "@duckdb/node-bindings";
import type { Store } from "./store.js";

/** A row whose cells are DOUBLE[] or VARCHAR. */
export type BulkRow = (Float64Array<ArrayBuffer> | string)[];

function toChunk(row: BulkRow): DuckDBDataChunk {
  const chunk = DuckDBDataChunk.create(
    row.map((cell) => (typeof cell === "string" ? VARCHAR : LIST(DOUBLE))),
    1,
  );
  for (const [column, cell] of row.entries()) {
    const vector = duckdb.data_chunk_get_vector(chunk.chunk, column);
    if (typeof cell === "string") {
      duckdb.vector_assign_string_element(vector, 0, cell);
      continue;
    }
    duckdb.list_vector_reserve(vector, cell.length);
    duckdb.list_vector_set_size(vector, cell.length);
    const offsetAndLength = new BigUint64Array([0n, BigInt(cell.length)]);
    duckdb.copy_data_to_vector(vector, 0, offsetAndLength.buffer, 0, offsetAndLength.byteLength);
    duckdb.copy_data_to_vector(duckdb.list_vector_get_child(vector), 0, cell.buffer, cell.byteOffset, cell.byteLength);
  }
  return chunk;
}

export async function appendToTemporary(store: Store, table: string, rows: BulkRow[]): Promise<void> {
  const appender = await store.connection.createAppender(table, "main", "temp");
  for (const row of rows) {
    const chunk = toChunk(row);
    appender.appendDataChunk(chunk);
    // The garbage collector does not know how much a chunk holds, and would free it far too late.
    chunk.reset();
  }
  appender.closeSync();
}

/** Visits a large result's rows as arrays, without holding them all. */
export async function eachRow<T extends unknown[]>(store: Store, sql: string, visit: (row: T) => void): Promise<void> {
  for await (const chunk of await store.connection.stream(sql)) {
    for (const row of chunk.getRows()) visit(row as T);
  }
}
