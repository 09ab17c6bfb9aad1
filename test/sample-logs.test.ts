import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { sampleLogs } from "../scripts/sample-site/logs.js";
import { packageFile } from "../src/package-files.js";

const FOLDER = packageFile("sample-logs");
const files = new Map(globSync("**", { cwd: FOLDER }).map((name) => [name, readFileSync(`${FOLDER}/${name}`)]));

test("the committed sample logs are what `npm run sample-logs` writes", () => {
  const expected = sampleLogs();
  expect([...files.keys()].sort()).toEqual([...expected.keys()].sort());
  // Compressed bytes differ between versions of zlib, so the text is compared.
  const stale = [...files].filter(
    ([name, bytes]) => String(name.endsWith(".gz") ? gunzipSync(bytes) : bytes) !== expected.get(name),
  );
  expect(stale.map(([name]) => name)).toEqual([]);
});

test("the sample logs stay under 2 MB", () => {
  expect([...files.values()].reduce((sum, bytes) => sum + bytes.length, 0)).toBeLessThan(2_000_000);
});
