// The entries of one file given as a sitemap: XML, a list of URLs, or a table.
import { Failure } from "../../errors.js";
import type { Log } from "../../sources/input.js";
import { countOf, formatCount } from "../../wording.js";
import type { Cells } from "./exports.js";
import { isListedUrl, type SitemapEntry } from "./listed-url.js";
import { partsOf } from "./rows.js";
import { CRAWL_NAMES, crawlColumns, crawledUrl } from "./site-crawl.js";
import { xmlEntries } from "./sitemap-xml.js";
import { cellsOf, findTable, holds, namedColumns, type Table } from "./table.js";

const NAMES = { url: [/^(old|source|page)?(url|address|loc|page)s?$/], lastmod: [/lastmod/] };

async function* tableEntries(table: Table, name: string, notes: string[] | undefined): AsyncIterable<SitemapEntry> {
  const named = namedColumns(table.header, NAMES, (field, at) => field !== "url" || holds(table, at, isListedUrl));
  const crawl = crawlColumns(table);
  const column = crawl?.url ?? named.url ?? table.sample.find((row) => row.some(isListedUrl))?.findIndex(isListedUrl);
  const counts = { rows: 0, pages: 0 };
  for await (const row of table.rows) {
    const loc = row[column ?? 0];
    if (!loc) continue;
    counts.rows++;
    const crawled = notes && crawl && crawledUrl(cellsOf(row, crawl) as Cells<never>);
    if (crawled && (crawled.is_html === false || crawled.indexable === false)) continue;
    counts.pages++;
    yield { loc, lastmod: row[named.lastmod ?? -1] || undefined };
  }
  if (counts.pages === counts.rows) return;
  notes?.push(
    `${name} is a site crawl, not a sitemap, so of its ${countOf(counts.rows, "URL")} only the indexable pages ` +
      `(${formatCount(counts.pages)}) count as listed. Give it as --site-crawl to see orphans and where the crawl goes.`,
  );
}

/** With `notes` to say so in, only the indexable pages of a site crawl are taken. */
export async function* entriesOf(document: Log, limit: number, notes?: string[]): AsyncIterable<SitemapEntry> {
  let hasUrls = false;
  for await (const part of partsOf(document, limit)) {
    if ("markup" in part) return yield* xmlEntries(part.markup);
    const table = await findTable(part.rows, { ...CRAWL_NAMES, ...NAMES });
    if (table !== undefined) yield* tableEntries(table, document.name, notes);
    hasUrls ||= table !== undefined;
  }
  if (hasUrls) return;
  throw new Failure(
    "it holds no URLs in UTF-8; give an XML sitemap, a feed, one URL a line, or a CSV file with a column of URLs",
  );
}
