import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { DAY } from "../../src/time.js";
import { report } from "../reports/support.js";
import { line, load, START, setUp } from "../support/logs.js";

const onDay = (day: number, path: string) => line(path, { second: day * 86_400 });
const KEEP = { keepDays: 3, now: START + 400 * DAY };

test("keepDays drops older rows, does not load them again, and keeps Discovery right", async () => {
  const { write, store } = await setUp();
  const text = onDay(0, "/old") + onDay(1, "/back") + onDay(7, "/back") + onDay(10, "/new");
  expect(await load(store, write("access.log", text), {}, KEEP)).toMatchObject({ added: 4, expired: 2 });

  const rotated = write("access.log.1.gz", gzipSync(text));
  expect(await load(store, rotated, {}, KEEP)).toMatchObject({ added: 0, expired: 0 });
  await load(store, write("access.log", onDay(10.1, "/old")), {}, KEEP);
  expect(await store.all("SELECT url, purpose FROM crawl ORDER BY ts")).toEqual([
    { url: "/back", purpose: "Refresh" },
    { url: "/new", purpose: "Discovery" },
    { url: "/old", purpose: "Refresh" },
  ]);
  const { from, tables } = await report(store, "crawl-stats");
  expect(from).toBe("2026-11-09");
  expect(tables.by_purpose).toMatchObject([{ requests: 2 }, { label: "Discovery", requests: 1 }]);
});

test("a line with an absurd date neither drops the history nor moves the default period", async () => {
  const { write, store } = await setUp();
  const text = onDay(0, "/a") + onDay(0.1, "/b") + onDay(3650, "/c");
  expect(await load(store, write("access.log", text), {}, KEEP)).toMatchObject({ added: 3, expired: 0 });
  expect(await report(store, "crawl-stats")).toMatchObject({ to: "2026-11-02", tables: { totals: [{ requests: 2 }] } });
});
