// Strangers write our URLs and user agents. They must stay text in every output.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseString } from "@fast-csv/parse";
import { expect, test } from "vitest";
import { emit, print } from "../../src/cli/print.js";
import { displayWidth } from "../../src/render/columns.js";
import { comparisonOutput } from "../../src/render/comparison.js";
import { OUTPUT_FORMATS, type OutputFormat } from "../../src/render/output.js";
import { reportOutput } from "../../src/render/report.js";
import { renderStream } from "../../src/render/stream.js";
import { renderTerminal } from "../../src/render/terminal.js";
import { spreadsheetText } from "../../src/render/text.js";
import { urlHistoryOutput } from "../../src/render/url-history.js";
import { compare } from "../../src/reports/search-console/compare.js";
import { saveExports } from "../../src/reports/search-console/stored.js";
import { streamScript } from "../../src/reports/statements.js";
import { urlHistory } from "../../src/reports/url-history.js";
import { daily, HOST, report } from "../reports/support.js";
import { scratch } from "../support/cli.js";
import { AGENTS, openSite } from "../support/site.js";

const ODD = '=1+1,"<img src=x>[a](b)|`\x1b[2J\x9b\u202e\r\n@EVIL';
const URL = `/${ODD}?${ODD}`;

async function check(format: OutputFormat, text: string) {
  expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  if (format === "json") expect(JSON.stringify(JSON.parse(text))).toContain(JSON.stringify(ODD).slice(6, -1));
  if (format === "html") expect(text).not.toContain("<img");
  if (format === "markdown") expect(text).not.toMatch(/<img|[^\\]\[a|\)\||[^\\]`/);
  if (format !== "csv") return;
  const rows: string[][] = await parseString(text).toArray();
  expect(new Set(rows.map((row) => row.length)).size).toBe(1);
  expect(rows.flat().filter((cell) => /^[=+@]/.test(cell))).toEqual([]);
}

test.each(OUTPUT_FORMATS.filter((format) => format !== "xlsx"))("as %s", async (format) => {
  const parts = { userAgent: `${ODD} ${AGENTS.desktop}`, referer: ODD, location: ODD };
  const store = await openSite(daily(URL, [200, 301, 500], parts));
  const day = "2026-11-02";
  const tables = {
    days: [{ day, requests: 1, bytes: 1, avg_response_ms: 1 }],
    shares: [{ breakdown: "purpose" as const, label: ODD, share: 1 }],
    hosts: [{ host: HOST, requests: 1, status: ODD }],
  };
  await saveExports(store, [{ property: ODD, first_day: day, last_day: day, ...tables }], "UTC");
  const outputs = [
    reportOutput(await report(store, "crawl-stats")),
    reportOutput(await report(store, "redirects")),
    reportOutput(await report(store, "parameters")),
    urlHistoryOutput(await urlHistory(store, URL, { timezone: "UTC" })),
    comparisonOutput(await compare(store, [], {})),
  ];
  const out = join(scratch(), "out");
  for (const output of outputs) {
    await print(output, { format, out });
    const text = readFileSync(out, "utf8");
    expect(text).toContain("img src");
    await check(format, text);
  }
  const stream = await streamScript(store, `SELECT *, [referer] AS "${ODD.replaceAll('"', '""')}" FROM crawl`);
  await emit(renderStream(stream, format, { width: 80, colour: false }), out);
  await check(format, readFileSync(out, "utf8"));
});

test("only cells that a spreadsheet would run get an apostrophe", () => {
  const cells = ["=A1", " +1", "-1+1", "@a", "-", "-5", "/a=b"];
  expect(cells.map(spreadsheetText)).toEqual(["'=A1", "' +1", "'-1+1", "'@a", "-", "-5", "/a=b"]);
});

test.each([40, 60, 100])("a table fits %i columns of a terminal, and loses nothing", (width) => {
  const rows = [{ url: `/${"語".repeat(70)}`, requests: 12_345, share: 0.0001, bytes: null }];
  const text = renderTerminal([{ kind: "table", rows }], { width, colour: false });
  expect(Math.max(...text.split("\n").map(displayWidth))).toBeLessThanOrEqual(width);
  expect(text.match(/語/g)).toHaveLength(70);
  expect(text).toMatch(/12,345[\s\S]*<0\.1%[\s\S]*unknown/);
});
