// Where the values of a request's line stand, and what each is for. Ingest compiles that into a reader for all the
// lines that differ from this one only in the values that change with every request.
import type { JsonRecord, Logged } from "./format.js";
import { parseJsonLine } from "./readers/json.js";

/**
 * The parser must give a line the same entry whatever stands in an `unread` value, or in a `number` that it does not
 * read. Plain text under any of the other roles but `same` must change that field alone, and pass into it as it is.
 */
export type Role =
  | "same"
  | "unread"
  | "number"
  | "peer"
  | "request"
  | "url"
  | "query"
  | "referer"
  | "size"
  | "id"
  | "date"
  | "time"
  | "duration";

export interface Cell {
  start: number;
  end: number;
  role: Role;
  /** What tells it from a cell that `Outline.read` would take differently. */
  name?: string;
  /** Puts another value in its place, for `Outline.read`. */
  replace?(text: string): void;
}

export interface Outline {
  /** In order. What lies between them is the same on all lines. */
  cells: Cell[];
  /** The duration is the sum of its cells, in units of so many milliseconds. A date and a time of day are in UTC. */
  unitMs?: number;
  /** What starts an escape in a URL, other than a backslash. */
  escape?: string;
  /** Reads the line again, for the times and durations that only the format understands. */
  read?(): Logged;
}

/** Is given a line that parses to a request. Undefined when no other line can be read by it. */
export type Outliner = (line: string) => Outline | undefined;

export const NUMBER = /^(?:0|[1-9]\d*)(?:\.\d+)?$/;

/** A value of a record, and where it stands in the line. */
export interface Member {
  start: number;
  end: number;
  path: string[];
  /** It is JSON, but no string. */
  isBare?: boolean;
}

/** The roles of a record's values. Nested keys are joined by `keyOf`. */
export type Roles = ReadonlyMap<string, Role>;

export function keyOf(path: string[]): string {
  return path.join("\n");
}

export function rolesOf(roles: Record<string, Role>): Roles {
  return new Map(Object.entries(roles).map(([name, role]) => [keyOf(name.split(".")), role]));
}

function watched(holder: object, path: string[], keysRead: Set<string>): JsonRecord {
  return new Proxy(holder as JsonRecord, {
    get(target, key) {
      const value: unknown = Reflect.get(target, key);
      if (typeof key !== "string") return value;
      keysRead.add(keyOf([...path, key]));
      return typeof value === "object" && value !== null ? watched(value, [...path, key], keysRead) : value;
    },
  });
}

/** The outline of a line that `map` reads as a record. Which values go unread is seen by watching it. */
export function outlineRecord<Values extends JsonRecord>(
  line: string,
  members: Member[],
  record: Values,
  map: (record: Values) => Logged,
  roles: Roles,
): Outline {
  const keysRead = new Set<string>();
  map(watched(record, [], keysRead) as Values);
  const cells = members.map(({ start, end, path, isBare }): Cell => {
    const text = line.slice(start, end);
    const role = roles.get(keyOf(path)) ?? "same";
    // Which of several times is read can depend on the times themselves.
    const isTime = role === "time" || role === "duration";
    if (isBare && !NUMBER.test(text)) return { start, end, role: "same", name: isTime ? text : undefined };
    if (!isTime && !keysRead.has(keyOf(path))) return { start, end, role: isBare ? "number" : "unread" };
    if (role === "same" || (isBare && !isTime && role !== "size")) return { start, end, role: "same" };
    const holder = path.slice(0, -1).reduce((outer: JsonRecord, key) => Object(outer[key]), record);
    const key = path.at(-1) ?? "";
    function replace(value: string): void {
      holder[key] = isBare ? Number(value) : value;
    }
    return { start, end, role, name: `${keyOf(path)} ${isBare}`, replace };
  });
  return { cells, read: () => map(record) };
}

const JSON_TOKEN = /"([^"]*)"( *:)?|[{}[\],]|[^\s,"{}[\]:]+/g;

function membersOfJson(line: string): Member[] {
  const members: Member[] = [];
  const path: (string | number)[] = [];
  for (const { 0: token, 1: text, 2: colon, index } of line.matchAll(JSON_TOKEN)) {
    const last = path.at(-1);
    if (token === "{" || token === "[") path.push(token === "[" ? 0 : "");
    else if (token === "}" || token === "]") path.pop();
    else if (token === ",") path.splice(-1, 1, typeof last === "number" ? last + 1 : "");
    else if (colon !== undefined) path.splice(-1, 1, text ?? "");
    else {
      const quote = text === undefined ? 0 : 1;
      members.push({ start: index + quote, end: index + token.length - quote, path: path.map(String), isBare: !quote });
    }
  }
  return members;
}

/** For logs with one JSON object a line. */
export function jsonOutliner(map: (record: JsonRecord) => Logged, roles: Roles): Outliner {
  return (line) => {
    const record = line.includes("\\") ? undefined : parseJsonLine(line);
    return record && outlineRecord(line, membersOfJson(line), record, map, roles);
  };
}

/** The places of a pattern's groups, which needs the flag `d`, each with its role. */
export function cellsOf(match: RegExpExecArray, roles: Role[]): Cell[] {
  return roles.flatMap((role, at) => {
    const [start, end] = match.indices?.[at + 1] ?? [];
    return start === undefined || end === undefined ? [] : [{ start, end, role }];
  });
}
