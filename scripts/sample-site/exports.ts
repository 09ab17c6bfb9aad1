// The files that an SEO would have beside the recipe site's logs.
import { AI_BOTS, COLLECTIONS, MISSING, MOVE, MOVED, PHOTOS, RECIPES, TAGS, UNCRAWLED } from "./recipes.js";

const ORIGIN = `https://${RECIPES}`;

function csv(rows: (string | number)[][]): string {
  return rows.map((row) => `${row.map((cell) => `"${cell}"`).join(",")}\n`).join("");
}

function crawled(url: string, depth: number, inlinks: number, reason = "", type = "text/html"): (string | number)[] {
  const canonical = reason === "Canonicalised" ? ORIGIN + url.split("?")[0] : "";
  const status = url === MISSING ? 404 : 200;
  return [ORIGIN + url, type, status, reason ? "Non-Indexable" : "Indexable", reason, canonical, depth, inlinks];
}

/** The less popular a recipe, the further down its collection it is listed. */
function crawledRecipe({ url }: { url: string }, index: number): (string | number)[] {
  const depth = index >= MOVED.length - UNCRAWLED ? 5 : 2 + Math.floor(index / 12);
  return crawled(url, depth, Math.ceil(30 / (index + 2)), url === MISSING ? "Client Error" : "");
}

function siteCrawl(): string {
  return csv([
    [
      "Address",
      "Content Type",
      "Status Code",
      "Indexability",
      "Indexability Status",
      "Canonical Link Element 1",
      "Crawl Depth",
      "Inlinks",
    ],
    crawled("/", 0, 54),
    ...COLLECTIONS.map((url) => crawled(url, 1, 54)),
    crawled(`${COLLECTIONS[0]}?sort=new`, 2, 1, "Canonicalised"),
    ...TAGS.map((url) => crawled(url, 2, 20, "noindex")),
    ...MOVED.map(crawledRecipe),
    ...PHOTOS.map((url) => crawled(url, 3, 5, "", "image/webp")),
  ]);
}

const SETTINGS = `# The recipe site's own settings. Paths are relative to this file.
db: ../.cache/demo/crawlwatch.duckdb
htmlReport: ../.cache/demo/report.html
ranges: ranges
hosts:
  ${RECIPES}:
    siteCrawl: internal_all.csv
    redirectMap: redirects.csv
    robots: robots.txt
    segments:
      old recipes: /recipe/
      new recipes: /recipes/
      collections: [/collections/, /tag/]
    annotations:
      - { day: ${MOVE}, label: Recipes moved to new URLs }
`;

/** The text of each file, by its path under sample-exports/. */
export function sampleExports(): Map<string, string> {
  const ranges = AI_BOTS.flatMap(({ list, ip }): [string, string][] => {
    const published = { creationTime: "2026-10-01T00:00:00.000000", prefixes: [{ ipv4Prefix: `${ip}/32` }] };
    return list ? [[`ranges/${list}.json`, `${JSON.stringify(published)}\n`]] : [];
  });
  return new Map([
    ["internal_all.csv", siteCrawl()],
    ["redirects.csv", csv([["Old URL", "New URL"], ...MOVED.map(({ old, url }) => [ORIGIN + old, ORIGIN + url])])],
    ["robots.txt", "User-agent: meta-externalagent\nDisallow: /\n\nUser-agent: *\nAllow: /\n"],
    ["demo.yaml", SETTINGS],
    ...ranges,
  ]);
}
