// Every failure is answered in one shape.
import { HTTPException } from "hono/http-exception";
import { Failure, messageOf, UsageError } from "../errors.js";
import { NoDatabase } from "../store/open.js";
import { Locked } from "../store/turns.js";
import { SECOND } from "../time.js";

/** A short load is waited out. During a longer one the answer is `busy`. */
export const LOCK_WAIT_MS = 2 * SECOND;

const STATUSES = {
  "bad-request": 400,
  /** The user's SQL is wrong, not allowed, or over a limit. */
  "bad-query": 400,
  unauthorized: 401,
  forbidden: 403,
  "not-found": 404,
  /** Something that the operator can put right, such as a damaged database. */
  failed: 500,
  "no-database": 503,
  /** A load holds the database. The same request works once it is over. */
  busy: 503,
} as const;

export type ErrorCode = keyof typeof STATUSES;

export interface ErrorBody {
  /** The cause and the next step, for people. */
  error: string;
  code: ErrorCode;
  /** The parameter at fault. */
  parameter?: string;
}

export class ApiError extends Failure {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly parameter?: string,
  ) {
    super(message);
  }
}

export function bodyOf(error: unknown): ErrorBody {
  if (error instanceof ApiError) return { error: error.message, code: error.code, parameter: error.parameter };
  if (error instanceof NoDatabase) return { error: error.message, code: "no-database" };
  if (error instanceof Locked) {
    return { error: "a load is writing to the database; try again when it has finished", code: "busy" };
  }
  if (error instanceof UsageError && error.option !== undefined) {
    const { option: parameter, message } = error;
    return { error: `the parameter "${parameter}" is wrong: ${message}`, code: "bad-request", parameter };
  }
  const isUsage = error instanceof UsageError || error instanceof HTTPException;
  return { error: messageOf(error), code: isUsage ? "bad-request" : "failed" };
}

export function errorResponse(body: ErrorBody): Response {
  const headers = new Headers();
  if (body.code === "busy") headers.set("Retry-After", "2");
  if (body.code === "unauthorized") headers.set("WWW-Authenticate", "Bearer");
  return Response.json(body, { status: STATUSES[body.code], headers });
}
