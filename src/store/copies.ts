// Finds the logs that repeat one another, and flags the rows that would count a request twice. See queries/copies.
import { query } from "./queries.js";
import type { Store } from "./store.js";
import { rebuildSummaries } from "./summaries.js";

/** In epoch milliseconds. */
type Stretch = { started: number; ended: number };

interface Comparison {
  /** In order. */
  stretches: Stretch[];
  /** The rows from here on are not yet in the summaries. */
  firstNewRow: number;
  /** Some visitors' counts may have been flagged as a copy's, or have a copy. */
  hadCopies: boolean;
}

/** Compares the logs in some stretches of time, and where rows were changed or removed, and flags their copies. */
export async function compareLogs(store: Store, { stretches, firstNewRow, hadCopies }: Comparison): Promise<void> {
  const [first, last] = [stretches[0]?.started ?? null, stretches.at(-1)?.ended ?? null];
  const crowded = await store.one<Stretch | { started: null }>(query("copies/crowded"), {
    stretches: JSON.stringify(stretches.map(({ started, ended }) => [started, ended])),
    started: first,
    ended: last,
  });
  if (crowded.started === null) return;
  const parts = await store.all<Stretch>(query("copies/alike"), crowded);
  for (const [index, part] of parts.entries()) {
    // What two quiet logs do not share lies outside the minutes in which they share anything, and must count against them.
    const judged_from = (parts[index - 1]?.ended ?? Math.min(crowded.started, first ?? crowded.started) - 1) + 1;
    const judged_to = (parts[index + 1]?.started ?? Math.max(crowded.ended, last ?? crowded.ended) + 1) - 1;
    const steps = ["link", "find-pairs", "group"].map((name) => query(`copies/${name}`)).join("\n");
    if ((await store.run(steps, { ...part, judged_from, judged_to })).rowsChanged > 0)
      await flagCandidates(store, firstNewRow);
  }
  if (parts.length > 0 || hadCopies) await store.run(query("copies/visitor-counts"), crowded);
}

export async function flagCandidates(store: Store, firstNewRow: number): Promise<void> {
  await store.run(query("copies/flag"), { first_new_row: firstNewRow });
}

/** Flags the doubles that a release before format 9 stored. */
export async function flagStoredCopies(store: Store): Promise<void> {
  await store.run(query("ingest/prepare"));
  await store.run(query("copies/prepare"));
  for (const stretch of await store.all<Stretch>(query("copies/stored-rewrites"))) {
    await compareLogs(store, { stretches: [stretch], firstNewRow: 0, hadCopies: false });
  }
  if ((await store.all(query("copies/repeats"))).length > 0) await rebuildSummaries(store);
}
