// POST /api/sql. Each query has a process of its own, which is killed at the time limit or when the client leaves.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ReadableStream } from "node:stream/web";
import { Hono, type MiddlewareHandler, type TypedResponse } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import { day } from "../config/values.js";
import { packageFile } from "../package-files.js";
import type { Row } from "../store/store.js";
import { formatBytes, formatDuration } from "../wording.js";
import { ApiError } from "./errors.js";
import { type Env, filtered, parse } from "./request.js";
import {
  OVER_MEMORY,
  SQL_FORMATS,
  SQL_LIMITS,
  type SqlFormat,
  type SqlJob,
  type SqlOutcome,
  type SqlPreview,
} from "./sql-job.js";

/** Others wait for their turn. */
const QUERIES_AT_ONCE = 2;
const MAX_BODY_BYTES = 1e6;

export const MEDIA_TYPES: Record<SqlFormat, string> = {
  json: "application/json",
  preview: "application/json",
  csv: "text/csv; charset=utf-8",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

const running = new Set<Promise<unknown>>();

async function inTurn<T>(work: () => Promise<T>): Promise<T> {
  while (running.size >= QUERIES_AT_ONCE) await Promise.race(running).catch(() => undefined);
  const turn: Promise<T> = work().finally(() => running.delete(turn));
  running.add(turn);
  return turn;
}

/** Ends only when the process has, and so holds the database no longer. `folder` takes all its temporary files. */
async function runProcess(job: SqlJob, folder: string, left: AbortSignal): Promise<void> {
  left.throwIfAborted();
  const child = fork(packageFile("dist/sql-process.js"), {
    env: { ...process.env, CRAWLWATCH_TOKEN: undefined, TMPDIR: folder, TEMP: folder },
    execArgv: ["--max-old-space-size=300"],
    serialization: "advanced",
    stdio: "ignore",
  });
  const kill = (): void => void child.kill("SIGKILL");
  let outcome: SqlOutcome | undefined;
  const timer = setTimeout(() => {
    const error = `the query passed the limit of ${formatDuration(job.limits.ms)}; narrow it, or run it with "crawlwatch sql"`;
    outcome ??= { failure: { code: "bad-query", error } };
    kill();
  }, job.limits.ms);
  left.addEventListener("abort", kill);
  child.once("message", (message: SqlOutcome) => {
    outcome ??= message;
  });
  try {
    child.send(job);
    await once(child, "close");
  } finally {
    clearTimeout(timer);
    left.removeEventListener("abort", kill);
  }
  left.throwIfAborted();
  if (outcome === undefined) throw new ApiError("bad-query", OVER_MEMORY);
  if (outcome.failure) throw new ApiError(outcome.failure.code, outcome.failure.error);
}

/** The result is whole before its first byte is sent, so a failure has its status, and a slow client holds only a file. */
export async function runSql(job: Omit<SqlJob, "file">, signal: AbortSignal): Promise<Response> {
  const folder = await mkdtemp(join(tmpdir(), "crawlwatch-sql-"));
  try {
    const file = join(folder, "result");
    await inTurn(() => runProcess({ ...job, file }, folder, signal));
    const handle = await open(file);
    const type = MEDIA_TYPES[job.format];
    const headers = {
      "Content-Type": type,
      "Content-Length": String((await handle.stat()).size),
      ...(type !== MEDIA_TYPES.json && { "Content-Disposition": `attachment; filename="result.${job.format}"` }),
    };
    // The signal closes the file when the client leaves, which is no fault.
    const bytes = handle.createReadStream({ signal }).on("error", () => {});
    return new Response(ReadableStream.from(bytes) as BodyInit, { headers });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

interface SqlBody {
  query: string;
  /** Default: `json`. */
  format?: SqlFormat;
}

const BODY = {
  query: z.string("must be text"),
  format: z.enum(SQL_FORMATS, `must be one of ${SQL_FORMATS.join(", ")}`),
};

const sqlBody: MiddlewareHandler<Env, string, { in: { json: SqlBody }; out: { json: SqlBody } }> = async (c, next) => {
  const { query, format } = parse(BODY, { ...(await c.req.json().catch(() => ({}))) });
  if (query === undefined) {
    throw new ApiError(
      "bad-request",
      'the parameter "query" is missing; send JSON such as {"query": "FROM urls"}',
      "query",
    );
  }
  c.req.addValidatedData("json", { query, format });
  await next();
};

export const limitedBody = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError() {
    throw new ApiError("bad-request", `the parameter "query" is longer than ${formatBytes(MAX_BODY_BYTES)}`, "query");
  },
});

export const sql = new Hono<Env>().post("/", limitedBody, filtered({ against: day }), sqlBody, async (c) => {
  const { signal, ...filter } = c.req.valid("query");
  const { query, format = "json" } = c.req.valid("json");
  const job = { query, format, limits: SQL_LIMITS[format], filter, config: c.var.context.config };
  return (await runSql(job, signal)) as Response & TypedResponse<Row[] | SqlPreview, 200, "json">;
});
