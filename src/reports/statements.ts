// Running SQL that the user wrote. A read-only database still lets COPY, ATTACH and INSTALL write files, and EXPORT
// makes its folder while it is only being prepared, so each statement is judged by its words first.
import {
  type DuckDBExtractedStatements,
  type DuckDBResult,
  DuckDBTypeId,
  ResultReturnType,
  StatementType,
} from "@duckdb/node-api";
import { Failure, messageOf, UsageError } from "../errors.js";
import type { Connection, Row } from "../store/connection.js";
import { fillIn } from "../store/queries.js";
import { endStream, readStream } from "../store/streams.js";

/** Comments, then quoted text. Either may be unfinished. */
const COMMENT = /--.*|\/\*[\s\S]*?(?:\*\/|$)/;
const QUOTED = /\be'(?:\\[\s\S]|''|[^'\\])*'?|'[^']*'?|"[^"]*"?|\$([a-z_]\w*|)\$[\s\S]*?(?:\$\1\$|$)/;
const NOT_CODE = new RegExp(`${COMMENT.source}|${QUOTED.source}`, "gi");

const QUERY =
  /^(explain\s+(analy[sz]e\s+)?)?(\(\s*)*(select|from|with|values|table|describe|desc|show|summarize|(un)?pivot)\b/i;
const SESSION = /^(set\s+variable|create\s+(or\s+replace\s+)?temp(orary)?\s+(table|view|macro|function))\b/i;
const LOOK_UP = /^pragma\s+(table_info|show_tables|database_size|version)\b/i;
/** Table functions that can write files. */
const WRITER = /\benable_(logging|profiling)"?\s*\(/i;
const HARMLESS_TYPES = [StatementType.SELECT, StatementType.EXPLAIN, StatementType.SET, StatementType.CREATE];
const TIME_TYPES = [DuckDBTypeId.DATE, DuckDBTypeId.TIMESTAMP, DuckDBTypeId.TIMESTAMP_TZ];

export interface RowStream {
  columns: string[];
  /** Those of them that hold days or times. */
  times: string[];
  batches: AsyncIterable<Row[]>;
}

interface Script {
  statements: string[];
  /** True when nothing follows the last semicolon. */
  complete: boolean;
}

function isComment(part: string): boolean {
  return /^[-/]/.test(part);
}

/** The text with its comments and quoted parts blanked out, every character in its place. */
function codeOf(text: string): string {
  return text.replace(NOT_CODE, (part) => (isComment(part) ? " " : "?").repeat(part.length));
}

export function splitScript(text: string): Script {
  const pieces = [...codeOf(text).matchAll(/[^;\s][^;]*/g)];
  const last = pieces.at(-1);
  return {
    statements: pieces.map((piece) => text.slice(piece.index, piece.index + piece[0].trimEnd().length)),
    complete: last === undefined || last.index + last[0].length < text.length,
  };
}

/** The statement without its comments and line breaks. */
export function oneLine(statement: string): string {
  return statement.replace(NOT_CODE, (part) => (isComment(part) ? "" : part)).replace(/\s*\n\s*/g, " ");
}

function refusal(statement: string): Failure {
  return new Failure(
    `cannot run "${statement.split("\n")[0]?.slice(0, 60)}": only read-only queries, such as SELECT, are accepted; ` +
      "to save a result use --out, and to remove rows use crawlwatch forget",
  );
}

function checkReadOnly(statement: string): void {
  const code = codeOf(statement);
  if (![QUERY, SESSION, LOOK_UP].some((form) => form.test(code)) || WRITER.test(statement)) throw refusal(statement);
}

/** True for a statement that sets a variable or makes something temporary. */
export function changesSession(statement: string): boolean {
  return SESSION.test(codeOf(statement));
}

function parse(db: Connection, text: string): Promise<DuckDBExtractedStatements> {
  return db.connection.extractStatements(text).catch((error: unknown) => {
    throw new Failure(messageOf(error).replace("Failed to extract statements: ", ""));
  });
}

interface Started {
  result: DuckDBResult;
  batches: AsyncIterable<Row[]>;
}

async function start(db: Connection, statement: string): Promise<Started> {
  // DuckDB turns a PIVOT into several statements.
  const parts = await parse(db, statement);
  for (let index = 0; ; index++) {
    const part = await parts.prepare(index);
    if (!HARMLESS_TYPES.includes(part.statementType)) throw refusal(statement);
    if (index === parts.count - 1) {
      const result = await part.stream();
      return { result, batches: readStream(db.connection, result) };
    }
    await part.run();
  }
}

async function* batchesOf(db: Connection, statement: string, { result, batches }: Started): AsyncGenerator<Row[]> {
  yield* batches;
  if (result.returnType !== ResultReturnType.INVALID) return;
  // DuckDB's client ends a stream that fails as if it were complete, and keeps the reason to itself. Running the
  // statement again, with its rows thrown away, brings the reason out.
  await db.run(fillIn("sql/discard", statement));
  throw new Failure("the query stopped before its last row");
}

/** A plan is a drawing, which only survives a table as one row for each line. */
async function* planLines({ batches }: Started): AsyncGenerator<Row[]> {
  for await (const rows of batches) {
    yield rows.flatMap(({ explain_value }) => String(explain_value).trimEnd().split("\n")).map((plan) => ({ plan }));
  }
}

/** Whether a script reads one of these tables, views or macros. Comments and strings, such as '/robots.txt', do not count. */
export function readsAnyOf(script: string, names: string[]): boolean {
  const code = script.replace(NOT_CODE, (part) => (part.startsWith('"') ? part : " "));
  return new RegExp(
    `(?:\\b(?:from|join|describe|summarize|table|(?:un)?pivot)\\b|,)[\\s("]*(?:${names.join("|")})\\b`,
    "i",
  ).test(code);
}

/** Checks a script, runs all but its last statement, and gives that one. */
export async function runUpToLast(db: Connection, script: string): Promise<string> {
  const { statements } = splitScript(script);
  if (statements.length > 0) await parse(db, script);
  for (const statement of statements) checkReadOnly(statement);
  const last = statements.pop();
  if (last === undefined) throw new UsageError("there is no query, only comments or blank lines");
  for (const statement of statements) {
    await start(db, statement);
    await endStream(db.connection);
  }
  return last;
}

/** Runs a script. The rows of its last statement are made only as they are taken. */
export async function streamScript(db: Connection, script: string): Promise<RowStream> {
  const statement = await runUpToLast(db, script);
  const started = await start(db, statement);
  const { result } = started;
  if (result.statementType === StatementType.EXPLAIN)
    return { columns: ["plan"], times: [], batches: planLines(started) };
  const columns = result.deduplicatedColumnNames();
  const times = columns.filter((_, index) => TIME_TYPES.includes(result.columnTypeId(index)));
  return { columns, times, batches: batchesOf(db, statement, started) };
}

/** Up to `limit` rows, and whether there are more. */
export async function firstRows({ batches }: RowStream, limit: number): Promise<{ rows: Row[]; more: boolean }> {
  const rows: Row[] = [];
  for await (const batch of batches) if (rows.push(...batch) > limit) break;
  return { rows: rows.slice(0, limit), more: rows.length > limit };
}
