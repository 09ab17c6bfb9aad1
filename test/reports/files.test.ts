import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { describe, expect, onTestFinished, test } from "vitest";
import { packageFile } from "../../src/package-files.js";
import { listReports } from "../../src/reports/catalogue.js";
import { query } from "../../src/store/queries.js";
import { scratch } from "../support/cli.js";
import { ADDRESSES, openSite } from "../support/site.js";
import { daily, report, rowsOf, siteFolder } from "./support.js";

const SITE = [
  ...daily("/a?page=1", [200, 304, 301, 500], { durationMs: 50 }),
  ...daily("/b", [200, 200]),
  ...daily("/robots.txt", [200]),
  ...daily("/", [200], { ip: ADDRESSES.impostor }),
];

test("every report file runs as it stands on a plain connection, as in the DuckDB CLI", async () => {
  const file = join(await siteFolder(SITE), "crawlwatch.duckdb");
  const instance = await DuckDBInstance.create(file, { access_mode: "READ_ONLY" });
  const connection = await instance.connect();
  onTestFinished(() => {
    connection.closeSync();
    instance.closeSync();
  });
  for (const folder of ["crawl-stats", "reports"]) {
    for (const name of readdirSync(packageFile(`queries/${folder}`))) {
      const sql = readFileSync(packageFile(`queries/${folder}/${name}`), "utf8");
      const result = await connection.runAndReadAll(sql);
      // Only a scope knows who runs each crawler.
      if (name !== "ai-crawlers.sql" && !/Takes .*--(sitemap|robots|site-crawl|redirect-map)/.test(sql))
        expect(result.currentRowCount, name).toBeGreaterThan(0);
    }
  }
});

describe("a folder of the user's own reports", () => {
  function folderOf(files: Record<string, string>) {
    const folder = scratch();
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    return folder;
  }

  test("is listed with its comments, however it was saved", async () => {
    const queries = folderOf({
      "My-Count.SQL":
        "\ufeff-- How many\r\n-- requests?\r\n-- Note: Mine.\r\n-- Days: 1\r\nSELECT count(*) AS n FROM crawl;\r\n-- end",
      "sections.sql": "/* Ours, replaced. */ SELECT 1 AS one",
      "notes.txt": "no report",
    });
    const added = listReports(queries).filter(({ description }) => !description.match(/^(Wh|Search|How (?!many req))/));
    expect(added).toEqual([
      { name: "My-Count", description: "How many requests?" },
      { name: "sections", description: "Ours, replaced." },
    ]);
    expect(await report(await openSite(SITE), "My-Count", { queries })).toMatchObject({
      notes: ["Mine."],
      tables: { My_Count: [{ n: 1 }] },
    });
  });

  test("is narrowed like ours, though it reads the public views", async () => {
    const queries = folderOf({
      "counts.sql":
        "SELECT (SELECT count(*) FROM requests) a, (SELECT count(*) FROM crawl) b, sum(requests) c FROM urls",
      "copy.sql": query("reports/status-changes"),
    });
    const store = await openSite(SITE);
    expect(await rowsOf(store, "counts", { queries })).toEqual([[8, 7, 7]]);
    expect(await rowsOf(store, "counts", { queries, path: "/a", from: "2026-11-02" })).toEqual([[3, 3, 3]]);
    expect(await rowsOf(store, "counts", { queries, segments: { b: ["/b"] }, segment: "b" })).toEqual([[2, 2, 2]]);
    expect(await rowsOf(store, "copy", { queries, from: "2026-11-04" })).toHaveLength(1);
  });

  test("cannot write, and its faults name the file", async () => {
    const queries = folderOf({ "wipe.sql": "DELETE FROM request_rows", "typo.sql": "SELECT nope FROM crawl" });
    const store = await openSite(SITE);
    await expect(report(store, "wipe", { queries })).rejects.toThrow(/wipe\.sql: .*only read-only queries/);
    await expect(report(store, "typo", { queries })).rejects.toThrow(/typo\.sql: .*"nope"/);
    await expect(report(store, "other", { queries })).rejects.toThrow(/no report "other"; the reports are .*typo/);
    expect(() => listReports(join(queries, "none"))).toThrow(/cannot read the reports in .*none/);
  });
});
