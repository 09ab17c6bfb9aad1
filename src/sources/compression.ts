// Each decompressor throws `EndsEarly` for data that is cut short and `Failure` for data that is damaged.
import { createGunzip } from "node:zlib";
import { Failure, messageOf } from "../errors.js";
import { CHUNK_BYTES, type Chunks, through } from "./bytes.js";
import { EndsEarly } from "./input.js";

const BZIP2_BLOCK_BYTES = 1e6;
/** zlib waits for this thread after each piece of output, so large pieces keep it busier. */
const INFLATED_BYTES = 4 * CHUNK_BYTES;

/** More than a deflate block of a log inflates to. */
const LAST_BLOCK_BYTES = 4 << 20;

const ZSTD_SLICE_BYTES = 16 << 10;

export function endsEarly(kind: string): EndsEarly {
  return new EndsEarly(`the ${kind} data ends early; copy the file again and rerun`);
}

export function damaged(kind: string, detail?: string): Failure {
  return new Failure(`the ${kind} data is damaged${detail ? ` (${detail})` : ""}; copy the file again and rerun`);
}

/**
 * Damage in the last block can make zlib read on through the checksum and ask for more, as it does when a file is cut.
 * But a whole file ends with its size, near to what came out, and a cut one with bytes that could be anything.
 */
function endsWithSize(tail: Buffer, inflated: number): boolean {
  const stated = tail.length < 4 ? 0 : tail.readUInt32LE(tail.length - 4);
  const size = inflated % 2 ** 32;
  return Math.abs(stated - size) < LAST_BLOCK_BYTES && stated > size / 8 && stated < size * 8;
}

export async function* gunzip(source: Chunks): Chunks {
  let tail = Buffer.alloc(0);
  let inflated = 0;
  async function* watched(): Chunks {
    for await (const chunk of source) {
      tail = Buffer.concat([tail.subarray(-4), chunk.subarray(-4)]);
      yield chunk;
    }
  }
  async function* members(): Chunks {
    for (let rest: Buffer | undefined = Buffer.alloc(0); rest; ) rest = yield* gunzipToPadding(rest, input);
  }
  const input = watched()[Symbol.asyncIterator]();
  try {
    for await (const chunk of members()) {
      inflated += chunk.length;
      yield chunk;
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
    if ((error as NodeJS.ErrnoException).code !== "Z_BUF_ERROR") throw damaged("gzip", messageOf(error));
    throw endsWithSize(tail, inflated) ? damaged("gzip", "its last block has no end") : endsEarly("gzip");
  } finally {
    await input.return?.();
  }
}

/** zlib stops without a word at a zero byte after a member, so this returns whatever follows such padding. */
async function* gunzipToPadding(
  first: Buffer,
  input: AsyncIterator<Buffer>,
): AsyncGenerator<Buffer, Buffer | undefined> {
  const decoder = createGunzip({ chunkSize: INFLATED_BYTES });
  let rest: Buffer | undefined;
  async function* feed(): Chunks {
    let offered = 0;
    for (let next: IteratorResult<Buffer> = { value: first }; !next.done; next = await input.next()) {
      const chunk = next.value;
      if (decoder.bytesWritten === offered && chunk.length > 0) yield chunk;
      offered += chunk.length;
      const unused = chunk.subarray(Math.max(0, chunk.length - (offered - decoder.bytesWritten)));
      const start = unused.findIndex((byte) => byte !== 0);
      if (start === -1) continue;
      rest = unused.subarray(start);
      return;
    }
  }
  yield* through(feed(), decoder);
  return rest;
}

/** The library's own stream gathers a block in an array of numbers, which for one of filler takes over a gigabyte. */
export async function* bunzip2(source: Chunks): Chunks {
  const { default: bzip2 } = await import("@openpgp/unbzip2-stream/lib/bzip2.js");
  const { default: bitIterator } = await import("@openpgp/unbzip2-stream/lib/bit_iterator.js");
  const queue: Buffer[] = [Buffer.alloc(0)];
  const bits = bitIterator(() => queue.shift());
  let received = 0;
  let work = new Int32Array();
  let crc: number | null = null;

  function decodeBlock(): Buffer {
    let output = Buffer.allocUnsafe(CHUNK_BYTES);
    let length = 0;
    function write(byte: number): void {
      if (length === output.length) output = Buffer.concat([output], 2 * length);
      output[length++] = byte;
    }
    try {
      if (crc === null) work = new Int32Array(100_000 * bzip2.header(bits));
      crc = bzip2.decompress(bits, write, work, work.length, crc ?? 0);
    } catch (error) {
      // Reading past the end of cut data gives a TypeError. Each block has a checksum, so the earlier ones are sound.
      throw error instanceof TypeError ? endsEarly("bzip2") : new EndsEarly(damaged("bzip2").message);
    }
    return output.subarray(0, length);
  }

  function* decodeWhileOver(reserve: number): Iterable<Buffer> {
    while (received - bits.bytesRead > reserve) {
      const block = decodeBlock();
      for (let start = 0; start < block.length; start += CHUNK_BYTES) yield block.subarray(start, start + CHUNK_BYTES);
    }
  }

  for await (const chunk of source) {
    if (chunk.length > 0) queue.push(chunk);
    received += chunk.length;
    // The decoder cannot wait for input, so it starts a block only when all of it must be there.
    yield* decodeWhileOver(BZIP2_BLOCK_BYTES);
  }
  yield* decodeWhileOver(0);
  if (crc !== null) throw endsEarly("bzip2");
}

export async function* unzstd(source: Chunks): Chunks {
  const { ZSTDDecoder } = await import("zstddec/stream");
  const decoder = new ZSTDDecoder();
  await decoder.init();
  // The decoder pulls its input synchronously, at most one slice a step, so a slice must be ready before each step.
  let ready: Buffer | undefined;
  function* slices(): Iterable<Buffer> {
    while (ready) {
      const slice = ready;
      ready = undefined;
      yield slice;
    }
  }
  const steps = decoder.decodeStreaming(slices());
  let idleSteps = 0;
  function step(): Buffer | undefined {
    const { done, value } = steps.next();
    if (done) return undefined;
    // On bad data the library neither advances nor throws. A sound step takes at least a frame, of 8 bytes or more.
    idleSteps = value.length === 0 ? idleSteps + 1 : 0;
    if (idleSteps > ZSTD_SLICE_BYTES / 8) throw damaged("zstd", "or needs a window above the limit of 128 MB");
    return Buffer.from(value.buffer);
  }
  try {
    for await (const chunk of source) {
      for (let offset = 0; offset < chunk.length; offset += ZSTD_SLICE_BYTES) {
        ready = chunk.subarray(offset, offset + ZSTD_SLICE_BYTES);
        for (idleSteps = 0; ready; ) {
          const output = step();
          if (output?.length) yield output;
        }
      }
    }
    for (let output = step(); output; output = step()) if (output.length > 0) yield output;
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw /Incomplete/.test(messageOf(error)) ? endsEarly("zstd") : damaged("zstd");
  } finally {
    // The decoder frees its memory only on reaching the end of its input.
    ready = undefined;
    try {
      while (step());
    } catch {
      // Stopping in mid-frame is what was asked for.
    }
  }
}
