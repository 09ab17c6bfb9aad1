// The entries of an XML sitemap, a sitemap index, an RSS feed or an Atom feed.
import sax from "sax";
import { Failure } from "../../errors.js";
import type { SitemapEntry } from "./listed-url.js";

/** By root element, the element of one entry. */
const ENTRIES = new Map([
  ["urlset", "url"],
  ["sitemapindex", "sitemap"],
  ["rss", "item"],
  ["rdf", "item"],
  ["feed", "entry"],
]);

/** An entry's children that give its address and its date, the best first. */
const ADDRESSES = ["loc", "link", "guid"];
const DATES = ["lastmod", "updated", "modified", "pubdate", "published", "dc:date"];

/** A real sitemap has five levels, and a feed with markup in its text a few dozen. */
const MAX_ELEMENT_DEPTH = 200;
/** Past the longest URL that is kept. */
const MAX_FIELD_CHARACTERS = 20_000;

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

export async function* xmlEntries(text: AsyncIterable<string>): AsyncIterable<SitemapEntry> {
  // Not strict, because a bare & is the commonest fault of real sitemaps and leaves no doubt about the URL.
  const parser = sax.parser(false, { lowercase: true });
  const entries: SitemapEntry[] = [];
  let root: string | undefined;
  let depth = 0;
  let entry: { depth: number; prefix: string; fields: Map<string, string> } | undefined;
  let field: string | undefined;

  parser.onopentag = ({ name, attributes }) => {
    root ??= localName(name);
    if (!ENTRIES.has(root)) {
      const what = root === "html" ? "a web page" : `XML that starts with <${root.slice(0, 40)}>`;
      throw new Failure(`it is ${what}, not a sitemap or a feed; check the address`);
    }
    if (++depth > MAX_ELEMENT_DEPTH) throw new Failure(`it passes the limit of ${MAX_ELEMENT_DEPTH} nested elements`);
    if (entry === undefined) {
      if (localName(name) !== ENTRIES.get(root)) return;
      entry = { depth, prefix: name.slice(0, name.indexOf(":") + 1), fields: new Map() };
    } else if (depth === entry.depth + 1) {
      // An extension's elements, such as image:loc and xhtml:link, keep their prefix and so match nothing.
      const key = name.startsWith(entry.prefix) ? name.slice(entry.prefix.length) : name;
      const { href, rel = "alternate" } = attributes;
      if (entry.fields.has(key) || rel !== "alternate" || ![...ADDRESSES, ...DATES].includes(key)) return;
      if (key === "link" && root === "urlset") return;
      entry.fields.set(key, typeof href === "string" ? href : "");
      field = href === undefined ? key : undefined;
    }
  };
  parser.ontext = parser.oncdata = (piece) => {
    if (field !== undefined) entry?.fields.set(field, (entry.fields.get(field) + piece).slice(0, MAX_FIELD_CHARACTERS));
  };
  parser.onclosetag = () => {
    field = undefined;
    if (entry?.depth === depth--) {
      const { fields } = entry;
      const first = (keys: string[]): string | undefined => keys.map((key) => fields.get(key)?.trim()).find(Boolean);
      entries.push({ loc: first(ADDRESSES) ?? "", lastmod: first(DATES), isSitemap: root === "sitemapindex" });
      entry = undefined;
    }
  };
  parser.onerror = (error) => {
    throw new Failure(
      `its XML is broken at line ${parser.line + 1} (${error.message.split("\n")[0]}); generate it again`,
    );
  };

  try {
    for await (const piece of text) {
      parser.write(piece);
      yield* entries.splice(0);
    }
  } catch (error) {
    yield* entries;
    throw error;
  }
  if (depth > 0 || root === undefined) throw new Failure("its XML ends early; download it again");
}
