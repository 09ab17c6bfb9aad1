import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { queryWith } from "../joins/support.js";
import { SHARED } from "../support/shared.js";
import { openSite } from "../support/site.js";

/** URLs, HTML, HTML with 200, indexable HTML, the greatest depth, and the URLs by status. */
const SITE_CRAWLS = {
  "ahrefs-duplicates-2025.csv": [36, 36, 36, 36, 2, "200: 36"],
  "frog-cilium-2025.csv": [215, 78, 70, 63, 2, "200: 206, 301: 9"],
  "frog-es-pymempresas-2026.csv": [16, 16, 16, 14, 2, "200: 16"],
  "frog-fr-lucide-2025.csv": [9, 6, 6, 6, 1, "200: 9"],
  // It has no column for indexability. None of its pages says noindex or names another as canonical.
  "frog-python-2018-first300.csv": [298, 134, 81, 81, 3, "200: 220, 301: 32, 302: 1, 307: 25, 404: 20"],
  // Four more rows are folders.
  "frog-tree-moonbeam-2023.csv": [10, 10, 9, 8, 4, "200: 9, 403: 1"],
};

/** Pages, clicks and impressions. */
const PERFORMANCE = {
  "calculator-en-2026.csv": [40, 3207, 114496],
  "chobble-en-2026.zip": [99, 36, 8669],
  "dbn-ru-2025.csv": [421, 1912, 24266],
  "michelin-fr-2026.csv": [1000, 636276, 38276123],
};

test.each([
  [
    "site-crawls",
    "siteCrawl",
    SITE_CRAWLS,
    `SELECT count(*), count_if(is_html), count_if(is_html AND status = 200), count_if(is_html AND indexable), max(depth),
      (SELECT string_agg(status || ': ' || urls, ', ' ORDER BY status) FROM (SELECT status, count(*) AS urls FROM site_crawl GROUP BY 1))
    FROM site_crawl HAVING count(inlinks) IN (0, count(*))`,
  ],
  [
    "search-performance",
    "searchPerformance",
    PERFORMANCE,
    "SELECT count(*), sum(clicks), sum(impressions) FROM search_performance",
  ],
])("every file in %s gives its published figures", async (name, kind, figures, sql) => {
  const folder = `${SHARED}/public/${name}`;
  const store = await openSite();
  const found = {};
  for (const file of readdirSync(folder).filter((file) => file !== "SOURCES.md")) {
    const { rows, problems, notes } = await queryWith(store, { [kind]: [`${folder}/${file}`] }, sql);
    expect(problems).toEqual([]);
    expect(notes.join()).not.toContain("read without");
    found[file] = rows[0];
  }
  expect(found).toEqual(figures);
});
