// Remakes docs/report.png from the sample logs. It needs a build, and Chromium on PATH.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageFile } from "../src/package-files.js";
import { launchChromium } from "../test/support/browser.js";

const WIDTH = 1120;

function samplePage(): string {
  const cwd = mkdtempSync(join(tmpdir(), "crawlwatch-"));
  const crawlwatch = (...args: string[]): string =>
    execFileSync(process.execPath, [packageFile("dist/cli.js"), ...args, "--offline"], { cwd, encoding: "utf8" });
  try {
    const settings = ["--config", packageFile("sample-exports/demo.yaml"), "--db", "site.duckdb"];
    crawlwatch("ingest", packageFile("sample-logs"), "--visits", ...settings);
    return crawlwatch("report", "--format", "html", ...settings);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: 800 } });
  await page.setContent(samplePage());
  const height = await page
    .locator("[data-table]:has(.stack)")
    .evaluate((charts) => charts.getBoundingClientRect().bottom);
  await page.screenshot({
    path: packageFile("docs/report.png"),
    fullPage: true,
    clip: { x: 0, y: 0, width: WIDTH, height: height + 8 },
  });
} finally {
  await browser.close();
}
