import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { BLOCK, BLOG } from "../scripts/sample-site/blog.js";
import { sampleExports } from "../scripts/sample-site/exports.js";
import { sampleLogs } from "../scripts/sample-site/logs.js";
import { RECIPES } from "../scripts/sample-site/recipes.js";
import { IMPOSTOR, OUTAGE, SHOP } from "../scripts/sample-site/shop.js";
import { packageFile } from "../src/package-files.js";
import { HOUR, isoTime } from "../src/time.js";
import { cliJson, scratch } from "./support/cli.js";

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
  for (const [name, text] of sampleExports())
    expect(readFileSync(packageFile(`sample-exports/${name}`), "utf8")).toBe(text);
});

test("the sample logs stay under 2 MB", () => {
  expect([...files.values()].reduce((sum, bytes) => sum + bytes.length, 0)).toBeLessThan(2_000_000);
});

test("the sample logs show an outage, a firewall block, an impostor and a migration's mistakes, and nothing else", async () => {
  const cwd = scratch();
  const soonAfter = (planted: string) =>
    expect.toSatisfy(
      (found: string) => found >= isoTime(Date.parse(planted)) && found < isoTime(Date.parse(planted) + HOUR),
    );
  const { ingest, alerts } = await cliJson(["run", FOLDER], { cwd });
  expect(ingest).toMatchObject({ failed: 0, rejected: 0, unknown: 0, warnings: [] });
  expect(alerts.alerts).toMatchObject([
    { rule: "blocked", host: BLOG, state: "open", started: soonAfter(BLOCK.from) },
    { rule: "server-errors", host: SHOP, state: "recovered", started: soonAfter(OUTAGE.from) },
  ]);

  const { findings } = await cliJson(["diagnose"], { cwd });
  const found = findings.filter(({ state, episode }) => state === "found" && !episode);
  // The first names the cause of the block.
  expect(found.map(({ check, host }) => `${check} ${host}`).sort()).toEqual([
    `dead-urls ${RECIPES}`,
    `edge-only-errors ${BLOG}`,
    `impostors ${SHOP}`,
    `redirect-chains ${RECIPES}`,
  ]);
  expect(found.find(({ check }) => check === "impostors").evidence).toMatchObject([{ ip: IMPOSTOR.ip }]);
});
