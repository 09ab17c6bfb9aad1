import { UsageError } from "../errors.js";
import { query } from "../store/queries.js";
import type { Row, Store } from "../store/store.js";
import { crawlerNotes } from "./crawler-notes.js";
import { saidOf } from "./crawlers.js";
import { loadJoins } from "./joins/joins.js";
import { emptyNotes, sourceNotes } from "./notes.js";
import { headOf, type Report } from "./report.js";
import { type Scope, withScope } from "./scope.js";

export const DEFAULT_HISTORY_ROWS = 20;

export interface UrlHistory extends Report {
  /** Path and query. */
  url: string;
  tables: Record<"summary" | "answers" | "requests" | "variants" | "sitemap" | "site_crawl" | "robots", Row[]>;
}

interface Target {
  host?: string;
  typed: string;
  encoded: string;
}

/** Takes a path, a whole URL, or one without its scheme. */
function parseTarget(text: string): Target {
  const [, authority, rest = ""] = /^(?:https?:\/\/)?([^/?#]*)([^#]*)/i.exec(text.trim()) ?? [];
  const typed = rest.startsWith("/") ? rest : `/${rest}`;
  const whole = `http://${authority || "host"}${typed}`;
  if (!URL.canParse(whole) || (!authority && !rest)) {
    throw new UsageError(`"${text}" is not a URL; write it as https://www.example.com/page or /page`, "url");
  }
  const { hostname, pathname, search } = new URL(whole);
  return { host: authority ? hostname.replace(/\.$/, "") : undefined, typed, encoded: pathname + search };
}

/** What Google got for one URL: over all stored days, unless the scope names some. */
export async function urlHistory(
  store: Store,
  text: string,
  given: Scope,
  limit = DEFAULT_HISTORY_ROWS,
): Promise<UrlHistory> {
  const { typed, encoded, host } = parseTarget(text);
  const scope: Scope = { ...given, host: given.host ?? host, days: "all" };
  return withScope(store, scope, {}, async (db) => {
    await db.run(query("url/keep-rows"), { typed, encoded });
    const [{ url = encoded } = {}] = await db.all<{ url?: string }>(query("url/spelling"), { typed, encoded });
    // Which URL to ask robots.txt about is known only now.
    const notes = [...db.hostNotes, ...(await loadJoins(db, scope.files, { host: scope.host, url }))];
    const parameters = { url, path: url.split("?")[0] ?? url, limit: Math.min(limit, Number.MAX_SAFE_INTEGER) };
    const read = (name: string): Promise<Row[]> => db.all(query(`url/${name}`), parameters);
    const tables = {
      summary: await read("summary"),
      answers: await read("answers"),
      requests: await read("requests"),
      variants: await read("variants"),
      sitemap: await read("sitemap"),
      site_crawl: await read("site-crawl"),
      robots: await read("robots"),
    };
    if (tables.summary.length > 0) notes.push(...(await sourceNotes(db, [])));
    else notes.push(saidOf(db.crawlers, "Google did not request this URL in these logs."), ...(await emptyNotes(db)));
    notes.push(...(await crawlerNotes(db)));
    return { report: "url", url, ...headOf(db), notes, tables };
  });
}
