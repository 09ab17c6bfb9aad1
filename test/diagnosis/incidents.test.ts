import { expect, test } from "vitest";
import { findAlerts } from "../../src/alerts/find.js";
import { DEFAULT_CONFIG } from "../../src/config/config.js";
import { diagnose, diagnosisNeeds } from "../../src/reports/diagnosis/diagnose.js";
import { withScope } from "../../src/reports/scope.js";
import { crawl, during } from "../alerts/timeline.js";
import { ORIGIN, save, scopeWith } from "../joins/support.js";
import { openSite } from "../support/site.js";

test.each([
  ["a block", 403, 200, "blocked"],
  ["a repaired day of 404", 404, 120, "pages-gone"],
])("%s is not blamed on the sitemap, the scripts or each URL", async (_, status, until, rule) => {
  const answer = ({ at, page }) => ({
    ...(page % 20 === 0 && { url: "/app.js", referer: `${ORIGIN}/p/1` }),
    ...(during(at, 96, until) && { status }),
  });
  const store = await openSite(crawl(135, answer, { perHour: 20, pages: 500 }));
  const pages = Array.from({ length: 500 }, (_, page) => (page % 20 === 0 ? "" : `${ORIGIN}/p/${page}\n`));
  const { alerts } = await findAlerts(store, { config: DEFAULT_CONFIG });
  const scope = scopeWith({ sitemap: [save(pages.join(""), "sitemap.txt")] });
  const found = (episodes) =>
    withScope(store, scope, diagnosisNeeds(), async (db) => {
      const findings = await diagnose(db, {
        episodes,
        only: [rule, "sitemap-coverage", "resource-failures", "dead-urls"],
      });
      return findings.filter(({ state }) => state === "found").map(({ check }) => check);
    });
  expect(await found(alerts)).toEqual([rule]);
  expect(await found([])).toContain("sitemap-coverage");
});
