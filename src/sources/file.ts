import { type BigIntStats, closeSync, createReadStream, fstatSync, openSync, readSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { Failure, messageOf } from "../errors.js";
import { CHUNK_BYTES, type Chunks, chunksOf, counted, inMemory } from "./bytes.js";
import type { Input, Log } from "./input.js";
import { wrappingOf } from "./magic.js";
import { gunzipAhead } from "./small-gzip.js";
import { unpack } from "./unpack.js";

/** Detection reads no more of a plain file; workers read the rest by offset. */
const FIRST_CHUNK_BYTES = 64 << 10;

/** The gzip files that are read before their turn. A smaller one is inflated in no time. */
const AHEAD_BYTES = { least: 8 << 10, most: 2 << 20 };

/** "permission denied" rather than "EACCES: permission denied, open '/path'". */
export function fileProblem(error: unknown): string {
  const known = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  if (known === "permission denied") return "permission denied; run as a user who may read it";
  if (known === "no such file or directory") return "there is no such file or folder; check the path";
  return known ?? messageOf(error);
}

function orFailure<T>(action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new Failure(fileProblem(error));
  }
}

// Reads are synchronous: from the page cache they take less time than a trip to the thread pool does.
function readAt(fd: number, offset: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length);
  const count = orFailure(() => readSync(fd, buffer, 0, length, offset));
  return buffer.subarray(0, count);
}

/** No write leaves the change time as it was, whereas `cp -p` and rsync put the modification time back. */
function stampOf(path: string, { size, mtimeNs, ctimeNs }: BigIntStats): string {
  return `${path} ${size} ${mtimeNs} ${ctimeNs}`;
}

interface Snapshot {
  stamp: string;
  data: Buffer;
  inflating: ReturnType<typeof gunzipAhead>;
}

/** Undefined leaves the file, and any error, until its turn. */
function snapshotOf(path: string, size: number): Snapshot | undefined {
  let fd: number | undefined;
  try {
    fd = openSync(path, "r");
    const stats = fstatSync(fd, { bigint: true });
    const data = readAt(fd, 0, size);
    if (Number(stats.size) !== data.length || wrappingOf(data) === undefined) return undefined;
    return { stamp: stampOf(path, stats), data, inflating: gunzipAhead(data) };
  } catch {
    return undefined;
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

/** A regular file. It is not opened until it is read, so passing over an unchanged one costs only its `stat`. */
export function fileInput(path: string, listed: BigIntStats): Input {
  const listedSize = Number(listed.size);
  const input: Input = { name: path, stamp: stampOf(path, listed), size: listedSize, logs, prefetch };
  let early: Snapshot | undefined;

  function prefetch(): void {
    if (path.endsWith(".gz") && listedSize >= AHEAD_BYTES.least && listedSize <= AHEAD_BYTES.most)
      early ??= snapshotOf(path, listedSize);
  }

  async function* logs(onBytesRead: (count: number) => void): AsyncIterable<Log> {
    if (early !== undefined) {
      const { stamp, data, inflating } = early;
      early = undefined;
      input.stamp = stamp;
      return yield* unpack({ name: path, chunks: chunksOf(data), seekable: inMemory(data) }, onBytesRead, inflating);
    }
    const fd = orFailure(() => openSync(path, "r"));
    let isOpen = true;
    // A decoder that was reading ahead must not reach whichever file gets this descriptor next.
    async function* read(start: number, end: number): Chunks {
      for (let offset = start; isOpen && offset < end; ) {
        const chunk = readAt(fd, offset, Math.min(CHUNK_BYTES, end - offset));
        if (chunk.length === 0) return;
        offset += chunk.length;
        yield chunk;
      }
    }
    try {
      const stats = fstatSync(fd, { bigint: true });
      // The name may have passed to another file since it was listed.
      input.stamp = stampOf(path, stats);
      const size = Number(stats.size);
      const head = readAt(fd, 0, Math.min(size, FIRST_CHUNK_BYTES));
      const seekable = head.length === size ? inMemory(head) : { size, read };
      async function* headFirst(): Chunks {
        if (head.length > 0) yield head;
        yield* read(head.length, size);
      }
      if (wrappingOf(head)) yield* unpack({ name: path, chunks: seekable.read(0, size), seekable }, onBytesRead);
      else yield { name: path, chunks: counted(headFirst(), onBytesRead), seekable, file: { fd, size } };
    } finally {
      isOpen = false;
      closeSync(fd);
    }
  }
  return input;
}

/** Standard input (`-`) or a named pipe, which can be read only once and from its start. */
export function pipeInput(name: string): Input {
  async function* read(): Chunks {
    try {
      yield* name === "-" ? process.stdin : createReadStream(name, { highWaterMark: CHUNK_BYTES });
    } catch (error) {
      throw new Failure(fileProblem(error));
    }
  }
  return {
    name,
    stamp: undefined,
    size: undefined,
    logs: (onBytesRead) => unpack({ name, chunks: read() }, onBytesRead),
  };
}
