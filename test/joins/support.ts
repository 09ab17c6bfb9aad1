import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { writeXlsx } from "hucre/xlsx";
import type { JoinedLocations } from "../../src/config/joined-files.js";
import { type Scope, withScope } from "../../src/reports/scope.js";
import type { Store } from "../../src/store/store.js";
import { scratch } from "../support/cli.js";

export const ORIGIN = "https://www.example.com";

export function save(content: string | Uint8Array, name = "export.csv") {
  const file = join(scratch(), name);
  writeFileSync(file, content);
  return file;
}

export function csv(rows: unknown[][], delimiter = ",") {
  const cell = (value: unknown) => (/[",;\n]/.test(`${value}`) ? `"${`${value}`.replaceAll('"', '""')}"` : value);
  return rows.map((row) => `${row.map(cell).join(delimiter)}\n`).join("");
}

export function xlsx(sheets: Record<string, unknown[][]>) {
  return writeXlsx({ sheets: Object.entries(sheets).map(([name, rows]) => ({ name, rows })) });
}

export async function zip(files: Record<string, string>) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [name, text] of Object.entries(files)) await writer.add(name, new TextReader(text));
  return writer.close();
}

/** A scope with these files. What cannot be read is added to `problems`. */
export function scopeWith(files: JoinedLocations, problems: string[] = []): Scope {
  return { timezone: "UTC", files: { hosts: { "*": files }, onProblems: (found) => problems.push(...found) } };
}

export function queryWith(store: Store, files: JoinedLocations, sql: string) {
  const problems: string[] = [];
  return withScope(store, scopeWith(files, problems), { joins: {} }, async (db) => ({
    rows: (await db.all(sql)).map(Object.values),
    notes: db.joinNotes,
    problems,
  }));
}
