// Reads sitemaps of any kind, following each index to its children.
import { isUrl } from "../../crawlers/range-files.js";
import { Failure } from "../../errors.js";
import { counted, peek } from "../../sources/bytes.js";
import type { Log } from "../../sources/input.js";
import { countOf, formatBytes, formatCount } from "../../wording.js";
import { type Messages, nameOf, openDocuments, textOf } from "./documents.js";
import { type ListedUrl, type SitemapEntry, toLastmod, toListedUrl } from "./listed-url.js";
import { locateChild } from "./sitemap-index.js";
import { listEntries } from "./sitemap-list.js";
import { xmlEntries } from "./sitemap-xml.js";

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

const HEAD_BYTES = 1 << 16;
/** When this many children of an index fail in a row, the server is down or is refusing us. */
const MAX_FAILURES_RUNNING = 10;

export interface SitemapRow extends ListedUrl {
  lastmod: string | null;
  file: string;
}

/** What could not be used, by file or in all. */
interface Leftovers {
  count: number;
  example?: string;
}

async function entriesOf(document: Log, limit: number): Promise<AsyncIterable<SitemapEntry>> {
  const { head, chunks } = await peek(document.chunks, HEAD_BYTES);
  // With no head to judge by, reading gives the reason.
  if (head.length === 0) for await (const _ of chunks);
  const start = head.toString("utf8", 0, HEAD_BYTES).trimStart();
  const text = textOf(chunks, limit);
  return start.startsWith("<") ? xmlEntries(text) : listEntries(document.name, start, text);
}

/** Yields listed URLs, and adds to `messages` what went wrong on the way. The limits hold for all that it reads. */
export class SitemapReader {
  readonly #read = new Set<string>();
  readonly #badUrls: Leftovers = { count: 0 };
  readonly #badDates: Leftovers = { count: 0 };
  readonly #oversized: string[] = [];
  #files = 0;
  #urls = 0;

  constructor(
    private readonly messages: Messages,
    private readonly limits = SITEMAP_LIMITS,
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
    const [urls, dates] = [this.#badUrls, this.#badDates];
    if (this.#oversized.length > 0) {
      const more = this.#oversized.length - NAMED_OVERSIZED;
      const named = this.#oversized.slice(0, NAMED_OVERSIZED).join("; ") + (more > 0 ? `; and ${more} more` : "");
      this.messages.notes.push(
        `A sitemap may hold at most 50,000 URLs and 50 MB, or Google may not read it: ${named}. ` +
          "All of it is counted here. Split it, and list the parts in a sitemap index.",
      );
    }
    if (urls.count > 0) {
      const entries = countOf(urls.count, "entry that is no URL in UTF-8", "entries that are no URLs in UTF-8");
      this.messages.notes.push(`The sitemap was read without ${entries}, such as ${urls.example}.`);
    }
    if (dates.count > 0) {
      this.messages.notes.push(
        `The sitemap was read without ${countOf(dates.count, "unclear date")}, such as ${dates.example}; write 2026-11-02.`,
      );
    }
  }

  async *#readDocument(document: Log, children: string[]): AsyncIterable<SitemapRow> {
    const { bytes, files, urls } = this.limits;
    function leaveOut(leftovers: Leftovers, text: string): void {
      leftovers.count++;
      leftovers.example ??= `"${text.slice(0, 80)}" in ${document.name}`;
    }
    const size = { entries: 0, bytes: 0 };
    const chunks = counted(document.chunks, (count) => {
      size.bytes += count;
    });
    for await (const { loc, lastmod: date, isSitemap } of await entriesOf({ ...document, chunks }, bytes)) {
      size.entries++;
      const listed = isSitemap ? undefined : toListedUrl(loc);
      if (isSitemap) {
        if (++this.#files > files) throw new Failure(`it passes the limit of ${formatCount(files)} sitemaps in all`);
        // The copy lets go of the large piece of text that the parser cut it from.
        children.push(Buffer.from(loc).toString());
      } else if (listed === undefined) leaveOut(this.#badUrls, loc);
      else {
        if (++this.#urls > urls) throw new Failure(`it passes the limit of ${formatCount(urls)} URLs in all`);
        const lastmod = date === undefined ? null : toLastmod(date);
        if (date !== undefined && lastmod === null) leaveOut(this.#badDates, date);
        yield { ...listed, lastmod, file: document.name };
      }
    }
    // A table is an export, which Google is never given.
    if (/\.[ct]sv(\.gz)?$/i.test(document.name)) return;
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
