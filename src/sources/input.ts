import { Failure } from "../errors.js";
import type { Seekable } from "./bytes.js";

/** A file, a bucket's object or standard input: listed, but not opened yet. */
export interface Input {
  /** An absolute path, a bucket URL, or `-`. Holds no credentials. */
  name: string;
  /**
   * Equal stamps mean equal content, so a stamp that was read before spares a read: name, size and change time for a
   * file, name and ETag for an object. Undefined when nothing can be known without reading. `logs` renews it when it
   * opens the file, so record the stamp after reading, not before.
   */
  stamp: string | undefined;
  /** Stored bytes, for the progress bar. */
  size: number | undefined;
  /** The logs inside, in order: one, or an archive's many. Finish with each before asking for the next. */
  logs(onBytesRead: (count: number) => void): AsyncIterable<Log>;
  /** A hint that `logs` will be called soon, on which a small input is downloaded and inflated. */
  prefetch?(): void;
}

/** An input that could not be listed. The others are still read. */
export interface UnlistedInput {
  name: string;
  error: string;
}

/** One log's decompressed bytes. */
export interface Log {
  /** The input's name, followed by the member's when it comes from an archive. */
  name: string;
  /**
   * Each chunk is the reader's to keep, but not to transfer: chunks may share memory. Throws `EndsEarly` after the last
   * good byte of a cut file, and `Failure` when the bytes given so far cannot be trusted. Messages leave out the name.
   */
  chunks: AsyncIterable<Buffer>;
  /** Set for an uncompressed regular file, which workers read by offset. Open until the next log is asked for. */
  file?: { fd: number; size: number };
  /** Set when the same bytes can be read in any order, as Parquet needs. */
  seekable?: Seekable;
}

/** The input stops short, but what came before is sound, so its complete lines are kept. */
export class EndsEarly extends Failure {}
