import { createGunzip, gunzipSync } from "node:zlib";
import { Failure, messageOf } from "../errors.js";
import { CHUNK_BYTES, type Chunks, through } from "./bytes.js";
import { EndsEarly } from "./input.js";

/** What a small file may grow to in one piece. */
const WHOLE_OUTPUT_BYTES = 16 << 20;

export async function* gunzip(source: Chunks): Chunks {
  try {
    yield* through(source, createGunzip({ chunkSize: CHUNK_BYTES }));
  } catch (error) {
    if (error instanceof Failure) throw error;
    if ((error as NodeJS.ErrnoException).code === "Z_BUF_ERROR") {
      throw new EndsEarly("the gzip data ends early; copy the file again and rerun");
    }
    throw new Failure(`the gzip data is damaged (${messageOf(error)}); copy the file again and rerun`);
  }
}

/** A stream costs several times what a small file's inflating does. Undefined leaves large or damaged data to it. */
export function gunzipWhole(data: Buffer): Buffer | undefined {
  // The last four bytes give the size of the last member, which is usually the only one.
  const size = data.length < 4 ? 0 : data.readUInt32LE(data.length - 4);
  if (size > WHOLE_OUTPUT_BYTES) return undefined;
  try {
    return gunzipSync(data, { chunkSize: Math.max(size + 1, 4096), maxOutputLength: WHOLE_OUTPUT_BYTES });
  } catch {
    return undefined;
  }
}
