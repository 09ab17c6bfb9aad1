// Where the values of a request's line stand, and what each is for. Ingest compiles that into a reader for all the
// lines that differ from this one only in the values that change with every request.
import type { Cell, JsonRecord, Logged, Outline, Outliner, Role } from "./format.js";
import { parseJsonLine, renamed } from "./readers/json.js";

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
  // A list that is passed on whole is read later, so this reads all that was passed on.
  JSON.stringify(map(watched(record, [], keysRead) as Values));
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

const JSON_TOKEN = /"((?:[^"\\]|\\.)*)"( *:)?|[{}[\],]|[^\s,"{}[\]:]+/g;

export function membersOfJson(line: string): Member[] {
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

/** For logs with one JSON object a line. `map` and `roles` know its outermost keys as `rename` gives them. */
export function jsonOutliner(
  map: (record: JsonRecord) => Logged,
  roles: Roles,
  rename = (key: string): string => key,
): Outliner {
  return (line) => {
    const logged = line.includes("\\") ? undefined : parseJsonLine(line);
    if (logged === undefined) return undefined;
    const record = renamed(logged, rename);
    if (Object.keys(record).length < Object.keys(logged).length) return undefined;
    const members = membersOfJson(line).map((member) => ({
      ...member,
      path: member.path.with(0, rename(member.path[0] ?? "")),
    }));
    return outlineRecord(line, members, record, map, roles);
  };
}

/** The places of values that have one character between each and the next. */
export function membersOfRow(values: string[], names: string[]): Member[] {
  let end = -1;
  return values.map((value, at) => {
    const start = end + 1;
    end = start + value.length;
    return { start, end, path: [names[at] ?? ""] };
  });
}

/** The places of a pattern's groups, which needs the flag `d`, each with its role. The text starts at `offset`. */
export function cellsOf(match: RegExpExecArray, roles: Role[], offset = 0): Cell[] {
  return roles.flatMap((role, at) => {
    const [start, end] = match.indices?.[at + 1] ?? [];
    return start === undefined || end === undefined ? [] : [{ start: offset + start, end: offset + end, role }];
  });
}

/** Roles in order, written as words. */
export function roleList(words: string): Role[] {
  return words.trim().split(/\s+/) as Role[];
}
