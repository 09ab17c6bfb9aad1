import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-files.js";
import { cli, cliJson, scratch } from "../support/cli.js";

test("alerts finds the incidents of the sample logs, replays the past and obeys the configuration", async () => {
  const options = { cwd: scratch() };
  await cliJson(["ingest", packageFile("sample-logs")], options);

  const { alerts } = await cliJson(["alerts"], options);
  expect(alerts.map(({ rule, host, state }) => [rule, host, state])).toEqual([
    ["blocked", "blog.example.com", "open"],
    ["server-errors", "shop.example.com", "recovered"],
  ]);
  for (const { sql, requests } of alerts) expect(await cliJson(["sql", sql], options)).toHaveLength(requests);

  const exitCode = async (...flags: string[]) => (await cli(["alerts", ...flags], options)).code;
  expect(await exitCode("--fail-on", "critical")).toBe(3);
  expect(await exitCode("--fail-on", "warning", "--host", "shop.example.com")).toBe(0);
  expect(await exitCode("--fail-on", "warning", "--at", "2026-11-17 12:00")).toBe(3);
  expect(await exitCode("--fail-on", "critical", "--at", "2026-11-17T12:00Z")).toBe(0);
  expect(await exitCode("--at", "yesterday")).toBe(2);

  const unknown = await cli(["alerts", "--host", "example.com"], options);
  expect(unknown.stdout).toMatch(/nothing to judge.*blog\.example\.com/s);

  const config = "ignorePaths: /guides/\nthresholds:\n  server-errors: { urls: 500 }\n";
  writeFileSync(join(options.cwd, "crawlwatch.yaml"), config);
  expect((await cliJson(["alerts"], options)).alerts.map(({ rule }) => rule)).not.toContain("blocked");
});
