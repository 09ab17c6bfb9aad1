import type { Connection } from "./connection.js";
import { fillIn } from "./queries.js";

/**
 * A thread that asks DuckDB for a result spins while one of DuckDB's own works on it, and so takes a core from other
 * work. Statements that threads cannot share are therefore run without those. That holds for the whole open file, so it
 * is only for a writer, or for a command that has its process to itself.
 */
export async function idleThreads(db: Connection, areIdle: boolean): Promise<void> {
  await db.run(fillIn("store/idle-threads", String(areIdle)));
}

export async function onOwnThread<T>(db: Connection, work: () => Promise<T>): Promise<T> {
  await idleThreads(db, true);
  const result = await work().catch(async (error: unknown) => {
    // A failed transaction takes no statement, and its error is the one worth telling.
    await idleThreads(db, false).catch(() => undefined);
    throw error;
  });
  await idleThreads(db, false);
  return result;
}
