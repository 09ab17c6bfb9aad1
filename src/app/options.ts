// The options that a program passes, checked as the configuration is.
import { z } from "zod";
import { keyName, problemsOf } from "../config/problems.js";
import * as values from "../config/values.js";
import { UsageError } from "../errors.js";
import { LAYERS } from "../formats/entry.js";
import { ANSWERS, FILE_TYPES } from "../reports/answers.js";
import { OUTCOME_GROUPS } from "../reports/drill.js";
import { parseTypedTime } from "../time.js";

const { text, oneOrMore } = values;

const common = { db: text, config: text, offline: values.flag };

const limit = z.union([
  z.custom<number>(
    (rows) => rows === Infinity || (Number.isInteger(rows) && Number(rows) >= 0),
    "must be a whole number, or Infinity",
  ),
  z.literal("all").transform(() => Infinity),
]);

const signal = z.instanceof(AbortSignal, { error: "must be an AbortSignal" });

export const INGEST_OPTIONS = {
  ...common,
  host: values.hostName,
  source: text,
  layer: z.enum(LAYERS, `must be one of ${LAYERS.join(", ")}`),
  logFormat: z.string("must be text"),
  logTimezone: values.timezone,
  trustProxy: oneOrMore(text),
  ranges: oneOrMore(text),
  crawlers: oneOrMore(text),
  sampleRate: values.sampleRate,
  visits: values.flag,
  reparse: values.flag,
  since: values.day,
  signal,
  onProgress: z.custom<() => void>((value) => typeof value === "function", "must be a function"),
};

function oneOf(names: readonly string[]): z.ZodType<string> {
  return values.typed(`one of ${names.join(", ")}`, (typed) =>
    names.find((name) => name.toLowerCase() === typed.toLowerCase()),
  );
}

export const FILTER_OPTIONS = {
  host: values.hostName,
  from: values.day,
  to: values.day,
  timezone: values.timezone,
  segment: text,
  path: values.urlPattern,
  answer: oneOf(ANSWERS),
  fileType: oneOf(FILE_TYPES),
  crawler: text,
};

const moment = values.typed("a time such as 2026-11-02T22:00Z", (typed) => parseTypedTime(typed, "UTC"));

export const DRILL_OPTIONS = {
  start: moment,
  end: moment,
  response: text,
  googlebotType: text,
  status: values.typed("a status such as 404", (typed) => (/^\d{1,3}$/.test(typed) ? Number(typed) : undefined)),
  outcome: z.enum(OUTCOME_GROUPS, `must be one of ${OUTCOME_GROUPS.join(", ")}`),
  isRobots: z.stringbool("must be true or false"),
};

export const REPORT_OPTIONS = {
  ...common,
  ...FILTER_OPTIONS,
  name: text,
  against: values.day,
  limit,
  table: text,
  queries: text,
  ...values.joinedFiles(text),
  signal,
};

export const ALERTS_OPTIONS = {
  ...common,
  host: values.hostName,
  at: z.coerce.date("must be a valid Date").transform((date) => date.getTime()),
  signal,
};

export const INPUTS = oneOrMore(z.string("must be a path or URL"));

/** The value as the schema reads it. `name` is what the message calls it. */
export function checked<T>(schema: z.ZodType<T>, value: unknown, name = "options"): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = problemsOf(result.error.issues).map(({ path, text }) => `${keyName([name, ...path])} ${text}`);
  throw new UsageError(problems.join("\n"));
}

/** Each option may be left out. One object can serve all the functions, so each passes over the options of the others. */
export function checkedOptions<Shape extends z.ZodRawShape>(
  shape: Shape,
  options: unknown,
): Partial<z.output<z.ZodObject<Shape>>> {
  const optional = Object.fromEntries(Object.entries(shape).map(([name, schema]) => [name, z.optional(schema)]));
  const isOthers = (name: string): boolean =>
    !(name in shape) && name in { ...INGEST_OPTIONS, ...REPORT_OPTIONS, ...ALERTS_OPTIONS };
  const given = Object.entries(checked(z.record(z.string(), z.unknown(), "must be an object"), options));
  const own = given.filter(([name, value]) => value !== null && !isOthers(name));
  return checked(values.section(optional), Object.fromEntries(own)) as Partial<z.output<z.ZodObject<Shape>>>;
}
