import type { Log } from "../../sources/input.js";
import type { FormatOptions } from "../entry.js";
import { joinPartialLines, mayHavePartialLines } from "../partial-lines.js";

/** Turns a log that is not one request per line into one that is. Undefined for a log that already is. */
export async function convertRecords(
  log: Log,
  head: Buffer,
  _options: FormatOptions,
): Promise<AsyncIterable<Buffer> | undefined> {
  const start = head.toString("latin1", 0, 4096).replace(/^\xef\xbb\xbf/, "");
  if (/^\s*(\[\s*(\{\s*"|\]\s*$)|\{[ \t]*\r?\n|\{\s*"records"\s*:\s*\[)/i.test(start)) {
    return (await import("./json.js")).jsonLines(log.chunks);
  }
  return mayHavePartialLines(start) ? joinPartialLines(log.chunks) : undefined;
}
