// Which logs are the same, and so share their options and their source.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ingest } from "../../src/ingest/ingest.js";
import { line, lines, load, START, setUp } from "../support/logs.js";

const health = (count: number) =>
  Array.from({ length: count }, (_, second) => line("/up", { second, ip: "10.0.0.1", agent: "probe" })).join("");
const settings = (store) =>
  store.all(`
    SELECT DISTINCT path[2] AS log, source, host, layer, sample_rate
    FROM requests JOIN (SELECT source, sample_rate, file FROM logs) USING (source)
    WHERE ends_with(file, path[2]) ORDER BY ALL`);
const FIRST = { source: "edge", host: "a.example", layer: "cdn", sampleRate: 0.5 } as const;

test.each([
  ["a health check", health(1), undefined],
  ["a hundred health checks", health(100), undefined],
  ["a thousand health checks", health(1000), "web"],
  ["a crawler's request", line("/x"), "web"],
])("a log that begins with %s as another does takes none of its options", async (_, beginning, source) => {
  const { write, store } = await setUp();
  const [a, b] = [write("a", beginning + lines(30, "a")), write("b", beginning + lines(30, "b"))];
  await load(store, a, FIRST);
  expect(await load(store, b, { source })).toMatchObject({ replaced: 0 });
  expect(await settings(store)).toEqual([
    { log: "a", source: "edge", host: "a.example", layer: "cdn", sample_rate: 0.5 },
    { log: "b", source: source ?? "default", host: null, layer: "origin", sample_rate: null },
  ]);
  expect(await load(store, [a, b])).toMatchObject({ unchanged: 2 });
});

describe("two sources", () => {
  const run = (store, inputs: Record<string, string[]>) =>
    ingest(
      store,
      Object.entries(inputs).map(([source, inputs]) => ({ inputs, options: { source } })),
      { now: START, offline: true, ranges: [] },
    );
  const sources = async (store) =>
    (await store.all("SELECT source, count(*) AS n FROM requests GROUP BY ALL ORDER BY ALL")).map(Object.values);

  test.each([
    ["by name", false],
    ["through a link", true],
  ])("that share a file %s are refused it, and it stays where it is", async (_, isLinked) => {
    const { folder, write, store } = await setUp();
    const [shared, own] = [write("shared.log", lines(3)), write("own.log", lines(2, "own", 50))];
    const again = isLinked ? join(folder, "link.log") : shared;
    if (isLinked) symlinkSync(shared, again);
    const failures = [{ file: again, error: expect.stringContaining('the sources "a" and "b" both have it') }];
    for (const inputs of [
      { a: [shared], b: [again, own] },
      { a: [shared], b: [again, own] },
      { b: [again, own], a: [shared] },
    ]) {
      expect(await run(store, inputs)).toMatchObject({ replaced: 0, failures });
      expect(await sources(store)).toEqual([
        ["a", 3],
        ["b", 2],
      ]);
    }
    expect(await run(store, { b: [again], a: [own] })).toMatchObject({ replaced: 5, failed: 0, files: 2 });
  });

  test("whose logs have only the same health checks so far are both read", async () => {
    const { write, store } = await setUp();
    expect((await run(store, { a: [write("a", health(3))], b: [write("b", health(3))] })).failed).toBe(0);
    await run(store, { a: [write("a", health(3) + lines(1, "a"))], b: [write("b", health(3) + lines(2, "b"))] });
    expect(await sources(store)).toEqual([
      ["a", 1],
      ["b", 2],
    ]);
  });
});
