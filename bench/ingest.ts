// Ingest beside a hand-written DuckDB statement and GoAccess, and with visits. Usage: npm run bench [-- NAME…]
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { query } from "../src/store/queries.js";
import { formatBytes, formatCount } from "../src/wording.js";
import { FOLDER, gzipped, logFile } from "./support/logs.js";
import {
  against,
  crawlwatch,
  type Measurement,
  measure,
  median,
  megabytes,
  node,
  printTable,
  removeDatabase,
  seconds,
} from "./support/measure.js";

const RUNS = Number(process.env.RUNS ?? 5);
const DB = join(FOLDER, "ingest.duckdb");

const mixed = (): Promise<string> => logFile("mixed.log", { lines: 3_600_000, googlebot: 0.05, days: 2 });

const INPUTS = [
  { name: "combined", target: 1.5, file: mixed },
  { name: "gzipped", target: 1.5, file: async () => gzipped("mixed.log.gz", await mixed()) },
  {
    name: "cloudflare",
    target: 1.5,
    file: () => logFile("cloudflare.log", { lines: 1_700_000, googlebot: 0.05, days: 1 }, "cloudflare"),
  },
  {
    name: "all-googlebot",
    target: 0.5,
    file: () => logFile("googlebot.log", { lines: 1_000_000, googlebot: 1, days: 10 }),
  },
];

/** Through DuckDB's bare bindings, so that the baseline does not pay for loading a client library. */
const BASELINE = `
  import duckdb from "@duckdb/node-bindings";
  const [path, sql, file] = process.argv.slice(1);
  const database = await duckdb.open(path);
  const connection = await duckdb.connect(database);
  const statement = await duckdb.prepare(connection, sql);
  duckdb.bind_varchar(statement, 1, file);
  await duckdb.execute_prepared(statement);
  await duckdb.query(connection, "CHECKPOINT");
  const chunk = await duckdb.fetch_chunk(await duckdb.query(connection, "SELECT count(*)::INTEGER FROM hits"));
  console.log(Buffer.from(duckdb.vector_get_data(duckdb.data_chunk_get_vector(chunk, 0), 4)).readInt32LE());`;

function fresh(run: () => Measurement): Measurement {
  removeDatabase(DB);
  return run();
}

function load(file: string, ...flags: string[]): Measurement {
  return fresh(() => crawlwatch(["ingest", file, "--db", DB, "--format", "json", ...flags]));
}

function goAccess(file: string, ours: Measurement): string {
  if (spawnSync("goaccess", ["--version"]).error) return "not installed";
  const theirs = measure("goaccess", [
    file,
    "--log-format=COMBINED",
    "--no-progress",
    "-o",
    join(FOLDER, "goaccess.json"),
  ]);
  return `${seconds(theirs)}, ${against(theirs.seconds / ours.seconds, "at least", 5)}`;
}

const chosen = process.argv.slice(2);
const rows: string[][] = [];
const visitRows: string[][] = [];
for (const { name, target, ...input } of INPUTS.filter(({ name }) => chosen.length === 0 || chosen.includes(name))) {
  const file = await input.file();
  const sql = query(name === "cloudflare" ? "bench/cloudflare" : "bench/combined");
  // Taking turns lets a machine's slow moments hit both alike.
  const pairs = Array.from({ length: RUNS }, () => ({
    ours: load(file),
    withVisits: name === "all-googlebot" ? undefined : load(file, "--visits"),
    baseline: fresh(() => node(["--input-type=module", "--eval", BASELINE, "--", DB, `\n${sql}`, file])),
  }));
  const ours = median(pairs.map((pair) => pair.ours));
  const baseline = median(pairs.map((pair) => pair.baseline));
  const { added }: { added: number } = JSON.parse(ours.stdout);
  if (added !== Number(baseline.stdout))
    throw new Error(`${name}: ${added} rows, but the baseline has ${baseline.stdout}`);
  rows.push([
    `${name}, ${formatBytes(statSync(file).size)}`,
    formatCount(added),
    seconds(ours),
    megabytes(ours),
    seconds(baseline),
    against(baseline.seconds / ours.seconds, "at least", target),
    name === "all-googlebot" ? goAccess(file, ours) : "",
  ]);
  const runs = pairs.flatMap((pair) => pair.withVisits ?? []);
  if (runs.length === 0) continue;
  const withVisits = median(runs);
  const { visits }: { visits: number } = JSON.parse(withVisits.stdout);
  const ratio = against(withVisits.seconds / ours.seconds, "at most", 1.5);
  visitRows.push([name, formatCount(visits), seconds(withVisits), megabytes(withVisits), ratio]);
}
removeDatabase(DB);
printTable(["Input", "Rows", "crawlwatch", "Peak memory", "DuckDB statement", "Times as fast", "GoAccess"], rows);
if (visitRows.length > 0)
  printTable(["With --visits", "Visits", "crawlwatch", "Peak memory", "Times as long"], visitRows);
