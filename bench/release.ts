// The commands on 9 million requests, in turns with an earlier release. Usage: npm run bench:release -- ITS/dist/cli.js
import { rmSync } from "node:fs";
import { join } from "node:path";
import { crawlOf, FOLDER, HOST, logFile } from "./support/logs.js";
import { against, crawlwatch, megabytes, printTable, removeDatabase, seconds } from "./support/measure.js";

const [release] = process.argv.slice(2);
if (release === undefined) throw new Error("name the dist/cli.js of the release to compare with");

const EXPORT = join(FOLDER, "export");
const log = await logFile("90-unkind-days.log", { ...crawlOf(90), urls: 1_200_000, unkind: true });
const [ours, theirs] = [join(FOLDER, "unkind.duckdb"), join(FOLDER, "unkind-release.duckdb")];

/** Each step, and how many times as fast as the release's it should be. */
const STEPS: [string, string[], number][] = [
  ["load", ["ingest", log, "--host", HOST], 0.8],
  ["a first `run`", ["run", log, "--host", HOST], 1],
  ["`diagnose`", ["diagnose"], 2],
  ["`report --format html`", ["report", "--format", "html"], 3],
  ["a first `export`", ["export", EXPORT], 3],
];

removeDatabase(ours);
removeDatabase(theirs);
const rows = STEPS.map(([name, args, target]) => {
  rmSync(EXPORT, { recursive: true, force: true });
  const before = crawlwatch([...args, "--db", theirs], release);
  rmSync(EXPORT, { recursive: true, force: true });
  const now = crawlwatch([...args, "--db", ours]);
  console.error(`${name}: ${seconds(before)}, now ${seconds(now)}`);
  return [
    name,
    seconds(before),
    seconds(now),
    megabytes(now),
    against(before.seconds / now.seconds, "at least", target),
  ];
});
printTable(["Step", "The release", "Now", "Peak memory", "Times as fast"], rows);
