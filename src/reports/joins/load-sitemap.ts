// Fills the view `sitemap` for this connection.

import type { Connection } from "../../store/connection.js";
import { query } from "../../store/queries.js";
import { countOf } from "../../wording.js";
import type { Messages } from "./documents.js";
import { SitemapReader, type SitemapRow } from "./sitemap.js";

const BATCH_ROWS = 20_000;
const NAMED_HOSTS = 5;

/** Each location comes with the host that its bare paths belong to, if that is known. */
export async function loadSitemap(
  db: Connection,
  sitemaps: { location: string; host: string | null }[],
  messages: Messages,
): Promise<void> {
  await db.run(query("joins/begin-sitemap"));
  const reader = new SitemapReader(messages);
  for (const { location, host } of sitemaps) {
    const batch: SitemapRow[] = [];
    const flush = (): Promise<unknown> =>
      db.run(query("joins/add-listed-urls"), { rows: JSON.stringify(batch.splice(0)), host });
    for await (const row of reader.read(location)) if (batch.push(row) === BATCH_ROWS) await flush();
    await flush();
  }
  reader.finish();
  await db.run(query("joins/finish-sitemap") + query("scope/mark-kept"), { name: "sitemap" });
  const hosts = await db.all<{ host: string | null; urls: number; has_logs: boolean }>(query("joins/sitemap-hosts"));
  if (hosts.length === 0 && messages.problems.length === 0) messages.notes.push("The sitemap lists no URLs.");
  for (const { host, urls } of hosts.filter(({ has_logs }) => !has_logs).slice(0, NAMED_HOSTS)) {
    messages.notes.push(
      `The sitemap lists ${countOf(urls, "URL")} on ${host ?? "no host"}, for which there are no logs, so nothing is known of them. ` +
        "Load that host's logs, or check that it is spelled as in the logs (with or without www).",
    );
  }
}
