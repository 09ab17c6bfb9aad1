// Where an export goes: a folder or a bucket, in which each file is replaced in one step.
import { existsSync, readdirSync, readFileSync, renameSync, rmdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve, sep } from "node:path";
import { text } from "node:stream/consumers";
import { Failure } from "../errors.js";
import { makeFolder } from "../make-folder.js";
import { isUrl } from "../sources/buckets/url.js";

/** Keys are paths below the destination, with forward slashes. */
export interface Destination {
  /** A local folder in which to prepare files for `put`. */
  workspace: string;
  /** The size of each file whose key starts with `prefix`, which is a folder's or a file's name. */
  list(prefix: string): Promise<Map<string, number>>;
  read(key: string): Promise<string>;
  /** Makes sure of a folder, where there are any. Trino refuses a table whose folder is missing. */
  addFolder?(key: string): void;
  /** Moves a local file into place. A reader sees the old file or the whole new one. */
  put(key: string, file: string): Promise<void>;
  delete(key: string): Promise<void>;
}

function openFolder(folder: string): Destination {
  if (existsSync(folder) && !statSync(folder).isDirectory())
    throw new Failure("it is not a folder; name one, old or new");
  return {
    // A rename is only atomic within one file system.
    workspace: folder,
    async list(prefix) {
      const path = join(folder, prefix);
      if (!existsSync(path)) return new Map();
      const below = statSync(path).isDirectory() ? readdirSync(path, { recursive: true, encoding: "utf8" }) : [""];
      return new Map(below.map((name) => [join(prefix, name).replaceAll(sep, "/"), statSync(join(path, name)).size]));
    },
    read: async (key) => readFileSync(join(folder, key), "utf8"),
    addFolder: (key) => makeFolder(join(folder, key)),
    async put(key, file) {
      makeFolder(dirname(join(folder, key)));
      renameSync(file, join(folder, key));
    },
    async delete(key) {
      const path = join(folder, key);
      rmSync(path, { force: true });
      if (readdirSync(dirname(path)).length === 0) rmdirSync(dirname(path));
    },
  };
}

async function openBucketFolder(url: string): Promise<Destination> {
  const { openBucket } = await import("../sources/buckets/bucket.js");
  const bucket = await openBucket(url);
  const root = bucket.prefix.replace(/[^/]$/, "$&/");
  return {
    workspace: tmpdir(),
    async list(prefix) {
      const sizes = new Map<string, number>();
      for await (const { key, size } of bucket.list(root + prefix)) sizes.set(key.slice(root.length), size);
      return sizes;
    },
    read: (key) => text(bucket.read(root + key)),
    async put(key, file) {
      await bucket.write(root + key, readFileSync(file));
      rmSync(file);
    },
    delete: (key) => bucket.delete(root + key),
  };
}

export async function openDestination(destination: string): Promise<Destination> {
  // A bucket's URL that lost a slash must not become a folder named "s3:".
  const isBucket = isUrl(destination) || /^(s3|gs|az):/i.test(destination);
  return isBucket ? openBucketFolder(destination) : openFolder(resolve(destination));
}
