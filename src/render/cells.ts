// How a table's names and values read, in every format that is meant for people.
import type { Row } from "../store/store.js";
import type { Value } from "../store/values.js";
import { formatBytes, formatCount, formatShare } from "../wording.js";
import type { TableBlock } from "./output.js";
import { printable } from "./text.js";

export interface Column {
  title: string;
  numeric: boolean;
}

/** A table as printable text, not yet escaped for any markup. */
export interface Cells {
  columns: Column[];
  rows: string[][];
}

export function columnsOf(rows: Row[]): string[] {
  return [...new Set(rows.flatMap(Object.keys))];
}

/** Without those that are unknown in every row. */
export function knownColumns(rows: Row[]): string[] {
  return columnsOf(rows).filter((name) => rows.some((row) => row[name] !== null));
}

const SPELLINGS: Record<string, string> = {
  googlebot: "Googlebot",
  google: "Google",
  urls: "URLs",
  ts: "time",
  ms: "(ms)",
};
const ACRONYM = /^(ai|cdn|dns|html|http|id|ip|pdf|sql|url)$/;

/** A column's or a report's name as a heading. */
export function titleOf(name: string): string {
  const words = name
    .split(/[_-]/)
    .map((word) => (ACRONYM.test(word) ? word.toUpperCase() : Object.hasOwn(SPELLINGS, word) ? SPELLINGS[word] : word));
  return words.join(" ").replace(/^(?!robots\.txt)./, (letter) => letter.toUpperCase());
}

/** What a column's numbers are, by its name. */
export function numberKind(column: string): "share" | "bytes" | "name" | "amount" {
  if (/(^|_)share(_|$)/.test(column)) return "share";
  if (/(^|_)bytes(_|$)/.test(column)) return "bytes";
  return /(^|_)(id|year|port|version)$/.test(column) ? "name" : "amount";
}

function wordNumber(value: number, column: string): string {
  const kind = numberKind(column);
  if (kind !== "amount") return { share: formatShare, bytes: formatBytes, name: String }[kind](value);
  return Math.abs(value) >= 100 || column.endsWith("_ms") ? formatCount(value) : String(Number(value.toFixed(2)));
}

/** The columns in which NULL says that something has not happened. */
const NULL_WORDS = new Map([
  ["recovered_at", "not yet"],
  ["last_crawl", "never"],
  ["final_url", ""],
  ["final_status", "not seen"],
  ["new_url", ""],
]);

export function wordValue(value: Value | undefined, column: string): string {
  if (value === undefined) return "";
  if (value === null) return NULL_WORDS.get(column) ?? "unknown";
  if (typeof value === "number") return wordNumber(value, column);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return value.replace(/^(\d{4}-\d\d-\d\d)T(\d\d:\d\d:\d\d)\.\d{3}Z$/, "$1 $2Z");
  return Array.isArray(value) ? value.map((item) => wordValue(item, column)).join(", ") : JSON.stringify(value);
}

export function verbatimValue(value: Value | undefined): string {
  if (value === null || value === undefined) return "NULL";
  return typeof value === "string" ? value : JSON.stringify(value);
}

export function toCells({ rows, columns = columnsOf(rows), verbatim }: TableBlock): Cells {
  const toText = verbatim ? verbatimValue : wordValue;
  return {
    columns: columns.map((name) => ({
      title: printable(verbatim ? name : name.replaceAll("_", " ")),
      numeric: rows.some((row) => typeof row[name] === "number"),
    })),
    rows: rows.map((row) => columns.map((name) => printable(toText(row[name], name)))),
  };
}
