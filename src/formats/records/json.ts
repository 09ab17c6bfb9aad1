import type { Chunks } from "../../sources/bytes.js";

const [TAB, NEWLINE, RETURN, SPACE, QUOTE, BACKSLASH] = [9, 10, 13, 32, 34, 92];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [91, 93, 123, 125];

/** Puts each record of an array, of indented JSON or of `{"records":[…]}` on a line of its own. */
export async function* jsonLines(source: Chunks): Chunks {
  let record = Buffer.allocUnsafe(1 << 16);
  let length = 0;
  let depth = 0;
  let inString = false;
  let escaped = false;
  for await (const chunk of source) {
    const lines: Buffer[] = [];
    for (const byte of chunk) {
      if (depth === 0 && byte !== OPEN_OBJECT) continue;
      if (byte === NEWLINE || byte === RETURN || (!inString && (byte === SPACE || byte === TAB))) continue;
      if (length + 1 >= record.length) record = Buffer.concat([record], record.length * 2);
      record[length++] = byte;
      if (escaped) escaped = false;
      else if (inString && byte === BACKSLASH) escaped = true;
      else if (byte === QUOTE) inString = !inString;
      else if (inString) continue;
      else if (byte === OPEN_ARRAY && /^\{"records":\[$/i.test(record.toString("latin1", 0, Math.min(length, 13)))) {
        length = depth = 0;
      } else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) depth++;
      else if ((byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) && --depth === 0) {
        record[length++] = NEWLINE;
        lines.push(Buffer.from(record.subarray(0, length)));
        length = 0;
      }
    }
    if (lines.length > 0) yield Buffer.concat(lines);
  }
}
