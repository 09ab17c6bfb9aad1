import { existsSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DuckDBInstance } from "@duckdb/node-api";
import { Failure, messageOf } from "../errors.js";
import { SECOND } from "../time.js";
import { formatDuration } from "../wording.js";
import { isUpToDate, migrate } from "./migrations.js";
import { Store } from "./store.js";
import { copyTemplate } from "./template.js";

export interface StoreOptions {
  /** One process may write a file, or several may read it. `update` writes, but only `write` creates it. */
  access: "read" | "update" | "write";
  memoryLimit?: string;
  /** How long to wait for another process to let go of the file. */
  lockWaitMs?: number;
  /** Called once if there is a wait. */
  onLocked?: (holder: string) => void;
}

/** The process as a whole peaks at up to twice this. */
const DEFAULT_MEMORY_LIMIT = "400MB";
const DEFAULT_LOCK_WAIT_MS = 30 * SECOND;
const LOCK_RETRY_MS = 200;
const HEADER_BYTES = 3 * 4096;
const IN_MEMORY = ":memory:";

function lockHolder(message: string): string | undefined {
  if (!/Could not set lock|being used by another process/.test(message)) return undefined;
  return /(?:held in|already open in)\s+(.+?\(PID \d+\))/s.exec(message)?.[1] ?? "another process";
}

/** Where DuckDB puts what does not fit in memory. Readers run side by side, and may not be allowed to write there. */
function spillFolder(path: string, { access }: StoreOptions): string {
  return access === "read" ? join(tmpdir(), `crawlwatch-${crypto.randomUUID()}`) : `${path}.tmp`;
}

/** A file that is empty, or whose maker was killed before DuckDB had written its headers. It holds nothing. */
function isUnfinished(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size >= HEADER_BYTES) return false;
  return stats.size === 0 || readFileSync(path).toString("latin1", 8, 12) === "DUCK";
}

async function connect(path: string, options: StoreOptions): Promise<Store> {
  const waitMs = options.lockWaitMs ?? DEFAULT_LOCK_WAIT_MS;
  const deadline = Date.now() + waitMs;
  for (let attempt = 0; ; attempt++) {
    try {
      // Without the prefix, DuckDB would open a CSV file as an empty database in memory, and lose what is written.
      const instance = await DuckDBInstance.create(`duckdb:${path}`, {
        access_mode: options.access === "read" ? "READ_ONLY" : "READ_WRITE",
        memory_limit: options.memoryLimit ?? DEFAULT_MEMORY_LIMIT,
        temp_directory: spillFolder(path, options),
        // Analysts' DuckDB 1.5 clients must be able to open the file.
        storage_compatibility_version: "v1.5.0",
        autoinstall_known_extensions: "false",
      });
      return new Store(path, instance, await instance.connect());
    } catch (error) {
      const holder = lockHolder(messageOf(error));
      if (holder === undefined && options.access === "write" && attempt === 0 && isUnfinished(path)) {
        rmSync(path);
        continue;
      }
      if (holder === undefined) {
        throw new Failure(
          `cannot open the database ${path}: ${messageOf(error)}; check the file, or name another with --db`,
        );
      }
      if (Date.now() >= deadline) {
        throw new Failure(
          `the database ${path} is locked by ${holder}, still after ${formatDuration(waitMs)}; ` +
            "close that program or let it finish, then try again",
        );
      }
      if (attempt === 0) options.onLocked?.(holder);
      await sleep(LOCK_RETRY_MS);
    }
  }
}

/** Opens the database, migrating it first if an earlier version wrote it. */
export async function openStore(path: string, options: StoreOptions): Promise<Store> {
  if (options.access === "write") {
    mkdirSync(dirname(path), { recursive: true });
    if (path !== IN_MEMORY) copyTemplate(path);
  } else if (!existsSync(path)) {
    throw new Failure(`there is no database at ${path}; load a log with "crawlwatch run FILE", or name one with --db`);
  }
  const store = await connect(path, options);
  try {
    if (options.access !== "read") await migrate(store);
    if (options.access !== "read" || (await isUpToDate(store))) return store;
  } catch (error) {
    store.close();
    throw error;
  }
  store.close();
  (await openStore(path, { ...options, access: "write" })).close();
  return connect(path, options);
}
