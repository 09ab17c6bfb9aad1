// Two logs can begin with the same line, such as a health check, and so have the same id. Their marks tell them apart.
// Marks are stored, so they must never change.

const NEWLINE = 0x0a;
/** Each of so many lines gets a mark, and after them one line in so many. */
const STRIDE = 16;
const MARKED_LINES = 17 * STRIDE;

export interface Beginning {
  /** Two characters for each marked line, from a hash that runs on. A log that grows only adds to them. */
  marks: string;
  /** The lines that they reach over. */
  lines: Buffer;
}

export function beginningOf(head: Buffer): Beginning {
  const codes: number[] = [];
  let hash = 0;
  let start = 0;
  for (let line = 1; line <= MARKED_LINES; line++) {
    const end = head.indexOf(NEWLINE, start);
    if (end < 0) break;
    if (line <= STRIDE || line % STRIDE === 0) {
      hash ^= start;
      for (let at = start; at <= end; at++) hash = Math.imul(hash ^ (head[at] ?? 0), 0x01000193);
      hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
      codes.push(0x30 + (hash >>> 26), 0x30 + ((hash >>> 20) & 63));
    }
    start = end + 1;
  }
  return { marks: String.fromCharCode(...codes), lines: head.subarray(0, start) };
}

/** Whether two logs are the same as far as the shorter one's marks go. */
export function beginAlike(one: string, other: string): boolean {
  return one.startsWith(other) || other.startsWith(one);
}
