// What `run` does while it holds the database.
import type { Alerts } from "../alerts/episode.js";
import { findAlerts } from "../alerts/find.js";
import { messageOf } from "../errors.js";
import type { IngestJob } from "../ingest/ingest.js";
import type { Delivery, Post } from "../notify/deliver.js";
import { holdingsOf, recordRun } from "../notify/runs.js";
import { readSecrets, redact } from "../notify/secrets.js";
import type { Output } from "../render/output.js";
import { runOutput } from "../render/run.js";
import { CRAWL_STATS } from "../reports/crawl-stats.js";
import type { Report } from "../reports/report.js";
import { runReport } from "../reports/run.js";
import type { Store } from "../store/store.js";
import { isoTime, SECOND } from "../time.js";
import type { AlertFlags } from "./alerts.js";
import type { Context } from "./context.js";
import { runIngest } from "./ingest.js";
import type { IngestFlags } from "./ingest-jobs.js";
import type { CommonFlags, OutputFlags, QueryFlags } from "./options.js";
import { emit, outputFormat } from "./print.js";
import { toSelection } from "./selection.js";
import { logDeliveries, withPreview } from "./send.js";

export interface RunFlags extends CommonFlags, IngestFlags, QueryFlags, AlertFlags, OutputFlags {
  dryRun?: boolean;
  quiet?: boolean;
  /** Set by `schedule`, which waits for word of how the run ended. */
  scheduled?: boolean;
}

export interface RunPlan {
  context: Context;
  flags: RunFlags;
  jobs: IngestJob[];
  /** `--at` in epoch milliseconds. */
  at?: number;
  post?: Post;
  signal: AbortSignal;
}

export interface RunOutcome {
  alerts: Alerts;
  /** What failed without stopping the run. All of it has been logged. */
  problems: string[];
  /** Left out by a quiet run. */
  output?: Output;
}

/** What a run has done so far, which is recorded however it ends. */
interface Progress {
  added: number;
  sent: number;
  problems: string[];
}

/** Crawl Stats and its page, each worked out once and only if it is asked for. */
function lazyReports(
  store: Store,
  { context: { config }, flags }: RunPlan,
  alerts: Alerts,
): { report(): Promise<Report>; page(): Promise<string> } {
  const selection = toSelection(flags, config);
  let found: Promise<Report> | undefined;
  let rendered: Promise<string> | undefined;
  const report = (): Promise<Report> => (found ??= runReport(store, CRAWL_STATS, selection, config));
  const render = async (): Promise<string> =>
    (await import("./page.js")).htmlReport(store, config, selection, { report: await report(), alerts });
  return { report, page: () => (rendered ??= render()) };
}

/** Gives the problem instead of throwing it: a page that cannot be written must not hold back an alert. */
async function savePage(page: () => Promise<string>, { config, log }: Context): Promise<string[]> {
  try {
    if (config.htmlReport !== undefined) await emit([await page()], config.htmlReport);
    return [];
  } catch (error) {
    const problem = `htmlReport: ${messageOf(error)}`;
    log.error(problem);
    return [problem];
  }
}

async function sendDue(store: Store, plan: RunPlan, alerts: Alerts, progress: Progress): Promise<Delivery[]> {
  const { context, flags, at, post } = plan;
  if (post === undefined) return [];
  const { deliver } = await import("../notify/deliver.js");
  const occasion = { alerts, host: flags.host, problems: progress.problems, now: at ?? Date.now() };
  const deliveries = await deliver(store, post, occasion);
  progress.sent = deliveries.filter(({ error }) => error === undefined).length;
  progress.problems.push(...logDeliveries(deliveries, post, context));
  return deliveries;
}

async function takeSteps(store: Store, plan: RunPlan, progress: Progress): Promise<RunOutcome> {
  const { context, flags, jobs, at, signal } = plan;
  const { config } = context;
  const database = await holdingsOf(store);
  const ingest = await runIngest(context, store, jobs, flags, signal);
  progress.added = ingest.added;
  progress.problems = ingest.failures.map(({ file, error }) => `cannot read ${file}: ${error}`);

  signal.throwIfAborted();
  const alerts = await findAlerts(store, { config, at, host: flags.host });
  const { report, page } = lazyReports(store, plan, alerts);
  progress.problems.push(...(await savePage(page, context)));
  const deliveries = await sendDue(store, plan, alerts, progress);

  const { problems } = progress;
  if (flags.quiet) return { alerts, problems };
  const output = runOutput({ database, ingest, report: await report(), alerts });
  if (flags.dryRun) return { alerts, problems, output: await withPreview(output, deliveries) };
  // The page is printed after the database is let go, so it is made now.
  if (outputFormat(flags) === "html") await page();
  return { alerts, problems, output: { ...output, html: page } };
}

/** Takes the steps, and notes for `status` and `schedule` how they went. */
export async function runSteps(store: Store, plan: RunPlan): Promise<RunOutcome> {
  const started = Date.now();
  const progress: Progress = { added: 0, sent: 0, problems: [] };
  const record = async ([first, ...others]: string[]): Promise<void> => {
    if (plan.flags.dryRun) return;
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
  return outcome;
}
