// Keeps the summaries of schemas/008-summaries.sql equal to what the rows give.
import type { Connection } from "./connection.js";
import { query } from "./queries.js";

const ONCE = ["prepare", "counts", "url-states", "reopen-urls"].map((name) => `summaries/${name}`);
const FOR_EACH_STRETCH = "summaries/url-answers";
export const SUMMARY_QUERIES = [...ONCE, FOR_EACH_STRETCH];

/** Putting each URL's answers in order takes memory that DuckDB cannot all spill, so a long time is done in stretches. */
const ROWS_AT_ONCE = 2_000_000;

/** Takes in the rows from an id on, and those in the table `touched`. It belongs in the transaction that made them. */
export async function updateSummaries(
  connection: Connection,
  firstNewRow: number,
  rowsAtOnce = ROWS_AT_ONCE,
): Promise<void> {
  const stretches = await connection.all<{ from: number; until: number }>(ONCE.map(query).join("\n"), {
    first_new_row: firstNewRow,
    rows_at_once: rowsAtOnce,
  });
  for (const stretch of stretches) await connection.run(query(FOR_EACH_STRETCH), stretch);
}

export async function rebuildSummaries(connection: Connection, rowsAtOnce?: number): Promise<void> {
  await connection.run(query("summaries/clear"));
  await updateSummaries(connection, 0, rowsAtOnce);
}
