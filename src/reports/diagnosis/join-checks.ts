// Where the crawl disagrees with the sitemap, robots.txt or a redirect map.
import { countOf, listOf } from "../../wording.js";
import { queryCheck } from "./check.js";
import { tally } from "./content-checks.js";
import { need, needsLocation } from "./hosts.js";
import { nameIncidents } from "./incidents.js";

export const sitemapCoverage = queryCheck<
  Record<"listed" | "failing" | "uncrawled" | "stale" | "unlisted" | "days", number>
>({
  name: "sitemap-coverage",
  headline: "Sitemap and crawl out of step",
  clear: "Googlebot has crawled nearly all that the sitemap lists and, outages and blocks aside, got 200.",
  preamble: nameIncidents,
  needs: [need("has_sitemap", "No sitemap lists this host's URLs.", "Name one with --sitemap.")],
  isIdleWithout: true,
  keeps: ["googlebot_urls"],
  explain({ listed, failing, uncrawled, stale, unlisted, days }) {
    const period = `in ${countOf(days, "day")} of logs`;
    const problems = tally([
      [failing, "does not answer 200", "do not answer 200"],
      [uncrawled, `was never crawled ${period}`, `were never crawled ${period}`],
      [stale, "was not crawled since its lastmod", "were not crawled since their lastmod"],
    ]);
    const steps = [
      failing > 0 && "Repair the URLs that should answer 200, and take the others out of the sitemap.",
      uncrawled + stale > 0 && "Link to the waiting pages from ones that Google visits often, and keep lastmod true.",
      unlisted > 0 && "Add the unlisted pages that should be indexed.",
    ];
    return {
      severity: failing > 0 || (uncrawled + stale >= 0.2 * listed && days >= 14) ? "warning" : "notice",
      stake: failing === 0 ? "nothing" : undefined,
      summary:
        (problems ? `Of ${countOf(listed, "URL")} in the sitemap, ${problems}.` : "The listed URLs are crawled.") +
        (unlisted > 0 ? ` ${countOf(unlisted, "crawled page is", "crawled pages are")} not listed.` : ""),
      consequence:
        "A new or changed page is not in Search until Google fetches it, which normally takes several days. A listed URL that redirects or fails is not indexed.",
      action: `${steps.filter(Boolean).join(" ")} "crawlwatch report sitemap-urls" lists every URL.`,
    };
  },
});

export const robotsConflicts = queryCheck<{
  home: boolean;
  listed: number;
  planned: number;
  resources: number;
  crawled: number;
  visits: number | null;
  crawlers: string[];
  is_training: boolean;
}>({
  name: "robots-conflicts",
  headline: "Wanted URLs that robots.txt disallows",
  clear: "robots.txt forbids nothing that is listed, was being crawled or is needed to render.",
  needs: [need("has_robots", "No robots.txt was read for this host.", "Name it with --robots.")],
  isIdleWithout: true,
  keeps: ["googlebot_urls"],
  explain({ home, listed, planned, resources, crawled, visits, crawlers, is_training }, _, db) {
    const forbidden = tally([
      [listed, "URL in the sitemap", "URLs in the sitemap"],
      [planned, "new URL of the redirect map", "new URLs of the redirect map"],
      [resources, "file needed to render pages", "files needed to render pages"],
      [crawled, "URL that was being crawled", "URLs that were being crawled"],
    ]);
    const who = db.crawlers === undefined || db.crawlers.areGoogles ? "Googlebot" : listOf(crawlers);
    const summary = `robots.txt forbids ${who} ${home ? `the home page${forbidden && ", as well as "}` : ""}${forbidden}.`;
    const consequence =
      "Within about 24 hours Google stops fetching them. Their content leaves the index, though the bare URLs may stay, and pages render without forbidden files.";
    if (is_training) {
      const action = "A crawler that only gathers training data sends no visits, so it can stay forbidden.";
      return { severity: "notice", stake: "nothing", summary, consequence, action };
    }
    return {
      severity: home ? "critical" : listed + planned + resources + (visits ?? 0) > 0 ? "warning" : "notice",
      stake: home ? "host" : undefined,
      summary,
      consequence,
      action:
        "Narrow or remove the rules below, unless they are meant. Take URLs that stay forbidden out of the sitemap.",
    };
  },
});

export const brokenMigration = queryCheck<
  Record<"revisited" | "faults" | "broken" | "unready" | "astray" | "unmoved" | "indirect", number>
>({
  name: "broken-migration",
  headline: "Old URLs that miss their new page",
  clear: "No old URL that Googlebot has revisited misses its new page.",
  needs: [need("has_map", "No redirect map lists this host's URLs.", "Name one with --redirect-map."), needsLocation],
  isIdleWithout: true,
  keeps: ["verdicts"],
  explain({ revisited, faults, broken, unready, astray, unmoved, indirect }) {
    const problems = tally([
      [broken, "ends in an error", "end in an error"],
      [unready, "has a new URL that gives an error", "have a new URL that gives an error"],
      [astray, "leads to the wrong page", "lead to the wrong page"],
      [unmoved, "is not redirected", "are not redirected"],
      [indirect, "gets there by a temporary redirect or a chain", "get there by a temporary redirect or a chain"],
    ]);
    // Where nothing redirects yet, the map may be only a plan.
    const isMild = faults === indirect || unmoved === revisited;
    return {
      severity: isMild ? "notice" : "warning",
      summary: `Of ${countOf(revisited, "old URL")} that Googlebot has revisited, ${problems}.`,
      consequence:
        "A page keeps its place in Search only through a permanent redirect to its like. One that ends in an error is dropped, and Google may take a redirect to the home page for a 404.",
      action:
        'Give each a 301 straight to the new URL of the map, and see that this answers. "crawlwatch report migration" lists every URL.',
    };
  },
});
