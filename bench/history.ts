// What a long history costs: the same commands after 90 and after 900 days. Usage: npm run bench:history
import { join } from "node:path";
import { FOLDER, HOST, logFile, PAGE } from "./support/logs.js";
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

const RUNS = Number(process.env.RUNS ?? 3);
const SCRATCH = join(FOLDER, "scratch.duckdb");

const daysOf = (days: number, firstDay: number): Promise<string> =>
  logFile(`history-${days}.log`, { lines: days * 12_000, googlebot: 1, days, firstDay, urls: 100_000 });

const night = await daysOf(1, 0);
const STEPS: Record<string, string[]> = {
  "a nightly `run`": ["run", night, "--host", HOST],
  "`url`": ["url", PAGE],
  "`diagnose`": ["diagnose"],
  "`report --format html`": ["report", "--format", "html"],
};

async function history(days: number): Promise<string> {
  const db = join(FOLDER, `history-${days}.duckdb`);
  removeDatabase(db);
  crawlwatch(["run", await daysOf(days, -days), "--host", HOST, "--db", db]);
  return db;
}

function onCopy(db: string, args: string[]): Measurement {
  copyDatabase(db, SCRATCH);
  return crawlwatch([...args, "--db", SCRATCH]);
}

const databases = [await history(90), await history(900)];
const rows = Object.entries(STEPS).map(([name, args]) => {
  const turns = Array.from({ length: RUNS }, () => databases.map((db) => onCopy(db, args)));
  const [short, long] = [0, 1].map((side) => median(turns.flatMap((turn) => turn[side] ?? []))) as [
    Measurement,
    Measurement,
  ];
  return [name, seconds(short), seconds(long), megabytes(long), against(long.seconds / short.seconds, "at most", 1.5)];
});
printTable(["Step", "90 days", "900 days", "Peak memory", "Ratio"], rows);
removeDatabase(SCRATCH);
