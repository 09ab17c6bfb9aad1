import { type AsyncBuffer, type Compressors, parquetMetadataAsync, parquetRead, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { Failure, messageOf } from "../../errors.js";
import { Budget, checkExpansion } from "../../sources/budget.js";
import { CHUNK_BYTES, type Chunks, gather, inMemory, MAX_HELD_BYTES, type Seekable } from "../../sources/bytes.js";
import { damaged } from "../../sources/compression.js";
import type { Log } from "../../sources/input.js";
import { DAY, isoTime } from "../../time.js";
import { formatBytes } from "../../wording.js";
import { toBytes } from "../escapes.js";
import { vendorNames } from "./vendor-names.js";

/** A row group can have millions of rows, which as JavaScript values would not fit in memory. */
const VALUES_AT_ONCE = 1_000_000;

function byteString(bytes: Uint8Array): string {
  return bytes && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
}

const parsers = {
  stringFromBytes: byteString,
  jsonFromBytes: (bytes: Uint8Array): unknown => bytes && JSON.parse(byteString(bytes)),
  dateFromDays: (days: number): string => isoTime(days * DAY).slice(0, 10),
};

function checkSize(bytes: number): void {
  if (bytes <= MAX_HELD_BYTES) return;
  throw new Failure(
    `it passes the limit of ${formatBytes(MAX_HELD_BYTES)} for a Parquet row group; write it with smaller row groups`,
  );
}

const limitedCompressors: Compressors = Object.fromEntries(
  Object.entries(compressors).map(([codec, decompress]) => [
    codec,
    (input: Uint8Array, outputLength: number) => {
      checkSize(outputLength);
      return decompress(input, outputLength);
    },
  ]),
);

/** Keeps what it has read, because each batch of a row group asks for the same ranges. */
function cachedFile(stored: Seekable): AsyncBuffer {
  const cache = new Map<string, Promise<ArrayBuffer>>();
  let held = 0;
  async function read(start: number, end: number): Promise<ArrayBuffer> {
    if (!(start >= 0 && start <= end && end <= stored.size)) throw new Error("an offset lies outside the file");
    held += end - start;
    checkSize(held);
    return new Uint8Array(await gather(stored.read(start, end))).buffer;
  }
  return {
    byteLength: stored.size,
    slice(start, end = stored.size) {
      const bytes = cache.get(`${start}-${end}`) ?? read(start, end);
      // The library asks for every column at once, and after one failure does not wait for the others.
      bytes.catch(() => {});
      cache.set(`${start}-${end}`, bytes);
      return bytes;
    },
  };
}

/** 64-bit integers become strings, since a nanosecond time does not fit in a JSON number. */
function toJson(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  return JSON.stringify(value ?? null, (_, item) => (typeof item === "bigint" ? String(item) : item));
}

export async function* parquetLines(log: Log): Chunks {
  const stored = log.seekable ?? inMemory(await gather(log.chunks, MAX_HELD_BYTES));
  const budget = new Budget();
  budget.earn(stored.size);
  yield* budget.meter(rowsOf(stored));
}

async function* rowsOf(stored: Seekable): Chunks {
  try {
    const metadata = await parquetMetadataAsync(cachedFile(stored));
    const names = vendorNames(parquetSchema(metadata).children.map(({ element }) => toBytes(element.name)));
    const keys = names.map((name) => `${JSON.stringify(name)}:`);
    const batch = Math.ceil(VALUES_AT_ONCE / names.length);
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      // A few bytes can stand for a billion equal values, which the library would decode all at once.
      checkExpansion(stored.size, Number(group.num_rows) * keys.join().length);
      const options = { file: cachedFile(stored), metadata, parsers, compressors: limitedCompressors };
      for (const groupEnd = rowStart + Number(group.num_rows); rowStart < groupEnd; ) {
        const rowEnd = Math.min(groupEnd, rowStart + batch);
        let rows: unknown[][] = [];
        await parquetRead({
          ...options,
          rowStart,
          rowEnd,
          onComplete: (read) => {
            rows = read;
          },
        });
        let text = "";
        for (const row of rows) {
          text += `{${keys.map((key, column) => key + toJson(row[column])).join()}}\n`;
          if (text.length < CHUNK_BYTES) continue;
          yield Buffer.from(text, "latin1");
          text = "";
        }
        yield Buffer.from(text, "latin1");
        rowStart = rowEnd;
      }
    }
  } catch (error) {
    throw error instanceof Failure ? error : damaged("Parquet", messageOf(error));
  }
}
