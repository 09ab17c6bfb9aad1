// Hands whole columns to DuckDB. The client's own methods make a native call for each value.
import { BIGINT, DOUBLE, DuckDBTableFunction, INTEGER, VARCHAR } from "@duckdb/node-api";
import duckdb from "@duckdb/node-bindings";
import type { Store } from "./store.js";

const TYPES = { INTEGER, BIGINT, DOUBLE, VARCHAR };

/** Values in valid UTF-8, one after another. Each runs from its mark to the next, and three spare bytes follow. */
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

let cells = new Int32Array(0);

/** Gives the vector all the texts as one value, which it then owns, and makes each row point into that. */
function fillTexts(vector: duckdb.Vector, { bytes, marks }: Texts): void {
  const rows = marks.length - 1;
  if (cells.length < rows * 4) cells = new Int32Array(rows * 4);
  const words = cells.fill(0, 0, rows * 4);
  if (marks[rows] !== 0) {
    duckdb.vector_assign_string_element_len(vector, 0, bytes);
    const address = Number(Buffer.from(duckdb.vector_get_data(vector, STRING_BYTES)).readBigUInt64LE(8));
    const high = Math.floor(address / 2 ** 32);
    const low = address % 2 ** 32;
    const text = new DataView(bytes.buffer, bytes.byteOffset);
    for (let row = 0, at = 0; row < rows; row++, at += 4) {
      const start = marks[row] ?? 0;
      const length = (marks[row + 1] ?? 0) - start;
      words[at] = length;
      if (length > INLINED_BYTES) {
        words[at + 1] = text.getInt32(start, true);
        words[at + 2] = low + start;
        words[at + 3] = low + start < 2 ** 32 ? high : high + 1;
        continue;
      }
      for (let done = 0; done < length; done += 4) {
        const unused = length - done < 4 ? 8 * (done + 4 - length) : 0;
        words[at + 1 + done / 4] = (text.getInt32(start + done, true) << unused) >>> unused;
      }
    }
  }
  duckdb.copy_data_to_vector(vector, 0, words.buffer, 0, rows * STRING_BYTES);
}

function fill(vector: duckdb.Vector, values: Arrays[keyof Arrays]): void {
  if ("marks" in values) fillTexts(vector, values);
  else duckdb.copy_data_to_vector(vector, 0, values.buffer, values.byteOffset, values.byteLength);
}

/**
 * Rows in this process's memory, which SQL reads as the table function `name()`. A temporary table would hold on to
 * every row that passed through it until the transaction ends.
 */
export class StagedTable<S extends Shape> {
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
