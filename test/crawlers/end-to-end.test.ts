import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DAY, SECOND } from "../../src/time.js";
import { cliJson, scratch } from "../support/cli.js";
import { line, load, setUp } from "../support/logs.js";
import { builtInPrefixes, listJson } from "../support/ranges.js";
import { ADDRESSES } from "../support/site.js";

const days = (count) => (count * DAY) / SECOND;

test("newer lists correct stored verdicts both ways, and the crawl follows", async () => {
  const { store, write } = await setUp();
  const log = [
    line("/a", { ip: ADDRESSES.impostor }),
    line("/a", { second: 60 }),
    line("/a", { ip: ADDRESSES.impostor, second: days(20) }),
    line("/old", { ip: "66.249.79.100", second: days(-500) }),
    line("/late", { ip: "66.249.79.100", second: days(1) }),
  ];
  const crawl = async () =>
    (await store.all("SELECT concat_ws(' ', ip, url, purpose) AS row FROM crawl ORDER BY ts")).map(({ row }) => row);
  const withList = (day, ...added) =>
    load(store, [], {}, { ranges: [write(`googlebot-${day}.json`, listJson(day, [...builtInPrefixes(), ...added]))] });
  const old = "66.249.79.100 /old Discovery";

  expect(await load(store, write("access.log", log.join("")))).toMatchObject({ verified: 2, spoofed: 3 });
  expect(await crawl()).toEqual([old, `${ADDRESSES.googlebot} /a Discovery`]);

  const grown = await withList("2026-11-05", "203.0.113.0/24");
  expect(grown).toMatchObject({ added: 0, warnings: [expect.stringContaining("2 stored requests")] });
  const beforeDrop = [old, `${ADDRESSES.impostor} /a Discovery`, `${ADDRESSES.googlebot} /a Refresh`];
  expect(await crawl()).toEqual([...beforeDrop, `${ADDRESSES.impostor} /a Refresh`]);

  await withList("2026-11-10");
  expect(await crawl()).toEqual(beforeDrop);
  expect((await load(store, [])).warnings).toEqual([]);
});

test("other crawlers are kept once configured, judged once their list is at hand, and never in the crawl", async () => {
  const cwd = scratch();
  const write = (name, text) => writeFileSync(join(cwd, name), text);
  const log = [
    line("/google"),
    line("/bing", { ip: "192.0.2.1", agent: "Mozilla/5.0 (compatible; bingbot/2.0)" }),
    line("/fake", { agent: "Mozilla/5.0 (compatible; bingbot/2.0)" }),
    line("/gpt", { ip: "192.0.2.1", agent: "GPTBot/1.2" }),
    line("/apple", { ip: "192.0.2.1", agent: "Applebot/0.1" }),
  ];
  write("access.log", log.join(""));
  write("bingbot.json", listJson("2024-01-03", ["192.0.2.0/24"]));
  const sources = "sources:\n  - name: web\n    input: access.log\n    trustProxy: 198.51.100.0/24\n";
  const ingestWith = (settings) => {
    write("crawlwatch.yaml", sources + settings);
    return cliJson(["ingest"], { cwd });
  };

  expect(await ingestWith("")).toMatchObject({ added: 1 });
  expect(await ingestWith("    crawlers: [bingbot, ai]\n")).toMatchObject({ added: 3, unknown: 3 });
  await ingestWith("    crawlers: [bingbot, ai]\nranges: bingbot.json\n");
  const sql = "SELECT path, verification, path IN (SELECT path FROM crawl) AS crawled FROM requests ORDER BY path";
  expect(await cliJson(["sql", sql], { cwd })).toEqual([
    { path: "/bing", verification: "verified", crawled: false },
    { path: "/fake", verification: "spoofed", crawled: false },
    { path: "/google", verification: "verified", crawled: true },
    { path: "/gpt", verification: "unknown", crawled: false },
  ]);
  expect(await cliJson(["verify", "192.0.2.1"], { cwd })).toMatchObject({ list: "bingbot", googlebot: "spoofed" });
  expect(await cliJson(["verify", "198.51.100.4"], { cwd })).toMatchObject({ verification: "unknown" });
});
