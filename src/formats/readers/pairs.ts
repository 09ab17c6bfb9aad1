// Lines of labelled values. Of a repeated label the first counts, since a client can write more into its own value.
import { undoBackslashes } from "../escapes.js";
import type { JsonRecord } from "../format.js";

/** The fewest that a request needs: time, address, URL and status. */
const FEWEST_PAIRS = 4;

function toRecord(pairs: [string, string][]): JsonRecord | undefined {
  // A line may have been cut after its last label, and an empty status would pass for a request without an answer.
  if (pairs.at(-1)?.[1] === "") pairs.pop();
  if (pairs.length < FEWEST_PAIRS) return undefined;
  const record: JsonRecord = Object.create(null);
  for (const [label, value] of pairs) record[label] ??= undoBackslashes(value);
  return record;
}

/** LTSV: `label:value`, with tabs between. */
export function parseLtsvLine(line: string): JsonRecord | undefined {
  if (!/^[A-Za-z_][\w.-]*:/.test(line)) return undefined;
  return toRecord(
    line.split("\t").flatMap((pair) => {
      const colon = pair.indexOf(":");
      return colon > 0 ? [[pair.slice(0, colon), pair.slice(colon + 1)]] : [];
    }),
  );
}

const KEY = /(?:^|[ \t|])([A-Za-z_@][\w.@-]{0,60})=/g;
const QUOTED = /"([^"\\]*(?:\\.[^"\\]*)*)"|'([^']*)'(?=[ \t|,;]|$)/sy;
const LEADING_TIME =
  /\d{4}-\d\d-\d\d[T ]\d\d:\d\d:[\d.,]{2,12}(?: ?(?:Z|[+-]\d\d:?\d\d))?|\d\d\/\w{3}\/\d{4}:[\d:]{8} [+-]\d{4}/;

/** `key=value` or `key="value"`, as in logfmt. A bare value runs up to the next key, so it may hold spaces. */
export function parseKeyValueLine(line: string): JsonRecord | undefined {
  if (line[0] === "{") return undefined;
  const pairs: [string, string][] = [];
  KEY.lastIndex = 0;
  let key = KEY.exec(line);
  const time = LEADING_TIME.exec(line.slice(0, Math.min(key?.index ?? 0, 200)))?.[0];
  while (key !== null) {
    const start = KEY.lastIndex;
    QUOTED.lastIndex = start;
    const quoted = line[start] === '"' || line[start] === "'" ? QUOTED.exec(line) : null;
    // A quote that is left open means a line that was cut.
    if (quoted === null && line[start] === '"') return undefined;
    KEY.lastIndex = quoted === null ? start : QUOTED.lastIndex;
    const next = KEY.exec(line);
    // CEF escapes the equals signs of a bare value.
    const bare = (): string => line.slice(start, next?.index).replace(/[,;]? ?$|\\(?==)/g, "");
    pairs.push([key[1] as string, quoted?.[1] ?? quoted?.[2] ?? bare()]);
    key = next;
  }
  // Loggers put their time before the pairs, without a key.
  if (time !== undefined) pairs.unshift(["logtime", time]);
  return toRecord(pairs);
}
