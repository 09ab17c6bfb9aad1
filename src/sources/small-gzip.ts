// Inflates small gzip files in one piece and side by side. A stream costs several times what their inflating does.
import { availableParallelism } from "node:os";
import { promisify } from "node:util";
import { gunzip, gunzipSync } from "node:zlib";

/** What a small file may grow to. */
const MOST_BYTES = 16 << 20;
/** Less takes no longer to inflate than to hand to another thread. */
const LEAST_BYTES_FOR_THREAD = 128 << 10;
/** Node has four threads for such work, and DuckDB's statements need one of them. */
const THREADS = Math.min(availableParallelism(), 3);

/** What zlib gives with the option `info`. */
interface Inflated {
  buffer: Buffer;
  engine: { bytesWritten: number };
}

const turns: Promise<unknown>[] = [];

/** For the memory that holds one inflated file and nothing else, that file's size. */
export const inflatedSizes = new WeakMap<ArrayBufferLike, number>();

function inTurn(work: () => Promise<unknown>): Promise<unknown> {
  const result = Promise.resolve(turns.length < THREADS ? undefined : turns.shift()).then(work);
  turns.push(Promise.allSettled([result]).then(() => {}));
  return result;
}

/** A whole file's content. Undefined leaves anything else, and anything unusual, to the stream. */
export async function gunzipWhole(data: Buffer): Promise<Buffer | undefined> {
  if (data.length < 4 || data.readUInt16BE() !== 0x1f8b) return undefined;
  // The last four bytes give the size of the last member, which is usually the only one.
  const size = data.readUInt32LE(data.length - 4);
  if (size > MOST_BYTES) return undefined;
  const options = { chunkSize: Math.max(size + 1, 4096), maxOutputLength: MOST_BYTES, info: true };
  try {
    const { buffer, engine } = (
      size < LEAST_BYTES_FOR_THREAD ? gunzipSync(data, options) : await inTurn(() => promisify(gunzip)(data, options))
    ) as Inflated;
    if (engine.bytesWritten !== data.length) return undefined;
    if (buffer.length >= LEAST_BYTES_FOR_THREAD) inflatedSizes.set(buffer.buffer, buffer.length);
    return buffer;
  } catch {
    return undefined;
  }
}

/** Starts inflating a file before its turn, if another thread can do it. */
export function gunzipAhead(data: Buffer): Promise<Buffer | undefined> | undefined {
  return data.length >= 4 && data.readUInt32LE(data.length - 4) >= LEAST_BYTES_FOR_THREAD
    ? gunzipWhole(data)
    : undefined;
}
