// A damaged database is never repaired or replaced: it may be the only copy of the history.
import { statSync } from "node:fs";
import { Failure, messageOf } from "../errors.js";
import { formatBytes } from "../wording.js";
import { query } from "./queries.js";
import type { Store } from "./store.js";

const UNREADABLE = /Could not read enough bytes from file "[^"]*"|Corrupt database file[^;\n]*/;

function damaged(path: string, cause: string): Failure {
  return new Failure(
    `the database ${path} is damaged (${cause}), and was left as it is; restore it from a backup, and delete ` +
      `${path}.wal if there is one; without a backup, move it away and the next run loads the logs that are at hand`,
  );
}

/** The error in the user's terms if it shows damage, and otherwise as it is. */
export function explainDamage(path: string, error: unknown): unknown {
  const message = messageOf(error);
  if (message.includes("Failure while replaying WAL")) {
    return new Failure(
      `${path}.wal does not belong to the database ${path}, as when a backup was restored beside it, and both were ` +
        `left as they are; if you restored a backup, delete ${path}.wal and the next run loads what is missing`,
    );
  }
  if (message.includes("not a valid DuckDB database file")) {
    return new Failure(
      `cannot open the database ${path}: it is not a valid DuckDB database file, and was left as it is; name another ` +
        "with --db or, if this was the database, restore it from a backup or move it away",
    );
  }
  const [found] = UNREADABLE.exec(message) ?? [];
  if (found?.startsWith("Corrupt")) return damaged(path, "a checksum does not match");
  return found === undefined ? error : damaged(path, "it ends early");
}

/** A file that was cut short can still open, if its catalogue lies before the cut. */
export async function checkLength(store: Store): Promise<void> {
  const { bytes } = await store.one<{ bytes: number }>(query("store/used-bytes"));
  const { size } = statSync(store.path);
  if (size >= bytes) return;
  await store.run("PRAGMA disable_checkpoint_on_shutdown");
  throw damaged(store.path, `it ends after ${formatBytes(size)} of ${formatBytes(bytes)}`);
}
