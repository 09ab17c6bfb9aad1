// The main job: load what is new, judge it, send what is due, and tell a monitor that all went well.
import { writeFile } from "node:fs/promises";
import type { Alerts } from "../alerts/episode.js";
import { findAlerts } from "../alerts/find.js";
import { messageOf } from "../errors.js";
import type { IngestJob } from "../ingest/ingest.js";
import type { Sender } from "../notify/deliver.js";
import { callHeartbeat } from "../notify/http.js";
import { readSecrets, redact } from "../notify/secrets.js";
import type { Message } from "../render/messages.js";
import type { RunResult } from "../render/run.js";
import { CRAWL_STATS } from "../reports/crawl-stats.js";
import { runReport } from "../reports/run.js";
import { holdingsOf, recordRun } from "../reports/runs.js";
import { checkScope } from "../reports/scope.js";
import type { Store } from "../store/store.js";
import { isoTime, SECOND } from "../time.js";
import { writeAtomically } from "../write-atomically.js";
import type { Context } from "./context.js";
import { type IngestOptions, ingestInto } from "./ingest.js";
import { ingestJobs } from "./ingest-jobs.js";
import { readMetrics, saveFailedRun } from "./metrics.js";
import { type ScopeOptions, scopeOf } from "./scope.js";
import { logDeliveries, previewOf, requireSender, senderOf, sendFailure } from "./send.js";

export interface RunOptions extends IngestOptions, Pick<ScopeOptions, "from" | "to" | "timezone"> {
  /** The moment to judge, in epoch milliseconds. */
  at?: number;
  dryRun?: boolean;
  /** What to give besides the alerts. */
  wants: "nothing" | "report" | "page";
  /** Set by `schedule`, which itself tells of a run that fails, and remembers that even when the disk is full. */
  scheduled?: boolean;
}

export interface RunOutcome {
  alerts: Alerts;
  /** What failed without stopping the run. All of it has been logged. */
  problems: string[];
  result?: RunResult;
  page?: string;
  /** Those of a dry run. */
  messages?: Message[];
}

interface Plan {
  context: Context;
  options: RunOptions;
  jobs: IngestJob[];
  sender?: Sender;
}

/** What a run has done so far, which is recorded however it ends. */
interface Progress {
  added: number;
  sent: number;
  problems: string[];
}

/** Notes the problem instead of throwing it: a file that cannot be written must not hold back an alert. */
async function save(
  key: "htmlReport" | "metricsFile",
  content: () => Promise<string>,
  { context, options }: Plan,
  progress: Progress,
): Promise<void> {
  const path = context.config[key];
  try {
    if (path !== undefined) await writeAtomically(path, async (file) => writeFile(file, await content()));
  } catch (error) {
    options.signal?.throwIfAborted();
    progress.problems.push(`${key}: ${messageOf(error)}`);
    context.fail(progress.problems.slice(-1));
  }
}

/** Prometheus pages people too, so a dry run leaves the file alone, and a run on one host keeps the others in it. */
async function saveMetrics(store: Store, alerts: Alerts, plan: Plan, progress: Progress): Promise<void> {
  const { host, dryRun } = plan.options;
  if (dryRun || progress.problems.some((problem) => problem.startsWith("metricsFile:"))) return;
  const judged = host === undefined ? alerts : undefined;
  await save("metricsFile", () => readMetrics(store, plan.context.config, judged), plan, progress);
}

async function takeSteps(store: Store, plan: Plan, progress: Progress): Promise<RunOutcome> {
  const { context, options, jobs, sender } = plan;
  const { host, at, signal, wants } = options;
  const database = await holdingsOf(store);
  const ingest = await ingestInto(store, context, jobs, options);
  progress.added = ingest.added;
  progress.problems = ingest.failures.map(({ file, error }) => `cannot read ${file}: ${error}`);

  const alerts = await findAlerts(store, { config: context.config, at, host, signal, saves: true });
  let drawn: Promise<string> | undefined;
  const page = (): Promise<string> =>
    (drawn ??= import("./page.js").then(({ pageOf }) => pageOf(context, store, options, alerts)));
  await save("htmlReport", page, plan, progress);
  // Before sending, so that the message can say if it fails, and again once the run's outcome is known.
  await saveMetrics(store, alerts, plan, progress);

  const { problems } = progress;
  const outcome: RunOutcome = { alerts, problems };
  if (sender !== undefined) {
    const { deliver } = await import("../notify/deliver.js");
    const deliveries = await deliver(store, sender, { alerts, host, problems, now: at ?? Date.now() });
    progress.sent = deliveries.filter(({ error }) => error === undefined).length;
    problems.push(...logDeliveries(deliveries, sender, context));
    if (sender.dryRun) outcome.messages = await previewOf(deliveries);
  }
  if (wants === "nothing") return outcome;
  const report = await runReport(store, CRAWL_STATS, scopeOf(context, options));
  return {
    ...outcome,
    result: { database, ingest, report, alerts },
    page: wants === "page" ? await page() : undefined,
  };
}

/** Takes the steps, and notes for `status` and `schedule` how they went. */
async function recordSteps(store: Store, plan: Plan): Promise<RunOutcome> {
  const started = Date.now();
  const progress: Progress = { added: 0, sent: 0, problems: [] };
  const record = async ([first, ...others]: string[]): Promise<void> => {
    if (plan.options.dryRun) return;
    const more = others.length > 0 ? ` (and ${others.length} more)` : "";
    const problem = first === undefined ? null : redact(first, readSecrets(process.env)) + more;
    const { added, sent } = progress;
    await recordRun(store, {
      started: isoTime(started),
      seconds: (Date.now() - started) / SECOND,
      added,
      sent,
      problem,
    });
  };
  const outcome = await takeSteps(store, plan, progress).catch(async (error) => {
    // Whatever stopped the run may stop this too, and the first error is the one worth telling.
    await record([messageOf(error)]).catch(() => undefined);
    throw error;
  });
  await record(outcome.problems);
  await saveMetrics(store, outcome.alerts, plan, progress);
  return outcome;
}

async function beat({ fail }: Context): Promise<void> {
  const { heartbeatUrl } = readSecrets(process.env);
  if (heartbeatUrl === undefined) return;
  await callHeartbeat(heartbeatUrl).catch((error: unknown) => fail([`cannot call the heartbeat: ${messageOf(error)}`]));
}

export async function run(given: Context, inputs: string[], options: RunOptions): Promise<RunOutcome> {
  // The report's days and the alerts' times are in one zone.
  const context = { ...given, config: { ...given.config, timezone: options.timezone ?? given.config.timezone } };
  // A slip in typing should neither wait for the ingest nor be mailed as a failed run.
  checkScope(options);
  const jobs = ingestJobs(inputs, options, context.config);
  const sender = (options.dryRun ? requireSender : senderOf)(context, options);
  const started = Date.now();
  const outcome = await context
    .withStore("write", (store) => recordSteps(store, { context, options, jobs, sender }))
    .catch(async (error) => {
      if (options.signal?.aborted) throw error;
      if (!options.dryRun) await saveFailedRun(context, started);
      if (sender && !options.scheduled) await sendFailure(context, sender, messageOf(error));
      throw error;
    });
  if (outcome.problems.length === 0 && !options.dryRun) await beat(context);
  return outcome;
}
