import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toLastmod, toListedUrl } from "../../src/reports/joins/listed-url.js";
import { SITEMAP_LIMITS, SitemapReader } from "../../src/reports/joins/sitemap.js";
import { scratch } from "../support/cli.js";
import { serve } from "./serve.js";

const A = "https://www.example.com/a";
const B = "https://www.example.com/b?x=1&y=2,3";
const B_XML = B.replace("&", "&amp;");
const NOON = "2026-11-02T12:00:00.000Z";

const urlset = (...locs: string[]) => `<urlset>${locs.map((loc) => `<url><loc>${loc}</loc></url>`).join("")}</urlset>`;
const index = (...locs: string[]) =>
  `<sitemapindex>${locs.map((loc) => `<sitemap><loc>${loc}</loc></sitemap>`).join("")}</sitemapindex>`;

async function read(location: string, limits: Partial<typeof SITEMAP_LIMITS> = {}) {
  const messages = { notes: [], problems: [] };
  const reader = new SitemapReader(messages, { ...SITEMAP_LIMITS, ...limits });
  const rows = [];
  for await (const row of reader.read(location)) rows.push(row);
  reader.finish();
  return { rows, urls: rows.map(({ url }) => url), ...messages };
}

/** Saves the files side by side, and gives the first one's path. */
function save(files: Record<string, string | Buffer>, folder = scratch()) {
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return join(folder, Object.keys(files)[0] ?? "");
}

describe.each([
  [
    "XML with extensions",
    `<?xml version="1.0"?>\n<urlset xmlns="x">\n<url><image:image><image:loc>${A}.png</image:loc></image:image>\n<xhtml:link rel="alternate" href="${A}/de"/><loc>\n ${A}\n</loc><lastmod>2026-11-02T13:00+01:00</lastmod></url>\n<url><loc><![CDATA[${B}]]></loc></url></urlset>`,
    NOON,
  ],
  [
    "XML with a prefix and a bare &",
    `<s:urlset><s:url><s:loc>${A}</s:loc></s:url><s:url><s:loc>${B}</s:loc></s:url></s:urlset>`,
    null,
  ],
  [
    "RSS",
    `<rss><channel><link>${A}/home</link><item><link>${A}</link><pubDate>Mon, 02 Nov 2026 12:00:00 GMT</pubDate></item><item><link>${B_XML}</link></item></channel></rss>`,
    NOON,
  ],
  [
    "Atom",
    `<feed><link href="${A}/home"/><entry><link rel="edit" href="${A}/edit"/><link href="${A}"/><updated>2026-11-02T12:00:00Z</updated></entry><entry><link href="${B_XML}"/></entry></feed>`,
    NOON,
  ],
  ["text", `Old URLs\n\n${A}\n# a remark\n  ${B} `, null],
  [
    "a crawler's export",
    `"Internal - All"\n"Title","Address","Last Modified"\n"Two\nlines, ""quoted""","${A}","2026-11-02 12:00"\n,,\n"B","${B}",""\n`,
    NOON,
  ],
  ["a redirect map", `Neu;Old URL\n/new-a;${A}\n/new-b;${B}\n`, null],
  ["a redirect map without a header", `${A},/new-a\n"${B}",/new-b\n`, null],
])("%s", (_, text, lastmod) => {
  test.each([
    ["as it is", text],
    ["gzipped", gzipSync(text)],
    ["from Windows", `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ])("%s", async (_, content) => {
    expect(await read(save({ sitemap: content }))).toMatchObject({
      rows: [
        { host: "www.example.com", url: "/a", lastmod },
        { host: "www.example.com", url: "/b?x=1&y=2,3", lastmod: null },
      ],
      notes: [],
      problems: [],
    });
  });
});

test.each([
  ["HTTPS://WWW.Example.com:443", { host: "www.example.com", url: "/" }],
  ["www.example.com/a#top", { host: "www.example.com", url: "/a" }],
  ["https://bücher.example/é b?", { host: "xn--bcher-kva.example", url: "/%C3%A9%20b" }],
  ["/caf%c3%a9", { host: null, url: "/caf%C3%A9" }],
  ["mailto:a@example.com", undefined],
])("spells %s as a log would", (text, listed) => {
  expect(toListedUrl(text)).toEqual(listed);
});

test.each(["2026-11-02", "2026/11/02", "2 Nov 2026", "2026-11-02T01:00:00.000+0100"])("reads the date %s", (text) => {
  expect(toLastmod(text)).toBe("2026-11-02T00:00:00.000Z");
});

test.each(["01/02/2026", "0001-01-01", "2026-13-01", "soon"])("takes no date from %s", (text) => {
  expect(toLastmod(text)).toBeNull();
});

test.each([
  ["urls.txt", "/a,200,x"],
  ["urls.csv", "/a"],
])("without a header, the name %s says whether a comma ends the URL", async (name, url) => {
  expect((await read(save({ [name]: `${A},200,x\n` }))).urls).toEqual([url]);
});

test("an RSS item without a link is known by its guid, and a URL in another encoding is left out", async () => {
  const rss = `<rss><channel><item><guid>${A}</guid></item><item><link>${A}é</link></item></channel></rss>`;
  const { urls, notes } = await read(save({ "feed.xml": Buffer.from(rss, "latin1") }));
  expect(urls).toEqual(["/a"]);
  expect(notes).toEqual([expect.stringContaining("UTF-8")]);
});

test("says what it left out", async () => {
  const { urls, notes } = await read(save({ "a.csv": `url,lastmod\n${A},01/02/2026\nn/a,\n` }));
  expect(urls).toEqual(["/a"]);
  expect(notes).toEqual([expect.stringContaining('"n/a"'), expect.stringContaining('"01/02/2026"')]);
});

test.each([
  ["<!doctype html><html><body>Not found", "a web page", []],
  ["", "no URLs", []],
  [urlset(A, A).slice(0, -20), "ends early", ["/a"]],
  [`url,title\n${A},x\n${A}2,"open\n`, "quotes do not pair up", ["/a"]],
  [`<urlset>${"<a>".repeat(300)}`, "limit of 200 nested elements", []],
])("names the fault in a bad file, and keeps what came before (%#)", async (content, reason, urls) => {
  const file = save({ bad: content });
  const result = await read(file);
  expect(result).toMatchObject({ urls, problems: [expect.stringContaining(reason)] });
  expect(result.problems[0]).toContain(file);
});

test("does not expand a document's own entities", async () => {
  const { urls } = await read(save({ a: `<!DOCTYPE urlset [<!ENTITY big "xxxx">]>${urlset(`${A}&big;`)}` }));
  expect(urls).toEqual(["/a&big;"]);
});

describe("an index", () => {
  test("finds its children beside it, and a folder yields each once", async () => {
    const folder = scratch();
    const file = save(
      { "index.xml": index(`${A}/one.xml`, "two.xml"), "one.xml.gz": gzipSync(urlset(A)), "two.xml": urlset(B) },
      folder,
    );
    for (const location of [file, folder]) {
      expect(await read(location)).toMatchObject({ urls: ["/a", "/b?x=1&y=2,3"], problems: [] });
    }
  });

  test("is followed over HTTP with its password, past a missing child and a loop", async () => {
    const { origin, files, asked } = await serve({
      "/map?page=1": gzipSync(urlset(A)),
      "/map?page=2": urlset(`${A}2`),
    });
    files["/index.xml"] = index(
      ...["/index.xml", "/gone.xml", "/map?page=1", "/map?page=2"].map((path) => origin + path),
    );
    const { urls, problems } = await read(`${origin.replace("//", "//user:secret@")}/index.xml`);
    expect(urls).toEqual(["/a", "/a2"]);
    expect(problems).toEqual([expect.stringContaining(`${origin}/gone.xml: the server answered 404`)]);
    expect(asked.map(({ authorization }) => authorization)).toEqual(Array(4).fill(`Basic ${btoa("user:secret")}`));
  });

  test("that was downloaded leads neither to another site nor to a local file", async () => {
    const other = await serve({ "/a.xml": urlset(A) });
    const children = [`${other.origin.replace("127.0.0.1", "localhost")}/a.xml`, `file://${save({ a: urlset(A) })}`];
    const { origin } = await serve({ "/index.xml": index(...children) });
    const refusal = expect.stringContaining("on another site");
    expect(await read(`${origin}/index.xml`)).toMatchObject({ urls: [], problems: [refusal, refusal] });
    expect(other.asked).toEqual([]);
  });

  test("is given up when its server keeps failing", async () => {
    const { origin, asked } = await serve({
      "/index.xml": index(...Array.from({ length: 50 }, (_, n) => `/${n}.xml`)),
    });
    expect((await read(`${origin}/index.xml`)).problems.at(-1)).toContain("the rest were not tried");
    expect(asked).toHaveLength(11);
  });
});

test.each([
  [{ depth: 1 }, "limit of 1 indexes", ["/a2"]],
  [{ bytes: 100_000 }, "limit of 100.0 kB", ["/a", "/a2"]],
  [{ files: 2 }, "limit of 2 sitemaps", ["/a2"]],
  [{ urls: 1 }, "limit of 1 URLs", ["/a"]],
])("names the limit %j and keeps the rest", async (limits, reason, urls) => {
  const large = gzipSync(urlset(A).replace("</urlset>", `${" ".repeat(300_000)}$&`));
  const file = save({ top: index("inner", "small"), inner: index("large"), large, small: urlset(`${A}2`) });
  expect(await read(file, limits)).toMatchObject({ urls, problems: [expect.stringContaining(reason)] });
});

test("no text makes the reader throw", async () => {
  const folder = scratch();
  const pieces = [
    "<urlset>",
    "<feed>",
    "<entry>",
    "<url>",
    "</url>",
    "<loc>",
    "</loc>",
    "<link href=",
    "<![CDATA[",
    "<!--",
    "&#x110000;",
    "&",
    ">",
    '"',
    ",",
    ";",
    "\t",
    "\n",
    "/",
    "%",
    "http://",
    "[",
    A,
    "\0",
    "é",
  ];
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: "max" }), async (parts) => {
      const { urls } = await read(save({ any: parts.join("") }, folder));
      expect(urls.filter((url) => !url.startsWith("/"))).toEqual([]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a file past Google's limits is read whole, and named", async () => {
  const many = Array.from({ length: 50_001 }, (_, index) => `${A}${index}\n`);
  const wide = gzipSync(urlset(A).replace("<url>", `${" ".repeat(50 * 2 ** 20)}<url>`), { level: 1 });
  const folder = scratch();
  save({ "full.txt": many.slice(1).join(""), "many.txt": many.join(""), "wide.xml.gz": wide }, folder);
  const { rows, notes, problems } = await read(folder);
  expect([rows.length, problems]).toEqual([100_002, []]);
  expect(notes).toEqual([
    expect.stringMatching(/at most 50,000 URLs and 50 MB.*: \S+many.txt has 50,001 URLs.*wide.xml.gz has 1 URL in 52/),
  ]);
});
