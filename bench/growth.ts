// How the commands grow from 9 to 90 days of 100,000 Googlebot requests a day. Usage: npm run bench:growth
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { formatBytes } from "../src/wording.js";
import { crawlOf, FOLDER, HOST, logFile, smallFiles } from "./support/logs.js";
import {
  against,
  copyDatabase,
  crawlwatch,
  type Measurement,
  median,
  megabytes,
  printTable,
  removeDatabase,
  seconds,
} from "./support/measure.js";

const RUNS = 3;
const SCRATCH = join(FOLDER, "scratch.duckdb");
const EXPORT = join(FOLDER, "export");

function repeat(run: () => Measurement): Measurement {
  return median(Array.from({ length: RUNS }, run));
}

function load(input: string, db: string, onto?: string): Measurement {
  return repeat(() => {
    removeDatabase(db);
    if (onto !== undefined) copyDatabase(onto, db);
    return crawlwatch(["ingest", input, "--host", HOST, "--db", db]);
  });
}

async function site(days: number): Promise<{ db: string; first: Measurement; night: Measurement }> {
  const db = join(FOLDER, `${days}-days.duckdb`);
  const first = load(await logFile(`${days}-days.log`, crawlOf(days)), db);
  return { db, first, night: load(await logFile(`night-${days}.log`, crawlOf(1, days)), SCRATCH, db) };
}

rmSync(EXPORT, { recursive: true, force: true });
const small = await site(9);
const large = await site(90);
const cut = load(await smallFiles("9-days-cut", crawlOf(9), 10_000), SCRATCH);
const onLarge = (...args: string[]): Measurement => crawlwatch([...args, "--db", large.db]);

function row(name: string, run: Measurement, base?: Measurement, target = 0): string[] {
  return [name, seconds(run), megabytes(run), base ? against(run.seconds / base.seconds, "at most", target) : ""];
}

printTable(
  ["Step", "Time", "Peak memory", "Ratio"],
  [
    row("load 9 days", small.first),
    row(`load 90 days (a ${formatBytes(statSync(large.db).size)} file), against 9 days`, large.first, small.first, 12),
    row("add a night to 9 days", small.night),
    row("add a night to 90 days, against 9 days", large.night, small.night, 2),
    row("load 9 days from 10,000 gzip files, against one file", cut, small.first, 3),
    row(
      "`report` on 90 days, against their load",
      repeat(() => onLarge("report")),
      large.first,
      0.1,
    ),
    row(
      "`alerts` on 90 days, against their load",
      repeat(() => onLarge("alerts")),
      large.first,
      0.3,
    ),
    row("`diagnose` on 90 days", onLarge("diagnose")),
    row("`report --format html` on 90 days", onLarge("report", "--format", "html")),
    row("`export` of 90 days", onLarge("export", EXPORT)),
  ],
);
removeDatabase(SCRATCH);
