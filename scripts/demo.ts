// The main job on sample-logs/, offline and from an empty database, so that it prints the same every time.
import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { packageFile } from "../src/package-files.js";

const FOLDER = ".cache/demo";
const DATABASE = `${FOLDER}/crawlwatch.duckdb`;
const CONFIG = `${FOLDER}/crawlwatch.yaml`;
const PAGE = `${FOLDER}/report.html`;

/** The user's own settings stay out of it: above all, the sample's alerts must not reach their webhook. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("CRAWLWATCH_")));

function crawlwatch(...args: string[]): void {
  console.log(`$ crawlwatch ${args.join(" ")}\n`);
  const flags = ["--config", CONFIG, "--db", DATABASE];
  const { status } = spawnSync(process.execPath, ["dist/cli.js", ...args, ...flags], { env, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
  console.log();
}

process.chdir(packageFile("."));
rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
writeFileSync(CONFIG, "htmlReport: report.html\n");

crawlwatch("run", "sample-logs", "--offline");
crawlwatch("report", "impostors");

console.log(`The same as a page with charts: open ${PAGE}
Ask why:                        node dist/cli.js diagnose --db ${DATABASE}
Try your own logs:              node dist/cli.js run /path/to/access.log`);
