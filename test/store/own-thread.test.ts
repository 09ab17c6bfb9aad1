import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { onOwnThread } from "../../src/store/own-thread.js";
import { line, lines, load, setUp } from "../support/logs.js";

async function withTwoThreads() {
  const { store, write } = await setUp();
  await store.run("SET threads = 2");
  const count = () => store.one("SELECT current_setting('threads') - current_setting('external_threads') AS working");
  return { store, write, count };
}

test("DuckDB's threads are idle during the work, and back after it, also when it fails", async () => {
  const { store, count } = await withTwoThreads();
  expect(await onOwnThread(store, count)).toEqual({ working: 0 });
  expect(await count()).toEqual({ working: 1 });
  await expect(onOwnThread(store, () => store.run("SELECT error('broken')"))).rejects.toThrow("broken");
  expect(await count()).toEqual({ working: 1 });
  const inTransaction = store.transaction(() => onOwnThread(store, () => store.run("SELECT error('broken')")));
  await expect(inTransaction).rejects.toThrow("broken");
});

test("they are back after a load, also one that is rolled back", async () => {
  const { store, write, count } = await withTwoThreads();
  const damaged = gzipSync(lines(130_000), { level: 1 });
  damaged[damaged.length - 6] ^= 1;
  expect(await load(store, write("a.gz", damaged))).toMatchObject({ added: 0, failed: 1 });
  expect(await count()).toEqual({ working: 1 });
  expect(await load(store, write("b", line("/b")))).toMatchObject({ added: 1 });
  expect(await count()).toEqual({ working: 1 });
});
