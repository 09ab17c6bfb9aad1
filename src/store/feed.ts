// Hands whole columns to DuckDB. The client's own methods make a native call for each value.
import { BIGINT, DOUBLE, DuckDBTableFunction, INTEGER, VARCHAR } from "@duckdb/node-api";
import duckdb from "@duckdb/node-bindings";
import type { Store } from "./store.js";

const TYPES = { INTEGER, BIGINT, DOUBLE, VARCHAR };

/** Values in valid UTF-8, one after another. Each runs from its mark to the next. */
export interface Texts {
  bytes: Uint8Array<ArrayBuffer>;
  marks: Int32Array<ArrayBuffer>;
}

interface Arrays {
  INTEGER: Int32Array<ArrayBuffer>;
  BIGINT: BigInt64Array<ArrayBuffer>;
  DOUBLE: Float64Array<ArrayBuffer>;
  VARCHAR: Texts;
}

export type Shape = Record<string, keyof Arrays>;

/** Rows by column, no more than fit one of DuckDB's vectors. */
export interface Block<S extends Shape> {
  rows: number;
  columns: { [Name in keyof S]: Arrays[S[Name]] };
}

/** The size of the C API's `duckdb_string_t`: a length, then the text itself or else its start and its address. */
const STRING_BYTES = 16;
const INLINED_BYTES = 12;

/** Gives the vector all the texts as one value, which it then owns, and makes each row point into that. */
function fillTexts(vector: duckdb.Vector, { bytes, marks }: Texts): void {
  duckdb.vector_assign_string_element_len(vector, 0, bytes);
  const address = Number(Buffer.from(duckdb.vector_get_data(vector, STRING_BYTES)).readBigUInt64LE(8));
  const cells = new Uint8Array((marks.length - 1) * STRING_BYTES);
  const words = new Uint32Array(cells.buffer);
  for (let row = 0; row < marks.length - 1; row++) {
    const start = marks[row] ?? 0;
    const length = (marks[row + 1] ?? 0) - start;
    const copied = length > INLINED_BYTES ? 4 : length;
    for (let index = 0; index < copied; index++) cells[row * STRING_BYTES + 4 + index] = bytes[start + index] ?? 0;
    words[row * 4] = length;
    if (length <= INLINED_BYTES) continue;
    words[row * 4 + 2] = address + start;
    words[row * 4 + 3] = (address + start) / 2 ** 32;
  }
  duckdb.copy_data_to_vector(vector, 0, cells.buffer, 0, cells.length);
}

function fill(vector: duckdb.Vector, values: Arrays[keyof Arrays]): void {
  if ("marks" in values) fillTexts(vector, values);
  else duckdb.copy_data_to_vector(vector, 0, values.buffer, values.byteOffset, values.byteLength);
}

/**
 * Rows in this process's memory, which SQL reads as the table function `name()`. A temporary table would hold on to
 * every row that passed through it until the transaction ends.
 */
export class Feed<S extends Shape> {
  blocks: Block<S>[] = [];

  constructor(store: Store, name: string, shape: S) {
    let next = 0;
    const tableFunction = DuckDBTableFunction.create({
      name,
      bindFunction: (info) => {
        for (const [column, type] of Object.entries(shape)) info.addResultColumn(column, TYPES[type]);
        info.setCardinality(
          this.blocks.reduce((sum, block) => sum + block.rows, 0),
          false,
        );
      },
      initFunction: () => {
        next = 0;
      },
      mainFunction: (_, output) => {
        const block = this.blocks[next++];
        output.rowCount = block?.rows ?? 0;
        if (block === undefined) return;
        for (const [index, column] of Object.keys(shape).entries()) {
          fill(duckdb.data_chunk_get_vector(output.chunk, index), block.columns[column as keyof S]);
        }
      },
    });
    store.connection.registerTableFunction(tableFunction);
    tableFunction.destroySync();
  }
}
