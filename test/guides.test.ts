import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { followGuide } from "./support/guide.js";
import { sheetsOf } from "./support/workbook.js";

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
