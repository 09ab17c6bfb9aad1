import { createHash } from "node:crypto";
import { type BigIntStats, closeSync, createReadStream, fstatSync, openSync, readSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { Failure, messageOf } from "../errors.js";
import { CHUNK_BYTES, type Chunks, counted } from "./bytes.js";
import type { Input, Log } from "./input.js";
import { wrappingOf } from "./magic.js";
import { unpack } from "./unpack.js";

/** How much of each end of a compressed file goes into its stamp. */
const SAMPLE_BYTES = 4096;

/** Detection reads no more of a plain file; workers read the rest by offset. */
const FIRST_CHUNK_BYTES = 64 << 10;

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

/** A compressed file ends in a checksum of its content, so it can be known again under the name logrotate gives it. */
function stampOf(path: string, fd: number, stats: BigIntStats, head: Buffer): string {
  if (!["gzip", "bzip2", "zstd"].includes(wrappingOf(head)?.name ?? ""))
    return `${path} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}`;
  const hash = createHash("sha1").update(head);
  const size = Number(stats.size);
  if (size > head.length) hash.update(readAt(fd, size - SAMPLE_BYTES, SAMPLE_BYTES));
  return `${size} ${hash.digest("base64url")}`;
}

function openFile(path: string): { fd: number; size: number; head: Buffer; stamp: string } {
  const fd = orFailure(() => openSync(path, "r"));
  try {
    const stats = fstatSync(fd, { bigint: true });
    const size = Number(stats.size);
    const head = readAt(fd, 0, Math.min(size, SAMPLE_BYTES));
    return { fd, size, head, stamp: stampOf(path, fd, stats, head) };
  } catch (error) {
    closeSync(fd);
    throw error;
  }
}

export function fileInput(path: string): Input {
  const listed = openFile(path);
  closeSync(listed.fd);
  const input: Input = { name: path, stamp: listed.stamp, size: listed.size, logs };

  async function* logs(onBytesRead: (count: number) => void): AsyncIterable<Log> {
    const { fd, size, head, stamp } = openFile(path);
    // The name may have passed to another file since it was listed.
    input.stamp = stamp;
    let isOpen = true;
    // A decoder that was reading ahead must not reach whichever file gets this descriptor next.
    async function* read(start: number, end: number, firstLength = CHUNK_BYTES): Chunks {
      for (let offset = start, length = firstLength; isOpen && offset < end; length = CHUNK_BYTES) {
        const chunk = readAt(fd, offset, Math.min(length, end - offset));
        if (chunk.length === 0) return;
        offset += chunk.length;
        yield chunk;
      }
    }
    const seekable = { size, read };
    try {
      if (!wrappingOf(head)) {
        const chunks = counted(read(0, size, FIRST_CHUNK_BYTES), onBytesRead);
        yield { name: path, chunks, seekable, file: { fd, size } };
      } else yield* unpack({ name: path, chunks: read(0, size), seekable }, onBytesRead);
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
