// Works out which column of a JSON or CSV log holds which field, from the names and a sample of the values.
import { Failure, UsageError } from "../errors.js";
import { SECOND } from "../time.js";
import { ALIASES, DURATION_NAME, type Field, fieldNamed, simplify, unitNamed } from "./columns-aliases.js";
import { hasDecimals } from "./columns-values.js";
import { toBytes, toText } from "./escapes.js";
import { COLUMNS, stringOf } from "./fields.js";
import type { JsonRecord } from "./format.js";

/** The keys that lead to a value in a record. */
export type Path = string[];

export interface Duration {
  /** Added up, for ALB's three parts. */
  paths: Path[];
  /** Absent when each value has its own unit. */
  unitMs?: number;
  isFractional: boolean;
}

export interface Mapping {
  paths: Partial<Record<Field, Path>>;
  duration?: Duration;
}

interface FoundColumn {
  path: Path;
  /** Its whole name first, then the name without each container in front. */
  names: string[];
  values: unknown[];
}

const MAX_DEPTH = 5;

/** Names of objects that only hold fields. */
const CONTAINER =
  /^(?:_source|fields|@?attributes|result|json(?:payload)?|data|log|message|properties|nginx|apache|access|http|req(?:uest)?|res(?:ponse)?|headers)\./i;

/** Common words mean other things too: Datadog's `status` is `info`, and `request` may be a line or a path. */
const SHAPES: Partial<Record<Field, RegExp>> = {
  time: /\d{4}|\d[/.-]\d\d?[/.-]\d/,
  clock: /^\d\d?:\d\d(?!.*\d{4}-)/,
  request: /^[A-Z]+ [/h*]/,
  url: /^(\/|https?:\/\/)/i,
  status: /^([1-9]\d\d([.,]0+)?|0+|-1)$/,
  timeout: /^(true|false)$/i,
  protocol: /^HTTP\//i,
};

export const VALUE_WITH_UNIT = /^([\d.]+) ?(ms|us|ns|s)$/;

const ALB_TIMES = ["requestprocessingtime", "targetprocessingtime", "responseprocessingtime"];

function findColumns(records: JsonRecord[]): FoundColumn[] {
  const columns = new Map<string, FoundColumn>();
  function add(object: object, parent: Path): void {
    for (const [key, value] of Object.entries(object)) {
      const path = [...parent, key];
      if (typeof value === "object" && value !== null && !Array.isArray(value)) {
        if (path.length < MAX_DEPTH) add(value, path);
        continue;
      }
      const name = path.join(".");
      const column = columns.get(name) ?? { path, names: namesOf(name), values: [] };
      columns.set(name, column);
      column.values.push(typeof value === "boolean" ? String(value) : value);
    }
  }
  for (const record of records) add(record, []);
  return [...columns.values()];
}

function namesOf(name: string): string[] {
  const inner = name.replace(CONTAINER, "");
  return inner === name ? [simplify(name)] : [simplify(name), ...namesOf(inner)];
}

function textsOf({ values }: FoundColumn): string[] {
  return values.flatMap((value) => stringOf(value) ?? []);
}

function fits(field: Field, column: FoundColumn, columns: FoundColumn[]): boolean {
  const name = column.path.join(".");
  if (field === "bytes" || field === "contentType") return !/\breq(uest)?\./i.test(name);
  // In these tools' exports, `host` is the machine that sent the line.
  if (field === "host" && column.names.includes("host")) {
    return !columns.some(({ path }) => /^(_raw|_time|sourcetype|Service|ddsource|@version)$/.test(path.at(-1) ?? ""));
  }
  const texts = textsOf(column);
  if (field === "location") return texts.every((text) => /[/.]/.test(text));
  // nginx's request_time is a duration.
  if (field === "time" && texts.some((text) => /^\d{1,4}[.,]\d+$|^\d{1,8}$/.test(text))) return false;
  const shape = SHAPES[field];
  return shape === undefined || texts.some((text) => shape.test(text)) || (field === "status" && texts.length === 0);
}

function durationOf(column: FoundColumn, unitMs: number | undefined): Duration {
  return { paths: [column.path], unitMs, isFractional: unitMs === SECOND || hasDecimals(column.values) };
}

/** A number without a unit could be out by a factor of a thousand, so it is left unknown. */
function findDuration(columns: FoundColumn[]): Duration | undefined {
  const named = (name: string): FoundColumn | undefined => columns.find(({ names }) => names.includes(name));
  const parts = ALB_TIMES.flatMap((name) => named(name) ?? []);
  if (parts.length === ALB_TIMES.length)
    return { paths: parts.map(({ path }) => path), unitMs: SECOND, isFractional: true };
  for (const column of columns) {
    const [name, suffix] = column.names.map((name) => DURATION_NAME.exec(name)).find(Boolean) ?? [];
    if (suffix === undefined) continue;
    const texts = textsOf(column);
    let unitMs = unitNamed(suffix);
    // nginx's always has decimals; Apache's templates give the same name to microseconds.
    const isNginx =
      texts.some((text) => /^\d+[.,](\d{1,3}|\d+e-\d+)$/i.test(text)) || texts.every((text) => text === "0");
    if (name === "requesttime" && isNginx) unitMs = SECOND;
    if (name === "eventduration") unitMs = unitNamed("ns");
    if (name === "timetaken" && (named("scsubstatus") ?? named("sip"))) unitMs = 1;
    if (unitMs !== undefined || texts.some((text) => VALUE_WITH_UNIT.test(text))) return durationOf(column, unitMs);
  }
  return undefined;
}

function listColumns(records: JsonRecord[]): string {
  const names = findColumns(records).map(({ path }) => toText(path.join(".")).slice(0, 60));
  return names.slice(0, 60).join(", ");
}

/** `given` is the configuration's `columns`, which wins over what the names suggest. */
export function mapColumns(records: JsonRecord[], given: Record<string, string> = {}): Mapping {
  const columns = findColumns(records);
  const mapping: Mapping = { paths: {}, duration: findDuration(columns) };
  const { paths } = mapping;
  for (const [ours, theirs] of Object.entries(given)) {
    const field = fieldNamed(ours);
    const unitMs = unitNamed(DURATION_NAME.exec(simplify(ours))?.[1] ?? "");
    if (field === undefined && unitMs === undefined) {
      const known = `${Object.keys(COLUMNS).join(", ")}, query, request, forwarded_for, request_id, duration_s or duration_us`;
      throw new UsageError(`columns.${ours} is not one of our fields; write OURS: THEIRS, where OURS is ${known}`);
    }
    const name = toBytes(theirs);
    const column =
      columns.find(({ path }) => path.join(".") === name) ?? columns.find(({ names }) => names[0] === simplify(name));
    if (column === undefined)
      throw new Failure(`it has no column "${theirs}" (columns.${ours}); it has ${listColumns(records)}`);
    if (field === undefined) mapping.duration = durationOf(column, unitMs);
    else paths[simplify(ours) === "time" && fits("clock", column, columns) ? "clock" : field] = column.path;
  }

  for (const [field, aliases] of ALIASES) {
    if (paths[field] !== undefined || (field === "request" && paths.url !== undefined)) continue;
    const free = columns.filter(({ path }) => !Object.values(paths).includes(path));
    const candidates = aliases.flatMap((alias) => free.filter(({ names }) => names.includes(alias)));
    const fitting = candidates.filter((column) => fits(field, column, columns));
    const column = fitting.find((candidate) => textsOf(candidate).length > 0) ?? fitting[0];
    if (column !== undefined) paths[field] = column.path;
  }
  return mapping;
}
