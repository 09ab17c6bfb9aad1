// A run with nothing new over 10,000 objects, beside a bare listing of them. Usage: npm run bench:bucket
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { startSeaweedFs } from "../test/support/seaweedfs.js";
import { FOLDER, HOST, logBlocks } from "./support/logs.js";
import {
  against,
  crawlwatch,
  median,
  megabytes,
  node,
  printTable,
  removeDatabase,
  seconds,
} from "./support/measure.js";

const OBJECTS = 10_000;
const LINES_PER_OBJECT = 90;
const RUNS = 5;
const DB = join(FOLDER, "bucket.duckdb");
const SMALL_DB = join(FOLDER, "bucket-start-up.duckdb");

/** Prints the seconds that the SDK takes to list the objects, without its own start-up. */
const LISTING = `
  import { paginateListObjectsV2, S3Client } from "@aws-sdk/client-s3";
  const client = new S3Client({ forcePathStyle: true });
  const started = performance.now();
  for await (const _ of paginateListObjectsV2({ client }, { Bucket: "logs", Prefix: "cdn/" }));
  console.log((performance.now() - started) / 1000);`;

function keyOf(index: number): string {
  return `cdn/E2ABCDEF123456.${String(index).padStart(8, "0")}.gz`;
}

mkdirSync(FOLDER, { recursive: true });
const s3 = await startSeaweedFs();
try {
  Object.assign(process.env, s3.env);
  const blocks = logBlocks(
    { lines: OBJECTS * LINES_PER_OBJECT, googlebot: 0.05, days: 9 },
    "combined",
    LINES_PER_OBJECT,
  );
  await s3.putAll(Array.from(blocks, (block, index) => [keyOf(index), gzipSync(block)]));

  const ingest = (path: string, db: string) =>
    crawlwatch(["ingest", `s3://logs/${path}`, "--host", HOST, "--db", db, "--format", "json"]);
  for (const db of [DB, SMALL_DB]) removeDatabase(db);
  const first = ingest("cdn/", DB);
  ingest(keyOf(0), SMALL_DB);

  // Taking turns spreads any other load on the machine over all three.
  const rounds = Array.from({ length: RUNS }, () => {
    const listing = node(["--input-type=module", "--eval", LISTING]);
    return {
      listing: { ...listing, seconds: Number(listing.stdout) },
      startUp: ingest(keyOf(0), SMALL_DB),
      again: ingest("cdn/", DB),
    };
  });
  const medianOf = (step: keyof (typeof rounds)[number]) => median(rounds.map((round) => round[step]));
  const [listing, startUp, again] = [medianOf("listing"), medianOf("startUp"), medianOf("again")];
  const downloaded = OBJECTS - JSON.parse(again.stdout).unchanged;
  const ratio = against((again.seconds - startUp.seconds) / listing.seconds, "at most", 2);

  printTable(
    ["Step", "Time", "Peak memory", "Less start-up, against the listing"],
    [
      ["first run over 10,000 objects", seconds(first), megabytes(first), ""],
      ["listing them with the AWS SDK", seconds(listing), "", ""],
      ["start-up: a run with nothing new over one object", seconds(startUp), megabytes(startUp), ""],
      [`a run with nothing new (${downloaded} downloaded)`, seconds(again), megabytes(again), ratio],
    ],
  );
} finally {
  await s3.stop();
  for (const db of [DB, SMALL_DB]) removeDatabase(db);
}
