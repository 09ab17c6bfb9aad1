import type { Connection } from "./connection.js";
import { fillIn } from "./queries.js";

/**
 * A thread that asks DuckDB for a result spins while one of DuckDB's own works on it, and so takes a core from other
 * work. Statements that threads cannot share are therefore run without those. That holds for the whole open file, so it
 * is only for a writer, or for a command that has its process to itself.
 */
export async function onOwnThread<T>(db: Connection, work: () => Promise<T>): Promise<T> {
  const setIdle = (isIdle: boolean): Promise<unknown> => db.run(fillIn("store/idle-threads", String(isIdle)));
  await setIdle(true);
  const result = await work().catch(async (error: unknown) => {
    // A failed transaction takes no statement, and its error is the one worth telling.
    await setIdle(false).catch(() => undefined);
    throw error;
  });
  await setIdle(false);
  return result;
}
