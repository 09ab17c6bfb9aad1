import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { HostConfig } from "../../src/config/config.js";
import { runReport } from "../../src/reports/run.js";
import { findingsIn, from, healthy, on, SITE } from "../diagnosis/site.js";
import { cli, cliJson, scratch } from "../support/cli.js";
import { line } from "../support/logs.js";
import { AGENTS, openSite, type TestRequest } from "../support/site.js";
import { serve } from "./serve.js";

interface Texts {
  /** Rows of path and lastmod. */
  sitemap?: string[];
  robots?: string;
}

async function joined(requests: TestRequest[], { sitemap, robots }: Texts) {
  const folder = scratch();
  const save = (name: string, text: string) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const rows = sitemap?.map((row) => `${row.startsWith("/") ? SITE : ""}${row.includes(",") ? row : `${row},`}`);
  const files: Partial<HostConfig> = {
    sitemap: rows && [save("sitemap.csv", ["url,lastmod", ...rows].join("\n"))],
    robots: robots && save("robots.txt", `User-agent: *\n${robots}`),
  };
  const scope = { timezone: "UTC", files: { hosts: { "*": files }, onProblems: expect.unreachable } };
  const store = await openSite(requests);
  return {
    async report(name: string, from?: string) {
      const { tables, notes } = await runReport(store, name, { ...scope, from });
      return { rows: Object.values(tables)[0], notes };
    },
    check: async (name: string) => (await findingsIn(store, name, scope))[0],
  };
}

const once = (day: number, url: string, details = {}) => on(day, 1, () => ({ url, ...details }));

describe("a sitemap", () => {
  const crawl = [
    ...[once(0, "/stale"), once(1, "/fresh"), once(7, "/fresh"), once(9, "/fresh"), once(3, "/gone", { status: 404 })],
    ...[
      once(2, "/caf%c3%a9"),
      once(20, "/orphan"),
      once(20, "/logo.png"),
      once(5, "/ads-only", { userAgent: AGENTS.adsbot }),
    ],
  ].flat();
  const sitemap = ["/fresh,2026-06-06T01:00Z", "/stale,2026-06-05", "/gone", "/café,2020-01-01", "/ads-only", "/fresh"];

  test("gives each URL's state, the lag, and the pages that it lacks", async () => {
    const site = await joined(crawl, { sitemap });
    expect((await site.report("sitemap-urls")).rows).toMatchObject([
      { url: "/gone", state: "listed but not 200", last_status: 404 },
      { url: "/ads-only", state: "never crawled", requests: 0 },
      { url: "/stale", state: "not crawled since lastmod" },
      { url: "/fresh", state: "crawled", requests: 3, days_to_crawl: 2 },
      { url: "/caf%c3%a9", state: "crawled", days_to_crawl: null },
    ]);
    expect((await site.report("sitemap-coverage")).rows[0]).toMatchObject({ state: "crawled", urls: 2, share: 0.4 });
    expect((await site.report("sitemap-lag")).rows).toMatchObject([{ changed_urls: 2, waiting: 1, median_days: 2 }]);
    expect((await site.report("sitemap-unlisted")).rows).toMatchObject([{ url: "/orphan" }]);
    expect((await site.check("sitemap-coverage"))?.summary).toMatch(
      /^Of 5 URLs in the sitemap, 1 does not answer 200, 1 was never crawled .* 1 was not crawled since its lastmod\. 1 crawled page/,
    );
  });

  test("is clear when its URLs are crawled, despite a new page, a hiccup and redirects from http", async () => {
    const requests = [
      ...from(0, 3, (serial) => ({ url: `/p${serial % 3}` })),
      ...on(35, 1, () => ({ url: "/p0", status: 503 })),
      ...on(35, 1, () => ({ url: "/p1", status: 301, scheme: "http", location: `${SITE}/p1` })),
      ...[10, 35].flatMap((day) => once(day, "/p2", { status: 301, scheme: null })),
    ];
    const site = await joined(requests, { sitemap: ["/p0", "/p1", "/p2", "/new,2026-07-05"] });
    expect((await site.check("sitemap-coverage"))?.state).toBe("clear");
  });

  test("clears a jump in Discovery that it shares", async () => {
    const section = from(32, 200, (serial) => ({ url: `/archive/${serial}` }));
    const site = await joined([...healthy(), ...section], { sitemap: section.map(({ url }) => String(url)) });
    expect((await site.check("url-explosion"))?.state).toBe("clear");
  });

  test("of a host without logs is unknown, and logs without a host are taken to be its own", async () => {
    const elsewhere = await (await joined(crawl, { sitemap: ["https://example.com/fresh"] })).report("sitemap-urls");
    expect(elsewhere.rows).toMatchObject([{ state: "no logs for this host" }]);
    expect(elsewhere.notes.join()).toContain("with or without www");
    const hostless = await joined(once(0, "/fresh", { host: null }), { sitemap: ["/fresh"] });
    expect((await hostless.report("sitemap-urls")).rows).toMatchObject([{ host: null, state: "crawled" }]);
  });

  test("of old URLs shows what Google got after a migration", async () => {
    const requests = [
      ...[once(0, "/waiting"), once(11, "/moved", { status: 301, location: "https://new.example.com/m" })],
      ...[once(12, "/m", { host: "new.example.com", status: 404 }), once(11, "/soft", { status: 302, location: "/" })],
      ...[once(11, "/lost", { status: 404 }), once(11, "/stays")],
    ].flat();
    const site = await joined(requests, { sitemap: ["/waiting", "/moved", "/soft", "/lost", "/stays"] });
    expect((await site.report("migration", "2026-06-10")).rows).toMatchObject([
      { url: "/lost", result: "gone or refused" },
      { url: "/soft", result: "moved temporarily", target_status: null },
      { url: "/stays", result: "not redirected" },
      { url: "/waiting", result: "not revisited" },
      { url: "/moved", result: "moved permanently", target_status: 404 },
    ]);
  });
});

describe("robots.txt", () => {
  test("shows what it would have blocked in the last 30 days, crawler by crawler", async () => {
    const requests = [
      ...from(0, 4, (serial) => ({ url: ["/", "/search?q=a", "/search?q=b", "/search/help"][serial % 4] })),
      ...from(0, 1, () => ({ url: "/search?q=a", userAgent: AGENTS.adsbot })),
    ];
    const site = await joined(requests, { robots: "Disallow: /search\nAllow: /search/help" });
    expect((await site.report("robots-blocked")).rows).toMatchObject([
      { url: "/search?q=a", rule: "Disallow: /search", line: 2, requests: 30, crawlers: "Googlebot Smartphone" },
      { url: "/search?q=b", requests: 30 },
    ]);
    expect((await site.report("robots-rules")).rows).toMatchObject([{ requests: 60, urls: 2, share: 0.4 }]);
  });

  const requests = ["/", "/app.js", "/tags/a"].flatMap((url) => once(0, url));

  test("conflicts with the sitemap, with rendering and with the crawl", async () => {
    const site = await joined(requests, { robots: "Disallow: /*.js\nDisallow: /tags/", sitemap: ["/", "/tags/new"] });
    expect(await site.check("robots-conflicts")).toMatchObject({
      severity: "warning",
      evidence: [
        { conflict: "in the sitemap", url: "/tags/new", line: 3 },
        { conflict: "needed to render", url: "/app.js" },
        { conflict: "was being crawled", url: "/tags/a" },
      ],
    });
  });

  test.each([
    ["Disallow: /", { severity: "critical" }],
    ["Disallow: /admin/\nUser-agent: GoogleOther\nDisallow: /", { state: "clear" }],
  ])("with %j is %j", async (robots, finding) => {
    expect(await (await joined(requests, { robots })).check("robots-conflicts")).toMatchObject(finding);
  });
});

test("the commands take both from the configuration, and a flag takes its place", async () => {
  const options = { cwd: scratch() };
  const { origin, asked } = await serve({ "/sitemap.txt": `${SITE}/a\n${SITE}/b\n`, "/down": 503 });
  const files = {
    "access.log": line("/a") + line("/c"),
    "robots.txt": "User-agent: *\nDisallow: /b\n",
    "crawlwatch.yaml": `hosts:\n  www.example.com:\n    sitemap: ${origin}/sitemap.txt\n    robots: robots.txt\n`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(options.cwd, name), text);
  await cliJson(["ingest", "access.log", "--host", "www.example.com"], options);

  await cliJson(["sql", "SELECT url FROM crawl WHERE path <> '/sitemap'"], options);
  expect(asked).toEqual([]);
  const forbidden = "SELECT url FROM sitemap JOIN robots USING (host, url) WHERE NOT allowed";
  expect(await cliJson(["sql", forbidden], options)).toEqual([{ url: "/b" }]);
  expect((await cliJson(["url", "/b"], options)).tables).toMatchObject({
    sitemap: [{ listed: true }],
    robots: [{ allowed: false, rule: "Disallow: /b" }],
  });

  const report = await cliJson(["report", "--sitemap", `${origin}/sitemap.txt`, "--robots", `${origin}/none`], options);
  expect(report.tables).toMatchObject({ totals: [{ requests: 2 }], sitemap_coverage: [{}, {}, {}], robots_rules: [] });
  expect(report.notes.join()).toContain("answers 404, which for Google means that everything is allowed");

  const { code, stdout, stderr } = await cli(["diagnose", "--robots", `${origin}/down`, "--format", "json"], options);
  expect(code).toBe(1);
  expect(stderr).toContain("/down: the server answered 503");
  expect(JSON.parse(stdout).findings).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ check: "robots-conflicts", state: "not-observable" }),
      expect.objectContaining({ check: "sitemap-coverage", state: "found" }),
    ]),
  );
});
