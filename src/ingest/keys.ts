// Hashes that are stored in the database, so none of them may ever change.
import { createHash } from "node:crypto";
import type { Texts } from "../store/staged-table.js";

/** 53 bits of SHA-1: the most that a JavaScript number holds. */
export function keyOf(content: string | Uint8Array): number {
  const digest = createHash("sha1").update(content).digest();
  return (digest.readUInt32BE(0) >>> 11) * 2 ** 32 + digest.readUInt32BE(4);
}

/**
 * Folds a text column into each row's 64-bit hash, which is kept as two halves. SHA-1 would double the cost of a row.
 * It reads up to three bytes past the last value.
 */
export function hashTexts(halves: Int32Array, { bytes, marks }: Texts): void {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let row = 0; 2 * row < halves.length; row++) {
    const start = marks[row] ?? 0;
    const end = marks[row + 1] ?? 0;
    let low = (halves[2 * row] ?? 0) ^ 0x1b873593;
    let high = (halves[2 * row + 1] ?? 0) ^ 0x3c6ef372;
    for (let at = start; at < end; at += 4) {
      const word = words.getInt32(at, true) << (end - at < 4 ? 8 * (at + 4 - end) : 0);
      high = Math.imul(high ^ word, 0x9e3779b1);
      high ^= high >>> 15;
      low = Math.imul(low + high, 0x85ebca77);
      low ^= low >>> 13;
      high = (high + low) | 0;
    }
    // The length keeps ("ab", "c") apart from ("a", "bc").
    high = Math.imul(high ^ (end - start), 0xc2b2ae3d) ^ (low >>> 16);
    halves[2 * row] = Math.imul(low, 0x27d4eb2f) + high;
    halves[2 * row + 1] = high;
  }
}
