import { readdirSync, readFileSync } from "node:fs";
import { Failure } from "../errors.js";
import { packageFile } from "../package-files.js";
import { flagStoredCopies } from "./copies.js";
import { hasCurrentDefinitions, replaceDefinitions } from "./definitions.js";
import { query } from "./queries.js";
import type { Store } from "./store.js";

interface Migration {
  version: number;
  file: string;
}

function listMigrations(): Migration[] {
  return readdirSync(packageFile("schemas"))
    .filter((file) => /^\d+-.*\.sql$/.test(file))
    .sort()
    .map((file) => ({ version: Number.parseInt(file, 10), file }));
}

async function storedVersion(store: Store): Promise<number> {
  const file = await store.one<{ is_ours: boolean; tables: number }>(query("store/version"));
  if (file.is_ours) return (await store.one<{ version: number }>(query("store/applied"))).version;
  if (file.tables === 0) return 0;
  throw new Failure(`${store.path} is a DuckDB file that crawlwatch did not write; name another with --db`);
}

/** The migrations that the file still needs. Refuses a file from a newer crawlwatch. */
async function pendingMigrations(store: Store): Promise<Migration[]> {
  const known = currentFormat();
  const stored = await storedVersion(store);
  if (stored > known) {
    throw new Failure(
      `${store.path} was written by a newer crawlwatch (format ${stored}; this one reads up to ${known}); ` +
        "upgrade crawlwatch, or name another file with --db",
    );
  }
  return listMigrations().filter(({ version }) => version > stored);
}

/** The format that this version writes. */
export function currentFormat(): number {
  return listMigrations().at(-1)?.version ?? 0;
}

export async function isUpToDate(store: Store): Promise<boolean> {
  return (await pendingMigrations(store)).length === 0 && (await hasCurrentDefinitions(store));
}

/** Brings the file up to date in one transaction, so that a crash leaves it as it was. */
export async function migrate(store: Store, onNotice?: (notice: string) => void): Promise<void> {
  if (await isUpToDate(store)) return;
  if ((await storedVersion(store)) > 0) onNotice?.(`upgrading ${store.path}, which takes a while if it is large`);
  await store.transaction(async () => {
    const pending = await pendingMigrations(store);
    const hasUncomparedLogs = pending.some(({ version }) => version === 9) && (await storedVersion(store)) > 0;
    for (const { file, version } of pending) {
      await store.run(readFileSync(packageFile(`schemas/${file}`), "utf8"));
      await store.run(query("store/record-migration"), { version });
    }
    await replaceDefinitions(store);
    if (hasUncomparedLogs) await flagStoredCopies(store);
  });
}
