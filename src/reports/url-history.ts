import type { Config } from "../config/config.js";
import { UsageError } from "../errors.js";
import { query } from "../store/queries.js";
import type { Row, Store } from "../store/store.js";
import type { Join } from "./joins/joins.js";
import { emptyNotes, sourceNotes } from "./notes.js";
import type { Report, Selection } from "./report.js";
import { giveHost, select } from "./selection.js";

export const DEFAULT_HISTORY_ROWS = 20;

export interface UrlHistory extends Report {
  /** Path and query. */
  url: string;
  tables: Record<"summary" | "answers" | "requests" | "variants" | "sitemap" | "robots", Row[]>;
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
    throw new UsageError(`"${text}" is not a URL; write it as https://www.example.com/page or /page`);
  }
  const { hostname, pathname, search } = new URL(whole);
  return { host: authority ? hostname.replace(/\.$/, "") : undefined, typed, encoded: pathname + search };
}

/** What Google got for one URL: over all stored days, unless the selection names some. */
export async function urlHistory(
  store: Store,
  text: string,
  selection: Selection,
  config: Pick<Config, "segments">,
  limit = DEFAULT_HISTORY_ROWS,
  join?: Join,
): Promise<UrlHistory> {
  const { typed, encoded, host: named } = parseTarget(text);
  const host = selection.host ?? named;
  const notes = await giveHost(store, host);
  const period = await select(store, { ...selection, host, allDays: true }, config);
  const [stored] = typed === encoded ? [] : await store.all<{ url: string }>(query("url/spelling"), { typed, encoded });
  const url = stored?.url ?? encoded;
  notes.push(...((await join?.(store, { host, url })) ?? []));
  const parameters = { url, path: url.split("?")[0] ?? url, limit: Math.min(limit, Number.MAX_SAFE_INTEGER) };
  const read = (name: string): Promise<Row[]> => store.all(query(`url/${name}`), parameters);
  const tables = {
    summary: await read("summary"),
    answers: await read("answers"),
    requests: await read("requests"),
    variants: await read("variants"),
    sitemap: await read("sitemap"),
    robots: await read("robots"),
  };
  if (tables.summary.length > 0) notes.push(...(await sourceNotes(store, [])));
  else
    notes.push("Google did not request this URL in these logs.", ...(await emptyNotes(store, { ...selection, host })));
  return { report: "url", url, ...period, timezone: selection.timezone, notes, tables };
}
