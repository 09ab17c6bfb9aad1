// Debian's promtool, prometheus and prometheus-node-exporter, on the metrics and the example rules.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { parse } from "yaml";
import { packageFile } from "../../src/package-files.js";
import { setUp } from "../notify/set-up.js";
import { cli, scratch } from "../support/cli.js";
import { freePorts } from "../support/seaweedfs.js";

const RULES = packageFile("examples/prometheus-rules.yml");
const WAIT = { timeout: 120_000, interval: 300 };

/** Throws unless promtool is content. */
function promtool(args, input = "") {
  return execFileSync("promtool", args, { input, encoding: "utf8" });
}

async function start(program, args) {
  const server = spawn(program, args, { stdio: "ignore" });
  await once(server, "spawn");
  const closed = once(server, "close");
  onTestFinished(async () => {
    server.kill();
    await closed;
  });
}

test("the example rules fire for each kind of trouble, and not on a healthy nightly run", () => {
  expect(promtool(["check", "rules", RULES])).toContain("SUCCESS");
  // A sample a minute for three days. Each day's run is at 00:00 and reads logs that end a day before it.
  const steady = (value) => `${value}+0x4319`;
  const nightly = (first) => [0, 1, 2].map((day) => `${first + day * 86_400}+0x1439`).join(" ");
  const episode = 'open_episodes{host="a.example",rule="blocked",severity="critical"}';
  const [logs, waiting] = ['source_newest_line_timestamp_seconds{source="web"}', 'waiting_messages{channel="email"}'];
  const healthy = {
    [episode]: steady(0),
    [logs]: nightly(-86_400),
    [waiting]: steady(0),
    judging: steady(1),
    last_run_success: steady(1),
    last_good_run_timestamp_seconds: nightly(0),
  };
  const stopped = { last_good_run_timestamp_seconds: steady(0) };
  const cases = [
    [{}, "47h59m"],
    [{ last_run_success: "1x9 0x29 1x99" }, "39m"],
    [{ ...stopped, next_run_timestamp_seconds: steady(7 * 86_400) }, "60h"],
    [{ [episode]: "0 1" }, "1m", "Episode", "critical"],
    [stopped, "27h", "Silent", "critical"],
    [{ ...stopped, next_run_timestamp_seconds: steady(300) }, "3h", "Silent", "critical"],
    [{ last_run_success: "1 stale" }, "20m", "MetricsMissing", "critical"],
    [{ last_run_success: steady(0) }, "1h", "RunFailed", "warning"],
    [{ [logs]: steady(0) }, "51h", "LogsOld", "warning"],
    [{ judging: steady(0) }, "2h", "NothingToJudge", "warning"],
    [{ [waiting]: steady(1) }, "1h", "MessagesWaiting", "warning"],
  ];
  const tests = cases.map(([change, time, name, severity]) => ({
    interval: "1m",
    input_series: Object.entries({ ...healthy, ...change }).map(([series, values]) => ({
      series: `crawlwatch_${series}`,
      values,
    })),
    promql_expr_test: [
      {
        expr: 'count by (alertname, severity) (ALERTS{alertstate="firing"})',
        eval_time: time,
        exp_samples: name ? [{ labels: `{alertname="Crawlwatch${name}",severity="${severity}"}`, value: 1 }] : [],
      },
    ],
  }));
  const file = join(scratch(), "tests.yml");
  writeFileSync(file, JSON.stringify({ rule_files: [RULES], tests }));
  expect(promtool(["test", "rules", file])).toContain("SUCCESS");
  const names = parse(readFileSync(RULES, "utf8")).groups[0].rules.map(({ alert }) => alert);
  expect(new Set(cases.flatMap(([, , name]) => (name ? `Crawlwatch${name}` : [])))).toEqual(new Set(names));
});

test("an outage reaches Prometheus through node_exporter, and still fires after a run that failed", async () => {
  const source = 'we"b\\ } 1\nü';
  const sources = [{ name: source, input: "access.log", host: "www.example.com" }];
  const { file, options } = await setUp({ sources, metricsFile: "metrics/crawlwatch.prom" });
  expect((await cli(["run", "--quiet"], options)).code).toBe(0);
  const { code, stdout } = await cli(["status", "--format", "prometheus"], options);
  expect([code, promtool(["check", "metrics"], stdout)]).toEqual([0, ""]);
  for (const name of readFileSync(RULES, "utf8").match(/crawlwatch_\w+/g)) expect(stdout).toContain(`# TYPE ${name} `);

  const [exporter, server] = (await freePorts(2)).map((port) => `127.0.0.1:${port}`);
  const config = {
    global: { scrape_interval: "1s", evaluation_interval: "1s" },
    rule_files: [RULES],
    scrape_configs: [{ job_name: "node", static_configs: [{ targets: [exporter] }] }],
  };
  writeFileSync(file("prometheus.yml"), JSON.stringify(config));
  await start("prometheus-node-exporter", [
    `--web.listen-address=${exporter}`,
    "--collector.disable-defaults",
    "--collector.textfile",
    `--collector.textfile.directory=${file("metrics")}`,
  ]);
  await start("prometheus", [
    `--web.listen-address=${server}`,
    `--config.file=${file("prometheus.yml")}`,
    `--storage.tsdb.path=${file("tsdb")}`,
  ]);
  const api = async (path) => (await (await fetch(`http://${server}/api/v1/${path}`)).json()).data;
  const series = async (query) => (await api(`query?query=${encodeURIComponent(query)}`)).result;
  const firing = async () => (await api("alerts")).alerts.filter(({ state }) => state === "firing");
  const outage = [{ labels: { severity: "warning" }, annotations: { summary: "server-errors on www.example.com" } }];

  await vi.waitFor(async () => expect(await firing()).toMatchObject(outage), WAIT);
  expect(await series("crawlwatch_source_log_age_seconds")).toMatchObject([{ metric: { source } }]);

  writeFileSync(file("crawlwatch.duckdb"), "not a database, ".repeat(1000));
  expect((await cli(["run", "--quiet"], options)).code).toBe(1);
  expect(promtool(["check", "metrics"], readFileSync(file("metrics/crawlwatch.prom"), "utf8"))).toBe("");
  const isPending = 'ALERTS{alertname="CrawlwatchRunFailed"}';
  await vi.waitFor(async () => expect(await series(isPending)).toHaveLength(1), WAIT);
  expect(await firing()).toMatchObject(outage);
  expect(await series("node_textfile_scrape_error == 0")).toHaveLength(1);
});
