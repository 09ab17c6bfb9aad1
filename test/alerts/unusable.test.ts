import { describe, expect, test } from "vitest";
import { findAlerts } from "../../src/alerts/find.js";
import { DEFAULT_CONFIG } from "../../src/config/config.js";
import { HOUR } from "../../src/time.js";
import { line, load, START, setUp, visitorLine } from "../support/logs.js";
import { crawl, during, every, iso, statesOf, visitors, watch } from "./timeline.js";

const site = (answer, hours = 130) => [...crawl(hours, answer, { perHour: 20 }), ...visitors(hours)];

describe("logs-unusable", () => {
  test.each([
    ["a proxy is put in front", { ip: "10.0.0.7" }, "unverified", "trustProxy"],
    ["Google crawls from a range that we lack", { ip: "203.0.113.9" }, "unverified", "--ranges"],
    ["the host is no longer logged", { host: null }, "no-host", "--host"],
  ])("takes the place of a drop when %s", async (_, change, cause, fix) => {
    const watched = await watch(site(({ at }) => during(at, 96, 120) && change));
    const open = await watched.only(110);
    expect(open).toMatchObject({
      rule: "logs-unusable",
      cause,
      host: "www.example.com",
      state: "open",
      started: iso(96),
    });
    expect(open.action).toContain(fix);
    expect(await watched.only()).toMatchObject({ id: open.id, state: "recovered", requests: 480 });
  });

  test.each(["10.0.0.7", "203.0.113.9"])("is raised when every line comes from %s from the first day", async (ip) => {
    expect(await (await watch(site(() => ({ ip }), 24))).only()).toMatchObject({ cause: "unverified", state: "open" });
  });

  test.each([0, 96])("names the one of two servers that is behind a proxy from hour %i", async (from) => {
    const watched = await watch(
      site(({ at, index }) =>
        index % 2 ? { source: "web1" } : { source: "web2", ...(at >= from && { ip: "10.0.0.7" }) },
      ),
    );
    const unusable = (await watched.episodes()).filter(({ rule }) => rule === "logs-unusable");
    expect(unusable).toMatchObject([{ state: "open", summary: expect.stringContaining('"web2"') }]);
  });

  test("is one episode when a proxy is put in front of both", async () => {
    const requests = site(({ at, index }) => ({ source: `web${index % 2}`, ...(at >= 96 && { ip: "10.0.0.7" }) }));
    expect((await statesOf(requests)).filter((state) => state.startsWith("logs-unusable"))).toEqual([
      "logs-unusable open",
    ]);
  });

  test("stays open while half of the crawl cannot be verified", async () => {
    const requests = site(({ at, index }) => at >= 96 && (at < 104 || index % 2 === 0) && { ip: "203.0.113.9" });
    expect(await statesOf(requests)).toEqual(["logs-unusable open"]);
  });

  test("is raised for a host in a shared log that is crawled through a CDN, and not for a scanner's", async () => {
    const from = (host: string, robots: boolean) =>
      crawl(
        130,
        ({ index }) => ({ host, ip: "203.0.113.9", ...(robots && index % 9 === 0 && { url: "/robots.txt" }) }),
        { perHour: 2 },
      );
    const watched = await watch([...site(undefined), ...from("shop.example", true), ...from("parked.example", false)]);
    expect(await watched.only()).toMatchObject({ host: "shop.example", cause: "unverified", state: "open" });
  });

  test.each(["web", "standby"])("is silent for a probe that fetches one URL as Googlebot on %s", async (source) => {
    const probe = crawl(130, ({ at }) => (at >= 60 ? { source, ip: "10.0.0.9", url: "/" } : null), { perHour: 100 });
    const lulls = site(({ at }) => (during(at % 24, 2, 4) ? null : { source: "web" }));
    const sources = [...lulls.map((request) => ({ ...request, source: "web" })), ...probe];
    expect((await statesOf(sources)).filter((state) => state.startsWith("logs-unusable"))).toEqual([]);
  });

  test("is silent for impostors on top of the usual crawl", async () => {
    const impostors = crawl(130, ({ at }) => (at >= 96 ? { ip: "203.0.113.9" } : null), { perHour: 100 });
    expect(await statesOf([...site(undefined), ...impostors])).toEqual([]);
  });

  async function judgeLog(text: string, hours: number) {
    const { store, write } = await setUp();
    const at = START + hours * HOUR;
    await load(store, write("access.log", text), {}, { now: at });
    const { alerts } = await findAlerts(store, { config: DEFAULT_CONFIG, at });
    for (const { sql, requests } of alerts) expect(await store.all(sql)).toHaveLength(requests);
    return alerts;
  }
  const log = (from: number, until: number) =>
    every(300, until * 3600, from * 3600)
      .map((second) => line(`/p/${second % 9000}`, { second }) + visitorLine(second))
      .join("");

  test("is raised when the format changes in mid-file", async () => {
    const changed = log(48, 80).replace(/^(\S+) - - \[(.*?)\] "(.*?)" /gm, "$2|$1|$3|");
    const alerts = await judgeLog(log(0, 48) + changed, 80);
    expect(alerts).toMatchObject([{ rule: "logs-unusable", cause: "unparsed", state: "open", requests: 384 }]);
  });

  test("is raised when the format drops the user agent in mid-file", async () => {
    const alerts = await judgeLog(log(0, 48) + log(48, 80).replace(/ "[^"]*" "[^"]*"$/gm, ""), 80);
    expect(alerts).toMatchObject([{ rule: "logs-unusable", cause: "unparsed", state: "open", requests: 384 }]);
  });

  test("is raised for a clock that is hours ahead, and not for one stray date", async () => {
    expect(await judgeLog(log(0, 40) + log(45, 53), 48)).toMatchObject([{ cause: "clock", state: "open" }]);
    expect(await judgeLog(log(0, 48) + line("/", { second: 3650 * 86_400 }), 48)).toEqual([]);
  });
});

describe("logs-missing", () => {
  const on = (fields: object, from: number, until: number) =>
    [...crawl(until, () => fields, { perHour: 10 }), ...visitors(until, fields)].filter(
      ({ time }) => time >= Date.parse(iso(from)),
    );

  test("is raised on a host whose lines stop in a shared log", async () => {
    const watched = await watch([...on({ host: "a.example" }, 0, 130), ...on({ host: "b.example" }, 0, 100)]);
    expect(await watched.only()).toMatchObject({ rule: "logs-missing", host: "b.example", state: "open" });
  });

  test("is named as a possible cause where a shared log has crawlers alone", async () => {
    const watched = await watch([
      ...crawl(130, () => ({ host: "a.example" })),
      ...crawl(100, () => ({ host: "b.example" })),
    ]);
    const { rule, severity, consequence } = await watched.only();
    expect([rule, severity, consequence]).toEqual(["crawl-drop", "warning", expect.stringContaining("own logs stop")]);
  });

  test("is silent for a source that was renamed", async () => {
    expect(await statesOf([...on({ source: "old" }, 0, 100), ...on({ source: "new" }, 100, 200)])).toEqual([]);
  });

  test("ends when its source is taken out of the configuration", async () => {
    const requests = [
      ...on({ source: "web", host: "a.example" }, 0, 200),
      ...on({ source: "cdn", host: "b.example" }, 0, 100),
    ];
    const listing = async (...names: string[]) =>
      (await watch(requests, {}, { sources: names.map((name) => ({ name, input: [] })) })).states(200);
    expect(await listing("web", "cdn")).toEqual(["logs-missing open"]);
    expect(await listing("web")).toEqual([]);
  });

  test("takes the host's other open episodes along after a week", async () => {
    const requests = [
      ...on({ source: "web", host: "a.example" }, 0, 300),
      ...on({ source: "cdn", host: "b.example", status: 503 }, 0, 100),
    ];
    const watched = await watch(requests, {}, { sources: [{ name: "web", input: [] }] });
    expect([await watched.states(200), await watched.states(300)]).toEqual([["server-errors open"], []]);
  });

  test("stays one open episode across stray lines", async () => {
    const strays = [140, 170, 230].map((at) => ({ time: iso(at), visitor: true }));
    const watched = await watch([...on({}, 0, 100), ...strays]);
    const { id } = await watched.only(135);
    expect(await watched.only(240)).toMatchObject({ id, rule: "logs-missing", state: "open" });
  });
});
