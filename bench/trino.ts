// How fast one Trino node cuts Cloudflare logs down, and how fast ingest reads the result. Usage: npm run bench:trino
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { formatBytes, formatCount } from "../src/wording.js";
import { startTrino, trinoScript } from "../test/support/trino.js";
import { FOLDER, logBlocks } from "./support/logs.js";
import { crawlwatch, megabytes, printTable, seconds } from "./support/measure.js";

const TRAFFIC = { lines: 2_000_000, googlebot: 0.05, days: 1 };
const LINES_PER_FILE = 100_000;
const SCRATCH = join(FOLDER, "trino");
const CUT = join(SCRATCH, "cut/cloudflare/batch-1");

/** Gives their size before compression. */
function writeLogs(folder: string): number {
  mkdirSync(folder, { recursive: true });
  let bytes = 0;
  for (const block of logBlocks(TRAFFIC, "cloudflare", LINES_PER_FILE)) {
    bytes += block.length;
    writeFileSync(join(folder, `${bytes}.log.gz`), gzipSync(block, { level: 1 }));
  }
  return bytes;
}

/** Trino's own count of CPU seconds for the second run, when its code has been compiled. */
async function cutLogs(): Promise<number> {
  const trino = await startTrino(join(SCRATCH, "server"));
  try {
    await trino.run(trinoScript("cut-cloudflare", SCRATCH));
    rmSync(CUT, { recursive: true });
    trino.usage.cpuSeconds = 0;
    await trino.run(trinoScript("cut-cloudflare", SCRATCH));
    return trino.usage.cpuSeconds;
  } finally {
    await trino.stop();
  }
}

rmSync(SCRATCH, { recursive: true, force: true });
const rawBytes = writeLogs(join(SCRATCH, "logs/cloudflare"));
const cpuSeconds = await cutLogs();
const cutBytes = readdirSync(CUT).reduce((sum, name) => sum + statSync(join(CUT, name)).size, 0);
const load = crawlwatch(["ingest", CUT, "--db", join(SCRATCH, "cut.duckdb"), "--format", "json"]);
rmSync(SCRATCH, { recursive: true });

printTable(
  ["Step", "Result"],
  [
    [`cut ${formatBytes(rawBytes)} of logs`, `${cpuSeconds.toFixed(1)} CPU seconds`],
    ["logs per CPU second", formatBytes(rawBytes / cpuSeconds)],
    ["size of the Parquet", formatBytes(cutBytes)],
    [`ingest its ${formatCount(JSON.parse(load.stdout).added)} rows`, `${seconds(load)}, ${megabytes(load)}`],
  ],
);
