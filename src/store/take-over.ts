// Lets a writer past readers. The file is replaced by a copy of itself: they keep the old one until they reconnect, and
// the writer has the new one to itself. The two are equal byte for byte, so a crash at any step loses nothing, and a
// write-ahead log fits either.
import {
  constants,
  existsSync,
  linkSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statfsSync,
  statSync,
} from "node:fs";
import { chmod, chown, copyFile, open } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { messageOf } from "../errors.js";
import { formatBytes } from "../wording.js";
import type { Writer } from "./engine.js";

/** The copy must not leave the run itself without room. */
const SPARE_BYTES = 16e6;

/** The copy could not be made, or not put in place. The message says why. */
export class CannotCopy extends Error {}

function versionOf(path: string): string {
  const { ino, size, mtimeNs } = statSync(path, { bigint: true });
  return `${ino} ${size} ${mtimeNs}`;
}

async function giveOwner(path: string, { mode, uid, gid }: Stats): Promise<void> {
  // Only root may give a file away. Anybody else can still keep its group.
  await chown(path, uid, gid)
    .catch(() => chown(path, -1, gid))
    .catch(() => undefined);
  await chmod(path, mode);
}

/** An empty DuckDB file, whose lock the system frees when its holder dies. It appears whole or not at all. */
async function makeLock(writer: Writer, lock: string, like: Stats): Promise<void> {
  if (existsSync(lock)) return;
  const draft = `${lock}.${process.pid}.tmp`;
  try {
    await writer.hold(draft, "draft", "READ_WRITE");
    await writer.letGo("draft");
    await giveOwner(draft, like);
    linkSync(draft, lock);
  } catch (error) {
    if (!existsSync(lock)) throw new CannotCopy(messageOf(error));
  } finally {
    rmSync(draft, { force: true });
  }
}

async function copyOf(file: string, copy: string): Promise<void> {
  const stats = statSync(file);
  await copyFile(file, copy, constants.COPYFILE_FICLONE_FORCE).catch(() => {
    const { bavail, bsize } = statfsSync(dirname(file));
    if (bavail * bsize >= stats.size + SPARE_BYTES) return copyFile(file, copy);
    throw new CannotCopy(
      `it needs ${formatBytes(stats.size + SPARE_BYTES)} and ${formatBytes(bavail * bsize)} are free`,
    );
  });
  const handle = await open(copy, "r+");
  await handle.sync().finally(() => handle.close());
  await giveOwner(copy, stats);
}

/** A copy that a crash left. Only the holder of the database, or of its lock file, may remove one. */
export function removeLeftCopy(path: string): void {
  rmSync(`${realpathSync(path)}.copy`, { force: true });
}

/** Attaches the writer to a copy. Throws DuckDB's own error if another writer, or a new reader, came first. */
export async function takeOver(writer: Writer, path: string): Promise<void> {
  const file = realpathSync(path);
  const [lock, copy] = [`${file}.lock`, `${file}.copy`];
  await makeLock(writer, lock, statSync(file));
  await writer.hold(lock, "turn", "READ_WRITE");
  try {
    const drafts = readdirSync(dirname(lock)).filter(
      (name) => name.startsWith(`${basename(lock)}.`) && name.endsWith(".tmp"),
    );
    for (const name of drafts) rmSync(join(dirname(lock), name), { force: true });
    const copied = versionOf(file);
    await copyOf(file, copy);
    // Copying closes a descriptor, which would free this lock if it were taken before. It keeps other writers out.
    await writer.hold(path, "original", "READ_ONLY");
    if (versionOf(file) === copied) renameSync(copy, file);
    await writer.letGo("original");
    await writer.attach();
  } catch (error) {
    throw error instanceof Error && "syscall" in error ? new CannotCopy(error.message.split(",")[0]) : error;
  } finally {
    rmSync(copy, { force: true });
    await writer.letGo("original");
    await writer.letGo("turn");
  }
}
