import type { Ranges } from "../crawlers/ranges.js";
import { createVerifier } from "../crawlers/verifier.js";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { createStagedTables, declareStaged, runStaged } from "./load/staging.js";
import { UnparsedLines } from "./scan/rejected.js";

const REVISE = declareStaged({
  file: "ingest/revise-rejected",
  table: "staged_revisions",
  shape: { stored_row: "DOUBLE", time: "DOUBLE", line: "VARCHAR" },
});

/** Releases before format 9 kept a rejected line whole, even with a visitor's spliced into it, and without its time. */
export async function reviseRejected(store: Store, ranges: Ranges): Promise<void> {
  createStagedTables(store);
  const readers = new Map<string, UnparsedLines>();
  for (;;) {
    const raw = await store.all<{ stored_row: number; line: string; options: string }>(query("ingest/raw-rejected"));
    const revised = raw.map(({ stored_row, line, options }) => {
      const unparsed = readers.get(options) ?? new UnparsedLines(JSON.parse(options), createVerifier(ranges));
      readers.set(options, unparsed);
      return { stored_row, ...(line === "" ? { line, time: null } : unparsed.salvage(line)) };
    });
    if ((await runStaged(store, REVISE, revised)) === 0) return;
  }
}
