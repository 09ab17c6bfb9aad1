import type { Connection } from "./connection.js";
import { query } from "./queries.js";

/** Takes logs that name no host to be about `host`, on this connection, unless another log names it. Gives a note if so. */
export async function giveHost(connection: Connection, host: string | undefined): Promise<string[]> {
  if (host === undefined || !(await connection.one(query("scope/give-host"), { host })).is_given) return [];
  return [`The logs that name no host are taken to be those of ${host}.`];
}
