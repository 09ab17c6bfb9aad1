import type { Chunks } from "../../sources/bytes.js";
import type { Log } from "../../sources/input.js";
import { joinPartialLines, mayHavePartialLines } from "../partial-lines.js";
import { findTable } from "./csv-header.js";
import { isJsonDocument, jsonLines } from "./json.js";

/** Titles and a header, or the start of a JSON document, fit in this. */
const START_BYTES = 16 << 10;

/**
 * Turns a log that is not one request per line into one that is. Undefined for a log that already is.
 *
 * Rows are known by their offsets in the output. So it depends on no option, a file that grew gives a longer output
 * with the same beginning, and a last record that may be half written has no newline.
 */
export async function convertRecords(log: Log, head: Buffer): Promise<Chunks | undefined> {
  const start = head.toString("latin1", 0, START_BYTES).replace(/^\xef\xbb\xbf/, "");
  if (start.startsWith("PAR1")) return (await import("./parquet.js")).parquetLines(log);
  if (isJsonDocument(start)) return jsonLines(log.chunks);
  if (mayHavePartialLines(start)) return joinPartialLines(log.chunks);
  const table = findTable(start);
  if (table) return (await import("./csv.js")).csvLines(log.chunks, table);
  return !head.includes("\n") && /\r[^\r]/.test(start) ? withNewlines(log.chunks) : undefined;
}

/** Lines that end in CR alone would be one endless line, always waiting for its end. */
async function* withNewlines(source: Chunks): Chunks {
  for await (const chunk of source) yield Buffer.from(chunk.toString("latin1").replaceAll("\r", "\n"), "latin1");
}
