import type { Store } from "./store.js";

/** Visits a large result's rows as arrays, without holding them all. */
export async function eachRow<T extends unknown[]>(store: Store, sql: string, visit: (row: T) => void): Promise<void> {
  for await (const chunk of await store.connection.stream(sql)) {
    for (const row of chunk.getRows()) visit(row as T);
  }
}
