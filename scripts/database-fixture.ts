// Keeps a database of today's format, with its logs and the rows of its views, for later releases to open in a test.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { packageFile } from "../src/package-files.js";
import { currentFormat } from "../src/store/migrations.js";

const VIEWS = ["requests", "crawl", "urls", "rejected", "coverage", "logs", "search_console", "search_console_shares"];
const INPUTS = packageFile("test/fixtures/databases/inputs.json");

const version = currentFormat();
const fixture = packageFile(`test/fixtures/databases/format-${version}`);
if (existsSync(`${fixture}.duckdb.gz`)) throw new Error(`format ${version} has its fixture, which must not change`);

const cwd = join(tmpdir(), "crawlwatch-fixture");
rmSync(cwd, { recursive: true, force: true });
mkdirSync(join(cwd, "example.com-Crawl-stats-2026-11-04"), { recursive: true });
const inputs: Record<string, string[]> = JSON.parse(readFileSync(INPUTS, "utf8"));
for (const [name, lines] of Object.entries(inputs)) writeFileSync(join(cwd, name), lines.join("\n"));

function crawlwatch(exitCode: number, ...args: string[]): string {
  // Nothing listens on this port, so the alert stays in the outbox.
  const env = { CRAWLWATCH_OFFLINE: "1", CRAWLWATCH_SMTP_URL: "smtp://127.0.0.1:1" };
  const result = spawnSync(process.execPath, [packageFile("dist/cli.js"), ...args], { cwd, env, encoding: "utf8" });
  if (result.status !== exitCode) throw new Error(`crawlwatch ${args.join(" ")}: ${result.stderr}`);
  return result.stdout;
}

crawlwatch(1, "run", "--at", "2026-11-02T10:30Z");
crawlwatch(0, "compare", "example.com-Crawl-stats-2026-11-04");
const views = VIEWS.map((view) => [view, JSON.parse(crawlwatch(0, "sql", `FROM ${view}`, "--format", "json"))]);
writeFileSync(`${fixture}.views.json.gz`, gzipSync(JSON.stringify(Object.fromEntries(views))));
writeFileSync(`${fixture}.duckdb.gz`, gzipSync(readFileSync(join(cwd, "crawlwatch.duckdb"))));
rmSync(cwd, { recursive: true });
