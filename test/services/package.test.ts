import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { packageFile } from "../../src/package-files.js";
import { scratch } from "../support/cli.js";
import { startWebhook } from "../support/webhook.js";

const PROGRAM = `
import { alerts, type Episode } from "crawlwatch";
const episodes: Episode[] = (await alerts({ at: new Date("2026-11-30") })).alerts;
console.log(episodes.map((episode) => episode.rule).join());`;

function run(cwd: string, program: string, ...args: string[]): string {
  return execFileSync(program, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
}

function packed(folder: string): string {
  const [{ filename }] = JSON.parse(run(packageFile("."), "npm", "pack", "--json", "--pack-destination", folder));
  return join(folder, filename);
}

/** A repository of the files as they are now, committed or not. */
function gitUrl(folder: string): string {
  const repository = join(folder, "repository");
  const files = run(packageFile("."), "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0").filter(Boolean)) cpSync(packageFile(file), join(repository, file));
  run(repository, "git", "init");
  run(repository, "git", "add", ".");
  run(repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Copy");
  return `git+${pathToFileURL(repository)}`;
}

test.each([
  ["npm pack", packed],
  ["a git URL", gitUrl],
])("installed elsewhere from %s, the command, the server and the typed API run", async (_, packageFrom) => {
  const folder = scratch();
  const app = join(folder, "app");
  mkdirSync(app);
  writeFileSync(join(app, "package.json"), '{"type": "module"}');
  run(app, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", packageFrom(folder));

  const crawlwatch = join(app, "node_modules/.bin/crawlwatch");
  const { ingest } = JSON.parse(run(app, crawlwatch, "run", packageFile("sample-logs"), "--format", "json"));
  expect(ingest.verified).toBeGreaterThan(1000);
  expect(run(app, crawlwatch, "report", "--format", "html")).toContain("<script");

  const server = spawn(crawlwatch, ["serve", "--port", "0"], { cwd: app });
  onTestFinished(() => void server.kill("SIGKILL"));
  const url = String((await once(server.stdout, "data"))[0]).trim();
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text());
  expect((await fetch(new URL(script, url))).headers.get("Content-Type")).toContain("javascript");
  const answer = await fetch(`${url}/api/sql`, { method: "POST", body: '{"query": "SELECT count(*) AS n FROM urls"}' });
  expect((await answer.json())[0].n).toBeGreaterThan(100);

  writeFileSync(join(app, "program.ts"), PROGRAM);
  run(app, packageFile("node_modules/.bin/tsc"), "--strict", "--skipLibCheck", "--module", "nodenext", "program.ts");
  expect(run(app, process.execPath, "program.js")).toContain("server-errors");
});

test("the build, which rehearses a run, calls neither the user's webhook nor their heartbeat", async () => {
  const { url, requests } = await startWebhook();
  const env = { ...process.env, CRAWLWATCH_WEBHOOK_URL: url, CRAWLWATCH_HEARTBEAT_URL: url };
  await promisify(execFile)("npm", ["run", "build"], { cwd: packageFile("."), env });
  expect(requests).toEqual([]);
});
