// test/services/prometheus.test.ts has Prometheus itself read these.
import { closeSync, existsSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { createContext } from "../../src/app/context.js";
import { metrics } from "../../src/app/metrics.js";
import { run } from "../../src/app/run.js";
import { renderPrometheus } from "../../src/render/prometheus.js";
import { HOUR } from "../../src/time.js";
import { NOW, setUp } from "./set-up.js";

const OUTAGE = 'open_episodes{host="www.example.com",rule="server-errors",severity="warning"}';

function valuesOf(text) {
  const samples = [...text.matchAll(/^crawlwatch_(.*) (\S+)$/gm)];
  const values = Object.fromEntries(samples.map(([, series, value]) => [series, Number(value)]));
  expect(Object.keys(values)).toHaveLength(samples.length);
  return values;
}

async function setUpRuns(settings = {}) {
  const { smtp, file } = await setUp({ metricsFile: "out/crawlwatch.prom", ...settings });
  vi.stubEnv("CRAWLWATCH_SMTP_URL", smtp.url);
  onTestFinished(() => vi.unstubAllEnvs());
  const log = { info() {}, warn() {}, error() {} };
  const context = await createContext({ config: file("crawlwatch.yaml") }, { log, fail() {} });
  const path = file("out/crawlwatch.prom");
  const runOnce = (options = {}) => run(context, [], { wants: "nothing", ...options });
  return { smtp, file, path, context, runOnce, saved: () => valuesOf(readFileSync(path, "utf8")) };
}

test("each run replaces the file, and a series that could be alerted on is 0 rather than absent", async () => {
  const { smtp, file, path, context, runOnce, saved } = await setUpRuns({ schedule: "0 * * * *" });
  await runOnce({ dryRun: true });
  expect(existsSync(path)).toBe(false);

  smtp.refuse = ["all"];
  await runOnce();
  expect(saved()).toMatchObject({
    [OUTAGE]: 1,
    [OUTAGE.replace("warning", "critical")]: 0,
    [OUTAGE.replace("server-errors", "blocked")]: 0,
    last_run_success: 0,
    last_good_run_timestamp_seconds: 0,
    next_run_timestamp_seconds: 0,
    judging: 1,
    'waiting_messages{channel="email"}': 1,
    'waiting_messages{channel="webhook"}': 0,
    'source_newest_line_timestamp_seconds{source="web"}': NOW / 1000 - 120,
  });

  smtp.refuse = [];
  const before = Math.floor(Date.now() / 1000);
  // A reader that has the file open keeps the old one, whole.
  const [reader, old] = [openSync(path), readFileSync(path, "utf8")];
  onTestFinished(() => closeSync(reader));
  await runOnce({ host: "www.example.com" });
  const { 'source_log_age_seconds{source="web"}': age, ...values } = saved();
  const started = values.last_good_run_timestamp_seconds;
  expect(values).toMatchObject({
    [OUTAGE]: 1,
    last_run_success: 1,
    last_run_timestamp_seconds: started,
    next_run_timestamp_seconds: (Math.floor(started / 3600) + 1) * 3600,
    'waiting_messages{channel="email"}': 0,
  });
  expect(started).toBeGreaterThanOrEqual(before);
  expect(age).toBeGreaterThanOrEqual(before - NOW / 1000 + 120);
  expect([readdirSync(file("out")), readFileSync(reader, "utf8")]).toEqual([["crawlwatch.prom"], old]);
  expect(valuesOf(await metrics(context))).toMatchObject(values);

  await runOnce({ at: NOW - 10 * HOUR });
  expect(saved()[OUTAGE]).toBe(0);

  context.config.sources = [{ name: "new", input: [] }];
  const sourceSeries = Object.entries(valuesOf(await metrics(context))).filter(([name]) => name.startsWith("source"));
  expect(sourceSeries).toEqual([['source_newest_line_timestamp_seconds{source="new"}', 0]]);
});

test("a run that cannot open the database says that it failed, and resolves nothing", async () => {
  const { file, path, runOnce, saved } = await setUpRuns();
  await runOnce();
  const earlier = saved();
  writeFileSync(file("crawlwatch.duckdb"), "not a database, ".repeat(1000));
  await expect(runOnce()).rejects.toThrow("cannot open the database");
  const failed = { last_run_success: 0, last_run_timestamp_seconds: expect.any(Number) };
  expect(saved()).toEqual({ ...earlier, ...failed, [OUTAGE]: 1 });
  rmSync(path);
  await expect(runOnce()).rejects.toThrow();
  expect(saved()).toEqual({ ...failed, last_good_run_timestamp_seconds: 0 });
});

test("a file that cannot be written fails the run, once, and goes out with the alert", async () => {
  const { smtp, file, runOnce } = await setUpRuns();
  writeFileSync(file("out"), "in the way");
  expect((await runOnce()).problems).toEqual([expect.stringContaining("metricsFile: cannot write")]);
  expect(smtp.take()).toMatchObject([{ text: expect.stringMatching(/503[\s\S]*metricsFile: cannot write/) }]);
});

test("a label stays text, and two that are spelt out alike make one series", () => {
  const samples = ['a"} 1\nb\\', "\x1b", "\\x1b"].map((host, value) => ({ labels: { host }, value }));
  const lines = renderPrometheus([{ name: "m", help: "M.", samples }]).split("\n");
  expect(lines.slice(2)).toEqual([String.raw`m{host="a\"} 1\nb\\"} 0`, String.raw`m{host="\\x1b"} 2`, ""]);
});
