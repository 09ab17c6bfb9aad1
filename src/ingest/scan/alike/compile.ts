// Turns a line's outline into the steps that search.wat cuts other lines by. They are lengths and bytes, never code.

import type { Cell, Outline, Role } from "../../../formats/format.js";
import { cellsOf, NUMBER } from "../../../formats/outline.js";
import { MAX_STEPS, STEP_BYTES } from "../search.js";

/** What is done with a value that differs from line to line. The last two are handed to the format. */
export const USE = {
  unread: 0,
  number: 1,
  peer: 2,
  url: 3,
  query: 4,
  referer: 5,
  size: 6,
  id: 7,
  date: 8,
  time: 9,
  duration: 10,
  chain: 11,
  port: 12,
  digits: 13,
  path: 14,
  givenNumber: 15,
  givenText: 16,
} as const;

export interface Plan extends Pick<Outline, "read"> {
  /** Equal for the lines that are cut alike. */
  signature: string;
  steps: Uint8Array;
  /** For each value that differs, in order. */
  uses: Uint8Array;
  /** Those values in the line that was outlined. */
  cells: Cell[];
  unitMs: number;
  escape: number;
  /** Where the time of day starts in the time. */
  clockAt: number;
}

const SPACE = 0x20;

/** A value that starts with one of these may be a comment, a bracketed time, "(null)" or part of a list or a query. */
export const ODD_STARTS = "#[(:?&";

const CLOCK = String.raw`\d\d:\d\d:\d\d(?:\.\d+)?`;
/** A time that is its day's start plus its time of day. */
export const DATED_TIME = new RegExp(
  String.raw`^(\d{4}-\d\d-\d\d[T ]|\d\d/\w{3}/\d{4}:)${CLOCK}(?:Z| ?[+-]\d\d:?\d\d)?$`,
);
export const TIME_OF_DAY = new RegExp(`^${CLOCK}$`);

const ORIGIN = "(?:(https?)://([^/ ]+))?";
/** Values that hold several. */
const COMPOUNDS: Partial<Record<Role, [RegExp, Role[]]>> = {
  request: [
    new RegExp(String.raw`^([A-Z]+) ${ORIGIN}(/[^ ]*) (HTTP/[\d.]+)$`, "d"),
    ["same", "same", "same", "url", "same"],
  ],
  url: [new RegExp(`^${ORIGIN}(/.*)$`, "d"), ["same", "same", "url"]],
  peer: [/^([\d.]+):(\d+)$|^(.*)$/d, ["peer", "port", "peer"]],
};
const SINGLE: Role[] = ["peer", "chain", "url", "path", "query", "referer", "size", "id"];
const NEEDED: Role[][] = [["peer", "chain"], ["url", "path"], ["time"]];

/** Whether a value that is not read is of a kind that no line can be cut with, such as a dash in place of a number. */
function isUncuttable(role: Role, text: string): boolean {
  if (role === "number") return !NUMBER.test(text);
  return role === "unread" && text !== "" && ODD_STARTS.includes(text.charAt(0));
}

function partsOf(cell: Cell, line: string): Cell[] {
  const text = line.slice(cell.start, cell.end);
  if (isUncuttable(cell.role, text)) return [{ ...cell, role: "same" }];
  const [pattern, roles] = COMPOUNDS[cell.role] ?? [];
  if (pattern === undefined || roles === undefined) return [cell];
  const match = pattern.exec(text);
  // A request line that stays whole leaves the line without a plan, since it would overrule any other URL.
  if (match === null) return [cell.role === "request" && text.includes(" ") ? cell : { ...cell, role: "same" }];
  return cellsOf(match, roles, cell.start);
}

/** Where the time of day starts, if the time and the duration can be worked out from the bytes alone. */
function findClock(texts: (role: Role) => string[], { unitMs }: Outline): number | undefined {
  const [[time = "", ...otherTimes], dates, durations] = [texts("time"), texts("date"), texts("duration")];
  if (otherTimes.length > 0 || dates.length > 1) return undefined;
  if (durations.length > 0 && (unitMs === undefined || !durations.every((text) => NUMBER.test(text)))) return undefined;
  if (dates.length === 0) return DATED_TIME.exec(time)?.[1]?.length;
  return unitMs !== undefined && TIME_OF_DAY.test(time) ? 0 : undefined;
}

function stepsOf(cells: Cell[], uses: (number | undefined)[], line: string): Uint8Array {
  // What follows the last value that differs is compared as a whole, by a last step of zeros.
  const count = uses.findLastIndex((use) => use !== undefined) + 1;
  const steps = Buffer.alloc((count + 1) * STEP_BYTES);
  for (const [index, { start, end, role, next = line[end] }] of cells.slice(0, count).entries()) {
    const stop = line.charCodeAt(end) || 0;
    const mayHaveSpaces =
      role === "same" ||
      role === "time" ||
      ((role === "unread" || role === "chain") && (next === '"' || next === "\t"));
    const at = steps.writeUInt16LE(start - (cells[index - 1]?.end ?? 0), index * STEP_BYTES);
    steps.set([mayHaveSpaces ? SPACE : SPACE + 1, stop, uses[index] === undefined ? 0 : 1], at);
  }
  return steps;
}

export function compile(outline: Outline, line: string): Plan | undefined {
  const cells = outline.cells.flatMap((cell) => partsOf(cell, line));
  const texts = (role: Role): string[] =>
    cells.filter((cell) => cell.role === role).map(({ start, end }) => line.slice(start, end));
  const clockAt = findClock(texts, outline);
  if (cells.length >= MAX_STEPS || SINGLE.some((role) => texts(role).length > 1)) return undefined;
  if (NEEDED.some((roles) => roles.flatMap(texts).length === 0)) return undefined;
  if (texts("request").length > 0 || (clockAt === undefined && outline.read === undefined)) return undefined;
  // Nothing would say where such a value ends.
  if (cells.some(({ role, end }, at) => role !== "same" && cells[at + 1]?.start === end)) return undefined;

  const uses = cells.map(({ role, start, end }) => {
    if (role === "same" || role === "request") return undefined;
    if (clockAt !== undefined || (role !== "date" && role !== "time" && role !== "duration")) return USE[role];
    return NUMBER.test(line.slice(start, end)) ? USE.givenNumber : USE.givenText;
  });
  const steps = stepsOf(cells, uses, line);
  const { unitMs = 0, read } = outline;
  const escapeByte = outline.escape?.charCodeAt(0) ?? 0;
  const differing = cells.filter((_, at) => uses[at] !== undefined);
  const names = cells.map(({ name }) => name);
  return {
    signature: [steps.join(), uses, unitMs, escapeByte, clockAt, names].join(" "),
    steps,
    uses: Uint8Array.from(uses.filter((use) => use !== undefined)),
    cells: differing,
    unitMs,
    escape: escapeByte,
    clockAt: clockAt ?? 0,
    read: clockAt === undefined ? read : undefined,
  };
}
