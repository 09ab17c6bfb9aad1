// Starts DuckDB on a file, within the memory limit.
import { existsSync, statSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { type DuckDBConnection, DuckDBInstance } from "@duckdb/node-api";
import { sqlLiteral } from "./queries.js";
import type { OpenFile } from "./store.js";

export const IN_MEMORY = ":memory:";

/** The process as a whole peaks at up to twice this. */
const DEFAULT_MEMORY_LIMIT = "400MB";
/** Each thread keeps its own hash tables and buffers, which cannot all be written to disk. */
const BYTES_PER_THREAD = 100e6;

export interface EngineOptions {
  memoryLimit?: string;
}

/** This process has the file open in a way that excludes the one asked for. DuckDB's locks keep out only others. */
export class HeldHere extends Error {}

/** A limit such as `400MB`. */
export function limitInBytes(memoryLimit = DEFAULT_MEMORY_LIMIT): number {
  const power = "BKMGT".indexOf(/[a-z]/i.exec(memoryLimit)?.[0].toUpperCase() ?? "B");
  return Number.parseFloat(memoryLimit) * 1000 ** power;
}

/** How many threads fit in a limit. */
export function threadsFor(memoryLimit: string, cores = availableParallelism()): number {
  return Math.min(cores, Math.floor(limitInBytes(memoryLimit) / BYTES_PER_THREAD) || 1);
}

function settings({ memoryLimit = DEFAULT_MEMORY_LIMIT }: EngineOptions): Record<string, string> {
  return {
    memory_limit: memoryLimit,
    threads: String(threadsFor(memoryLimit)),
    autoinstall_known_extensions: "false",
    // What one statement frees goes back to the system. The default keeps 512 MB of it.
    allocator_bulk_deallocation_flush_threshold: "32MB",
    // In DuckDB 1.5 it ends in an internal error on some data, for a QUALIFY row_number() over a join.
    disabled_optimizers: "top_n_window_elimination",
    // Readers run side by side, and may not be allowed to write beside the database.
    temp_directory: join(tmpdir(), `crawlwatch-${crypto.randomUUID()}`),
  };
}

/** The same for every name of a file, and another once it has been replaced. */
export function identityOf(path: string): string {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats === undefined ? path : `${stats.dev}:${stats.ino}`;
}

/**
 * The files that this process has open. Its readers share one instance, because closing any descriptor of a file frees
 * all of the process's locks on it.
 */
const readers = new Map<string, { instance: Promise<DuckDBInstance>; users: number }>();
const writers = new Set<string>();

export async function openForReading(path: string, options: EngineOptions): Promise<OpenFile> {
  const identity = identityOf(path);
  if (writers.has(identity)) throw new HeldHere();
  const shared = readers.get(identity) ?? {
    // Without the prefix, DuckDB would open a CSV file as a database in memory.
    instance: DuckDBInstance.create(`duckdb:${path}`, { ...settings(options), access_mode: "READ_ONLY" }),
    users: 0,
  };
  readers.set(identity, shared);
  shared.users++;
  const instance = await shared.instance.catch((error: unknown) => {
    readers.delete(identity);
    throw error;
  });
  return {
    connect: () => instance.connect(),
    close() {
      if (--shared.users > 0) return;
      readers.delete(identity);
      instance.closeSync();
    },
  };
}

/** DuckDB with no file yet. Attaching one takes so little time that a reader seldom slips in before it. */
export class Writer implements OpenFile {
  private identity: string | undefined;

  private constructor(
    private readonly path: string,
    private readonly instance: DuckDBInstance,
    private readonly own: DuckDBConnection,
  ) {}

  static async start(path: string, options: EngineOptions): Promise<Writer> {
    const instance = await DuckDBInstance.create(IN_MEMORY, {
      ...settings(options),
      // Other DuckDB clients spill to PATH.tmp, and clear it when they leave.
      ...(path !== IN_MEMORY && { temp_directory: `${path}.spill` }),
      // Analysts' DuckDB 1.5 clients must be able to open the file.
      storage_compatibility_version: "v1.5.0",
      // Each row group is compressed as soon as it is full, while the scanning goes on.
      write_buffer_row_group_count: "1",
    });
    return new Writer(path, instance, await instance.connect());
  }

  /** Throws if somebody else has the file open. */
  async attach(): Promise<void> {
    const identity = this.path === IN_MEMORY ? crypto.randomUUID() : identityOf(this.path);
    if (readers.has(identity) || writers.has(identity)) throw new HeldHere();
    writers.add(identity);
    try {
      await this.hold(this.path, "crawlwatch", "READ_WRITE");
    } finally {
      writers.delete(identity);
    }
    // DuckDB may have made the file just now.
    this.identity = existsSync(this.path) ? identityOf(this.path) : identity;
    writers.add(this.identity);
  }

  /** Takes DuckDB's lock on a file, until `letGo`. ATTACH takes no parameters. */
  async hold(path: string, name: string, mode: "READ_ONLY" | "READ_WRITE"): Promise<void> {
    await this.own.run(`ATTACH ${sqlLiteral(path)} AS ${name} (TYPE duckdb, ${mode})`);
  }

  async letGo(name: string): Promise<void> {
    await this.own.run(`DETACH DATABASE IF EXISTS ${name}`);
  }

  async connect(): Promise<DuckDBConnection> {
    const connection = await this.instance.connect();
    await connection.run("USE crawlwatch");
    return connection;
  }

  close(): void {
    this.own.closeSync();
    this.instance.closeSync();
    if (this.identity !== undefined) writers.delete(this.identity);
  }
}
