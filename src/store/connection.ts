import type { DuckDBConnection, DuckDBPreparedStatement, DuckDBResultReader } from "@duckdb/node-api";
import duckdb from "@duckdb/node-bindings";
import { fillIn } from "./queries.js";
import { toValue, type Value } from "./values.js";

export type Row = Record<string, Value>;

/** Values for `$name` parameters. Pass a time as ISO text and cast it; pass a list or a table as JSON text. */
export type Parameters = Record<string, string | number | boolean | null>;

function bind(statement: DuckDBPreparedStatement, parameters: Parameters): void {
  for (let index = 1; index <= statement.parameterCount; index++) {
    const name = statement.parameterName(index);
    const value = parameters[name];
    if (value === undefined) throw new Error(`no value for the SQL parameter $${name}`);
    if (value === null) statement.bindNull(index);
    else if (typeof value === "string") statement.bindVarchar(index, value);
    else if (typeof value === "boolean") statement.bindBoolean(index, value);
    else if (Number.isSafeInteger(value)) statement.bindBigInt(index, BigInt(value));
    else statement.bindDouble(index, value);
  }
}

/** A connection has its own variables and temporary tables. It runs one statement at a time: await each call. */
export class Connection {
  constructor(readonly connection: DuckDBConnection) {}

  /**
   * Runs one or more statements, and gives the last one's result. With parameters they must be our own, which end at a
   * line's end. Only those that name a parameter are prepared, since DuckDB then plans them twice.
   */
  async run(sql: string, parameters?: Parameters): Promise<DuckDBResultReader> {
    if (parameters === undefined || !sql.includes("$")) return this.connection.runAndReadAll(sql);
    const [, first, rest] = /^(.*?;\n)(\s*\S.*)$/s.exec(sql) ?? [];
    if (first !== undefined && rest !== undefined) {
      await this.run(first, parameters);
      return this.run(rest, parameters);
    }
    const statement = await this.connection.prepare(sql);
    try {
      bind(statement, parameters);
      return await statement.runAndReadAll();
    } finally {
      statement.destroySync();
    }
  }

  async all<T = Row>(sql: string, parameters?: Parameters): Promise<T[]> {
    return (await this.run(sql, parameters)).convertRowObjects(toValue) as T[];
  }

  /** The row of a query that always gives one, such as an aggregate. */
  async one<T = Row>(sql: string, parameters?: Parameters): Promise<T> {
    const [row] = await this.all<T>(sql, parameters);
    if (row === undefined) throw new Error("the query gave no row");
    return row;
  }

  /** Visits a large result's rows as arrays, without holding them all. */
  async each<T extends unknown[]>(sql: string, visit: (row: T) => void): Promise<void> {
    for await (const chunk of await this.connection.stream(sql)) {
      for (const row of chunk.getRows()) visit(row as T);
    }
  }

  /** A result of numbers, column by column and far quicker than row by row. NULL is 0. */
  async columns(sql: string, parameters?: Parameters): Promise<Record<string, Float64Array>> {
    const text = fillIn("store/as-numbers", sql.replace(/;\s*$/, ""));
    const result = await this.connection.run(text, parameters);
    const columns = result.columnNames().map((name) => [name, new Float64Array(result.rowCount)] as const);
    for (let index = 0, row = 0; index < result.chunkCount; index++) {
      const { chunk, rowCount } = result.getChunk(index);
      for (const [place, [, values]] of columns.entries()) {
        const bytes = duckdb.vector_get_data(duckdb.data_chunk_get_vector(chunk, place), rowCount * 8);
        new Uint8Array(values.buffer).set(bytes, row * 8);
      }
      row += rowCount;
    }
    return Object.fromEntries(columns);
  }

  async transaction<T>(work: () => Promise<T>): Promise<T> {
    await this.run("BEGIN");
    let result: T;
    try {
      result = await work();
    } catch (error) {
      // After a fatal error there is nothing to roll back, and the first error is the one worth telling.
      await this.run("ROLLBACK").catch(() => undefined);
      throw error;
    }
    await this.run("COMMIT");
    return result;
  }
}
