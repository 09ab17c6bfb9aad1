import { createReadStream, existsSync, realpathSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { Failure } from "./errors.js";
import { makeFolder } from "./make-folder.js";

/** A slip between --db and --out must not cost the stored history. */
async function isDatabase(path: string): Promise<boolean> {
  return (await text(createReadStream(path, { start: 8, end: 11 }))) === "DUCK";
}

/** Has `write` fill a file beside `path` and then renames it, so that a reader sees the old file or the whole new one. */
export async function writeAtomically(path: string, write: (file: string) => Promise<unknown>): Promise<void> {
  try {
    // A rename would replace a device or a pipe, such as /dev/null.
    if (existsSync(path) && !statSync(path).isFile()) return void (await write(path));
    if (existsSync(path) && (await isDatabase(path))) throw new Failure(`${path} is a database; name another file`);
    const target = existsSync(path) ? realpathSync(path) : path;
    const partial = `${target}.${process.pid}.partial`;
    makeFolder(dirname(target));
    try {
      await write(partial);
      renameSync(partial, target);
    } finally {
      rmSync(partial, { force: true });
    }
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new Failure(`cannot write ${path}: ${error.message.split(",")[0]}; put that right, or name another file`);
  }
}
