// Keeps the summaries of schemas/008-summaries.sql equal to what the rows give.
import type { Connection } from "./connection.js";
import { query } from "./queries.js";

export const SUMMARY_QUERIES = ["prepare", "counts", "url-states", "url-answers"].map((name) => `summaries/${name}`);

/** Takes in the rows from an id on, and those in the table `touched`. It belongs in the transaction that made them. */
export async function updateSummaries(connection: Connection, firstNewRow: number): Promise<void> {
  await connection.run(SUMMARY_QUERIES.map(query).join("\n"), { first_new_row: firstNewRow });
}

export async function rebuildSummaries(connection: Connection): Promise<void> {
  await connection.run(query("summaries/clear"));
  await updateSummaries(connection, 0);
}
