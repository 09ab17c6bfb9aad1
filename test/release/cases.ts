// What a program written against the release may rely on, as calls with their results.
import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packageFile } from "../../src/package-files.js";

export const RECORD = packageFile("test/fixtures/release/record");
const INPUTS = packageFile("test/fixtures/release/inputs");
const LOGS = ["sample-logs/cloudflare", "sample-logs/nginx"];
const SHOP = "shop.example.com";
const REPORTS = readdirSync(join(INPUTS, "queries")).flatMap((file) => /^copy-of-(.*)\.sql$/.exec(file)?.[1] ?? []);

/** These differ from run to run, or are code. Only their type is kept. */
const UNSTABLE = new Set(["seconds", "last_read", "read_at", "sql"]);

type Case = [name: string, call: () => Promise<unknown>];

/** Each case of the build in `dist`, in the order in which they must run in the empty folder `cwd`. */
export function releaseCases(dist: string, cwd: string): Case[] {
  const command = (...args: string[]) =>
    new Promise((resolve, reject) => {
      const env = { CRAWLWATCH_OFFLINE: "1" };
      execFile(process.execPath, [join(dist, "cli.js"), ...args, "--format", "json"], { cwd, env }, (error, out) =>
        error ? reject(error) : resolve(JSON.parse(out)),
      );
    });
  const library = () => import(pathToFileURL(join(dist, "index.js")).href);
  const config = join(cwd, "crawlwatch.yaml");
  const report = async (options: object) => (await library()).report({ config, limit: 8, ...options });
  const narrowed = { host: SHOP, from: "2026-11-10", to: "2026-11-20", timezone: "Asia/Kolkata", segment: "product" };
  const flags = Object.entries(narrowed).flatMap(([name, value]) => [`--${name}`, value]);
  const sample = (query: string) => `(SELECT list(q ORDER BY q)[1:6] FROM (${query.replace(/;\s*$/, "")}) AS q)`;
  const several = (queries: string[], ...more: string[]) =>
    command("sql", `SELECT ${queries.map((query, index) => `${sample(query)} AS q${index + 1}`)}`, ...more);
  const recipes = readFileSync(join(INPUTS, "recipes.sql"), "utf8").split("\n\n");
  const views = "requests crawl urls coverage logs search_console search_console_shares sitemap robots".split(" ");

  const cases: Case[] = [
    [
      "ingest",
      () => {
        cpSync(INPUTS, cwd, { recursive: true });
        for (const folder of LOGS) cpSync(packageFile(folder), join(cwd, folder), { recursive: true });
        return command("ingest", ...LOGS);
      },
    ],
    ["inspect", () => command("inspect", "sample-logs/nginx/access.log")],
    ["verify", () => command("verify", "66.249.66.1")],
    ["compare", () => command("compare", "example.com-Crawl-stats-2026-11-30")],
    ["status", () => command("status")],
    ["run", () => command("run", ...LOGS, "--from", "2026-11-28")],
    ["report", () => command("report")],
    ["report-narrowed", () => command("report", ...flags, "--sitemap", "sitemap.xml", "--robots", "robots.txt")],
    ["report-list", () => command("report", "--list", "--queries", ".")],
    ["report-against", () => command("report", "copy-of-period-comparison", "--against", "2026-11-14")],
    ...REPORTS.flatMap((name): Case[] => [
      [`report-${name}`, () => report({ name })],
      [`copy-of-${name}`, () => report({ name: `copy-of-${name}`, ...narrowed, segment: undefined, path: "/*t" })],
    ]),
    ["own-report", () => report({ name: "own", host: SHOP, path: "/images/a" })],
    ["url", () => command("url", `https://${SHOP}/category/tents`, "--limit", "5")],
    ["alerts", () => command("alerts")],
    ["alerts-at", async () => (await library()).alerts({ config, host: SHOP, at: new Date("2026-11-17T12:00Z") })],
    ["diagnose", () => command("diagnose", "--limit", "3")],
    ["sql-views", () => several(views.map((view) => `FROM ${view}`))],
    ["sql-recipes", () => several(recipes.map((recipe) => recipe.replace(/LIMIT \d+/, "")))],
    [
      "sql-narrowed",
      () =>
        several(
          [
            "SELECT local_day(ts) AS day, segment_of(url) AS segment, section_of(path) AS section, count(*) AS n, " +
              "count_if(is_error(outcome)) AS errors FROM crawl GROUP BY ALL",
            "SELECT count(*) AS n FROM requests",
            "FROM urls",
          ],
          ...flags,
        ),
    ],
    ["export", () => command("export", "parquet")],
    [
      "every-key",
      () => command("run", "--config", "every-key.yaml", "--dry-run", "--at", "2026-11-18", "--to", "2026-10-20"),
    ],
    ["forget", () => command("forget", "sample-logs/nginx/access.log")],
    ["api-ingest", async () => (await library()).ingest(join(cwd, "sample-logs/nginx"), { config })],
    [
      "api-exports",
      async () => Object.fromEntries(Object.entries(await library()).map(([name, value]) => [name, typeof value])),
    ],
  ];
  const stable = (key: string, value: unknown) => {
    if (UNSTABLE.has(key) && value !== null) return `(${typeof value})`;
    return typeof value === "string" ? value.replaceAll(cwd, ".") : value;
  };
  return cases.map(([name, call]) => [name, async () => JSON.parse(JSON.stringify(await call(), stable))]);
}
