// A server's line inside something that no rule of wrappers.ts describes: a shipper's record, or an unknown prefix.
import { type Dropped, drop } from "./entry.js";
import type { JsonRecord } from "./format.js";
import { FORMATS } from "./list.js";
import { isNotice } from "./notices.js";
import { objectOf, parseJsonLine } from "./readers/json.js";
import { eachValue, type Path, valueAt } from "./readers/paths.js";
import { isAddress } from "./shapes.js";
import { unwrap, wordsBeforeMachine } from "./wrappers.js";

/** One step inwards: to a value of a JSON record, which may have to keep the rest around it, or past so many words. */
export type Step = { path: Path; keepsRest?: true } | { words: number };

const MAX_PATHS = 8;
const MAX_PREFIX_WORDS = 12;
const SHORTEST_LINE = 40;

/** Every log line has a time. */
const TIME = /\d:\d\d|\d{10}/;
const PRIVATE = /^(?:10|127|192\.168|172\.(?:1[6-9]|2\d|3[01]))\./;

/** The journal gives a message with a control character, or not in UTF-8, as a list of its bytes. No name shows in that, but a space does. */
export function byteListTokens([step]: Step[]): string[] {
  return step !== undefined && "path" in step && step.path.at(-1) === "MESSAGE" ? [",32,"] : [];
}

function lineOf(value: unknown): string | undefined {
  if (Array.isArray(value))
    return value.every(Number.isInteger) ? lineOf(Buffer.from(value).toString("latin1")) : undefined;
  if (typeof value === "string") return value.replace(/\r?\n$|\r$/, "");
  return typeof value === "object" && value !== null ? JSON.stringify(value) : undefined;
}

function mayBeLine(value: unknown, isLeaf: boolean): boolean {
  if (isLeaf) {
    const line = lineOf(value) ?? "";
    return line.length >= SHORTEST_LINE && (TIME.test(line) || line.startsWith('{"')) && /[ \t|"]/.test(line);
  }
  // Shippers parse a line that is JSON. Generic formats need no step for that, since they read nested keys.
  return FORMATS.some((format) => !format.isGeneric && format.recognises("", objectOf(value), {}));
}

/** The places in these records that may hold a log's lines, the fullest first. */
export function pathsToTry(records: JsonRecord[]): Path[] {
  const counts = new Map<string, number>();
  for (const record of records) {
    eachValue(record, (path, value, isLeaf) => {
      if (mayBeLine(value, isLeaf)) counts.set(JSON.stringify(path), (counts.get(JSON.stringify(path)) ?? 0) + 1);
    });
  }
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_PATHS)
    .map(([path]) => JSON.parse(path));
}

/** Ever longer prefixes. None holds a public address, which could be the client's, or leaves a machine's name to pass for the host. */
export function prefixesToTry(lines: string[]): Step[] {
  const line = lines.find((text) => text[0] !== "{" && TIME.test(text) && text.includes("/") && !isNotice(text));
  const words = line?.split(/[ \t]+/, MAX_PREFIX_WORDS) ?? [];
  const client = words.findIndex((word) => isAddress(word.replace(/,$/, "")) && !PRIVATE.test(word));
  const steps = words.slice(0, client < 0 ? undefined : client).map((_, index) => ({ words: index + 1 }));
  return steps.slice(wordsBeforeMachine(line ?? ""));
}

/** Gives the line one step further in, or what to make of a line that has none. */
export function createStepper(step: Step): (line: string) => string | Dropped {
  if ("words" in step) {
    const prefix = new RegExp(String.raw`^(?:[^ \t]+[ \t]+){${step.words}}`);
    return (line) => unwrap(line).replace(prefix, "");
  }
  return (wrapped) => {
    const line = unwrap(wrapped);
    const record = parseJsonLine(line);
    // What is no whole record is left for the format to read or reject.
    if (record === undefined) return line;
    const value = valueAt(record, step.path);
    const inner = lineOf(value);
    if (inner === undefined || !step.keepsRest) return inner ?? drop("otherRecord");
    const parsed = parseJsonLine(inner);
    return JSON.stringify(record, (_, member) => (member === value ? parsed : member));
  };
}
