// Remakes docs/app.png and docs/report.png from the sample logs. It needs a build, and Chromium on PATH.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { packageFile } from "../src/package-files.js";
import { launchChromium } from "../test/support/browser.js";

const cwd = mkdtempSync(join(tmpdir(), "crawlwatch-"));
const SETTINGS = ["--config", packageFile("sample-exports/demo.yaml"), "--db", "site.duckdb", "--offline"];

function argumentsOf(...args: string[]): string[] {
  return [packageFile("dist/cli.js"), ...args, ...SETTINGS];
}

function crawlwatch(...args: string[]): string {
  return execFileSync(process.execPath, argumentsOf(...args), { cwd, encoding: "utf8" });
}

async function saveDownToCharts(page: Page, name: string): Promise<void> {
  const { right, bottom } = await page
    .locator(".card:has(.stack)")
    .first()
    .evaluate((charts) => ({ right: innerWidth, bottom: charts.getBoundingClientRect().bottom }));
  const clip = { x: 0, y: 0, width: right, height: bottom + 8 };
  await page.screenshot({ path: packageFile(`docs/${name}.png`), fullPage: true, clip });
}

crawlwatch("ingest", packageFile("sample-logs"), "--visits");
const browser = await launchChromium();
const server = spawn(process.execPath, argumentsOf("serve", "--port", "0"), { cwd });
try {
  const app = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await app.goto(String(await once(server.stdout, "data")).trim());
  await app.getByText("worth a look").waitFor();
  await saveDownToCharts(app, "app");

  const report = await browser.newPage({ viewport: { width: 1120, height: 800 } });
  await report.setContent(crawlwatch("report", "--format", "html"));
  await saveDownToCharts(report, "report");
} finally {
  server.kill();
  await browser.close();
  rmSync(cwd, { recursive: true });
}
