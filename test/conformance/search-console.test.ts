import { expect, test } from "vitest";
import { compare } from "../../src/reports/search-console/compare.js";
import { BREAKDOWNS, isEnglish } from "../../src/reports/search-console/labels.js";
import { readExports } from "../../src/reports/search-console/read.js";
import { saveExports, total } from "../../src/reports/search-console/stored.js";
import { SHARED } from "../support/shared.js";
import { openSite } from "../support/site.js";

const FOLDER = `${SHARED}/public/search-console`;

test.each([
  ["roilabs.com.br-Crawl-stats-2026-08-16", "roilabs.com.br", 6773, "found"],
  ["estetiacrm.com.br-Crawl-stats-2026-07-10", "estetiacrm.com.br", 3193, "clear"],
  ["globalvets.co-2025-02", "globalvets.co", 1495, "clear"],
])("%s", async (name, property, requests, dns) => {
  const store = await openSite();
  const exports = await readExports(`${FOLDER}/${name}`);
  await saveExports(store, exports, "UTC");
  const { findings, tables } = await compare(store, exports, {});
  expect(tables.totals).toMatchObject([{ property, requests }]);
  expect(findings.map(({ state }) => state)).toEqual([dns, "not-observable"]);
});

test("every label is recognised, in English and Portuguese, and each breakdown adds up", async () => {
  const exports = await readExports(FOLDER);
  expect(exports).toHaveLength(4);
  for (const { shares, hosts } of exports) {
    expect(shares.filter(({ breakdown, label }) => !isEnglish(label, breakdown))).toEqual([]);
    for (const { status } of hosts) expect(status).toMatch(/^(No problems|Problems (in the past|last week))$/);
    for (const name of BREAKDOWNS) {
      expect(total(shares, ({ breakdown, share }) => (breakdown === name ? share : 0))).toBeCloseTo(1, 2);
    }
  }
});
