// The main job on sample-logs/, offline and from an empty database, so that it prints the same every time.
import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { packageFile } from "../src/package-files.js";
import { RECIPES } from "./sample-site/recipes.js";

const FOLDER = ".cache/demo";
/** It puts the database and the page in that folder. */
const CONFIG = "sample-exports/demo.yaml";

/** The user's own settings stay out of it: above all, the sample's alerts must not reach their webhook. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("CRAWLWATCH_")));

function crawlwatch(...args: string[]): void {
  console.log(`$ crawlwatch ${args.join(" ")}\n`);
  const { status } = spawnSync(process.execPath, ["dist/cli.js", ...args, "--config", CONFIG], {
    env,
    stdio: "inherit",
  });
  if (status !== 0) process.exit(status ?? 1);
  console.log();
}

process.chdir(packageFile("."));
rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });

crawlwatch("run", "sample-logs", "--visits", "--crawlers", "ai", "--offline");
crawlwatch("report", "impostors");
crawlwatch("report", "ai-crawlers", "--host", RECIPES);
crawlwatch("report", "migration", "--table", "migration", "--limit", "8");
crawlwatch("report", "orphans");
crawlwatch("report", "--out", `${FOLDER}/audit.xlsx`);

console.log(`The same as a page with charts: open ${FOLDER}/report.html
The whole audit, with all rows: open ${FOLDER}/audit.xlsx
Ask why:                        node dist/cli.js diagnose --config ${CONFIG}
Try your own logs:              node dist/cli.js run /path/to/access.log
Explore it in a browser:        node dist/cli.js serve --config ${CONFIG}`);
