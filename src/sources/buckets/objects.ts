import picomatch from "picomatch";
import { type Chunks, inMemory, peek, type Seekable } from "../bytes.js";
import { isNamedBefore } from "../dates.js";
import type { Input, Log } from "../input.js";
import { isLitter } from "../litter.js";
import { gunzipAhead } from "../small-gzip.js";
import { unpack } from "../unpack.js";
import type { Bucket } from "./bucket.js";
import type { BucketObject } from "./driver.js";
import { parseBucketUrl } from "./url.js";

/** Objects up to this size are downloaded whole and ahead of their turn. For larger ones the wait hardly counts. */
const PREFETCH_BYTES = 8e6;

/** The inputs at a bucket URL. `older` stands for each object from before `since`, in epoch milliseconds. */
export async function* listObjects(bucket: Bucket, url: string, since: number): AsyncIterable<Input | "older"> {
  const { scheme, name, prefix } = parseBucketUrl(url);
  const folderLength = fixedPart(prefix).lastIndexOf("/") + 1;
  for await (const object of matching(bucket, prefix)) {
    const below = object.key.slice(folderLength);
    // Folder markers are empty objects.
    if (object.size === 0 || below.split("/").some(isLitter)) continue;
    if (object.modified < since || isNamedBefore(below, since)) yield "older";
    else yield objectInput(bucket, `${scheme}://${name}/${object.key}`, object);
  }
}

function fixedPart(pattern: string): string {
  return pattern.replace(/[*?[{].*/s, "");
}

async function* matching(bucket: Bucket, path: string): AsyncIterable<BucketObject> {
  if (fixedPart(path) !== path) {
    const matches = picomatch([path, `${path.replace(/\/$/, "")}/**`]);
    for await (const object of bucket.list(fixedPart(path))) {
      if (matches(object.key) || object.key.startsWith(path)) yield object;
    }
    return;
  }
  if (path === "" || path.endsWith("/")) return yield* bucket.list(path);
  // "logs" means the folder of that name if there is one, and not also "logs-old".
  let isFolder = false;
  for await (const object of bucket.list(`${path}/`)) {
    isFolder = true;
    yield object;
  }
  if (isFolder) return;
  for await (const object of bucket.list(path)) {
    yield object;
    if (object.key === path) return;
  }
}

function objectInput(bucket: Bucket, name: string, object: BucketObject): Input {
  const { key, size, version } = object;
  let fetched: ReturnType<typeof download> | undefined;

  async function download(): Promise<{ head: Buffer; chunks: Chunks; inflating: ReturnType<typeof gunzipAhead> }> {
    const { head, chunks } = await peek(bucket.read(key, object), PREFETCH_BYTES + 1);
    return { head, chunks, inflating: head.length === size ? gunzipAhead(head) : undefined };
  }

  function prefetch(): void {
    if (size <= PREFETCH_BYTES) fetched ??= download();
  }

  async function* logs(onBytesRead: (count: number) => void): AsyncIterable<Log> {
    prefetch();
    const early = await fetched;
    fetched = undefined;
    const read = (start: number, end: number): Chunks => bucket.read(key, object, { start, end: Math.min(end, size) });
    let seekable: Seekable | undefined = { size, read };
    // An object that has changed since it was listed is read as it is now.
    if (early) seekable = early.head.length === size ? inMemory(early.head) : undefined;
    yield* unpack({ name, chunks: early?.chunks ?? bucket.read(key, object), seekable }, onBytesRead, early?.inflating);
  }

  return { name, stamp: `${name} ${version} ${size}`, size, logs, prefetch };
}
