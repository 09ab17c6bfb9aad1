import { describe, expect, test } from "vitest";
import { seeded } from "../support/logs.js";
import { AGENTS } from "../support/site.js";
import { DAYS, findingWith, from, healthy, on, SITE } from "./site.js";

const lastWeek = () => healthy().filter(({ time }) => Number(time) >= Date.parse("2026-06-29"));

describe("url-explosion", () => {
  const facets = (serial: number) => ({ url: `/products/?colour=${serial % 40}&size=${Math.floor(serial / 40)}` });

  test("names the parameters, a rule, and what the rule would block", async () => {
    const finding = await findingWith("url-explosion", from(32, 200, facets));
    expect(finding.summary).toContain("From 2026-07-03");
    expect(finding.evidence).toMatchObject([
      { cause: "colour", rule: "Disallow: /*?*colour=", urls: 600, requests: 600 },
      { cause: "size" },
    ]);
    expect(finding.action).toContain("600 requests for 600 URLs");
  });

  test("names the folder of an endless calendar", async () => {
    const calendar = from(32, 200, (serial) => ({ url: `/events/calendar/${serial}/` }));
    expect((await findingWith("url-explosion", calendar)).evidence).toMatchObject([
      { rule: "Disallow: /events/calendar/" },
    ]);
  });

  test("sees one that began before the logs", async () => {
    const sessions = from(0, 80, (serial) => ({ url: `/guides/item-1;jsessionid=${serial}` }));
    expect((await findingWith("url-explosion", sessions)).evidence).toMatchObject([
      { rule: "Disallow: /*jsessionid=" },
    ]);
  });

  test("is clear for a site whose pages are named by ?id=", async () => {
    const pages = from(0, 200, (serial) => ({ url: `/item.php?id=${serial}&lang=en` }));
    expect((await findingWith("url-explosion", pages)).state).toBe("clear");
  });

  test.each(["/archive/", "/item.php?id="])("does not rest on Discovery alone in a week of logs: %s", async (start) => {
    const pages = from(33, 400, (serial) => ({ url: start + serial }));
    expect((await findingWith("url-explosion", pages, lastWeek())).state).toBe("clear");
  });
});

describe("cache-busting", () => {
  const hash = (serial: number) => (0x10000000 + serial * 7919).toString(16);

  test.each([
    ["/js/app.js", (serial: number) => `/js/app.js?v=${serial}`],
    ["/js/app.*.js", (serial: number) => `/js/app.${hash(serial)}.js`],
    ["/js/main.*.js", (serial: number) => `/js/main.${serial}.js`],
  ])("finds %s under many fingerprints", async (asset, urlOf) => {
    const loads = from(0, 60, (serial) => ({ url: urlOf(serial), referer: `${SITE}/` }));
    expect((await findingWith("cache-busting", loads)).evidence[0]).toMatchObject({ asset, fingerprints: 2100 });
  });

  test("is clear for the many chunks of one build", async () => {
    const loads = from(0, 60, (serial) => ({ url: `/chunks/${hash(serial % 80)}.js`, referer: `${SITE}/` }));
    expect((await findingWith("cache-busting", loads)).state).toBe("clear");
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
