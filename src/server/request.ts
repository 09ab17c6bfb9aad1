// What a route is given: the context, and its parameters as options for src/app.
import type { MiddlewareHandler } from "hono";
import { z } from "zod";
import type { Context } from "../app/context.js";
import { DRILL_OPTIONS, FILTER_OPTIONS } from "../app/options.js";
import { problemsOf } from "../config/problems.js";
import { section, typed } from "../config/values.js";
import { ApiError } from "./errors.js";

export interface Env {
  Variables: { context: Context };
}

type Parsed<Shape extends z.ZodRawShape> = Partial<z.output<z.ZodObject<Shape>>>;

type WithParameters<Shape extends z.ZodRawShape> = MiddlewareHandler<
  Env,
  string,
  {
    in: { query: { [Name in keyof Shape]?: string | string[] } };
    /** The signal aborts when the client leaves. */
    out: { query: Parsed<Shape> & { signal: AbortSignal } };
  }
>;

const FILTER = { ...FILTER_OPTIONS, ...DRILL_OPTIONS };

export const rowLimit = typed('a whole number above 0, or "all"', (text) => {
  if (text === "all") return Number.POSITIVE_INFINITY;
  return /^[1-9]\d{0,14}$/.test(text) ? Number(text) : undefined;
});

/** Each may be left out or empty. An unknown one is refused, since a misspelt filter would give wrong numbers. */
export function parse<Shape extends z.ZodRawShape>(shape: Shape, given: Record<string, unknown>): Parsed<Shape> {
  const optional = Object.fromEntries(Object.entries(shape).map(([name, schema]) => [name, z.optional(schema)]));
  const result = section(optional).safeParse(
    Object.fromEntries(Object.entries(given).filter(([, value]) => value !== "")),
  );
  if (result.success) return result.data as Parsed<Shape>;
  const [problem] = problemsOf(result.error.issues);
  const name = String(problem?.path[0]);
  throw new ApiError("bad-request", `the parameter "${name}" ${problem?.text}`, name);
}

function queryOf(lists: Record<string, string[]>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, list.length === 1 ? list[0] : list]));
}

/** For a route that takes these query parameters. It finds them in `c.req.valid("query")`. */
export function parameters<Shape extends z.ZodRawShape>(shape: Shape): WithParameters<Shape> {
  return async (c, next) => {
    const parsed = parse(shape, queryOf(c.req.queries()));
    c.req.addValidatedData("query", { ...parsed, signal: c.req.raw.signal });
    await next();
  };
}

/** The same for a route that takes the filter as well. The result is a `ScopeOptions`. */
export function filtered<Shape extends z.ZodRawShape>(shape: Shape): WithParameters<typeof FILTER & Shape> {
  return parameters({ ...FILTER, ...shape });
}
