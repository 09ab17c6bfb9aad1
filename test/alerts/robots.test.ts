import { describe, expect, test } from "vitest";
import { crawl, during, every, fetches, iso, watch } from "./timeline.js";

const site = (hours: number, answers) =>
  watch([...crawl(hours, undefined, { perHour: 10 }), ...fetches("/robots.txt", answers)]);

describe("robots-unavailable", () => {
  test("shows where the 12-hour and 30-day clocks stand", async () => {
    const watched = await site(
      800,
      every(4, 800).map((at) => [at, during(at, 24, 780) ? 503 : 200]),
    );
    expect(await watched.states(27)).toEqual([]);
    const early = await watched.only(29);
    expect(early).toMatchObject({
      rule: "robots-unavailable",
      severity: "critical",
      risks: ["crawl-stop"],
      started: iso(24),
    });
    expect(early.consequence).toContain("until about 2026-11-03 12:00 UTC");
    expect((await watched.only(100)).consequence).toMatch(/now uses its last good copy .* until 2026-12-03 00:00 UTC/);
    expect((await watched.only(770)).consequence).toContain("ended at 2026-12-03 00:00 UTC");
    const episode = await watched.only();
    expect(episode).toMatchObject({ id: early.id, state: "recovered", ended: iso(776) });
    expect(episode.selected).toHaveLength(episode.requests);
  });

  test.each([
    [
      "three quick failures",
      [
        [1, 200],
        [2, 500],
        [2.1, 429],
        [2.2, 499],
      ],
    ],
    [
      "failures behind a redirect",
      [
        [1, 301],
        [1.001, 503],
        [3, 301],
        [3.001, 503],
      ],
    ],
  ])("opens on %s", async (_, answers) => {
    expect(await (await site(5, answers)).states()).toEqual(["robots-unavailable open"]);
  });
});

describe("robots-changed", () => {
  test.each([
    ["changed size", [200, 400], [200, 26]],
    ["disappeared", [200, 400], [404, 160]],
    ["appeared", [404, 160], [200, 160]],
  ])("says that it %s, until that is undone", async (headline, before, after) => {
    const watched = await site(
      100,
      every(6, 100).map((at) => [at, ...(during(at, 48, 72) ? after : before)]),
    );
    expect(await watched.only(49)).toMatchObject({
      headline: `robots.txt ${headline}`,
      state: "open",
      started: iso(48),
      risks: [],
    });
    expect(await watched.only()).toMatchObject({ state: "recovered", ended: iso(66) });
  });

  test("closes when Google has gone on crawling for a week", async () => {
    const watched = await site(
      300,
      every(6, 300).map((at) => [at, 200, at < 48 ? 400 : 900]),
    );
    expect(await watched.states(200)).toEqual(["robots-changed open"]);
    expect(await watched.states()).toEqual(["robots-changed recovered"]);
  });
});

test.each([
  ["is always 404", (at) => [404, 100 + at]],
  ["fails once and then answers", (at) => [at === 48 ? 503 : 200]],
  ["is edited slightly", (at) => [200, at < 48 ? 400 : 430]],
  ["is sometimes compressed", (at) => [200, at % 12 === 0 ? 400 : 180]],
  ["is sometimes not modified", (at) => (at % 18 === 0 ? [200] : [304, 0])],
])("a robots.txt that %s is silent", async (_, answer) => {
  expect(
    await (
      await site(
        100,
        every(6, 100).map((at) => [at, ...answer(at)]),
      )
    ).states(),
  ).toEqual([]);
});
