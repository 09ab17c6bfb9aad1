// Reads sitemaps of any kind, following each index to its children.
import { JOINED_FILES } from "../../config/joined-files.js";
import { isUrl } from "../../crawlers/range-files.js";
import { Failure } from "../../errors.js";
import { counted } from "../../sources/bytes.js";
import type { Log } from "../../sources/input.js";
import { countOf, formatBytes, formatCount } from "../../wording.js";
import { badUrls, Leftovers, type Messages, nameOf, openDocuments } from "./documents.js";
import type { Join } from "./join.js";
import { type ListedUrl, toLastmod, toListedUrl } from "./listed-url.js";
import { entriesOf } from "./sitemap-entries.js";
import { locateChild } from "./sitemap-index.js";
import { loadUrlRows } from "./url-rows.js";

/** What Google takes in one file. Its 50 MB are 52,428,800 bytes, uncompressed. */
const GOOGLE_LIMITS = { entries: 50_000, bytes: 50 * 2 ** 20 };
const NAMED_OVERSIZED = 5;

/** Far past Google's, which also reads no index within an index. */
export const SITEMAP_LIMITS = {
  /** Of one file, decompressed. */
  bytes: 200e6,
  /** Indexes within indexes. */
  depth: 5,
  files: 50_000,
  urls: 10_000_000,
};

/** When this many children of an index fail in a row, the server is down or is refusing us. */
const MAX_FAILURES_RUNNING = 10;

export interface SitemapRow extends ListedUrl {
  lastmod: string | null;
  file: string;
}

/** Yields listed URLs, and adds to `messages` what went wrong on the way. The limits hold for all that it reads. */
export class SitemapReader {
  readonly #read = new Set<string>();
  readonly #badUrls = badUrls();
  readonly #badDates = new Leftovers("unclear date", undefined, "write 2026-11-02");
  readonly #oversized: string[] = [];
  #files = 0;
  #urls = 0;

  constructor(
    private readonly messages: Messages,
    private readonly limits = SITEMAP_LIMITS,
    /** Whether every URL of a site crawl counts, as a migration's old ones do, or only its indexable pages. */
    private readonly takesWholeCrawl = false,
  ) {}

  async *read(location: string, depth = 0): AsyncIterable<SitemapRow> {
    if (this.#read.has(location) || this.#urls > this.limits.urls) return;
    const indexes = new Map<string, string[]>();
    try {
      for await (const document of openDocuments(location)) {
        // A download's name has lost its query and password, which its children need.
        const name = isUrl(location) && document.name === nameOf(location) ? location : document.name;
        if (this.#read.has(name)) continue;
        this.#read.add(name);
        const children: string[] = [];
        try {
          yield* this.#readDocument(document, children);
        } catch (error) {
          this.#complain(name, error);
        }
        if (children.length > 0) indexes.set(name, children);
      }
    } catch (error) {
      this.#complain(location, error);
    }
    // Children come last, since a folder or an archive may have held them already.
    for (const [index, children] of indexes) yield* this.#readChildren(index, children, depth);
  }

  /** Says what was left out of the files that could be read. */
  finish(): void {
    if (this.#oversized.length > 0) {
      const more = this.#oversized.length - NAMED_OVERSIZED;
      const named = this.#oversized.slice(0, NAMED_OVERSIZED).join("; ") + (more > 0 ? `; and ${more} more` : "");
      this.messages.notes.push(
        `A sitemap may hold at most 50,000 URLs and 50 MB, or Google may not read it: ${named}. ` +
          "All of it is counted here. Split it, and list the parts in a sitemap index.",
      );
    }
    this.messages.notes.push(...this.#badUrls.notes("sitemap"), ...this.#badDates.notes("sitemap"));
  }

  async *#readDocument(document: Log, children: string[]): AsyncIterable<SitemapRow> {
    const { bytes, files, urls } = this.limits;
    const size = { entries: 0, bytes: 0 };
    const chunks = counted(document.chunks, (count) => {
      size.bytes += count;
    });
    const entries = entriesOf({ ...document, chunks }, bytes, this.takesWholeCrawl ? undefined : this.messages.notes);
    for await (const { loc, lastmod: date, isSitemap } of entries) {
      size.entries++;
      const listed = isSitemap ? undefined : toListedUrl(loc);
      if (isSitemap) {
        if (++this.#files > files) throw new Failure(`it passes the limit of ${formatCount(files)} sitemaps in all`);
        // The copy lets go of the large piece of text that the parser cut it from.
        children.push(Buffer.from(loc).toString());
      } else if (listed === undefined) this.#badUrls.add(loc, document.name);
      else {
        if (++this.#urls > urls) throw new Failure(`it passes the limit of ${formatCount(urls)} URLs in all`);
        const lastmod = date === undefined ? null : toLastmod(date);
        if (date !== undefined && lastmod === null) this.#badDates.add(date, document.name);
        yield Object.assign(listed, { lastmod, file: document.name });
      }
    }
    // A table is an export, which Google is never given.
    if (/\.([ct]sv(\.gz)?|xlsx)$/i.test(document.name)) return;
    if (size.entries > GOOGLE_LIMITS.entries || size.bytes > GOOGLE_LIMITS.bytes) {
      this.#oversized.push(`${document.name} has ${countOf(size.entries, "URL")} in ${formatBytes(size.bytes)}`);
    }
  }

  async *#readChildren(index: string, children: string[], depth: number): AsyncIterable<SitemapRow> {
    if (depth >= this.limits.depth) {
      return this.#complain(
        index,
        new Failure(`it passes the limit of ${this.limits.depth} indexes within one another`),
      );
    }
    let failures = 0;
    for (const child of children) {
      if (failures === MAX_FAILURES_RUNNING) {
        return this.#complain(
          index,
          new Failure(`${failures} of its sitemaps failed in a row, so the rest were not tried`),
        );
      }
      const before = this.messages.problems.length;
      try {
        yield* this.read(locateChild(index, child, this.#read), depth + 1);
      } catch (error) {
        this.#complain(child, error);
      }
      failures = this.messages.problems.length > before ? failures + 1 : 0;
    }
  }

  #complain(location: string, error: unknown): void {
    if (!(error instanceof Failure)) throw error;
    this.messages.problems.push(`cannot read the sitemap ${nameOf(location)}: ${error.message}`);
  }
}

export async function load(join: Join): Promise<void> {
  const reader = new SitemapReader(join.messages, SITEMAP_LIMITS, join.isStandIn);
  await loadUrlRows<SitemapRow>(join, {
    file: JOINED_FILES.sitemap,
    types: { lastmod: "TIMESTAMP", file: "VARCHAR" },
    read: (location) => reader.read(location),
  });
  reader.finish();
}
