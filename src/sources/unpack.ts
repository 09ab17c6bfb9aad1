import { type Chunks, chunksOf, peek } from "./bytes.js";
import { gunzip, gunzipWhole } from "./gzip.js";
import type { Log } from "./input.js";

/** Enough of a file's start to tell what it is. */
export const MAGIC_BYTES = 512;

export function isCompressed(head: Buffer): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

/** The logs inside some bytes. `size` is given where it is known. */
export async function* unpack(name: string, source: Chunks, size?: number): AsyncIterable<Log> {
  const { head, chunks } = await peek(source, MAGIC_BYTES);
  if (!isCompressed(head)) return yield { name, chunks };
  const whole = head.length === size ? gunzipWhole(head) : undefined;
  yield { name, chunks: whole ? chunksOf(whole) : gunzip(chunks) };
}
