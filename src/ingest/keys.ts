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

  reset(): this {
    this.high = 0x3c6ef372;
    this.low = 0x1b873593;
    return this;
  }

  add(text: string): this {
    let { high, low } = this;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      high = Math.imul(high ^ code, 0x9e3779b1);
      high ^= high >>> 15;
      low = Math.imul(low ^ code, 0x85ebca77);
      low ^= low >>> 13;
    }
    // The length keeps ("ab", "c") apart from ("a", "bc").
    this.high = Math.imul(high ^ text.length, 0xc2b2ae3d) ^ (low >>> 16);
    this.low = (Math.imul(low, 0x27d4eb2f) + this.high) | 0;
    return this;
  }

  get key53(): number {
    return (this.high >>> 11) * 2 ** 32 + (this.low >>> 0);
  }
}
