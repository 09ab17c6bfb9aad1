import { formatBytes } from "../wording.js";
import type { Chunks } from "./bytes.js";
import { EndsEarly } from "./input.js";

/** Logs shrink 10 to 50 times. Only filler, which gzip shrinks 1,000 times, comes near this. */
const MAX_EXPANSION = 500;

/** What any input may unpack to, however small it is. */
const FREE_BYTES = 100e6;

/** What opening an archive's member counts as, so that millions of empty ones are no way round the limit. */
export const MEMBER_BYTES = 16e3;

/** After this many members were cut off, the rest of their archive is given up. */
const MAX_REFUSALS = 3;

function tooLarge(): EndsEarly {
  return new EndsEarly(
    `it passes the limit on decompressed size (${formatBytes(FREE_BYTES)} plus ${MAX_EXPANSION} times its own); ` +
      "if it really is a log, unpack it first",
  );
}

/** For data that states its sizes, and so can be refused before any of it is unpacked. */
export function checkExpansion(storedBytes: number, unpackedBytes: number): void {
  if (unpackedBytes > FREE_BYTES + storedBytes * MAX_EXPANSION) throw tooLarge();
}

/** Keeps account of what one input has unpacked to, over all its layers and members. */
export class Budget {
  #left = FREE_BYTES;
  #refusals = 0;
  #unearned: number;

  /** A zip file's members can all point at the same bytes, which must not earn more than once. */
  constructor(storedSize = Number.POSITIVE_INFINITY) {
    this.#unearned = storedSize;
  }

  earn(storedBytes: number): void {
    const fresh = Math.min(storedBytes, this.#unearned);
    this.#unearned -= fresh;
    this.#left += fresh * MAX_EXPANSION;
  }

  spend(bytes: number): void {
    this.#left -= bytes;
    if (this.#left >= 0) return;
    // The members after an oversized one start afresh.
    if (++this.#refusals < MAX_REFUSALS) this.#left = FREE_BYTES;
    throw tooLarge();
  }

  async *meter(output: Chunks): Chunks {
    for await (const chunk of output) {
      this.spend(chunk.length);
      yield chunk;
    }
  }
}

const FIRST_SLICE_BYTES = 64 << 10;

/** Holds one layer to the limit by itself. An input's budget is slower to notice, as it earns from reading ahead. */
export function decodeWithinLimit(source: Chunks, decode: (source: Chunks) => Chunks): Chunks {
  const budget = new Budget();
  async function* growingSlices(): Chunks {
    let given = 0;
    for await (let rest of source) {
      while (rest.length > 0) {
        const slice = rest.subarray(0, Math.max(FIRST_SLICE_BYTES, given));
        rest = rest.subarray(slice.length);
        given += slice.length;
        budget.earn(slice.length);
        yield slice;
      }
    }
  }
  return budget.meter(decode(growingSlices()));
}
