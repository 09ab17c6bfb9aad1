// Finds the logs that repeat one another, and flags the rows that would count a request twice. See queries/copies.
import { query } from "./queries.js";
import type { Store } from "./store.js";
import { rebuildSummaries } from "./summaries.js";

/** In epoch milliseconds. */
type Stretch = [started: number, ended: number];

/**
 * Compares the logs in these stretches of time, and where rows were changed or removed. The rows that may be copies are
 * left in `candidates`, and their number is given.
 */
export async function compareLogs(store: Store, stretches: Stretch[], hadCopies: boolean): Promise<number> {
  const [first, last] = [stretches[0]?.[0] ?? null, stretches.at(-1)?.[1] ?? null];
  const { started, ended } = await store.one<Record<"started" | "ended", number | null>>(query("copies/crowded"), {
    stretches: JSON.stringify(stretches),
    started: first,
    ended: last,
  });
  if (started === null || ended === null) return 0;
  const { rows } = await store.one<{ rows: number }>(query("copies/alike"), { started, ended });
  if (rows > 0) {
    // What two quiet logs do not share lies outside the minutes in which they overlap, and must count against them.
    const around = { started: Math.min(started, first ?? started), ended: Math.max(ended, last ?? ended) };
    await store.run(["link", "find-pairs", "group"].map((name) => query(`copies/${name}`)).join("\n"), around);
  }
  if (rows > 0 || hadCopies) await store.run(query("copies/visitor-counts"), { started, ended });
  return rows;
}

/** Flags the doubles that a release before format 9 stored. */
export async function flagStoredCopies(store: Store): Promise<void> {
  await store.run(query("ingest/prepare"));
  await store.run(query("copies/prepare"));
  const history = await store.all<{ started: number; ended: number }>(query("copies/stored-rewrites"));
  let flagged = false;
  for (const { started, ended } of history) {
    if ((await compareLogs(store, [[started, ended]], false)) === 0) continue;
    flagged = (await store.one<{ flagged: boolean }>(query("copies/flag"), { first_new_row: 0 })).flagged;
  }
  if (flagged) await rebuildSummaries(store);
}
