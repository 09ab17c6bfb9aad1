import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "../support/cli.js";
import { ADDRESSES, AGENTS, type TestRequest } from "../support/site.js";
import { addVisits } from "../support/visits.js";
import { findingsByHost, findingsWith, findingWith, from, healthy, on, openSites } from "./site.js";

const atEdge = (request: TestRequest): TestRequest => ({ ...request, source: "cdn", layer: "cdn" });

describe("edge-only-errors", () => {
  const cdn = healthy().map((request) => ({ ...atEdge(request), originStatus: request.status ?? 200 }));
  const errors = (details: Partial<TestRequest>) =>
    on(34, 20, (index) => ({ url: `/guides/edge-${index}`, status: 503, ...details }));

  test("finds each cause, and a few each day that add up, but not a trickle or the origin's own errors", async () => {
    const daily = (count: number) => from(0, count, (serial) => ({ url: `/e${serial}`, status: 522 })).map(atEdge);
    const cases = {
      firewall: errors({ status: 403, edgeAction: "block" }).map(atEdge),
      silent: errors({ status: 522 }).map(atEdge),
      answered: errors({ originStatus: 200 }).map(atEdge),
      origin: errors({ originStatus: 503 }).map(atEdge),
      few: daily(4),
      trickle: daily(1),
    };
    const because = (cause: string) => ({ severity: "warning", evidence: [{ cause, requests: 20 }] });
    expect(await findingsWith("edge-only-errors", cases, cdn)).toMatchObject({
      firewall: because("firewall: block"),
      silent: because("no answer from the origin"),
      answered: because("the origin answered 200"),
      origin: { state: "clear" },
      few: { state: "found" },
      trickle: { state: "clear" },
    });
  });

  test("goes by the origin's own log where the CDN's has no such fields", async () => {
    const both = [...healthy(), ...healthy().map(atEdge)];
    const unseen = await findingWith("edge-only-errors", errors({}).map(atEdge), both);
    expect(unseen.evidence).toMatchObject([{ cause: "not in the origin's log", requests: 20 }]);
    const seen = await findingWith("edge-only-errors", [...errors({}), ...errors({}).map(atEdge)], both);
    expect(seen.state).toBe("clear");
  });
});

describe("impostors", () => {
  const hammering = (ip: string, count = 300) => on(20, count, () => ({ ip }));

  test("offers the addresses for a firewall when that is safe", async () => {
    const finding = await findingWith("impostors", hammering(ADDRESSES.impostor));
    expect(finding.evidence).toMatchObject([{ ip: ADDRESSES.impostor, requests: 304 }]);
    expect(finding.action).toContain("block these addresses in the firewall");
  });

  const masked = healthy().map((request) => ({ ...request, ip: request.userAgent ? "66.249.90.0" : "66.249.66.0" }));
  test("warns against blocking, and says why", async () => {
    const sites = {
      "older than these requests": [...on(400, 300, () => ({ ip: ADDRESSES.impostor })), ...on(400, 400, () => ({}))],
      masked: [...hammering("203.0.113.0"), ...masked],
      "may record a proxy": [...hammering(ADDRESSES.impostor), ...on(20, 10, () => ({}))],
      // The proxy is not among the addresses that are shown.
      Cloudflare: [
        ...on(20, 300, (index) => ({ ip: index ? `203.0.113.${1 + (index % 20)}` : "172.70.1.1" })),
        ...healthy(),
      ],
      "Google owns 1": [...hammering("66.249.81.91"), ...healthy()],
    };
    const findings = await findingsByHost(await openSites(sites), "impostors", { days: "all" });
    for (const reason of Object.keys(sites))
      expect(findings[reason].action).toMatch(new RegExp(`^Do not block.*${reason}`));
  });

  test("is clear for a lesser crawler at another of Google's addresses", async () => {
    const favicons = on(20, 300, () => ({ ip: "66.249.81.91", userAgent: "Mozilla/5.0 Firefox/6.0 Google Favicon" }));
    expect((await findingWith("impostors", favicons)).state).toBe("clear");
  });
});

describe("geo-crawling", () => {
  const abroad = (count: number) => from(30, count, () => ({ ip: "34.89.198.81" }));

  test("notes a good share from outside the main ranges", async () => {
    const finding = await findingWith("geo-crawling", abroad(60));
    expect(finding.severity).toBe("notice");
    expect(finding.evidence[1]).toMatchObject({ region: "outside the main US ranges", requests: 300 });
  });

  test("warns when only the US ranges are refused", async () => {
    const refused = from(30, 50, () => ({ status: 403 }));
    expect((await findingWith("geo-crawling", abroad(10), refused)).severity).toBe("warning");
  });

  test("is clear for a stray request from abroad", async () => {
    expect((await findingWith("geo-crawling", abroad(1))).state).toBe("clear");
  });
});

test("blocked-crawlers finds a search or assistant bot that is kept out now, with its operator's visits", async () => {
  const ip = "198.51.100.1";
  const bing = (status: (day: number, serial: number) => number, details = {}) =>
    from(0, 8, (serial, day) => ({
      ip,
      userAgent: AGENTS.bingbot,
      url: `/p${serial % 8}`,
      status: status(day, serial),
      ...details,
    }));
  const google = from(0, 5, () => ({}));
  const sites = {
    refused: bing((day) => (day < 30 ? 200 : 403)),
    limited: bing((day) => (day < 30 ? 200 : 503)),
    claimed: bing(() => 444, { userAgent: "YandexBot/3.0" }),
    unlisted: bing(() => 403, { userAgent: "OAI-SearchBot/1.0" }),
    forbidden: bing(() => 200, { url: "/robots.txt" }),
    over: bing((day) => (day > 20 && day < 33 ? 403 : 200)),
    guarded: bing((_, serial) => (serial % 8 ? 200 : 403)),
    training: [...bing(() => 200), ...bing(() => 403, { userAgent: "Bytespider" })],
    impostor: [...bing(() => 200), ...bing(() => 403, { ip: ADDRESSES.impostor })],
    unkept: [],
  };
  const store = await openSites(
    {
      ...Object.fromEntries(Object.entries(sites).map(([host, requests]) => [host, [...google, ...requests]])),
      down: [...google, ...bing(() => 200)].map((request) => ({ ...request, status: 503 })),
    },
    { crawlers: ["all"], ranges: { bingbot: [`${ip}/32`] } },
  );
  await addVisits(
    store,
    ["bing", "copilot", "google"].map((channel) => ({ host: "refused", path: "/", channel, time: "2026-06-03" })),
  );
  const robots = join(scratch(), "robots.txt");
  writeFileSync(robots, "User-agent: bingbot\nDisallow: /");
  const files = { hosts: { forbidden: { robots } }, onProblems: expect.fail };
  expect(await findingsByHost(store, "blocked-crawlers", { files })).toMatchObject({
    refused: { severity: "warning", visits: 2, summary: "Bingbot is being blocked: 40 requests were refused." },
    limited: { evidence: [{ cause: "status 503" }] },
    claimed: { severity: "notice", summary: expect.stringContaining("YandexBot could not be verified") },
    unlisted: { severity: "notice", evidence: [{ crawler: "OAI-SearchBot" }] },
    forbidden: { evidence: [{ cause: "robots.txt: Disallow: /" }] },
    ...Object.fromEntries(
      ["over", "guarded", "training", "impostor", "down"].map((host) => [host, { state: "clear" }]),
    ),
    unkept: { state: "not-observable" },
  });
});
