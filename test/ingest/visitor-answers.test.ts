import { appendFileSync, renameSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { seeded } from "../../scripts/dice.js";
import { forget } from "../../src/ingest/forget.js";
import { MAX_HOSTS } from "../../src/ingest/load/kind-ids.js";
import { line, load, START, setUp } from "../support/logs.js";
import { AGENTS } from "../support/site.js";

const visitor = (second: number, status = 200, path = `/page-${second}`) =>
  line(path, { second, status, ip: "198.51.100.77", agent: AGENTS.visitor });
const each = (from: number, to: number, step: number, make: (second: number) => string) =>
  Array.from({ length: Math.round((to - from) / step) }, (_, index) => make(from + index * step)).join("");
const minutes = (from: number, to: number) => each(from * 60, to * 60, 60, visitor);

const totals = (store) =>
  store.all("SELECT source, host, sum(estimated) AS lines FROM visitor_answers GROUP BY ALL ORDER BY ALL");
const total = async (store) => (await totals(store)).reduce((sum, row) => sum + row.lines, 0);

test("a small log's visitors are all counted, by slot and answer, and its bots are not", async () => {
  const { write, store } = await setUp();
  const bots = ["curl/8.5.0", "kube-probe/1.29", "Mozilla/5.0 (compatible; AhrefsBot/7.0)", "-"];
  const content = [
    visitor(0) + visitor(1) + line("/crawled", { second: 2 }) + visitor(299, 503),
    ...bots.map((agent) => line("/", { second: 299, ip: "192.0.2.1", agent })),
    line("/", { second: 300, ip: "192.0.2.1", agent: "Mozilla/5.0 (Linux; Android 10; CUBOT X30) Chrome/141" }),
    visitor(301, 499) + visitor(302, 200, "/what-is-googlebot").trimEnd(),
  ];
  await load(store, write("a", content.join("")), { host: "a.example" });
  const rows = await store.all(
    `SELECT host, epoch(slot) - ${START / 1000} AS second, status, timeout, sampled, estimated FROM visitor_answers ORDER BY ALL`,
  );
  expect(rows.map(Object.values)).toEqual([
    ["a.example", 0, 200, false, 2, 2],
    ["a.example", 0, 503, false, 1, 1],
    ["a.example", 300, 200, false, 2, 2],
    ["a.example", 300, 499, true, 1, 1],
  ]);
});

test("a long quiet log is counted whole, among any number of crawlers' lines", async () => {
  const { write, store } = await setUp();
  await load(
    store,
    write(
      "a",
      each(0, 100_000, 4, (second) => (second % 60 ? line("/", { second }) : visitor(second))),
    ),
  );
  expect(await store.one("SELECT sum(sampled) AS sampled, sum(estimated) AS lines FROM visitor_answers")).toEqual({
    sampled: 1667,
    lines: 1667,
  });
});

test.each([
  ["in order", 0],
  ["out of order by a minute", 60],
])("a busy log %s is sampled evenly, and its outage shows", async (_, jitter) => {
  const { write, store } = await setUp();
  const random = seeded(1);
  const content = each(0, 7200, 0.125, (second) =>
    second >= 3600 && second < 4800
      ? visitor(second + random(jitter + 1), 502)
      : visitor(second + random(jitter + 1), 200, `/${"long".repeat(random(60))}`),
  );
  await load(store, write("a", content));
  const slots = await store.all(`
    SELECT sum(sampled) AS sampled, sum(estimated) AS lines, count_if(status = 502) > 0 AS failed
    FROM visitor_answers GROUP BY slot ORDER BY slot LIMIT 24`);
  for (const { sampled, lines } of slots) {
    expect(sampled).toBeGreaterThanOrEqual(15);
    expect(sampled).toBeLessThanOrEqual(70);
    expect(Math.abs(lines / 2400 - 1)).toBeLessThan(0.3);
  }
  expect(slots.slice(12, 16).every((slot) => slot.failed)).toBe(true);
  expect(Math.abs((await total(store)) / 57_600 - 1)).toBeLessThan(0.05);
});

describe.each([
  ["a small log", line("/crawled")],
  ["a log that is resumed", line("/padding", { extra: ` ${"x".repeat(900_000)}` }).repeat(3)],
])("%s is counted once", (_, padding) => {
  const begun = minutes(0, 7) + padding;

  test("as it grows, is rotated, is gzipped and is copied", async () => {
    const { folder, write, store } = await setUp();
    const live = write("access.log", begun + visitor(420).slice(0, 50));
    const expectAfter = async (change: () => unknown, lines: number) => {
      change();
      await load(store, folder);
      expect(await total(store)).toBe(lines);
    };
    await expectAfter(() => {}, 7);
    await expectAfter(() => appendFileSync(live, visitor(420).slice(50, -1)), 8);
    await expectAfter(() => appendFileSync(live, `\n${minutes(8, 12)}`), 12);
    await expectAfter(() => appendFileSync(live, minutes(12, 14)) ?? renameSync(live, `${live}.1`), 14);
    await expectAfter(() => write("access.log.1.gz", gzipSync(begun + minutes(7, 16))), 16);
    await expectAfter(() => write("short", minutes(0, 3)), 16);
    await expectAfter(() => write("access.log", minutes(16, 18)) && write("copy", minutes(16, 18)), 18);
  });

  test("under other options, and after it was forgotten", async () => {
    const { write, store } = await setUp();
    const [file, copy] = [write("a", begun), write("b.gz", gzipSync(begun))];
    await load(store, [file, copy, file]);
    await load(store, copy, { source: "web", host: "a.example" });
    expect(await totals(store)).toEqual([{ source: "web", host: "a.example", lines: 7 }]);
    await load(store, file, { source: "default" });
    expect(await totals(store)).toEqual([{ source: "default", host: null, lines: 7 }]);
    await forget(store, { files: [file, copy] });
    expect(await totals(store)).toEqual([]);
    await load(store, [file, copy]);
    expect(await total(store)).toBe(7);
  });
});

test("two logs that begin with the same line are both counted, and a line that was erased is not", async () => {
  const { folder, write, store } = await setUp();
  write("a", minutes(0, 10));
  write("b", minutes(0, 1) + minutes(20, 25));
  await load(store, folder);
  expect(await total(store)).toBe(16);
  await load(store, write("a", minutes(0, 3) + minutes(4, 10)));
  expect(await total(store)).toBe(15);
});

test("forged hosts stop at the limit, and a crawled one is still told apart", async () => {
  const { write, store } = await setUp();
  const forged = each(0, MAX_HOSTS + 20, 1, (index) => `h${index}.example ${visitor(index * 60)}`);
  await load(store, write("a", `real.example ${line("/")}${forged}real.example ${visitor(MAX_HOSTS * 61)}`));
  const hosts = await totals(store);
  expect(hosts).toHaveLength(MAX_HOSTS + 2);
  expect(hosts.filter(({ host }) => !host.startsWith("h"))).toMatchObject([
    { host: "(other)", lines: 20 },
    { host: "real.example", lines: 1 },
  ]);
});
