import { describe, expect, test } from "vitest";
import { UsageError } from "../../src/errors.js";
import { HOUR } from "../../src/time.js";
import { cliJson } from "../support/cli.js";
import { openSite } from "../support/site.js";
import { daily, nov, report, rowsOf, siteFolder } from "./support.js";

describe("days", () => {
  test.each([
    ["Europe/Berlin", "2026-10-25", 25],
    ["Europe/Berlin", "2026-03-29", 23],
    ["America/Los_Angeles", "2026-11-01", 25],
    // Here the change repeats midnight, and in Santiago it skips it.
    ["America/Havana", "2026-11-01", 25],
    ["America/Santiago", "2026-09-06", 23],
    ["Pacific/Kiritimati", "2026-11-01", 24],
    ["Asia/Kathmandu", "2026-11-01", 24],
  ])("in %s, %s has %i hours", async (timezone, day, hours) => {
    const times = Array.from({ length: 5 * 96 }, (_, quarter) => Date.parse(day) + (quarter / 4 - 48) * HOUR);
    const store = await openSite(times.map((time) => ({ time })));
    const format = new Intl.DateTimeFormat("sv", { timeZone: timezone });
    const days = times.map((time) => format.format(time));
    const expected = [...new Set(days)].map((day) => ({ day, requests: days.filter((other) => other === day).length }));
    expect((await report(store, "crawl-stats", { timezone })).tables.daily).toMatchObject(expected);
    const { tables } = await report(store, "crawl-stats", { timezone, from: day, to: day });
    expect(tables.daily).toMatchObject([{ day, requests: hours * 4 }]);
  });

  test("the default is the newest 90 days of the host's data, and both ends are inclusive", async () => {
    const times = ["2026-01-01T00:00Z", "2026-08-03T23:59:59.999Z", "2026-08-04T00:00Z", "2026-11-01T23:59:59.999Z"];
    const store = await openSite([
      ...times.map((time) => ({ time })),
      { time: "2026-02-01T00:00Z", host: "old.example.com", source: "old" },
    ]);
    const period = async (choices: object) => {
      const { from, to, tables } = await report(store, "most-crawled", choices);
      return [from, to, tables.most_crawled?.[0]?.requests];
    };
    expect(await period({})).toEqual(["2026-08-04", "2026-11-01", 2]);
    expect(await period({ from: "2026-08-03" })).toEqual(["2026-08-03", "2026-11-01", 3]);
    expect(await period({ to: "2026-08-03" })).toEqual(["2026-05-06", "2026-08-03", 1]);
    expect(await period({ host: "old.example.com" })).toEqual(["2026-02-01", "2026-02-01", 1]);
    expect(await period({ from: "2020-01-01", to: "2030-01-01", timezone: "Asia/Tokyo" })).toEqual([
      "2020-01-01",
      "2030-01-01",
      4,
    ]);
    await expect(period({ from: "2026-02-02", to: "2026-02-01" })).rejects.toThrow(UsageError);
  });
});

describe("URLs", () => {
  const URLS = ["/a.pdf", "/a.pdf?x", "/axpdf", "/it's(1)", "/p/1", "/p/1?sort=up", "/shop/p/2"];
  const segments = { facet: ["*?sort="], product: ["/p/", "/shop/p/"], "o'dd": ["/it's("], file: ["*.pdf$"] };

  test("a path is a pattern as in robots.txt, and the first matching segment wins", async () => {
    const store = await openSite(URLS.flatMap((url) => daily(url, [200])));
    const urls = async (choices: object) =>
      (await rowsOf(store, "most-crawled", { segments, ...choices })).map(([url]) => url);
    expect(await urls({ path: "/p/" })).toEqual(["/p/1", "/p/1?sort=up"]);
    expect(await urls({ path: "*.pdf$" })).toEqual(["/a.pdf"]);
    expect(await urls({ path: "/it's(" })).toEqual(["/it's(1)"]);
    expect(await urls({ segment: "product" })).toEqual(["/p/1", "/shop/p/2"]);
    expect(await urls({ segment: "facet" })).toEqual(["/p/1?sort=up"]);
    expect(await urls({ segment: "o'dd" })).toEqual(["/it's(1)"]);
    expect(await urls({ segment: "file" })).toEqual(["/a.pdf"]);
    expect(await urls({ segment: "product", path: "/shop" })).toEqual(["/shop/p/2"]);
    expect(await urls({})).toEqual(URLS);
    await expect(urls({ segment: "blog" })).rejects.toThrow(/no segment "blog"; use one of facet, product/);
  });

  test("Crawl Stats follows the segment, and purpose still looks at all of history", async () => {
    const store = await openSite([...daily("/p/1", [200, 404]), { time: nov(2), url: "/b", status: 500 }]);
    const { tables, notes } = await report(store, "crawl-stats", { segments, segment: "product", from: "2026-11-02" });
    expect(tables.by_purpose).toMatchObject([{ label: "Refresh", requests: 1, examples: ["/p/1"] }]);
    expect(tables.failing_urls).toMatchObject([{ url: "/p/1", requests: 1 }]);
    expect(notes[0]).toBe('Only URLs in the segment "product" are counted.');
  });
});

test("--host names the logs that have no host, unless another log has it", async () => {
  const cwd = await siteFolder([...daily("/a", [200, 200], { host: null }), ...daily("/b", [200], { source: "cdn" })]);
  const run = (host: string, ...args: string[]) => cliJson([...args, "--host", host], { cwd });
  const host = "old.example.com";
  expect(await run(host, "report")).toMatchObject({
    notes: expect.arrayContaining([expect.stringContaining("taken to be")]),
    tables: { totals: [{ host, requests: 2 }] },
  });
  expect(await run(host, "diagnose", "pdf-twins")).toMatchObject({ findings: [{ host, state: "clear" }] });
  expect(await run(host, "sql", "SELECT host, url FROM urls")).toEqual([{ host, url: "/a" }]);
  expect(await run("www.example.com", "sql", "SELECT url FROM urls")).toEqual([{ url: "/b" }]);
});
