import { expect, test } from "vitest";
import { addressBits, parsePrefix } from "../../src/crawlers/address.js";
import { BUILT_IN_LISTS } from "../../src/crawlers/built-in.js";
import { mixUp, shrinkage } from "../../src/crawlers/plausible.js";
import { readLists } from "../../src/crawlers/range-files.js";
import { builtInRanges, rangesFrom } from "../../src/crawlers/ranges.js";
import { createVerifier } from "../../src/crawlers/verifier.js";
import { SHARED } from "../support/shared.js";

const FOLDER = `${SHARED}/public/ranges`;

/** The addresses of some prefixes, as the fewest intervals. */
function intervals(prefixes: string[]): bigint[][] {
  const spans = prefixes.map(parsePrefix).map(([network, bits]) => {
    const start = BigInt(`0x${Buffer.from(network.toByteArray()).toString("hex")}`);
    return [start, start + 2n ** BigInt(addressBits(network) - bits)];
  });
  const merged = [];
  for (const span of spans.sort((a, b) => (a[0] < b[0] ? -1 : 1))) {
    if (merged.at(-1)?.[1] === span[0]) merged.at(-1)[1] = span[1];
    else merged.push(span);
  }
  return merged;
}

test.each(BUILT_IN_LISTS)("the built-in $list holds exactly the published addresses", ({ list, created, prefixes }) => {
  const [published] = readLists(`${FOLDER}/${list}.json`);
  expect(published.created).toBe(Date.parse(created));
  expect(intervals(prefixes)).toEqual(intervals(published.prefixes));
});

test("every published prefix verifies its own class and no other", () => {
  const copies = readLists(FOLDER);
  expect(copies.map(({ prefixes }) => prefixes.length)).toEqual([315, 233, 270, 20, 504, 1056]);
  const verifier = createVerifier(rangesFrom(copies));
  for (const { list, prefixes } of copies) {
    const own = /common|special|fetcher|agent/.exec(list)[0];
    for (const prefix of prefixes) {
      const ip = prefix.split("/")[0];
      const classes = ["common", "special", "fetcher", "agent"].filter((name) => verifier.verifiedUntil(ip, name) > 0);
      expect(classes, ip).toEqual([own]);
    }
  }
});

test("an old list adds the prefixes that have gone since", () => {
  const ip = "2001:4860:4801:3::1";
  expect(createVerifier(builtInRanges()).verifiedUntil(ip, "common")).toBe(-Infinity);
  const verifier = createVerifier(rangesFrom(readLists(`${FOLDER}/googlebot-2023-08-22.json`)));
  expect(verifier.verifiedUntil(ip, "common")).toBe(Date.parse("2026-08-21T14:45:42Z"));
});

test("every published list is plausible, and neither half of one is", () => {
  const copies = readLists(FOLDER);
  const oldest = copies.filter(({ origin }) => origin.includes("2023"));
  for (const copy of copies) {
    expect([mixUp(copy), shrinkage(copy, oldest)], copy.origin).toEqual([undefined, undefined]);
  }
  // One wide prefix is most of the short list of agents.
  for (const copy of copies.filter(({ prefixes }) => prefixes.length > 20)) {
    const half = copy.prefixes.length >> 1;
    for (const prefixes of [copy.prefixes.slice(0, half), copy.prefixes.slice(half)]) {
      expect(shrinkage({ ...copy, prefixes }, copies), copy.origin).toContain("only");
    }
  }
});

test("no published fetcher is called an impostor for want of its list", () => {
  const verifier = createVerifier(builtInRanges());
  const [{ prefixes }] = readLists(`${FOLDER}/user-triggered-fetchers.json`);
  expect(prefixes.filter((prefix) => verifier.verifiedUntil(prefix.split("/")[0], "fetcher") !== undefined)).toEqual(
    [],
  );
});
