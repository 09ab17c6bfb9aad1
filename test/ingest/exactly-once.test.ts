import { appendFileSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { line, lines, load, setUp, storedPaths, visitorLine, W3C_HEADER, w3cLine } from "../support/logs.js";
import { AGENTS } from "../support/site.js";

test("a copy under any name or compression adds nothing, nor does a shorter one", async () => {
  const { write, store } = await setUp();
  const together = [write("a.log", lines(5)), write("b.log.gz", gzipSync(lines(5)))];
  expect((await load(store, together)).added).toBe(5);
  expect(await load(store, together)).toMatchObject({ added: 0, files: 2, unchanged: 2 });
  expect(await load(store, [write("c", lines(5)), write("d", lines(2))])).toMatchObject({ added: 0, warnings: [] });
  expect(await storedPaths(store)).toHaveLength(5);
});

test("logs that start alike are both read, and identical lines are two requests", async () => {
  const { write, store } = await setUp();
  await load(store, [write("a", W3C_HEADER + w3cLine("/a")), write("b", W3C_HEADER + w3cLine("/b"))]);
  await load(store, write("c", visitorLine() + line("/c") + line("/c")));
  await load(store, write("d", visitorLine() + line("/d")));
  expect(await storedPaths(store)).toEqual(["/a", "/b", "/c", "/c", "/d"]);
});

describe.each([
  ["the first line", ""],
  ["a later line", line("/first", { extra: " rt=0.001" })],
])("%s, cut at any byte", (_, before) => {
  const last = line("/last", { second: 5, extra: " rt=0.125" });
  const cuts = [1, 9, 30, 55, 66, 70, 72, 76, 110, last.length - 10, last.length - 3, last.length - 1];

  test.each([
    ["and then completed", [0, 1]],
    ["in an older copy", [1, 0]],
  ])("%s is stored once, whole", async (_, order) => {
    const { write, store } = await setUp();
    for (const cut of cuts) {
      const unique = (text: string) => text.replace("66.249.66.1", `66.249.66.${cut}`).replace("/last", `/${cut}`);
      const contents = [before && unique(before), before && unique(before)];
      contents[0] += unique(last).slice(0, cut + unique(last).length - last.length);
      contents[1] += unique(last);
      let added = 0;
      for (const index of order) {
        const summary = await load(store, write("access.log", contents[index]));
        expect(summary, `cut at ${cut}`).toMatchObject({ failed: 0, rejected: 0 });
        added += summary.added;
      }
      expect(added, `cut at ${cut}`).toBe(before ? 2 : 1);
      expect(await store.all(`SELECT duration_ms FROM crawl WHERE path = '/${cut}'`)).toEqual([{ duration_ms: 125 }]);
    }
  });
});

test("a whole last line needs no newline, and a half-written one is said to wait", async () => {
  const { write, store } = await setUp();
  expect(await load(store, write("a", lines(2).trimEnd()))).toMatchObject({ added: 2, warnings: [] });
  const half = await load(store, write("a", lines(3).slice(0, -20)));
  expect(half).toMatchObject({ added: 0, rejected: 0, warnings: [expect.stringContaining("last line is incomplete")] });
});

describe("other options", () => {
  const hosts = (store) => store.all("SELECT source, host, count(*) AS n FROM crawl GROUP BY ALL ORDER BY ALL");

  test("replace the rows, say so, and are kept when left out", async () => {
    const { write, store } = await setUp();
    const file = write("a", lines(3));
    await load(store, file, { source: "web" });
    const again = await load(store, file, { host: "a.example" });
    expect(again).toMatchObject({ added: 0, replaced: 3, warnings: [expect.stringContaining("replaced 3 rows")] });
    expect((await load(store, write("a.gz", gzipSync(lines(4))))).added).toBe(1);
    expect(await hosts(store)).toEqual([{ source: "web", host: "a.example", n: 4 }]);
    expect(await store.all("SELECT DISTINCT purpose FROM crawl")).toEqual([{ purpose: "Discovery" }]);
    expect(await store.all("SELECT DISTINCT source, host FROM coverage")).toEqual([
      { source: "web", host: "a.example" },
    ]);
  });

  test("replace only the lines at hand, and can be taken back", async () => {
    const { write, store } = await setUp();
    const long = write("long", lines(5));
    await load(store, long, { host: "a.example" });
    await load(store, write("short", lines(2)), { host: "b.example" });
    expect((await hosts(store)).map((row) => row.n)).toEqual([3, 2]);
    expect((await load(store, long, { host: "a.example" })).replaced).toBe(2);
    expect(await hosts(store)).toEqual([{ source: "default", host: "a.example", n: 5 }]);
  });

  test("stay apart for two logs with the same first line", async () => {
    const { write, store } = await setUp();
    await load(store, write("a", visitorLine() + line("/a")), { host: "a.example" });
    await load(store, write("b", visitorLine() + line("/b")), { host: "b.example" });
    await load(store, write("a", visitorLine() + line("/a") + line("/a2")));
    expect((await hosts(store)).map((row) => [row.host, row.n])).toEqual([
      ["a.example", 2],
      ["b.example", 1],
    ]);
  });

  test("correct the client behind a proxy", async () => {
    const { write, store } = await setUp();
    const file = write("a", line("/a", { ip: "198.51.100.7", extra: ' "66.249.66.1"' }));
    expect(await load(store, file)).toMatchObject({ spoofed: 1, warnings: [expect.stringContaining("--trust-proxy")] });
    await load(store, file, { trustProxy: ["198.51.100.0/24"] });
    expect(await store.all("SELECT ip, verification FROM requests")).toEqual([
      { ip: "66.249.66.1", verification: "verified" },
    ]);
  });
});

test("a request that a CDN delivers twice appears once", async () => {
  const { write, store } = await setUp();
  const record = (RayID: string, ClientRequestURI: string) =>
    `${JSON.stringify({ RayID, ClientRequestURI, ClientIP: "66.249.66.1", ClientRequestHost: "example.com", EdgeStartTimestamp: "2026-11-02T10:00:00Z", EdgeResponseStatus: 200, ClientRequestUserAgent: AGENTS.desktop })}\n`;
  expect((await load(store, write("a", record("1", "/a") + record("1", "/b") + record("1", "/a")))).added).toBe(2);
  expect((await load(store, write("b", record("2", "/a") + record("1", "/b")))).added).toBe(1);
  expect(await storedPaths(store)).toEqual(["/a", "/a", "/b"]);
});

test("a large log is resumed where it stopped, unless what came before has changed", async () => {
  const { write, store } = await setUp();
  const filler = visitorLine().repeat(40_000);
  const file = write("a", lines(2) + filler + line("/end"));
  await load(store, file);
  appendFileSync(file, line("/more"));
  const progress: number[] = [];
  await load(store, file, {}, { onProgress: ({ done }) => progress.push(done) });
  expect(progress.at(-2)).toBe(readFileSync(file).length - line("/more").length);
  write("a", lines(2) + filler + line("/new") + line("/else"));
  await load(store, file);
  expect(await storedPaths(store)).toEqual(["/else", "/end", "/more", "/new", "/p0", "/p1"]);
});

test("NULs left by truncating a log under its writer are passed over", async () => {
  const { write, store } = await setUp();
  const holes = "\0".repeat(6_000_000);
  await load(store, [
    write("a", holes + lines(2) + holes + line("/c")),
    write("a.gz", gzipSync(holes + lines(2) + holes + line("/c"))),
  ]);
  expect(await storedPaths(store)).toEqual(["/c", "/p0", "/p1"]);
  expect(await store.all("FROM rejected")).toEqual([]);
});
