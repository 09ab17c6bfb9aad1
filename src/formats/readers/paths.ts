// Values inside nested records.
import type { JsonRecord } from "../format.js";
import { objectOf } from "./json.js";

/** The keys that lead to a value in a record. */
export type Path = string[];

const MAX_DEPTH = 8;
/** A stranger's headers can be keys, and must not make a record costly to look through. */
const MAX_VALUES = 500;

/** OTLP puts each value under the name of its type. */
function bare(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const { stringValue, intValue, doubleValue, boolValue, kvlistValue } = value as JsonRecord;
  return stringValue ?? intValue ?? doubleValue ?? boolValue ?? objectOf(kvlistValue).values ?? value;
}

/** An object's members, or the items of a list of `{ key, value }` or `{ name, value }`. Otherwise undefined. */
function membersOf(value: unknown): [string, unknown][] | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  if (!Array.isArray(value)) return Object.entries(value);
  if (!("value" in objectOf(value[0]))) return undefined;
  return value.map(objectOf).flatMap(({ key, name = key, value }) => (typeof name === "string" ? [[name, value]] : []));
}

export function valueAt(record: JsonRecord, path: Path | undefined): unknown {
  if (path === undefined) return undefined;
  let value: unknown = record;
  for (const key of path) {
    value = bare(Array.isArray(value) ? membersOf(value)?.find(([name]) => name === key)?.[1] : objectOf(value)[key]);
  }
  return value;
}

/** Shows `visit` every value below the record, those that hold others included. */
export function eachValue(record: JsonRecord, visit: (path: Path, value: unknown, isLeaf: boolean) => void): void {
  let left = MAX_VALUES;
  function walk(members: [string, unknown][], parent: Path): void {
    for (const [key, wrapped] of members) {
      if (left-- <= 0) return;
      const [path, value] = [[...parent, key], bare(wrapped)];
      const inner = membersOf(value);
      visit(path, value, inner === undefined);
      if (inner !== undefined && path.length < MAX_DEPTH) walk(inner, path);
    }
  }
  walk(Object.entries(record), []);
}
