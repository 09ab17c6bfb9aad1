import { appendFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { builtInRanges } from "../../src/crawlers/ranges.js";
import { createVerifier } from "../../src/crawlers/verifier.js";
import { UnparsedLines } from "../../src/ingest/scan/rejected.js";
import { line, lines, load, START, setUp, visitorLine } from "../support/logs.js";
import { ADDRESSES, AGENTS } from "../support/site.js";

const seconds = async (store) =>
  (await store.all(`SELECT epoch(ts) - ${START / 1000} AS s FROM rejected ORDER BY line_offset`)).map(({ s }) => s);
const json = (second: number, ip: string, path: string, ua: string) =>
  `${JSON.stringify({ path, ua, at: new Date(START + second * 1000), ip })}\n`;
const undated = `66.249.66.1 /x ${AGENTS.desktop}\n`;

test("a rejected line has its own time, or else that of the request before it", async () => {
  const { write, store } = await setUp();
  const content = [
    undated,
    visitorLine(10) + visitorLine(11) + visitorLine(12),
    `junk\n${undated}${undated}`,
    line("/cut", { second: 50 }).slice(16),
    json(60, "66.249.66.1", "/json", AGENTS.desktop),
    `2026-11-02\t10:01:10\t${undated}`,
    `{"id":1234567890,"ts":${START / 1000 + 80},"ua":"Googlebot/2.1"}\n`,
  ];
  await load(store, write("a", content.join("")));
  expect(await seconds(store)).toEqual([null, 12, 12, 50, 60, 70, 80]);
});

test("the time before a rejected line is found in an earlier piece, and in an earlier read", async () => {
  const { write, store } = await setUp();
  const junk = `${"junk ".repeat(100_000)}\n`.repeat(10);
  const file = write("a", lines(5) + junk + undated);
  await load(store, file);
  appendFileSync(file, undated);
  await load(store, file);
  expect(await seconds(store)).toEqual([4, 4]);
});

test("when the format changes in mid-file, every crawler's line after that is rejected, once", async () => {
  const { write, store } = await setUp();
  const changed = Array.from(
    { length: 15_000 },
    (_, index) =>
      json(100 + index, "66.249.66.1", "/crawled", AGENTS.desktop) +
      json(100 + index, "198.51.100.77", "/private", AGENTS.visitor),
  ).join("");
  expect(await load(store, write("a", lines(100) + changed))).toMatchObject({ added: 100, rejected: 15_000 });
  expect((await load(store, write("a.gz", gzipSync(lines(100) + changed)))).rejected).toBe(0);
  expect(await seconds(store)).toEqual(Array.from({ length: 15_000 }, (_, index) => 100 + index));
  expect(await store.all("FROM rejected WHERE line NOT LIKE '%/crawled%66.249.66.1%'")).toEqual([]);
});

test.each([
  ["the agent and the referer change places", lines(5), line("/x").replace(/"-" (".*")/, '$1 "-"')],
  ["a log without agents changes", lines(5).replace(/ "-" ".*"/g, ""), "66.249.66.1|/x|200\n198.51.100.77|/y|200\n"],
])("a crawler's line is rejected when %s", async (_, before, after) => {
  const { write, store } = await setUp();
  expect(await load(store, write("a", before + after))).toMatchObject({ added: 5, rejected: 1 });
});

test("rejected lines follow their log to another source", async () => {
  const { write, store } = await setUp();
  const file = write("a", lines(5) + undated);
  await load(store, file);
  await load(store, file, { source: "web" });
  expect(await store.all("SELECT source FROM rejected")).toEqual([{ source: "web" }]);
});

const unparsed = new UnparsedLines({}, createVerifier(builtInRanges()));
const IMPOSTOR = line("/cut", { ip: ADDRESSES.impostor }).slice(0, -5);
const SECRETS = /198\.51\.100\.77|db8::7|alice|private|Firefox/;
const FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:144.0) Gecko/20100101 Firefox/144.0";
const visitorFrom = (ip: string) => line("/private?token=1", { ip, agent: FIREFOX }).replace("- -", "- alice");

test.each([
  ["combined", line("/crawled"), visitorFrom("198.51.100.77")],
  ["IPv6", line("/crawled", { agent: "Googlebot-Image/1.0" }), visitorFrom("2001:db8::77")],
  ["proxied", line("/crawled", { ip: "10.0.0.1", extra: ' "66.249.66.1"' }), visitorFrom("10.0.0.1")],
  ["an impostor's", line("/crawled", { ip: ADDRESSES.impostor }), visitorFrom("198.51.100.77")],
  ["JSON", json(0, "66.249.66.1", "/crawled", AGENTS.desktop), json(0, "198.51.100.77", "/private", FIREFOX)],
])("nothing of a visitor's line is kept when it is spliced with a %s line at any byte", (_, ...both) => {
  const [crawler, visitor] = both.map((text) => text.trimEnd());
  const splices = [
    ...Array.from(crawler, (_, at) => crawler.slice(0, at) + visitor + crawler.slice(at)),
    ...Array.from(crawler, (_, at) => crawler.slice(0, at + 1) + visitor),
    ...Array.from(visitor, (_, at) => visitor.slice(0, at) + crawler + visitor.slice(at)),
    ...Array.from(visitor, (_, at) => visitor.slice(0, at + 1) + crawler),
  ];
  expect(splices.map((text) => unparsed.salvage(text).line).filter((kept) => SECRETS.test(kept))).toEqual([]);
});

test.each([
  [visitorLine().slice(0, 70) + line("/crawled"), `[...]${line("/crawled").trimEnd()}`],
  [line("/crawled").slice(0, -9) + visitorLine(), `${line("/crawled").split("/2.1")[0]}[...]`],
  [visitorLine().slice(0, 60) + line("/crawled").slice(75), expect.stringMatching(/^Googlebot Desktop, .*: 000\.00\./)],
  [`${IMPOSTOR}\n`, IMPOSTOR],
])("the crawler's part of a spliced or cut line is kept", async (spliced, kept) => {
  const { write, store } = await setUp();
  await load(store, write("a", lines(3) + spliced));
  expect(await store.all("SELECT line FROM rejected")).toEqual([{ line: kept }]);
});

test("the lines that an earlier release kept whole lose the visitor's part at the next ingest, and get a time", async () => {
  const { write, store } = await setUp();
  const spliced = visitorLine(7).slice(0, 70) + line("/crawled", { second: 8 });
  const file = write("a", lines(3) + spliced + undated);
  await load(store, file);
  await store.run("UPDATE rejected_lines SET is_raw = true, ts = NULL, line = if(line LIKE '[%', $spliced, line)", {
    spliced,
  });
  await load(store, file);
  expect(await seconds(store)).toEqual([8, 2]);
  expect(await store.all("SELECT line[:16] AS start FROM rejected")).toEqual([
    { start: "[...]66.249.66.1" },
    { start: "66.249.66.1 /x M" },
  ]);
});
