import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { GOOGLE_LISTS } from "../../src/crawlers/lists.js";
import { builtInRanges } from "../../src/crawlers/ranges.js";
import { markJudged, rangeLists, updateRanges } from "../../src/crawlers/refresh.js";
import { createVerifier } from "../../src/crawlers/verifier.js";
import { UsageError } from "../../src/errors.js";
import { query } from "../../src/store/queries.js";
import type { Store } from "../../src/store/store.js";
import { DAY, HOUR } from "../../src/time.js";
import { scratch } from "../support/cli.js";
import { builtInPrefixes, listJson, serveLists } from "../support/ranges.js";
import { openSite } from "../support/site.js";

const NOW = Date.parse("2026-12-02T03:00:00Z");
const GROWN = listJson("2026-12-01", [...builtInPrefixes(), "203.0.113.0/24"]);
const SPECIAL = listJson("2026-12-01", builtInPrefixes("special-crawlers"));

let store: Store;
beforeEach(async () => {
  store = await openSite([{ time: "2026-11-02T10:00:00Z" }]);
  await markJudged(store, builtInRanges());
});
afterEach(() => vi.unstubAllEnvs());

const update = (options) => updateRanges(store, { sources: [], others: [], offline: true, now: NOW, ...options });
const until = ({ ranges }, ip, crawlerClass = "common") => createVerifier(ranges).verifiedUntil(ip, crawlerClass);

async function publish() {
  const files = Object.fromEntries(
    GOOGLE_LISTS.map(({ name }) => [`${name}.json`, listJson("2026-12-01", builtInPrefixes(name))]),
  );
  const { url, asked } = await serveLists(files);
  vi.stubEnv("CRAWLWATCH_RANGES_URL", url);
  return { files, url, asked };
}

function save(name, text) {
  const path = join(scratch(), name);
  writeFileSync(path, text);
  return path;
}

test("downloads once a day, and never when offline", async () => {
  const { files, asked } = await publish();
  files["common-crawlers.json"] = GROWN;
  await update({});
  expect(asked).toEqual([]);

  const first = await update({ offline: false });
  expect(first).toMatchObject({ changed: true, warnings: [] });
  expect(until(first, "203.0.113.9")).toBe(Infinity);
  expect(until(first, "35.187.132.1", "fetcher")).toBe(-Infinity);
  await markJudged(store, first.ranges);
  expect(await update({ offline: false, now: NOW + 12 * HOUR })).toEqual({ ...first, changed: false });
  expect(asked).toHaveLength(5);

  files["common-crawlers.json"] = GROWN.replace("2026-12-01", "2026-12-02");
  expect((await update({ offline: false, now: NOW + DAY })).changed).toBe(false);
  expect(asked).toHaveLength(10);
  expect((await rangeLists(store))[0]).toMatchObject({
    list: "common-crawlers",
    created: "2026-12-02T00:00:00.000Z",
    checked: "2026-12-03T03:00:00.000Z",
  });
});

const everySecond = builtInPrefixes().filter((_, index) => index % 2 === 0);
const thinned = builtInPrefixes().filter((prefix) => !prefix.startsWith("66.249.7"));

test.each([
  ["empty", "", "empty"],
  ["HTML", "<!doctype html><title>Sign in</title>", "HTML"],
  ["half the bytes", GROWN.slice(0, GROWN.length / 2), "not complete JSON"],
  ["half the prefixes", listJson("2026-12-01", everySecond), "of the list before it"],
  ["short of many of its IPv4 addresses", listJson("2026-12-01", thinned), "of the list before it"],
  ["as large, but elsewhere", GROWN.replaceAll("66.249.", "198.18."), "of the list before it"],
  ["another of Google's lists", SPECIAL, "the addresses of special-crawlers"],
  ["without prefixes", listJson("2026-12-01", []), "prefixes"],
  ["the whole internet", listJson("2026-12-01", [...builtInPrefixes(), "0.0.0.0/0"]), "too wide"],
  ["endless", " ".repeat(11e6), "limit"],
  ["an error", (response) => response.writeHead(503).end(), "503"],
  ["cut off", (response) => response.write(GROWN.slice(0, 50), () => response.destroy()), "closed"],
])("a download that is %s changes nothing, warns, and is tried again after an hour", async (_, body, reason) => {
  const { files, asked } = await publish();
  files["common-crawlers.json"] = body;
  const { ranges, warnings } = await update({ offline: false });
  expect(ranges["common-crawlers"]).toEqual(builtInRanges()["common-crawlers"]);
  expect(warnings).toEqual([expect.stringMatching(new RegExp(`common-crawlers.json: .*${reason}`))]);
  expect((await rangeLists(store))[0]).toMatchObject({ checked: null, origin: "built in" });

  files["common-crawlers.json"] = GROWN;
  await update({ offline: false, now: NOW + HOUR / 2 });
  expect(until(await update({ offline: false, now: NOW + HOUR }), "203.0.113.9")).toBe(Infinity);
  expect(asked).toHaveLength(6);
});

test("a named URL works offline, is checked like any download, and keeps its secrets", async () => {
  const { url } = await serveLists({ "googlebot.json": GROWN, "special-crawlers.json": "" });
  const result = await update({ sources: [`${url}/googlebot.json?key=hush`, `${url}/special-crawlers.json?key=hush`] });
  expect(until(result, "203.0.113.9")).toBe(Infinity);
  expect(result.warnings).toEqual([expect.stringContaining("it is empty")]);
  expect(JSON.stringify([result.warnings, await rangeLists(store)])).not.toContain("hush");
});

test("files join the history by their own date, and are remembered", async () => {
  await update({ sources: [save("common-crawlers.json", listJson("2026-12-20", builtInPrefixes()))] });
  const older = save("googlebot-old.json", `\ufeff${GROWN}\r\n`);
  writeFileSync(join(older, "../notes.json"), "{}");
  await update({ sources: [join(older, ".."), older] });
  expect(until(await update({}), "203.0.113.9")).toBe(Date.parse("2026-12-20"));
  expect(await store.one("SELECT count(*) AS copies FROM range_copies")).toEqual({ copies: 2 });
});

test.each(["common-crawlers.json.1", "Common-Crawlers (2).JSON.txt"])("a folder's %s is read", async (name) => {
  expect(until(await update({ sources: [join(save(name, GROWN), "..")] }), "203.0.113.9")).toBe(Infinity);
});

test("a small file is the user's word, and is used with a warning", async () => {
  const result = await update({ sources: [save("googlebot.json", listJson("2026-12-01", ["192.0.2.0/24"]))] });
  expect(until(result, "66.249.66.1")).toBe(Date.parse("2026-12-01"));
  expect(result.warnings).toEqual([expect.stringContaining("counts as dropped")]);
});

test("a bad file is an error that names it, and nothing is stored", async () => {
  const good = save("googlebot.json", GROWN);
  await expect(update({ sources: [good, save("bingbot.json", "<html>")] })).rejects.toThrow(/bingbot.json: it is HTML/);
  await expect(update({ sources: [save("googlebot.json", SPECIAL)] })).rejects.toThrow(/its published name/);
  await expect(update({ sources: [save("cloud.json", GROWN)] })).rejects.toThrow(/anyone can rent/);
  await expect(update({ sources: [save("list.json", GROWN)] })).rejects.toThrow(UsageError);
  await expect(update({ sources: [join(scratch(), "googlebot.json")] })).rejects.toThrow(/no range list at/);
  await expect(update({ sources: [scratch()] })).rejects.toThrow(/holds no range list/);
  expect((await update({})).changed).toBe(false);
});

test("another operator's crawler is unknown until its list is at hand", async () => {
  const before = await update({ others: ["bingbot"] });
  expect(until(before, "192.0.2.1", "bingbot")).toBeUndefined();
  expect(before.warnings).toEqual([expect.stringContaining("bingbot")]);

  const { files } = await publish();
  files["bingbot.json"] = JSON.stringify({ prefixes: [{ ipv4Prefix: "192.0.2.1" }] });
  const after = await update({ others: ["bingbot"], offline: false });
  expect([until(after, "192.0.2.1", "bingbot"), until(after, "66.249.66.1", "bingbot")]).toEqual([Infinity, -Infinity]);
});

test("verdicts from another built-in table stay due for correction until that is done", async () => {
  await store.run(query("ranges/mark-judged"), { fingerprint: "an earlier release's" });
  expect((await update({})).changed).toBe(true);
  const { ranges, changed } = await update({});
  expect(changed).toBe(true);
  await markJudged(store, ranges);
  expect((await update({})).changed).toBe(false);
});
