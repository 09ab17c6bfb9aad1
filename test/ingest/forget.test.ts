import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { forget } from "../../src/ingest/forget.js";
import { cli, cliJson } from "../support/cli.js";
import { line, lines, load, setUp, storedPaths, visitorLine } from "../support/logs.js";

test("discovery and coverage follow a forgotten file, which can be loaded again", async () => {
  const { write, store } = await setUp();
  const [early, late] = [write("early", line("/a")), write("late", line("/a", { second: 7200 }))];
  await load(store, [early, late]);
  rmSync(late);
  expect(await forget(store, { files: [early] })).toEqual({ logs: 1, removed: 1 });
  expect(await store.all("SELECT hour(ts) AS hour, purpose FROM crawl")).toEqual([{ hour: 12, purpose: "Discovery" }]);
  expect(await store.all("SELECT hour(started) AS hour FROM coverage")).toEqual([{ hour: 12 }]);
  expect((await load(store, early)).added).toBe(1);
  expect(await store.all("SELECT purpose FROM crawl ORDER BY ts")).toEqual([
    { purpose: "Discovery" },
    { purpose: "Refresh" },
  ]);
  expect(await forget(store, { files: [late] })).toEqual({ logs: 1, removed: 1 });
});

test("an origin's rows count again once the CDN's source is forgotten", async () => {
  const { write, store } = await setUp();
  await load(store, write("cdn", line("/a")), { source: "cdn", layer: "cdn", host: "a.example" });
  await load(store, write("web", line("/a", { second: 1 })), { source: "web", host: "a.example" });
  expect(await store.all("SELECT source FROM crawl")).toEqual([{ source: "cdn" }]);
  await forget(store, { files: [], source: "cdn" });
  expect(await store.all("SELECT source, purpose FROM crawl")).toEqual([{ source: "web", purpose: "Discovery" }]);
});

test("a rotated log is forgotten whole, and its successor of the same name stays", async () => {
  const { folder, write, store } = await setUp();
  await load(store, write("access.log", lines(2)));
  write("access.log.1.gz", gzipSync(lines(4)));
  write("access.log", line("/next"));
  await load(store, folder);
  renameSync(join(folder, "access.log.1.gz"), join(folder, "access.log.2.gz"));
  await forget(store, { files: [join(folder, "access.log.2.gz")] });
  expect(await storedPaths(store)).toEqual(["/next"]);
  expect((await load(store, folder)).added).toBe(4);
});

test.each([
  ["grep", line("/p0") + lines(3, "p", 1)],
  ["cat", line("/p0") + visitorLine() + lines(3, "p", 1) + line("/other")],
  ["head", line("/p0")],
])("forgetting a copy made with %s leaves the original's rows", async (_, content) => {
  const { write, store } = await setUp();
  await load(store, write("a.log", line("/p0") + visitorLine() + lines(3, "p", 1)));
  await load(store, write("copy.log", content));
  await forget(store, { files: [write("copy.log", content)] });
  expect(await storedPaths(store)).toEqual(["/p0", "/p1", "/p2", "/p3"]);
});

test("the command removes rows, and names what it does not know", async () => {
  const { folder: cwd, write } = await setUp();
  write("a.log", lines(3));
  await cliJson(["ingest", "a.log", "--source", "web"], { cwd });
  expect(await cli(["forget", "--source", "cdn"], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("it has web"),
  });
  expect((await cli(["forget", "b.log"], { cwd })).stderr).toContain("b.log was never read");
  expect((await cli(["forget"], { cwd })).code).toBe(2);
  expect(await cliJson(["forget", "a.log"], { cwd })).toEqual({ logs: 1, removed: 3 });
});
