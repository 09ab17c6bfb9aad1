// Workbooks as the commands write them, opened by a real LibreOffice.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-files.js";
import { sqlLiteral } from "../../src/store/queries.js";
import { cli, cliJson, scratch } from "../support/cli.js";
import { HOSTILE } from "../support/workbook.js";

/** Commas, UTF-8, quotes around text cells and no others, cells as shown, and a file for each sheet. */
const AS_CSV = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,true,true,true,false,false,-1";

test("LibreOffice opens every command's workbook, with its types and filters", async () => {
  const cwd = scratch();
  const settings = ["--config", packageFile("sample-exports/demo.yaml"), "--db", "site.duckdb"];
  await cliJson(["ingest", packageFile("sample-logs"), "--visits", "--crawlers", "ai", ...settings], { cwd });
  const typed = `SELECT unnest([${HOSTILE.map(sqlLiteral)}]) AS text, 1.5 AS number, DATE '2026-11-02' AS day`;
  const commands = {
    audit: ["report"],
    sql: ["sql", typed],
    migration: ["report", "migration"],
    list: ["report", "--list"],
    ...{
      diagnose: ["diagnose"],
      alerts: ["alerts"],
      status: ["status"],
      url: ["url", "/"],
      verify: ["verify", "66.249.66.1"],
    },
    inspect: ["inspect", packageFile("sample-logs/caddy")],
  };
  for (const [name, args] of Object.entries(commands)) {
    expect(await cli([...args, ...settings, "--out", `${name}.xlsx`], { cwd }), name).toMatchObject({ code: 0 });
  }
  const profile = `-env:UserInstallation=${pathToFileURL(join(cwd, "profile"))}`;
  const convert = (format: string, names: string[]) =>
    execFileSync("soffice", [profile, "--headless", "--convert-to", format, ...names.map((name) => `${name}.xlsx`)], {
      cwd,
    });
  const text = (name: string) => readFileSync(join(cwd, name), "utf8");
  convert(AS_CSV, Object.keys(commands));
  convert("fods", ["audit"]);

  const sheetsOf = (name: string) => readdirSync(cwd).filter((file) => file.startsWith(`${name}-`));
  for (const name of Object.keys(commands)) expect(sheetsOf(name).length, name).toBeGreaterThan(name === "sql" ? 0 : 1);
  expect(text("sql-Result.csv").trim().split("\n").slice(1)).toEqual(
    HOSTILE.map((cell) => `"${cell.replaceAll('"', '""')}",1.5,2026-11-02`),
  );
  expect(text("audit-Summary.csv")).toMatch(/^"Googlebot crawl audit".*"1\. Googlebot blocked with 403/s);
  expect(text("audit-Migration.csv").trim().split("\n")).toHaveLength(41);

  const document = text("audit.fods");
  const tables = sheetsOf("audit").length - 1;
  expect(/<table:table table:name="([^"]*)"/.exec(document)[1]).toBe("Summary");
  expect(document.match(/table:display-filter-buttons="true"/g)).toHaveLength(tables);
  expect(document).toMatch(/office:value-type="percentage".*office:value-type="date"/s);
  // LibreOffice holds a truth value as a formula of its own.
  expect(document.match(/table:formula="(?!of:=(TRUE|FALSE)\(\)").*/g)).toBeNull();
}, 300_000);
