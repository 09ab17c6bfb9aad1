import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { BLOG } from "../scripts/sample-site/blog.js";
import { IMPOSTOR, SHOP } from "../scripts/sample-site/shop.js";
import { packageFile } from "../src/package-files.js";

/** The webhook is not a URL, so a demo that tried to use it would fail. */
const env = { ...process.env, CRAWLWATCH_WEBHOOK_URL: "the user's own" };
const demo = () =>
  promisify(execFile)(process.execPath, ["--import", "tsx", "scripts/demo.ts"], { cwd: packageFile("."), env });

test("the demo shows the outage, the firewall block and the impostor, and the same again the next time", async () => {
  const { stdout, stderr } = await demo();
  expect(stdout).toMatch(new RegExp(`Recovered: .*503.* on ${SHOP}`));
  expect(stdout).toMatch(new RegExp(`Open, \\w+: .*(403|block).* on ${BLOG}`, "i"));
  expect(stdout).toContain(IMPOSTOR.ip);
  expect(await demo()).toEqual({ stdout, stderr });
});
