// One run at 100 million rows, which takes 32 GB of disk. Usage: npm run bench:large
import { statSync } from "node:fs";
import { join } from "node:path";
import { formatBytes } from "../src/wording.js";
import { crawlOf, FOLDER, HOST, logFile, PAGE } from "./support/logs.js";
import { crawlwatch, megabytes, printTable, removeDatabase, seconds } from "./support/measure.js";

const DAYS = 1000;
const DB = join(FOLDER, "large.duckdb");

const log = await logFile(`${DAYS}-days.log`, crawlOf(DAYS, -DAYS));
const night = await logFile("night-0.log", crawlOf(1));

const STEPS: Record<string, string[]> = {
  [`load ${formatBytes(statSync(log).size)} of logs`]: ["ingest", log, "--host", HOST],
  "the first `run`, which judges them all": ["run", log, "--host", HOST],
  "a nightly `run`": ["run", night, "--host", HOST],
  "`report`, the newest 90 days": ["report"],
  "`report`, all days": ["report", "--from", "2023-01-01"],
  "`alerts`": ["alerts"],
  "`diagnose`": ["diagnose"],
  "`url` of a page": ["url", PAGE],
  "`url` of robots.txt": ["url", "/robots.txt"],
};

removeDatabase(DB);
const rows = Object.entries(STEPS).map(([name, args]) => {
  const run = crawlwatch([...args, "--db", DB]);
  console.error(`${name}: ${seconds(run)}, ${megabytes(run)}`);
  return [name, seconds(run), megabytes(run)];
});
printTable(["Step", "Time", "Peak memory"], rows);
console.log(`\nThe database takes ${formatBytes(statSync(DB).size)}.`);
