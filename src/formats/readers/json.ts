import { toBytes } from "../escapes.js";
import type { JsonRecord, Logged, Reader } from "../format.js";

/** Rewrites escapes so that they parse to bytes, as the rest of the line does. nginx's `\xHH` is not JSON at all. */
function escapesAsBytes(line: string): string {
  return line.replace(/\\\\|\\x([\dA-Fa-f]{2})|(?:\\u(?!00[0-7])[\dA-Fa-f]{4})+/g, (found, hex: string | undefined) => {
    if (hex !== undefined) return `\\u00${hex}`;
    return found === "\\\\" ? found : toBytes(JSON.parse(`"${found}"`));
  });
}

function tryParse(json: string): JsonRecord | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** A line that is one whole JSON object, or undefined. */
export function parseJsonLine(line: string): JsonRecord | undefined {
  // A parse that fails costs as much as ten that succeed.
  if (line[0] !== "{" || !line.trimEnd().endsWith("}")) return undefined;
  const json = line.includes("\\") ? escapesAsBytes(line) : line;
  const record = tryParse(json);
  if (record !== undefined) return record;
  // Where an nginx template leaves a number unquoted, an unset one is `-` or nothing, and no status is 000.
  const repaired = json.replace(/(?<!\\)": ?(-?|000) ?(?=[,}])/g, '":"$1"');
  return repaired === json ? undefined : tryParse(repaired);
}

/** A nested object, or an empty one, so that its keys can be read without a check. */
export function objectOf(value: unknown): JsonRecord {
  return typeof value === "object" && value !== null ? (value as JsonRecord) : {};
}

export function renamed(record: JsonRecord, rename: (key: string) => string): JsonRecord {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [rename(key), value]));
}

/** Reads logs with one JSON object a line. */
export function jsonReader(map: (record: JsonRecord) => Logged): Reader {
  return (line) => {
    const record = parseJsonLine(line);
    return record === undefined ? "it is not a whole JSON object" : map(record);
  };
}
