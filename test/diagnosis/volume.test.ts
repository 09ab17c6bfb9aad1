import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { seeded } from "../../scripts/dice.js";
import { save } from "../joins/support.js";
import { scratch } from "../support/cli.js";
import { AGENTS } from "../support/site.js";
import { addVisits } from "../support/visits.js";
import { DAYS, findingsByHost, findingsWith, findingWith, from, healthy, on, openSites, SITE } from "./site.js";

const lastWeek = () => healthy().filter(({ time }) => Number(time) >= Date.parse("2026-06-29"));

describe("url-explosion", () => {
  const facets = (serial: number) => ({ url: `/products/?colour=${serial % 40}&size=${Math.floor(serial / 40)}` });

  const calendar = from(32, 200, (serial) => ({ url: `/events/calendar/${serial}/` }));

  test("names the parameters or the folder, a rule, and what the rule would block", async () => {
    const findings = await findingsWith("url-explosion", {
      facets: from(32, 200, facets),
      calendar,
      sessions: from(0, 80, (serial) => ({ url: `/guides/item-1;jsessionid=${serial}` })),
      ids: from(0, 200, (serial) => ({ url: `/item.php?id=${serial}&lang=en` })),
    });
    expect(findings).toMatchObject({
      facets: {
        summary: expect.stringContaining("From 2026-07-03"),
        evidence: [{ cause: "colour", rule: "Disallow: /*?*colour=", urls: 600, requests: 600 }, { cause: "size" }],
        action: expect.stringContaining("600 requests for 600 URLs"),
      },
      calendar: { evidence: [{ rule: "Disallow: /events/calendar/" }] },
      sessions: { evidence: [{ rule: "Disallow: /*jsessionid=" }] },
      ids: { state: "clear" },
    });
  });

  test("proposes no rule that would block what is wanted", async () => {
    const cases = {
      "the target of a redirect": on(3, 1, () => ({ url: "/diary", status: 301, location: "/events/calendar/new" })),
      "in the sitemap": [],
      "in the site crawl": [],
      visited: [],
      "needed to render": on(3, 1, () => ({ url: "/events/calendar/view.js" })),
      "older than the flood": on(3, 12, (index) => ({ url: `/events/calendar/fair-${index}` })),
    };
    const hostOf = (reason: string) => `${reason.replaceAll(" ", "-")}.test`;
    const store = await openSites({
      ...Object.fromEntries(
        Object.entries(cases).map(([reason, more]) => [hostOf(reason), [...healthy(), ...calendar, ...more]]),
      ),
      "facets.test": [...healthy(), ...from(32, 200, facets)],
      "paged.test": [
        ...healthy(),
        ...from(32, 200, (serial) => ({ url: `/c/${serial % 60}?page=${Math.floor(serial / 60)}` })),
      ],
      "narrow.test": [...healthy(), ...from(32, 200, facets), ...on(3, 1, () => ({ url: "/theme.css?colour=red" }))],
    });
    await addVisits(store, [
      { host: "visited.test", path: "/events/calendar/", time: "2026-06-20" },
      { host: "facets.test", path: "/products/", time: "2026-06-20" },
    ]);
    const sitemap = join(scratch(), "sitemap.txt");
    writeFileSync(sitemap, "https://in-the-sitemap.test/events/calendar/uncrawled\n");
    const siteCrawl = save(
      "Address,Status Code,Indexability\nhttps://in-the-site-crawl.test/events/calendar/,200,Indexable\n",
    );
    const files = { hosts: { "*": { sitemap: [sitemap], siteCrawl: [siteCrawl] } }, onProblems: expect.fail };
    const findings = await findingsByHost(store, "url-explosion", { files });
    expect(findings["paged.test"].evidence[0]).toMatchObject({ cause: "page", rule: null });
    for (const reason of Object.keys(cases)) {
      expect(findings[hostOf(reason)].evidence).toMatchObject([{ rule: null, would_harm: [reason] }]);
      expect(findings[hostOf(reason)].action).not.toContain("Disallow");
    }
    expect(findings["facets.test"].evidence[0]).toMatchObject({ rule: null, would_harm: ["perhaps visited"] });
    expect(findings["narrow.test"].evidence[0].rule).toBe("Disallow: /products/?*colour=");
  });

  test("names the largest cause first, though it alone would be too weak a sign", async () => {
    const spam = from(33, 900, (serial) => ({ url: `/lookup?word=${serial}` }));
    const { evidence } = await findingWith("url-explosion", [...from(33, 200, facets), ...spam], lastWeek());
    expect(evidence).toMatchObject([{ cause: "word", rule: null }, { cause: "colour" }, { cause: "size" }]);
  });

  test.each(["/archive/", "/item.php?id="])("does not rest on Discovery alone in a week of logs: %s", async (start) => {
    const pages = from(33, 400, (serial) => ({ url: start + serial }));
    expect((await findingWith("url-explosion", pages, lastWeek())).state).toBe("clear");
  });
});

describe("cache-busting", () => {
  const hash = (serial: number) => (0x10000000 + serial * 7919).toString(16);

  test("finds an asset under many fingerprints, and not the many chunks of one build", async () => {
    const loads = (urlOf: (serial: number) => string) =>
      from(0, 60, (serial) => ({ url: urlOf(serial), referer: `${SITE}/` }));
    const busted = (asset: string) => ({ evidence: [{ asset, fingerprints: 2100 }] });
    const cases = {
      query: loads((serial) => `/js/app.js?v=${serial}`),
      hash: loads((serial) => `/js/app.${hash(serial)}.js`),
      build: loads((serial) => `/js/main.${serial}.js`),
      chunks: loads((serial) => `/chunks/${hash(serial % 80)}.js`),
    };
    expect(await findingsWith("cache-busting", cases)).toMatchObject({
      query: busted("/js/app.js"),
      hash: busted("/js/app.*.js"),
      build: busted("/js/main.*.js"),
      chunks: { state: "clear" },
    });
  });
});

describe("adsbot-spike", () => {
  const adsbot = () => ({ url: "/products/item-3", userAgent: AGENTS.adsbot });

  test("gives AdsBot's share on the days of a spike", async () => {
    const { evidence } = await findingWith("adsbot-spike", from(33, 400, adsbot));
    expect(evidence).toMatchObject([
      { day: "2026-07-04", adsbot_requests: 403, usual_adsbot_requests: 3 },
      { day: "2026-07-05" },
    ]);
  });

  test("does not take a long spike for the usual", async () => {
    expect((await findingWith("adsbot-spike", from(10, 200, adsbot))).summary).toMatch(/^On 25 days/);
  });

  test("is clear where AdsBot always comes that often", async () => {
    expect((await findingWith("adsbot-spike", from(0, 100, adsbot))).state).toBe("clear");
  });
});

describe("crawl-spike", () => {
  test("names the section that took the rise", async () => {
    const forum = from(32, 500, (serial) => ({ url: `/forum/${serial}` }));
    expect((await findingWith("crawl-spike", forum)).evidence).toEqual([
      { section: "/forum/", daily_before: 0, daily_during: 500 },
    ]);
  });

  test.each([
    ["AdsBot", { url: "/landing/a", userAgent: AGENTS.adsbot }],
    ["a burst of rendering", { url: "/static/site.js", referer: `${SITE}/` }],
  ])("is clear when the rise is %s", async (_, request) => {
    expect(
      (
        await findingWith(
          "crawl-spike",
          from(32, 500, () => request),
        )
      ).state,
    ).toBe("clear");
  });
});

describe("no-revalidation", () => {
  const pages = (bytes: (serial: number, day: number) => number, status = (_: number) => 200) =>
    from(0, 40, (serial, day) => ({ url: `/p${serial % 40}`, bytes: bytes(serial, day), status: status(day) }));

  test("counts the bytes sent again, also for pages that changed once", async () => {
    const finding = await findingWith(
      "no-revalidation",
      [],
      pages((_, day) => (day < 20 ? 50_000 : 60_000)),
    );
    expect(finding.summary).toContain("1,320 times");
    expect(finding.evidence[0]).toMatchObject({ refetches: 33 });
  });

  test.each([
    ["pages change", pages((serial) => 50_000 + serial * 9)],
    [
      "304 is used",
      pages(
        () => 50_000,
        (day) => (day % 3 ? 200 : 304),
      ),
    ],
  ])("is clear where %s", async (_, site) => {
    expect((await findingWith("no-revalidation", [], site)).state).toBe("clear");
  });
});

describe("capacity-ceiling", () => {
  const site = (requestsAt: (durationMs: number) => number, fastDays = 25) =>
    Array.from({ length: DAYS }, (_, day) => {
      const durationMs = day < fastDays ? 200 + day : 800 + day;
      return on(day, requestsAt(durationMs), (index) => ({ url: `/p${index}`, durationMs }));
    }).flat();

  test.each([25, 5])("finds a fixed allowance of connection time after %i fast days", async (fastDays) => {
    const finding = await findingWith(
      "capacity-ceiling",
      [],
      site((durationMs) => Math.round(40_000 / durationMs), fastDays),
    );
    expect(finding.summary).toContain("about 40 seconds a day");
    expect(finding.evidence[0]).toMatchObject({ connection_seconds: 40 });
  });

  test("is clear when the site slows and Google comes as often", async () => {
    const random = seeded(3);
    expect(
      (
        await findingWith(
          "capacity-ceiling",
          [],
          site(() => 100 + random(80)),
        )
      ).state,
    ).toBe("clear");
  });
});
