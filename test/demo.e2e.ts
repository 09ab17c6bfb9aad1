import { execFile } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { BLOG } from "../scripts/sample-site/blog.js";
import { ORPHANS } from "../scripts/sample-site/recipes.js";
import { IMPOSTOR, SHOP } from "../scripts/sample-site/shop.js";
import { packageFile } from "../src/package-files.js";

/** The webhook is not a URL, so a demo that tried to use it would fail. */
const env = { ...process.env, CRAWLWATCH_WEBHOOK_URL: "the user's own" };
const demo = () =>
  promisify(execFile)(process.execPath, ["--import", "tsx", "scripts/demo.ts"], { cwd: packageFile("."), env });

test("the demo starts afresh, and shows each thing that is planted in the sample", async () => {
  mkdirSync(packageFile(".cache/demo"), { recursive: true });
  writeFileSync(packageFile(".cache/demo/crawlwatch.duckdb"), "an earlier run's");
  const { stdout } = await demo();
  expect(stdout).toMatch(new RegExp(`Recovered: .*503.* on ${SHOP}`));
  expect(stdout).toMatch(new RegExp(`Open, \\w+: .*(403|block).* on ${BLOG}`, "i"));
  for (const text of [IMPOSTOR.ip, "GPTBot", "broken-target", ...ORPHANS]) expect(stdout).toContain(text);
  expect(stdout).toMatch(/ serve --config \S+\n$/);
  for (const file of ["report.html", "audit.xlsx"]) expect(existsSync(packageFile(`.cache/demo/${file}`))).toBe(true);
}, 180_000);
