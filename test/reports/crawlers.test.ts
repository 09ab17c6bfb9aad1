import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { withScope } from "../../src/reports/scope.js";
import { urlHistory } from "../../src/reports/url-history.js";
import { scratch } from "../support/cli.js";
import { pageOf } from "../support/page.js";
import { ADDRESSES, AGENTS, openSite } from "../support/site.js";
import { addVisits } from "../support/visits.js";
import { daily, nov, report, rowsOf } from "./support.js";

const LISTED = "198.51.100.1";
const KEPT = { crawlers: ["all"], ranges: { bingbot: [`${LISTED}/32`], gptbot: [`${LISTED}/32`] } };
const bot = (userAgent: string, ip = LISTED) => ({ userAgent, ip });
const bing = bot(AGENTS.bingbot);

function robotsFile(text: string) {
  const robots = join(scratch(), "robots.txt");
  writeFileSync(robots, text);
  return { hosts: { "*": { robots } }, onProblems: expect.fail };
}

describe("a crawler in place of Google", () => {
  const site = [
    ...daily("/a", [200, 200, 200]),
    ...daily("/a", [200, 404], bing),
    ...daily("/only-bing", [200], bing),
    ...daily("/a", [200], bot(AGENTS.bingbot, ADDRESSES.impostor)),
  ];

  test("has its own Crawl Stats, reports, URL histories and views, in its own name", async () => {
    const store = await openSite(site, KEPT);
    const scope = { timezone: "UTC", crawler: "BINGBOT" };
    const stats = await report(store, "crawl-stats", scope);
    expect(stats).toMatchObject({ crawler: "Bingbot", tables: { totals: [{ requests: 3 }] } });
    expect(stats.tables.by_googlebot_type).toMatchObject([{ label: "Bingbot" }]);
    expect(stats.tables.by_purpose).toMatchObject([{ label: "Discovery", requests: 2 }, { requests: 1 }]);
    expect(stats.notes.join()).toContain("Not counted: 1 request in the name of Bingbot");

    const atRisk = await report(store, "at-risk", scope);
    expect(atRisk.tables.at_risk).toMatchObject([{ url: "/a", status: 404 }]);
    expect(atRisk.description).toContain("has Bingbot seen");
    expect(atRisk.notes.join()).not.toContain("Googlebot");
    expect(await rowsOf(store, "at-risk", { crawler: "Google" })).toEqual([]);
    expect(await rowsOf(store, "crawlers", scope)).toMatchObject([["Bingbot", "origin", 3, 1, 0, 2, 1, 15_000]]);

    const files = robotsFile("User-agent: bingbot\nDisallow: /only");
    expect((await urlHistory(store, "/only-bing", { ...scope, files })).tables).toMatchObject({
      summary: [{ requests: 1 }],
      robots: [{ crawler: "Bingbot", allowed: false }],
    });
    const counts = "SELECT (SELECT count(*) FROM requests) a, (SELECT count(*) FROM crawl) b, count(*) c FROM urls";
    expect(await withScope(store, scope, {}, (db) => db.one(counts))).toEqual({ a: 4, b: 3, c: 2 });
    await expect(report(store, "at-risk", { crawler: "nobot" })).rejects.toThrow('no crawler or group "nobot"');
  });

  test("gives its name to the page", async () => {
    const page = await pageOf(daily("/", [200], { userAgent: AGENTS.image }), {
      selection: { crawler: "googlebot-image" },
    });
    expect(page).toMatchObject({ crawler: "Googlebot Image", views: [{ totals: { requests: 1 } }] });
  });

  test.each([
    ["Bingbot", bing, bing],
    ["Bytespider", bot("Bytespider"), bot("Bytespider", "10.0.0.1")],
  ])("counts %s once where a CDN and its origin both log it", async (crawler, atEdge, atOrigin) => {
    const times = ["12:00:00", "12:04:59", "13:00:00"].map((clock) => Date.parse(`2026-11-01T${clock}Z`));
    const requests = [
      ...times.map((time) => ({ ...atEdge, time, source: "cdn", layer: "cdn" })),
      ...times.map((time) => ({ ...atOrigin, time: time + 2000 })),
      // The CDN's log has a hole here, and another crawler at the edge does not fill it.
      { ...atOrigin, time: nov(1, "15:00") },
      { time: nov(1, "15:00"), source: "cdn", layer: "cdn" },
    ];
    const { tables, notes } = await report(await openSite(requests, KEPT), "most-crawled", { crawler });
    expect(tables.most_crawled).toMatchObject([{ requests: 4 }]);
    expect(notes.join().includes("counted by the user agent's claim")).toBe(crawler === "Bytespider");
  });

  test.each([
    ["was not kept", {}, "read without keeping Bingbot"],
    ["has no list at hand", { crawlers: ["bingbot"] }, "no list of its addresses is at hand"],
  ])("that %s has no rows, and says why", async (_, log, why) => {
    const { tables, notes } = await report(await openSite(site, log), "most-crawled", { crawler: "bingbot" });
    expect(tables.most_crawled).toEqual([]);
    expect(notes.join()).toContain(why);
  });
});

test("ai-crawlers sets what each operator takes beside what it sends", async () => {
  const customCrawlers = [{ name: "Acme", token: "AcmeLearner", purpose: "training" }];
  const site = [
    ...daily("/a", [200]),
    ...daily("/a", [200], bing),
    ...daily("/private/a", [200, 403, 429], bot("GPTBot/1.2")),
    ...daily("/a", [200], bot("GPTBot/1.2", ADDRESSES.impostor)),
    ...daily("/private/a", [200], bot("OAI-SearchBot/1.0")),
    ...daily("/private/a", [200, 200], bot("AcmeLearner/1")),
  ];
  const store = await openSite(site, { ...KEPT, customCrawlers });
  const figures = async (choices) =>
    (await rowsOf(store, "ai-crawlers", { customCrawlers, ...choices })).map((row) => row.join(" "));
  expect(await figures({})).toEqual([
    "OpenAI training GPTBot 3 15000 2  1 ",
    "OpenAI search OAI-SearchBot 0 0 0  1 ",
    "Acme training Acme 2 10000 0  0 ",
  ]);
  const visits = ["chatgpt", "chatgpt", "gemini", "google"].map((channel) => ({ time: nov(2), path: "/a", channel }));
  await addVisits(store, visits);
  const files = robotsFile("User-agent: GPTBot\nUser-agent: AcmeLearner\nDisallow: /private/");
  expect(await figures({ files })).toEqual([
    "OpenAI training GPTBot 3 15000 2 3 1 2",
    "OpenAI search OAI-SearchBot 0 0 0 0 1 2",
    "Acme training Acme 2 10000 0 2 0 ",
    "Google        1",
  ]);
  expect(await figures({ crawler: "gptbot" })).toEqual(["OpenAI training GPTBot 3 15000 2  1 2"]);
});

test("a host whose logs are older than the period is named, and so is one that refuses", async () => {
  const refused = Array(6).fill({ time: nov(1), status: 403 });
  const { notes } = await report(
    await openSite([{ time: "2026-03-01", host: "old.example.com" }, ...refused]),
    "crawl-stats",
  );
  expect(notes).toContain(
    "Not in these figures, having been crawled only outside this period: old.example.com (2026-03-01).",
  );
  expect(notes.join()).toContain("www.example.com refused most requests");
});
