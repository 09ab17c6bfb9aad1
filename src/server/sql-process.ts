// The process that runs one of the user's queries and writes its result to a file. Whatever the query does, such as
// crashing DuckDB or never ending, stays in here.
import { writeFile } from "node:fs/promises";
import { contextWith } from "../app/context.js";
import { withSql } from "../app/sql.js";
import { messageOf } from "../errors.js";
import { renderStream } from "../render/stream.js";
import { toJson } from "../render/text.js";
import { firstRows, type RowStream, streamScript } from "../reports/statements.js";
import { limitInBytes } from "../store/engine.js";
import { query } from "../store/queries.js";
import type { Row } from "../store/store.js";
import { formatBytes, formatCount } from "../wording.js";
import { ApiError, bodyOf, LOCK_WAIT_MS } from "./errors.js";
import { OVER_MEMORY, type SqlJob, type SqlOutcome, type SqlPreview } from "./sql-job.js";

/** What the process may take beyond DuckDB's limit, which does not count strings and lists in the making. */
const SPARE_BYTES = 400e6;
const WATCH_MS = 20;

function overLimit(limit: string): Error {
  return new Error(`the result passed the limit of ${limit}; add a LIMIT, or run the query with "crawlwatch sql"`);
}

async function* upToRows(batches: AsyncIterable<Row[]>, limit: number): AsyncGenerator<Row[]> {
  let count = 0;
  for await (const rows of batches) {
    count += rows.length;
    if (count > limit) throw overLimit(`${formatCount(limit)} rows`);
    yield rows;
  }
}

async function* upToBytes(chunks: AsyncIterable<string | Buffer>, limit: number): AsyncGenerator<string | Buffer> {
  let count = 0;
  for await (const chunk of chunks) {
    count += Buffer.byteLength(chunk);
    if (count > limit) throw overLimit(formatBytes(limit));
    yield chunk;
  }
}

async function* render(all: RowStream, { format, limits }: SqlJob, notes: string[]): AsyncGenerator<string | Buffer> {
  if (format === "preview") {
    return yield toJson({ columns: all.columns, ...(await firstRows(all, limits.rows)), notes } satisfies SqlPreview);
  }
  const rows = { ...all, batches: upToRows(all.batches, limits.rows) };
  if (format !== "xlsx") return yield* renderStream(rows, format, { width: Number.POSITIVE_INFINITY, colour: false });
  const { workbookBytes } = await import("../render/workbook/write.js");
  yield* workbookBytes({ sheets: [{ ...rows, name: "Result", verbatim: true, isKept: true }] });
}

function inUsersTerms(message: string): string {
  if (message.startsWith("Out of Memory Error")) return OVER_MEMORY;
  const isFile = /^Permission Error: (Cannot access|File system)/.test(message);
  return isFile ? 'a query here can read no file; run it with "crawlwatch sql"' : message;
}

async function run(job: SqlJob): Promise<void> {
  const notes: string[] = [];
  const note = (...messages: string[]): void => void notes.push(...messages);
  const context = contextWith(
    job.config,
    { lockWaitMs: LOCK_WAIT_MS },
    { log: { info() {}, warn: note, error: note }, fail: (problems) => note(...problems) },
  );
  const most = limitInBytes(context.memoryLimit) + SPARE_BYTES;
  setInterval(() => process.memoryUsage.rss() > most && stop(), WATCH_MS);
  await withSql(context, job.filter, job.query, async (db) => {
    await db.run(query("sql/confine"));
    try {
      await writeFile(job.file, upToBytes(render(await streamScript(db, job.query), job, notes), job.limits.bytes));
    } catch (error) {
      throw new ApiError("bad-query", inUsersTerms(messageOf(error)));
    }
  });
}

/** An ordinary exit would wait for DuckDB. */
function stop(): void {
  process.kill(process.pid, "SIGKILL");
}

process.once("disconnect", stop).once("message", async (job: SqlJob) => {
  const outcome: SqlOutcome = await run(job).then(
    () => ({}),
    (error: unknown) => ({ failure: bodyOf(error) }),
  );
  process.send?.(outcome, stop);
});
