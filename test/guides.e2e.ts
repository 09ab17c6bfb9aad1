import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { HOUR } from "../src/time.js";
import { startFakeCloud } from "./sources/fake-cloud.js";
import { followGuide } from "./support/guide.js";
import { startSmtp } from "./support/smtp.js";
import { combinedLog } from "./support/traffic.js";
import { sheetsOf } from "./support/workbook.js";

test("Get alerts from a bucket leads to a test message and one alert", async () => {
  const [cloud, smtp] = await Promise.all([startFakeCloud("s3", "acme-logs"), startSmtp()]);
  // A run with sources judges the present.
  const now = Math.floor(Date.now() / HOUR) * HOUR;
  cloud.put(
    "cdn/a.log",
    combinedLog(now - 48 * HOUR, now, (time) => (time < now - 3 * HOUR ? 200 : 503)),
  );
  const { outputOf } = await followGuide("alerts-from-a-bucket.md", { CRAWLWATCH_SMTP_URL: smtp.url });
  expect(outputOf("crawlwatch run --dry-run")).toContain("Crawl Stats");
  expect(outputOf("crawlwatch run --quiet")).toBe("");
  expect(outputOf("crawlwatch status")).toContain("cdn");
  expect(cloud.downloads).toHaveLength(1);
  expect(smtp.received.filter(({ to }) => to === "oncall@example.com")[0].subject).toMatch(/test/i);
  expect(smtp.received.filter(({ to }) => to === "seo@example.com").map(({ subject }) => subject)).toEqual([
    expect.stringMatching(/test/i),
    expect.stringMatching(/503 errors/),
  ]);
});

test("Query with SQL leads from a question to a report and a Parquet file", async () => {
  const { cwd, outputOf } = await followGuide("query-with-sql.md");
  expect(outputOf("crawlwatch sql")).toMatch(/OK \(200\) +[1-9]/);
  const [header, worst] = readFileSync(join(cwd, "errors.csv"), "utf8").split("\n");
  expect([header, worst]).toEqual(["url,status,requests", expect.stringMatching(/^\/.*,[45]\d\d,\d+$/)]);
  expect(outputOf("crawlwatch report errors")).toContain(worst.split(",")[0]);
  expect(readFileSync(join(cwd, "crawl.parquet"), "latin1")).toMatch(/^PAR1.*googlebot_type/s);
});

test("Audit a site leads from the logs to the workbook and the page", async () => {
  const { cwd, outputOf } = await followGuide("audit-a-site.md");
  expect(outputOf("crawlwatch diagnose")).toContain("1. broken-migration");
  expect(outputOf("crawlwatch report migration")).toMatch(/Europe\/London.*\/recipe\/105 +broken-target/s);
  expect(outputOf("crawlwatch report orphans").match(/^\/\S+/gm)).toEqual([
    "/offers/autumn-menu",
    "/offers/stove-giveaway",
  ]);

  expect(outputOf("crawlwatch url")).toContain("Moved permanently");

  const sheets = await sheetsOf(readFileSync(join(cwd, "audit.xlsx")));
  const [summary, ...tables] = Object.values(sheets);
  expect(summary.name).toBe("Summary");
  expect(Object.keys(sheets)).toEqual(
    expect.arrayContaining([
      "Migration",
      "Orphans",
      "Uncrawled",
      "Crawl allocation",
      "Active pages",
      "AI crawlers",
      "Daily",
    ]),
  );
  for (const { name, rows } of tables) {
    expect(summary.rows.findLast((row) => row[0] === name && typeof row[2] === "number")?.[2], name).toBe(
      rows.length - 1,
    );
  }
  expect(sheets.Migration.rows).toHaveLength(41);
  expect(sheets.Orphans.rows[1].at(-1)).toBe("https://recipes.example.com/offers/autumn-menu");

  const page = /<main>.*<\/main>/s.exec(readFileSync(join(cwd, "audit.html"), "utf8"))[0];
  for (const part of [
    "by segment",
    "Migration",
    "Orphan pages",
    "Active pages",
    "AI crawlers",
    "Recipes moved to new URLs",
  ]) {
    expect(page).toContain(part);
  }
  for (const handedOver of [page, JSON.stringify(summary.rows)])
    expect(handedOver).not.toMatch(/\s--[a-z]|crawlwatch [a-z]/);
}, 180_000);
