// Every parser of bytes that come from outside.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readLists } from "../../src/crawlers/range-files.js";
import { createRobotsMatcher, parseRobots } from "../../src/crawlers/robots.js";
import { Failure } from "../../src/errors.js";
import { toLastmod, toListedUrl } from "../../src/reports/joins/listed-url.js";
import { entriesOf } from "../../src/reports/joins/sitemap-entries.js";
import { readExports } from "../../src/reports/search-console/read.js";
import { chunksOf } from "../../src/sources/bytes.js";
import { type HostileInput, textOf } from "./inputs.js";
import { LOG_TARGETS } from "./log-targets.js";

export interface Target {
  name: string;
  seeds: string[];
  /** The longest input that can reach it, if that is less than a log's longest line. */
  longest?: number;
  /** `seed` is the index of the seed that `text` was made from, and `folder` is for files. */
  run(text: string, seed: number, folder: string): unknown;
}

function saved(folder: string, name: string, text: string): string {
  writeFileSync(join(folder, name), text, "latin1");
  return join(folder, name);
}

/** Stops short of the reader that follows an index's children, so that nothing is fetched. */
async function readSitemap(text: string): Promise<void> {
  const entries = entriesOf({ name: "sitemap.txt", chunks: chunksOf(Buffer.from(text, "latin1")) }, Infinity, []);
  for await (const { loc, lastmod = "" } of entries) {
    toListedUrl(loc);
    toLastmod(lastmod);
  }
}

/** The last line is the URL to judge. */
function matchRobots(text: string): void {
  const matches = createRobotsMatcher(parseRobots(Buffer.from(text, "latin1")), "Googlebot Smartphone");
  matches(text.slice(text.lastIndexOf("\n") + 1));
}

export const TARGETS: Target[] = [
  ...LOG_TARGETS,
  {
    name: "sitemaps",
    seeds: [
      '<?xml version="1.0"?><urlset xmlns="a"><url><loc>https://example.com/a?b&amp;c</loc><lastmod>2026-11-02T10:00Z</lastmod></url></urlset>',
      "<rss><item><link><![CDATA[https://example.com/a]]></link><pubDate>Mon, 02 Nov 2026 10:00:00 GMT</pubDate></item></rss>",
      'Title\nURL,Last modified\n"https://example.com:443/a",2026-11-02\n',
      "Address;Content Type;Status Code;Indexability;Inlinks\nhttps://example.com/a;text/html;200;Indexable;1.200\n",
      "https://example.com/a\r\n/b\r\n",
    ],
    run: readSitemap,
  },
  {
    name: "robots",
    seeds: ["User-agent: Googlebot\nDisallow: /a/*b*.pdf$ # c\nAllow /%7e\nUser-agent: *\nDisallow: /\n/a/ab.pdf"],
    run: matchRobots,
  },
  {
    name: "search-console",
    seeds: [
      "Date,Total crawl requests,Total download size (Bytes),Average response time (ms)\n2026-11-01,102,1275208,190\n2026-11-02,9,n/a,n/a\n",
      'Data;Total;Bytes;ms\r\n13/11/2026;"1.024";1.275.208;190,5\r\n',
      "Response,Total requests ratio\nOK (200),0.9\nNot found (404),10%\n",
      'Host,Crawl requests,Status\nwww.example.com,"1,444",No problems\n',
    ],
    run: (text, _, folder) => readExports(saved(folder, "table.csv", text), "example.com"),
  },
  {
    name: "range-lists",
    seeds: [
      '{"creationTime":"2026-11-02T10:00:00.000000","prefixes":[{"ipv4Prefix":"192.0.2.0/27"},{"ipv6Prefix":"2001:db8::/64"}]}',
    ],
    run: (text, _, folder) => readLists(saved(folder, "common-crawlers.json", text)),
  },
];

/** Throws unless the parser reads the input or refuses it with a message for the user. */
export async function feed(target: Target, input: HostileInput, length: number, folder: string): Promise<void> {
  try {
    await target.run(textOf(input, Math.min(length, target.longest ?? length)), input.seed, folder);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
  }
}
