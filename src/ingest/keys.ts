// Hashes that are stored in the database, so none of them may ever change.
import { createHash } from "node:crypto";

/** 53 bits of SHA-1: the most that a JavaScript number holds. */
export function keyOf(content: string | Uint8Array): number {
  const digest = createHash("sha1").update(content).digest();
  return (digest.readUInt32BE(0) >>> 11) * 2 ** 32 + digest.readUInt32BE(4);
}

/** A quick 64-bit hash of a few short strings, as two signed halves. SHA-1 would double the cost of a row. */
export class TextHash {
  high = 0;
  low = 0;

  /** Starts afresh, or from where another hash has got to. */
  reset(from?: TextHash): this {
    this.high = from === undefined ? 0x3c6ef372 : from.high;
    this.low = from === undefined ? 0x1b873593 : from.low;
    return this;
  }

  add(text: string, start: number, end: number): this {
    let { high, low } = this;
    for (let index = start; index < end; index += 2) {
      const pair = text.charCodeAt(index) | (index + 1 < end ? text.charCodeAt(index + 1) << 16 : 0);
      high = Math.imul(high ^ pair, 0x9e3779b1);
      high ^= high >>> 15;
      low = Math.imul(low + pair, 0x85ebca77);
      low ^= low >>> 13;
    }
    // The length keeps ("ab", "c") apart from ("a", "bc").
    this.high = Math.imul(high ^ (end - start), 0xc2b2ae3d) ^ (low >>> 16);
    this.low = (Math.imul(low, 0x27d4eb2f) + this.high) | 0;
    return this;
  }

  /** Writes the hash as one of an array of 64-bit numbers. */
  writeTo(halves: Int32Array, index: number): void {
    halves[2 * index] = this.low;
    halves[2 * index + 1] = this.high;
  }
}
