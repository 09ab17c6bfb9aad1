import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { daily } from "../reports/support.js";
import { openSite } from "../support/site.js";
import { csv, ORIGIN, queryWith, save, xlsx, zip } from "./support.js";

const site = () => openSite(daily("/", [200]));

const HTML = "text/html; charset=utf-8";
const FROG =
  "Address|Content Type|Status Code|Status|Indexability|Indexability Status|Title 1|Meta Robots 1|Meta Refresh 1|Canonical Link Element 1|Text Ratio|Crawl Depth|Folder Depth|Link Score|Inlinks";

function frog(header = FROG, [yes, no, canonicalised] = ["Indexable", "Non-Indexable", "Canonicalised"]) {
  return [
    header.split("|"),
    [
      `${ORIGIN}/`,
      HTML,
      200,
      "OK",
      yes,
      "",
      'Two\nlines; "quoted"',
      "max-image-preview:none",
      "",
      `${ORIGIN}/`,
      "1,5",
      0,
      0,
      "",
      1200,
    ],
    [`${ORIGIN}/a?b`, HTML, 200, "OK", no, canonicalised, "A", "", "", `${ORIGIN}/a`, "2,5", 1, 1, "", 3],
    [`${ORIGIN}/cart`, HTML, 200, "OK", no, "noindex", "Cart", "noindex", "", "", "2,5", 2, 1, "", 2],
    [`${ORIGIN}/gone`, HTML, 404, "Not Found", no, "Client Error", "", "", "", "", "0,0", "", 1, "", 1],
    [`${ORIGIN}/logo.png`, "image/png", 200, "OK", yes, "", "", "", "", "", "0,0", 1, 1, "", 9],
  ];
}

const CRAWLED = [
  ["/", 200, true, true, null, 0, 1200],
  ["/a?b", 200, true, false, "Canonicalised", 1, 3],
  ["/cart", 200, true, false, "noindex", 2, 2],
  ["/gone", 404, true, false, "Client Error", null, 1],
  ["/logo.png", 200, false, true, null, 1, 9],
];

const pick = (rows: unknown[][], columns: number[]) => rows.slice(1).map((row) => columns.map((column) => row[column]));

const FRENCH = frog(
  "Adresse|Type de contenu|Code HTTP|Statut|Indexabilité|Statut d'indexabilité|Title 1|Meta Robots 1|Meta Refresh 1|Élément de lien en version canonique 1|Ratio texte|Crawl profondeur|Profondeur du dossier|Link Score|Liens entrants",
  ["Indexable", "Non indexable", "Canonisé"],
);
const GERMAN = frog(
  "Adresse|Inhaltstyp|Status-Code|Status|Indexierbarkeit|Indexierbarkeitsstatus|Titel 1|Meta Robots 1|Meta Refresh 1|Canonical-Linkelement 1|Textanteil|Crawltiefe|Ordnertiefe|Link Score|Inlinks",
  ["Indexierbar", "Nicht indexierbar", "Kanonisiert"],
);
const UNKNOWN_LANGUAGE = frog(
  "Osoite|Sisältötyyppi|Tilakoodi|Tila|Indeksoitavuus|Syy|Otsikko|Robotit|Meta Refresh 1|Ensisijainen|Teksti|Syvyys|Kansio|Link Score|Linkit",
  ["Kyllä", "Ei", "Ensisijaistettu"],
);
const AHREFS = [
  ["#", "URL", "Content type", "HTTP status code", "Is indexable page", "Canonical URL", "Depth", "No. of all inlinks"],
  ...pick(frog(FROG, ["true", "false", ""]), [12, 0, 1, 2, 4, 9, 11, 14]),
];
const SITEBULB = [
  ["URL", "HTTP Status Code", "Indexable Status", "Canonical URL", "Crawl Depth", "No. Internal Linking URLs"],
  ...pick(frog(FROG, ["Indexable", "Not Indexable", ""]), [0, 2, 4, 9, 11, 14]),
];
const OLD_FROG = [
  ["Internal - All"],
  ["Address", "Content", "Status Code", "Meta Robots 1", "Canonical Link Element 1", "Level", "Inlinks"],
  ...pick(frog(), [0, 1, 2, 7, 9, 11, 14]),
];
const TREE = frog().map((row, index) => [index ? "www.example.com/" : "Path 1", index ? 1 : "URLs", ...row]);
const LINKS = csv([
  ["Type", "Source", "Destination", "Status Code"],
  ["Hyperlink", `${ORIGIN}/`, `${ORIGIN}/gone`, 404],
]);

async function expectAll(kind: string, sql: string, expected: unknown[][], files: Record<string, unknown>) {
  const store = await site();
  for (const [name, content] of Object.entries(files)) {
    const result = await queryWith(store, { [kind]: [save(await content, name)] }, sql);
    expect(result, name).toEqual({ rows: expected, notes: [], problems: [] });
  }
}

test("a site crawl reads alike from every tool, language and kind of file", async () => {
  const sql = "SELECT url, status, is_html, indexable, reason, depth, inlinks FROM site_crawl ORDER BY url";
  await expectAll("siteCrawl", sql, CRAWLED, {
    English: csv(frog()),
    "French, from Excel": Buffer.from(csv(FRENCH, ";").replace("1200", "1.200").replaceAll("\n", "\r\n"), "latin1"),
    German: `\ufeffsep=;\nSite;${ORIGIN}\n\n${csv(GERMAN, ";")}`,
    "a language that is not listed": csv(UNKNOWN_LANGUAGE),
    Ahrefs: Buffer.from(`\ufeff${csv(AHREFS, "\t")}`, "utf16le"),
    Sitebulb: csv(SITEBULB),
    "before indexability": csv(OLD_FROG),
    "the tree view": csv(TREE.toSpliced(1, 0, ["https/", 5, ""])),
    "twice over": gzipSync(csv([...frog(), ...frog()])),
    XLSX: xlsx({ About: [["A crawl"]], Empty: [], Internal: frog() }),
    "all the exports": zip({
      "a_response_codes.csv": csv(frog().map((row) => [...row.slice(0, 3), row[11], row[14], row[4]])),
      "all_inlinks.csv": LINKS,
      "internal_all.csv": csv(frog()),
    }),
  });
});

const PAGES = [
  [`${ORIGIN}/`, 1200, 30000, "4%", "2.5"],
  [`${ORIGIN}/a`, 5, 50, "10%", "7"],
  [`${ORIGIN}/a#faq`, 1, 10, "10%", "7"],
];
const ENGLISH_PAGES = [["Top pages", "Clicks", "Impressions", "CTR", "Position"], ...PAGES];
const QUERIES = [
  ["Top queries", ...ENGLISH_PAGES[0].slice(1)],
  [`${ORIGIN}/typed`, 9, 9, "100%", 1],
];

test("a Performance export reads alike in every language and kind of file", async () => {
  const expected = [
    ["/", 1200, 30000],
    ["/a", 6, 60],
  ];
  const compared = ["Clicks", "Impressions", "CTR", "Position"].flatMap((name) => [
    `Last 7 days ${name}`,
    `Previous 7 days ${name}`,
  ]);
  await expectAll(
    "searchPerformance",
    "SELECT url, clicks, impressions FROM search_performance ORDER BY url",
    expected,
    {
      English: csv(ENGLISH_PAGES),
      Japanese: csv([["上位のページ", "クリック数", "表示回数", "CTR", "掲載順位"], ...PAGES]),
      Korean: csv([["인기 페이지", "클릭수", "노출", "CTR", "게재 순위"], ...PAGES]),
      German: csv([["Die häufigsten Seiten", "Klicks", "Impressionen", "CTR", "Position"], ...PAGES], ";").replace(
        "1200",
        "1.200",
      ),
      comparison: csv([
        ["Top pages", ...compared],
        ...PAGES.map(([url, ...cells]) => [url, ...cells.flatMap((cell) => [cell, 0])]),
      ]),
      "from the API": csv([
        ["query", "impressions", "page", "clicks"],
        ...PAGES.map(([url, clicks, shown]) => ["tent", shown, url, clicks]),
      ]),
      zip: zip({
        "Queries.csv": csv(QUERIES),
        "Pages.csv": csv(ENGLISH_PAGES),
        "Filters.csv": `Filter,Value\nPage,${ORIGIN}/`,
      }),
      "two exports of the same days": zip({ "a.csv": csv(ENGLISH_PAGES), "b.csv": csv(ENGLISH_PAGES) }),
      XLSX: xlsx({ Queries: QUERIES, Pages: ENGLISH_PAGES }),
    },
  );
});

test("a redirect map reads alike however it was typed", async () => {
  const pairs = [
    ["/a", "/new/a"],
    ["/b?x=1,2", "/new/b"],
  ];
  await expectAll("redirectMap", "SELECT url, new_url FROM redirect_map ORDER BY url", pairs, {
    "with a header": csv([
      ["Old URL", "New URL", "Status code"],
      ...pairs.map((pair) => [...pair.map((url) => ORIGIN + url), 301]),
    ]),
    "without one.csv": csv(pairs),
    "the new URL first": csv(
      [["Neue URL", "Notiz", "Alte URL"], ...pairs.map(([old, next]) => [next, "ok", old])],
      ";",
    ),
    "names that are not listed": csv([["Vanha", "Uusi"], ...pairs], "\t"),
    "for nginx": "# moved\n/a   /new/a;\n/b?x=1,2 /new/b;\n",
    "for Netlify": "/a /new/a 301\n/b?x=1,2 /new/b 301!\n",
    XLSX: xlsx({ Map: [["Redirects, November"], [], ["From", "To"], ...pairs] }),
  });
});

test("says what a reader would otherwise take for a fact", async () => {
  const store = await site();
  const notesOf = async (kind: string, rows: unknown[][]) =>
    (await queryWith(store, { [kind]: [save(csv(rows))] }, "SELECT 1")).notes.join();
  const many = (count: number, ...cells: unknown[]) =>
    Array.from({ length: count }, (_, index) => [`${ORIGIN}/${index}`, ...cells]);
  expect(await notesOf("siteCrawl", [["URL", "Status Code"], ...many(500, 200)])).toMatch(
    /does not say which pages are indexable.*no column for depth or inlinks.*stops without a licence/,
  );
  expect(await notesOf("searchPerformance", [["Page", "Clicks"], ...many(1000, 1)])).toContain("may have clicks too");
  expect(
    await notesOf("redirectMap", [
      ["/a", "/b"],
      ["/a", "/c"],
      ["/blog/*", "/"],
      ["/d", "tbd"],
    ]),
  ).toMatch(/several new URLs for 1 old URL.*1 pattern.*"tbd"/);
});

test.each([
  ["siteCrawl", csv(ENGLISH_PAGES), "Internal: All"],
  ["siteCrawl", LINKS, "Internal: All"],
  ["siteCrawl", csv(frog()).replace("1200", "12x0"), '"12x0" in the row of'],
  ["siteCrawl", Buffer.from("d0cf11e0a1b11ae1", "hex"), "Excel's old format"],
  ["searchPerformance", csv(frog()), "press Export"],
  ["searchPerformance", csv(QUERIES), "press Export"],
  ["redirectMap", "old,new\n", "first column"],
])("%s refuses another kind of file, and names it (%#)", async (kind, content, reason) => {
  const file = save(content);
  const { problems } = await queryWith(await site(), { [kind]: [file] }, "SELECT 1");
  expect(problems).toEqual([expect.stringContaining(reason)]);
  expect(problems[0]).toContain(file);
});

test("a site crawl given as a sitemap lists only its indexable pages, and says so", async () => {
  const { rows, notes } = await queryWith(await site(), { sitemap: [save(csv(GERMAN))] }, "SELECT url FROM sitemap");
  expect(rows).toEqual([["/"]]);
  expect(notes).toEqual([expect.stringMatching(/is a site crawl.*5 URLs.*--site-crawl/)]);
});
