import { writeToString } from "@fast-csv/format";
import type { Row } from "../store/store.js";
import type { Value } from "../store/values.js";
import { spreadsheetText } from "./text.js";

function toField(value: Value | undefined): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "number") return String(value);
  return spreadsheetText(typeof value === "string" ? value : JSON.stringify(value));
}

async function csvLines(lines: string[][]): Promise<string> {
  return lines.length === 0 ? "" : writeToString(lines, { includeEndRowDelimiter: true });
}

export function csvHead(columns: string[]): Promise<string> {
  return csvLines(columns.length === 0 ? [] : [columns.map(toField)]);
}

export function csvBody(rows: Row[], columns: string[]): Promise<string> {
  return csvLines(rows.map((row) => columns.map((name) => toField(row[name]))));
}
