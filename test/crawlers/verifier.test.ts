import { expect, test } from "vitest";
import { listOfFile } from "../../src/crawlers/lists.js";
import { builtInRanges, rangesFrom } from "../../src/crawlers/ranges.js";
import { createVerifier } from "../../src/crawlers/verifier.js";
import { builtInPrefixes } from "../support/ranges.js";

const builtIn = createVerifier(structuredClone(builtInRanges()));

test.each([
  ["66.249.66.1", "common", Infinity],
  ["2001:4860:4801:1f::1", "common", Infinity],
  ["66.249.68.230", "common", Infinity],
  ["2001:4860:4801:43::1", "common", Infinity],
  ["72.14.199.5", "special", Infinity],
  ["66.249.79.100", "common", Date.parse("2025-09-24")],
  ["66.249.67.95", "common", Infinity],
  ["66.249.67.96", "common", -Infinity],
  ["66.249.90.1", "common", -Infinity],
  ["66.249.66.1", "special", -Infinity],
  ["66.249.80.1", "fetcher", Infinity],
  ["2001:4860:c::7f", "agent", Infinity],
  ["35.187.132.1", "fetcher", undefined],
  ["203.0.113.9", "fetcher", -Infinity],
  ["66.249.66.1", "fetcher", -Infinity],
  ["66.249.66.1", "bingbot", undefined],
  ["66.249.81.1", "retired", Infinity],
  ["66.249.90.1", "retired", Infinity],
  ["66.102.1.1", "retired", undefined],
  ["35.187.132.1", "retired", -Infinity],
  ["203.0.113.9", "retired", -Infinity],
  ["not an address", "common", undefined],
])("%s as a %s crawler verifies until %s", (ip, crawlerClass, until) => {
  expect(builtIn.verifiedUntil(ip, crawlerClass)).toBe(until);
});

test("an address alone tells the class", () => {
  const ips = ["66.249.66.1", "66.249.79.100", "66.249.90.1", "66.249.80.1", "203.0.113.9"];
  expect(ips.map(builtIn.classOf)).toEqual(["common", "common", "special", "fetcher", undefined]);
});

const copy = (day, ...extra) => ({
  list: "common-crawlers",
  created: Date.parse(day),
  prefixes: [...builtInPrefixes(), ...extra],
  origin: "test",
});

test("a prefix counts until the first copy that lacks it for good, in whatever order copies come", () => {
  const copies = [
    copy("2023-01-01", "66.249.79.96/27", "203.0.113.0/24"),
    copy("2026-10-01", "192.0.2.0/24", "198.51.100.0/24"),
    copy("2026-11-01"),
    copy("2026-12-01", "198.51.100.0/25"),
  ];
  const verifier = createVerifier(rangesFrom(copies));
  const until = (ip) => verifier.verifiedUntil(ip, "common");
  expect(until("66.249.79.100")).toBe(Date.parse("2025-09-24"));
  expect(until("203.0.113.1")).toBe(Date.parse("2026-08-21T14:45:42Z"));
  expect(until("66.249.68.230")).toBe(Date.parse("2026-10-01"));
  expect(until("192.0.2.1")).toBe(Date.parse("2026-11-01"));
  expect(until("198.51.100.200")).toBe(Date.parse("2026-11-01"));
  expect(until("198.51.100.1")).toBe(Infinity);
  expect(rangesFrom(copies.toReversed())).toEqual(rangesFrom(copies));
});

test("the dropped prefix can come back", () => {
  const verifier = createVerifier(rangesFrom([copy("2026-12-01", "66.249.79.96/27")]));
  expect(verifier.verifiedUntil("66.249.79.100", "common")).toBe(Infinity);
});

test.each([
  ["googlebot-2023-08-22.json", "common-crawlers"],
  ["Common_Crawlers (1).json", "common-crawlers"],
  ["2026.user-triggered-fetchers-google.json", "user-triggered-fetchers-google"],
  ["user-triggered-fetchers.json", "user-triggered-fetchers"],
  ["bots.json", "claude"],
  ["bad-bots.json", undefined],
  ["goog.json", undefined],
])("the file %s is the list %s", (file, list) => expect(listOfFile(file)?.name).toBe(list));
