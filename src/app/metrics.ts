// What Prometheus needs to page somebody: the open episodes, and every way in which crawlwatch can fall silent.
import { readFile, writeFile } from "node:fs/promises";
import { RULES } from "../alerts/catalogue.js";
import type { Alerts } from "../alerts/episode.js";
import { findAlerts } from "../alerts/find.js";
import type { Config } from "../config/config.js";
import { messageOf } from "../errors.js";
import { WEBHOOK } from "../notify/recipients.js";
import { type Metric, renderPrometheus, type Sample } from "../render/prometheus.js";
import { lastGoodRun, type Status } from "../reports/runs.js";
import type { Store } from "../store/store.js";
import { SECOND } from "../time.js";
import { writeAtomically } from "../write-atomically.js";
import type { Context } from "./context.js";
import { readStatus } from "./status.js";

/** Each host has two series a rule, and strangers can make up hosts. The others have series only for their episodes. */
const MAX_HOSTS_WITH_ZEROS = 100;

function gauge(name: string, help: string, samples: number | Sample[]): Metric {
  return { name: `crawlwatch_${name}`, help, samples: Array.isArray(samples) ? samples : [{ value: samples }] };
}

/** Never is 0, so that a rule on the age fires. */
function unixTime(time: string | number | null | undefined): number {
  return Math.floor(new Date(time ?? 0).getTime() / SECOND);
}

function openEpisodes({ alerts }: Alerts, hosts: string[]): Metric {
  const samples = new Map<string, Sample>();
  const add = (host: string | null, rule: string, severity: string, count: number): void => {
    const key = `${rule} ${severity} ${host ?? ""}`;
    samples.set(key, { labels: { host: host ?? "", rule, severity }, value: (samples.get(key)?.value ?? 0) + count });
  };
  for (const host of hosts.length > 0 ? hosts.slice(0, MAX_HOSTS_WITH_ZEROS) : [null])
    for (const { name } of RULES) for (const severity of ["warning", "critical"]) add(host, name, severity, 0);
  for (const { host, rule, severity, state } of alerts) add(host, rule, severity, Number(state === "open"));
  return gauge("open_episodes", "Episodes that are open.", [...samples.values()]);
}

function lastRunMetrics(started: string | number | undefined, wentWell: boolean): Metric[] {
  return [
    gauge("last_run_timestamp_seconds", "When the last run began, or 0.", unixTime(started)),
    gauge("last_run_success", "1 if the last run read every log and sent every message.", Number(wentWell)),
  ];
}

function lastGoodRunMetric(started: number | undefined): Metric {
  return gauge("last_good_run_timestamp_seconds", "When the last good run began, or 0.", unixTime(started));
}

async function dueRunMetric({ schedule, timezone }: Config, lastGood: number | undefined): Promise<Metric[]> {
  if (schedule === undefined) return [];
  const { createCalendar } = await import("../notify/timetable.js");
  const due = lastGood === undefined ? 0 : createCalendar(schedule, timezone)(lastGood);
  return [
    gauge("next_run_timestamp_seconds", "The first scheduled time after the last good run, or 0.", unixTime(due)),
  ];
}

function sourceMetrics({ sources }: Status, config: Config): Metric[] {
  // A source that was taken out of the configuration would grow old for ever.
  const current = sources.filter(
    ({ source }) => config.sources.length === 0 || config.sources.some(({ name }) => name === source),
  );
  const times = current.map(({ source, newest_line }) => ({ labels: { source }, value: unixTime(newest_line) }));
  const ages = times
    .filter(({ value }) => value > 0)
    .map(({ labels, value }) => ({ labels, value: unixTime(Date.now()) - value }));
  return [
    gauge("source_newest_line_timestamp_seconds", "The time of the source's newest log line, or 0.", times),
    gauge("source_log_age_seconds", "The age of that line when these metrics were made.", ages),
  ];
}

function waitingMessages({ waiting }: Status): Metric {
  const toWebhook = waiting.filter(({ to }) => to === WEBHOOK).length;
  return gauge("waiting_messages", "Messages that are due and could not be sent.", [
    { labels: { channel: "email" }, value: waiting.length - toWebhook },
    { labels: { channel: "webhook" }, value: toWebhook },
  ]);
}

/** The metrics as text. `judged` spares the judging, if it covers every host. */
export async function readMetrics(store: Store, config: Config, judged?: Alerts): Promise<string> {
  const alerts = judged ?? (await findAlerts(store, { config }));
  const status = await readStatus(store, config);
  const [lastRun] = status.runs;
  const lastGood = await lastGoodRun(store);
  const isJudging = alerts.at !== null && alerts.note === undefined;
  return renderPrometheus([
    ...lastRunMetrics(lastRun?.started, lastRun?.problem === null),
    lastGoodRunMetric(lastGood),
    ...(await dueRunMetric(config, lastGood)),
    ...sourceMetrics(status, config),
    gauge("judging", "1 if the logs hold a verified request by Google to judge.", Number(isJudging)),
    waitingMessages(status),
    openEpisodes(alerts, status.database.hosts),
  ]);
}

/** What `status --format prometheus` prints. */
export function metrics({ config, withStore }: Context, signal?: AbortSignal): Promise<string> {
  return withStore("read", async (store) => readMetrics(store, config, await findAlerts(store, { config, signal })));
}

/**
 * Notes in `metricsFile` a run that could not finish. It needs no database, and keeps the other values, because an
 * episode that vanished would count as resolved.
 */
export async function saveFailedRun({ config, log }: Context, started: number): Promise<void> {
  if (config.metricsFile === undefined) return;
  const earlier = await readFile(config.metricsFile, "utf8").catch(() => "");
  const known = earlier.includes(lastGoodRunMetric(0).name) ? [] : [lastGoodRunMetric(0)];
  const text = renderPrometheus([...lastRunMetrics(started, false), ...known], earlier);
  await writeAtomically(config.metricsFile, (file) => writeFile(file, text)).catch((error: unknown) =>
    log.error(`metricsFile: ${messageOf(error)}`),
  );
}
