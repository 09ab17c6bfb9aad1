import { PassThrough, type Transform } from "node:stream";
import { Failure } from "../errors.js";
import { formatBytes } from "../wording.js";

export type Chunks = AsyncIterable<Buffer>;

/** Large enough that the cost of each read and each turn of the event loop vanishes. */
export const CHUNK_BYTES = 1 << 20;

/** How many chunks a decoder works ahead of its reader. */
const CHUNKS_AHEAD = 8;

interface Rewound {
  /** The whole stream again, from its start. */
  chunks: Chunks;
  /** Ends the source, whether or not `chunks` was read. */
  close(): Promise<void>;
}

interface Ahead extends Rewound {
  taken: Buffer[];
  /** The source ended before it was enough. */
  isWhole: boolean;
  /** What the source threw. The bytes before a fault may be sound, so `chunks` throws it in its turn. */
  failure: unknown;
}

/** Reads until `isEnough`, which is given each chunk and the size so far. */
export async function readAhead(source: Chunks, isEnough: (chunk: Buffer, size: number) => boolean): Promise<Ahead> {
  const rest = source[Symbol.asyncIterator]();
  const taken: Buffer[] = [];
  let failure: unknown;
  let isWhole = false;
  try {
    let next = await rest.next();
    for (let size = 0; !next.done; next = await rest.next()) {
      taken.push(next.value);
      size += next.value.length;
      if (isEnough(next.value, size)) break;
    }
    isWhole = next.done === true;
  } catch (error) {
    failure = error;
  }
  async function close(): Promise<void> {
    await rest.return?.();
  }
  async function* replay(): Chunks {
    try {
      for (let chunk = taken.shift(); chunk; chunk = taken.shift()) yield chunk;
      if (failure) throw failure;
      for (let next = await rest.next(); !next.done; next = await rest.next()) yield next.value;
    } finally {
      await close();
    }
  }
  return { taken, isWhole, failure, chunks: replay(), close };
}

/** Reads at least the first `length` bytes, where there are that many. */
export async function peek(source: Chunks, length: number): Promise<Rewound & { head: Buffer }> {
  const { taken, chunks, close } = await readAhead(source, (_, size) => size >= length);
  if (taken.length > 1) taken.splice(0, taken.length, Buffer.concat(taken));
  return { head: taken[0] ?? Buffer.alloc(0), chunks, close };
}

export async function* chunksOf(...buffers: Buffer[]): Chunks {
  yield* buffers;
}

export async function* counted(source: Chunks, onBytes: (count: number) => void): Chunks {
  for await (const chunk of source) {
    onBytes(chunk.length);
    yield chunk;
  }
}

/** Like `pipeline`, except that all output made before an error is given before that error is thrown. */
export async function* through(source: Chunks, decoder: Transform): Chunks {
  // In object mode the queue hands chunks on as they are instead of joining them.
  const queue = new PassThrough({ objectMode: true, highWaterMark: CHUNKS_AHEAD / 2 });
  let failure: unknown;
  decoder.pipe(queue);
  decoder.on("error", (error) => {
    failure ??= error;
    decoder.unpipe(queue);
    if (queue.writableEnded || queue.destroyed) return;
    if (decoder.readableLength > 0) queue.write(decoder.read());
    queue.end();
  });

  let wake = (): void => {};
  decoder.on("close", () => wake());
  async function feed(): Promise<void> {
    try {
      for await (const chunk of source) {
        if (decoder.destroyed) return;
        // zlib drops the output of a last chunk that ends early, unless it is written before the end is announced.
        await new Promise<void>((resolve) => {
          wake = resolve;
          decoder.write(chunk, () => resolve());
        });
        if (decoder.destroyed) return;
      }
    } catch (error) {
      failure ??= error;
    }
    decoder.end();
  }

  const fed = feed();
  try {
    yield* queue;
    await fed;
    if (failure) throw failure;
  } finally {
    decoder.destroy();
  }
}

/** Bytes that can be read in any order, as zip and Parquet need. */
export interface Seekable {
  size: number;
  read(start: number, end: number): Chunks;
}

/** The most that is held in memory for a zip or Parquet file that arrives as a stream. None of it may go to disk. */
export const MAX_HELD_BYTES = 200e6;

export function inMemory(data: Buffer): Seekable {
  return { size: data.length, read: (start, end) => chunksOf(data.subarray(start, end)) };
}

export async function gather(source: Chunks, limit = Number.POSITIVE_INFINITY): Promise<Buffer> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of source) {
    parts.push(chunk);
    size += chunk.length;
    if (size > limit) {
      throw new Failure(
        `it passes the limit of ${formatBytes(MAX_HELD_BYTES)} for zip and Parquet data inside an archive or a pipe; ` +
          "save it as a file of its own and read that",
      );
    }
  }
  return Buffer.concat(parts);
}
