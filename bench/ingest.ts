// Ingest beside a hand-written DuckDB statement, GoAccess and an earlier release, and with visits.
// Usage: npm run bench -- [--runs N] [--release PATH/dist/cli.js] [NAME…]. With --runs 0 it only writes the inputs.
import { spawnSync } from "node:child_process";
import { closeSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { packageFile } from "../src/package-files.js";
import { query } from "../src/store/queries.js";
import { formatBytes, formatCount } from "../src/wording.js";
import { FOLDER, gzipped, logFile, smallFiles, type Traffic } from "./support/logs.js";
import {
  against,
  type Measurement,
  measure,
  median,
  megabytes,
  node,
  printTable,
  removeDatabase,
  seconds,
} from "./support/measure.js";

const DB = join(FOLDER, "ingest.duckdb");

interface Input {
  /** The file in queries/bench. */
  statement: string;
  /** How many times as fast as that ingest should be. */
  target?: number;
  hasVisits?: false;
  write(): Promise<string>;
}

const mixed = (lines: number, days: number): Traffic => ({ lines, googlebot: 0.05, days });
const combined = (): Promise<string> => logFile("mixed.log", mixed(3_600_000, 2));

const INPUTS: Record<string, Input> = {
  combined: { statement: "combined", write: combined },
  gzipped: { statement: "combined", write: async () => gzipped("mixed.log.gz", await combined()) },
  cloudflare: { statement: "cloudflare", write: () => logFile("cloudflare.log", mixed(1_700_000, 1), "cloudflare") },
  cloudfront: {
    statement: "cloudfront",
    write: () => smallFiles("cloudfront", mixed(2_000_000, 1), 400, "cloudfront"),
  },
  alb: { statement: "alb", hasVisits: false, write: () => logFile("alb.log", mixed(1_600_000, 1), "alb") },
  timed: { statement: "timed", write: () => logFile("timed.log", mixed(3_600_000, 2), "timed") },
  "5gb": { statement: "combined", write: () => logFile("5gb.log", mixed(18_600_000, 10)) },
  "all-googlebot": {
    statement: "combined",
    target: 0.5,
    hasVisits: false,
    write: () => logFile("googlebot.log", { lines: 1_000_000, googlebot: 1, days: 10 }),
  },
};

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

function fresh(args: string[]): Measurement {
  removeDatabase(DB);
  return node(args);
}

function load(cli: string, file: string, ...flags: string[]): Measurement {
  return fresh([cli, "ingest", file, "--db", DB, "--format", "json", ...flags]);
}

function filesAt(path: string): string[] {
  return statSync(path).isFile() ? [path] : readdirSync(path).map((name) => join(path, name));
}

/** Brings an input into the page cache, and gives its size. */
function readThrough(path: string): number {
  const buffer = Buffer.allocUnsafe(1 << 20);
  let bytes = 0;
  for (const fd of filesAt(path).map((file) => openSync(file, "r"))) {
    for (let count = 1; count > 0; bytes += count) count = readSync(fd, buffer);
    closeSync(fd);
  }
  return bytes;
}

function goAccess(file: string, ours: Measurement): string {
  if (spawnSync("goaccess", ["--version"]).error) return "GoAccess is not installed.";
  const flags = ["--log-format=COMBINED", "--no-progress", "-o", join(FOLDER, "goaccess.json")];
  const theirs = measure("goaccess", [file, ...flags]);
  return `GoAccess takes ${seconds(theirs)}. Times as fast: ${against(theirs.seconds / ours.seconds, "at least", 5)}`;
}

const { values, positionals } = parseArgs({
  options: { runs: { type: "string", default: process.env.RUNS ?? "5" }, release: { type: "string" } },
  allowPositionals: true,
});
const cli = packageFile("dist/cli.js");
const rows: string[][] = [];
const notes: string[] = [];
for (const name of positionals.length > 0 ? positionals : Object.keys(INPUTS)) {
  const input = INPUTS[name];
  if (input === undefined) throw new Error(`there is no input ${name}; choose from ${Object.keys(INPUTS).join(", ")}`);
  const file = await input.write();
  const bytes = readThrough(file);
  // Taking turns lets a machine's slow moments hit all alike.
  const turns = Array.from({ length: Number(values.runs) }, () => ({
    ours: load(cli, file),
    baseline: fresh(["--input-type=module", "-e", BASELINE, "--", DB, `\n${query(`bench/${input.statement}`)}`, file]),
    release: values.release === undefined ? [] : load(values.release, file),
    withVisits: input.hasVisits === false ? [] : load(cli, file, "--visits"),
  }));
  const [ours, baseline, release, withVisits] = (["ours", "baseline", "release", "withVisits"] as const)
    .map((key) => turns.flatMap((turn) => turn[key]))
    .map((runs) => (runs.length === 0 ? undefined : median(runs)));
  if (ours === undefined || baseline === undefined) continue;
  const { added }: { added: number } = JSON.parse(ours.stdout);
  if (added !== Number(baseline.stdout))
    throw new Error(`${name}: ${added} rows, but the baseline has ${baseline.stdout}`);
  rows.push([
    `${name}, ${formatBytes(bytes)}`,
    formatCount(added),
    `${seconds(ours)}, ${megabytes(ours)}`,
    seconds(baseline),
    against(baseline.seconds / ours.seconds, "at least", input.target ?? 1.5),
    release ? against(ours.seconds / release.seconds, "at most", 1.25) : "",
    withVisits ? `${against(withVisits.seconds / ours.seconds, "at most", 1.5)}, ${megabytes(withVisits)}` : "",
  ]);
  if (name === "all-googlebot") notes.push(goAccess(file, ours));
}
removeDatabase(DB);
printTable(
  [
    "Input",
    "Rows",
    "crawlwatch",
    "Statement",
    "Times as fast",
    "Time over the release's",
    "With --visits, time over without",
  ],
  rows,
);
for (const note of notes) console.log(`\n${note}`);
