// Running SQL that the user wrote. A read-only database still lets COPY, ATTACH and INSTALL write files, and EXPORT
// makes its folder while it is only being prepared, so each statement is judged by its words first.
import { type DuckDBResult, StatementType } from "@duckdb/node-api";
import { Failure, messageOf } from "../errors.js";
import type { Row, Store } from "../store/store.js";
import { toValue } from "../store/values.js";

/** Comments, then quoted text. Either may be unfinished. */
const COMMENT = /--.*|\/\*[\s\S]*?(?:\*\/|$)/;
const QUOTED = /\be'(?:\\[\s\S]|''|[^'\\])*'?|'[^']*'?|"[^"]*"?|\$([a-z_]\w*|)\$[\s\S]*?(?:\$\1\$|$)/;
const NOT_CODE = new RegExp(`${COMMENT.source}|${QUOTED.source}`, "gi");

const QUERY =
  /^(explain\s+(analy[sz]e\s+)?)?(\(\s*)*(select|from|with|values|table|describe|desc|show|summarize|(un)?pivot)\b/i;
const SESSION = /^(set\s+variable|create\s+(or\s+replace\s+)?temp(orary)?\s+(table|view|macro|function))\b/i;
const LOOK_UP = /^pragma\s+(table_info|show_tables|database_size|version)\b/i;
/** Table functions that can write files. */
const WRITER = /\benable_(logging|profiling)\b/i;
const HARMLESS_TYPES = [StatementType.SELECT, StatementType.EXPLAIN, StatementType.SET, StatementType.CREATE];

export interface Script {
  statements: string[];
  /** True when nothing follows the last semicolon. */
  complete: boolean;
}

/** The text with its comments and quoted parts blanked out, every character in its place. */
function codeOf(text: string): string {
  return text.replace(NOT_CODE, (part) => (/^[-/]/.test(part) ? " " : "?").repeat(part.length));
}

export function splitScript(text: string): Script {
  const pieces = [...codeOf(text).matchAll(/[^;\s][^;]*/g)];
  const last = pieces.at(-1);
  return {
    statements: pieces.map((piece) => text.slice(piece.index, piece.index + piece[0].trimEnd().length)),
    complete: last === undefined || last.index + last[0].length < text.length,
  };
}

function refusal(statement: string): Failure {
  return new Failure(
    `queries are read-only, so "${statement.split("\n")[0]?.slice(0, 60)}" is refused; ` +
      "to save a result use --out, and to remove rows use crawlwatch forget",
  );
}

/** Refuses the whole script if any of its statements could write. */
export function checkReadOnly(statements: string[]): void {
  for (const statement of statements) {
    const code = codeOf(statement);
    if (![QUERY, SESSION, LOOK_UP].some((form) => form.test(code)) || WRITER.test(statement)) throw refusal(statement);
  }
}

export function givesRows(statement: string): boolean {
  return !SESSION.test(codeOf(statement));
}

/** Starts one statement that passed `checkReadOnly`. Its rows are made only as they are fetched. */
export async function startStatement(store: Store, statement: string): Promise<DuckDBResult> {
  // DuckDB turns a PIVOT into several statements.
  const parts = await store.connection.extractStatements(statement).catch((error: unknown) => {
    throw new Failure(messageOf(error).replace("Failed to extract statements: ", ""));
  });
  for (let index = 0; ; index++) {
    const part = await parts.prepare(index);
    if (!HARMLESS_TYPES.includes(part.statementType)) throw refusal(statement);
    if (index === parts.count - 1) return part.stream();
    await part.run();
  }
}

/** A result's rows, a few thousand at a time. */
export async function* batchesOf(result: DuckDBResult): AsyncGenerator<Row[]> {
  yield* result.yieldConvertedRowObjects(toValue) as AsyncIterable<Row[]>;
}
