import type { Scoped } from "../../reports/scope.js";
import { query } from "../../store/queries.js";

/** SQL for the places of `$keys` and `$otherKinds`. Only for Google's crawl are the URLs' keys stored. */
export async function keysOf(db: Scoped, url: string): Promise<Record<string, string>> {
  const { keys, otherKinds } = await db.one<{ keys: string | null; otherKinds: string }>(query("explore/url-keys"), {
    url,
  });
  return db.crawlers || keys === null ? { otherKinds } : { keys, otherKinds };
}
