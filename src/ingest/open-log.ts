import { UsageError } from "../errors.js";
import { detectLayout, Unrecognised } from "../formats/detect.js";
import type { FormatOptions, Layout } from "../formats/entry.js";
import { isMarkerName } from "../formats/notices.js";
import { convertRecords } from "../formats/records/convert.js";
import { findDateWitness } from "../formats/records/date-witness.js";
import { type Chunks, readAhead } from "../sources/bytes.js";
import { EndsEarly, type Log } from "../sources/input.js";
import { keyOf } from "./keys.js";
import { MAX_LINE_BYTES } from "./piece.js";

/** A log that has one request per line, and whose beginning has been looked at. */
export interface OpenLog {
  name: string;
  /** The whole content, the head included. */
  chunks: AsyncIterable<Buffer>;
  /** The same bytes by position, for a plain file that needed no conversion. They start at `position`. */
  file?: { fd: number; position: number; size: number };
  head: Buffer;
  /** What the log is known by; 0 when it has no line that could be a request. */
  id: number;
  /** The id rests on a last line that has no newline. */
  namedByOpenLine: boolean;
  /** All that it has is the start of a first request. */
  isHalfWritten: boolean;
  /** Null when there is nothing to read, yet or ever. Throws `Failure` if the format is not recognised. */
  detect(options: FormatOptions): Layout | null;
}

const HEAD_BYTES = 64 * 1024;
const NEWLINE = 0x0a;

/** A time or an address, which every request has and a header or title seldom does. */
const LOOKS_LIKE_DATA = /\d:\d\d|\d{10}|\d\.\d+\.\d+\.\d/;

interface Head {
  head: Buffer;
  /** The head is the whole content. */
  whole: boolean;
  /** NULs that were passed over: a file truncated under its writer begins with as many as it once had bytes. */
  skipped: number;
  chunks: AsyncIterable<Buffer>;
}

async function readHead(source: Chunks, skipNuls: boolean): Promise<Head> {
  let skipped = 0;
  async function* content(): Chunks {
    let mayBeNuls = skipNuls;
    for await (const chunk of source) {
      let start = 0;
      while (mayBeNuls && chunk[start] === 0) start++;
      skipped += start;
      if (start === chunk.length) continue;
      mayBeNuls = false;
      yield chunk.subarray(start);
    }
  }
  let hasNewline = false;
  const { taken, isWhole, failure, chunks } = await readAhead(content(), (chunk, size) => {
    hasNewline ||= chunk.includes(NEWLINE);
    return size >= (hasNewline ? HEAD_BYTES : 2 * MAX_LINE_BYTES);
  });
  if (failure && !(failure instanceof EndsEarly && hasNewline)) throw failure;
  const all = taken.length === 1 && taken[0] !== undefined ? taken[0] : Buffer.concat(taken);
  const head = all.subarray(0, Math.max(HEAD_BYTES, all.indexOf(NEWLINE) + 1));
  return { head, whole: isWhole && head.length === all.length, skipped, chunks };
}

/** A log is known by its bytes up to its first request, whatever it is called and however it is compressed. */
function identify(lines: string[], head: Buffer): { id: number; line: number } {
  const isContent = (line: string): boolean => !/^(\xef\xbb\xbf)?(#|\s*$)/.test(line);
  let line = lines.findIndex((text) => isContent(text) && LOOKS_LIKE_DATA.test(text));
  if (line < 0) line = lines.findIndex(isContent);
  if (line < 0) return { id: 0, line };
  const length = lines.slice(0, line + 1).reduce((sum, text) => sum + text.length + 1, -1);
  return { id: keyOf(head.subarray(0, length)) || 1, line };
}

/** The start of a request that is still being written, as opposed to a short file that is no log. */
function mayBeHalfWritten(line: string): boolean {
  return /^[\d{[]|^[\w-]+\.[\w.:-]*( |$)|\d:\d\d/.test(line) && !/^\{.*\}\s*$|[^\t\r -~]/.test(line.slice(0, 100));
}

export async function openLog(log: Log): Promise<OpenLog> {
  const raw = await readHead(log.chunks, true);
  const converted = await convertRecords({ ...log, chunks: raw.chunks }, raw.head);
  const { head, whole, chunks: content } = converted === undefined ? raw : await readHead(converted, false);
  const { witness, chunks } = await findDateWitness(head, content);

  const lines = head.toString("latin1").split("\n");
  const rest = lines.pop() ?? "";
  // Without any newline there is nothing else to go by.
  const hasOpenLine = rest !== "" && (whole || lines.length === 0);
  if (hasOpenLine) lines.push(rest);
  const { id, line } = identify(lines, head);
  const namedByOpenLine = hasOpenLine && line === lines.length - 1;
  const isHalfWritten = whole && namedByOpenLine && mayBeHalfWritten(rest) && !isMarkerName(log.name);

  function detect(options: FormatOptions): Layout | null {
    try {
      return detectLayout(
        lines.concat(witness ?? []).map((text) => (text.endsWith("\r") ? text.slice(0, -1) : text)),
        options,
      );
    } catch (error) {
      const mayHoldNothing = isHalfWritten || (error instanceof Unrecognised && isMarkerName(log.name));
      if (mayHoldNothing && !(error instanceof UsageError)) return null;
      throw error;
    }
  }

  const file =
    converted === undefined && log.file !== undefined
      ? { fd: log.file.fd, position: raw.skipped, size: log.file.size - raw.skipped }
      : undefined;
  return { name: log.name, chunks, file, head, id, namedByOpenLine, isHalfWritten, detect };
}
