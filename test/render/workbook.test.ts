import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { withAudit } from "../../src/app/audit.js";
import { createContext } from "../../src/app/context.js";
import { checkOutput } from "../../src/cli/output-flags.js";
import { OUTPUT_FORMATS } from "../../src/render/output.js";
import { sheetOf } from "../../src/render/workbook/compose.js";
import { workbookBytes } from "../../src/render/workbook/write.js";
import { daily, nov, siteFolder } from "../reports/support.js";
import { cli } from "../support/cli.js";
import { HOSTILE, sheetsOf } from "../support/workbook.js";

const read = async (...args: Parameters<typeof workbookBytes>) => sheetsOf(await buffer(workbookBytes(...args)));

test("cells are typed, headings frozen and filtered, and a stranger's text stays text", async () => {
  const long = `/${"a".repeat(9000)}`;
  const row = {
    host: "a.example",
    url: long,
    requests: 1200,
    share: 0.25,
    ok: true,
    day: "2026-11-02",
    ts: nov(2),
    none: null,
  };
  const strangers = sheetOf(
    "a/b:c",
    [...HOSTILE, "bell\x07"].map((user_agent) => ({ user_agent })),
  );
  const sheets = await read({
    sheets: [sheetOf("Typed", [row]), strangers, sheetOf("Empty", []), sheetOf("typed", [row])],
  });
  expect(Object.keys(sheets)).toEqual(["Typed", "a b c", "typed (2)"]);
  expect(sheets.Typed).toMatchObject({
    freezePane: { rows: 1 },
    autoFilter: { range: "A1:I2" },
    rows: [
      ["Host", "URL", "Requests", "Share", "Ok", "Day", "Time", "None", "Whole URL"],
      ["a.example", long, 1200, 0.25, true, new Date("2026-11-02"), new Date(nov(2)), null, `https://a.example${long}`],
    ],
  });
  expect(sheets["a b c"].rows.flat()).toEqual(["User agent", ...HOSTILE, "bell\\x07"]);
});

test("past the row limit a table goes on in further sheets, and both the workbook and the caller are told", async () => {
  const warnings: string[] = [];
  const sheet = sheetOf(
    "Numbers",
    [1, 2, 3, 4, 5].map((n) => ({ n })),
  );
  const sheets = await read({ sheets: [sheet] }, { maxRows: 3, warn: (note) => warnings.push(note) });
  const { Summary, ...tables } = sheets;
  expect(Object.values(tables).map(({ rows }) => rows.flat())).toEqual([
    ["N", 1, 2],
    ["N", 3, 4],
    ["N", 5],
  ]);
  expect(warnings).toEqual([expect.stringMatching(/5 rows, past Excel's limit of 3 rows.*"Numbers \(3\)"/)]);
  expect(Summary.rows.flat()).toContain(warnings[0]);
});

test("rows are taken only as fast as the bytes, a reader that leaves stops them, and a fault ends the bytes", async () => {
  const state = { batches: 0, isClosed: false };
  async function* endless() {
    try {
      for (; ; state.batches++) yield Array.from({ length: 2000 }, () => ({ n: Math.random() }));
    } finally {
      state.isClosed = true;
    }
  }
  const bytes = workbookBytes({ sheets: [{ name: "Endless", columns: ["n"], times: [], batches: endless() }] });
  await bytes.next();
  for (let before = -1; before < state.batches; await setTimeout(200)) before = state.batches;
  await bytes.return(undefined);
  expect(state.batches).toBeLessThan(200);
  expect(state.isClosed).toBe(true);

  await expect(read({ sheets: () => Promise.reject(new Error("no table")) })).rejects.toThrow("no table");
});

test("the audit has every row, where the terminal and the page have the first", async () => {
  const dead = Array.from({ length: 130 }, (_, index) => daily(`/gone/${index}`, [200, 404])).flat();
  const folder = await siteFolder(dead);
  const effects = { log: { info() {}, warn() {}, error() {} }, fail: expect.unreachable };
  const context = await createContext({ db: join(folder, "crawlwatch.duckdb") }, effects);
  const sheets = await sheetsOf(await withAudit(context, {}, buffer));
  for (const name of ["Failing URLs", "At risk", "Most crawled"]) expect(sheets[name].rows, name).toHaveLength(131);
  const [problem] = Object.keys(sheets).filter((name) => name.startsWith("1. "));
  expect(sheets[problem].rows.length).toBeGreaterThan(130);
  expect(Object.keys(sheets).join()).not.toMatch(/Migration|Orphans|Active|AI|Segments/);

  expect(await cli(["report", "most-crawled", "--out", "one.xlsx"], { cwd: folder })).toMatchObject({ code: 0 });
  expect((await sheetsOf(readFileSync(join(folder, "one.xlsx"))))["Most crawled"].rows).toHaveLength(131);
});

test.each([
  [{ out: "r.pdf" }, "makes no .pdf files"],
  [{ out: "r.XLS", format: "xlsx" }, "makes no .xls files"],
  [{ out: "r.parquet" }, "makes no .parquet files"],
  [{ out: "r.xlsx", format: "csv" }, "leave --format out"],
])("refuses %j", (flags, reason) => {
  expect(() => checkOutput(flags, OUTPUT_FORMATS)).toThrow(reason);
});

test.each([{ out: "r.txt" }, { out: "report.2026-11-02" }, { out: "/dev/null" }, { out: "r.dat", format: "json" }])(
  "still takes %j",
  (flags) => {
    expect(() => checkOutput(flags, OUTPUT_FORMATS)).not.toThrow();
  },
);
