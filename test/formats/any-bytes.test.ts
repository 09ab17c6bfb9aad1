// A short, seeded share of what `npm run fuzz` does, and the inputs with which it has found faults.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { hostileInput } from "../../bench/fuzz/inputs.js";
import { feed, TARGETS } from "../../bench/fuzz/targets.js";
import { seeded } from "../../scripts/dice.js";
import { MAX_LINE_BYTES } from "../../src/ingest/piece.js";
import { packageFile } from "../../src/package-files.js";
import { scratch } from "../support/cli.js";

const findings = readFileSync(packageFile("test/fixtures/fuzz-findings.ndjson"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(TARGETS)("$name reads or refuses damaged, long and random bytes", async (target) => {
  const folder = scratch();
  const random = seeded(1);
  for (let count = 0; count < 200; count++) {
    const input = hostileInput(target.seeds, random, count % 10 === 0);
    if (count % 10 === 1) input.before = String.fromCharCode(...Array.from({ length: count }, () => random(256)));
    await expect(feed(target, input, 8 << 10, folder), JSON.stringify(input)).resolves.toBeUndefined();
  }
});

// A parser that is quadratic in these takes longer than a test may.
test.each(findings)("$target survives finding %#", async ({ target: name, ...input }) => {
  const target = TARGETS.find((candidate) => candidate.name === name);
  await expect(feed(target, input, MAX_LINE_BYTES, scratch())).resolves.toBeUndefined();
});
