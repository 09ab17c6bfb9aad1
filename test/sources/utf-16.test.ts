// Every kind of text that is read, as PowerShell and Excel save it.
import { appendFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { loadConfig } from "../../src/config/load.js";
import { readLists } from "../../src/crawlers/range-files.js";
import { SitemapReader } from "../../src/reports/joins/sitemap.js";
import { readExports } from "../../src/reports/search-console/read.js";
import { cliJson } from "../support/cli.js";
import { line, lines, load, setUp, storedPaths } from "../support/logs.js";
import { listJson } from "../support/ranges.js";
import { ADDRESSES } from "../support/site.js";

const littleEndian = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
const bigEndian = (text) => littleEndian(text).swap16();

describe.each([
  ["little-endian", littleEndian],
  ["big-endian", bigEndian],
])("%s", (_, encode) => {
  test("a log that grows from the middle of a character, and is then gzipped, counts once", async () => {
    const { store, write } = await setUp();
    const whole = encode(lines(2) + line("/é", { second: 9 }));
    const cut = encode(lines(2)).length + 41;
    const log = write("a.log", whole.subarray(0, cut));
    expect(await load(store, log)).toMatchObject({ added: 2, rejected: 0 });
    appendFileSync(log, whole.subarray(cut));
    expect(await load(store, [log, write("a.log.gz", gzipSync(whole))])).toMatchObject({ added: 1, failed: 0 });
    expect(await storedPaths(store)).toEqual(["/%C3%A9", "/p0", "/p1"]);
  });

  test("Excel's Unicode Text", async () => {
    const { store, write } = await setUp();
    const table = `time\tip\turl\tstatus\tuser agent\n2026-11-02 10:00\t${ADDRESSES.googlebot}\t/a\t200\tGooglebot\n`;
    expect(await load(store, write("a.txt", encode(table)))).toMatchObject({ verified: 1 });
  });

  test("the configuration, a range list, a sitemap and a Search Console export", async () => {
    const { write } = await setUp();
    expect(loadConfig(write("crawlwatch.yaml", encode("segments:\n  Cafés: /a\n")), []).segments).toEqual({
      Cafés: ["/a"],
    });
    const list = write("bingbot.json", encode(listJson("2026-11-01", ["192.0.2.0/24"])));
    expect(readLists(list)).toMatchObject([{ prefixes: ["192.0.2.0/24"] }]);

    const xml = '<?xml version="1.0" encoding="UTF-16"?><urlset><url><loc>https://example.com/é</loc></url></urlset>';
    for (const text of [xml, "https://example.com/é\n"]) {
      const urls = [];
      for await (const { url } of new SitemapReader({ notes: [], problems: [] }).read(write("map", encode(text))))
        urls.push(url);
      expect(urls).toEqual(["/%C3%A9"]);
    }
    const chart = "Date\tRequests\tSize (Bytes)\tTime (ms)\n2026-11-01\t102\t1275208\t190\n";
    expect(await readExports(write("chart.csv", encode(chart)), "example.com")).toMatchObject([
      { first_day: "2026-11-01" },
    ]);
  });
});

test("a query file and a robots.txt", async () => {
  const { folder, write } = await setUp();
  await cliJson(["ingest", write("a.log", line("/a")), "--host", "example.com"], { cwd: folder });
  const robots = write("robots.txt", bigEndian("User-agent: *\nDisallow: /a\n"));
  const file = write(
    "a.sql",
    littleEndian("SELECT 'é' AS letter, count(*) FILTER (NOT allowed) AS blocked\nFROM robots"),
  );
  expect(await cliJson(["sql", "--file", file, "--robots", robots], { cwd: folder })).toEqual([
    { letter: "é", blocked: 1 },
  ]);
});
