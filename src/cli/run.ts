// The main job: load what is new, judge it, send what is due, and print Crawl Stats and the alerts.
import { type Command, Option } from "commander";
import { messageOf } from "../errors.js";
import { startWorkerFor } from "../ingest/scan/threads.js";
import { callHeartbeat } from "../notify/http.js";
import { readSecrets } from "../notify/secrets.js";
import { checkPeriod } from "../reports/selection.js";
import { addAlertFlags, failsOn, parseAt } from "./alerts.js";
import { type Context, createContext } from "./context.js";
import { addIngestFlags } from "./ingest.js";
import { ingestJobs } from "./ingest-jobs.js";
import { addOutputFlags, addQueryFlags } from "./options.js";
import { print } from "./print.js";
import { type RunFlags, type RunPlan, runSteps } from "./run-steps.js";
import type { RunEnding } from "./schedule.js";
import { DRY_RUN_HELP, postOf, requirePost, sendFailure } from "./send.js";
import { stopSignal } from "./stop-signal.js";

/** Tells a monitor that all went well. Says whether that could be done. */
async function beat({ log }: Context): Promise<boolean> {
  const { heartbeatUrl } = readSecrets(process.env);
  try {
    if (heartbeatUrl !== undefined) await callHeartbeat(heartbeatUrl);
    return true;
  } catch (error) {
    log.error(`cannot call the heartbeat: ${messageOf(error)}`);
    return false;
  }
}

async function run(inputs: string[], flags: RunFlags): Promise<void> {
  startWorkerFor(inputs);
  const configured = await createContext(flags);
  // The report's days and the alerts' times are in one zone.
  const config = { ...configured.config, timezone: flags.timezone ?? configured.config.timezone };
  const context = { ...configured, config };
  // A slip in typing should neither wait for the ingest nor be mailed as a failed run.
  checkPeriod(flags);
  const jobs = ingestJobs(inputs, flags, config);
  const signal = stopSignal();
  const post = flags.dryRun ? requirePost(context, flags) : postOf(context, { signal });
  const plan: RunPlan = { context, flags, jobs, at: parseAt(flags, config), post, signal };

  const { alerts, problems, output } = await context
    .withStore("write", (store) => runSteps(store, plan))
    .catch(async (error) => {
      // The scheduler does this telling for its runs, and remembers it even when the disk is full.
      if (post && !signal.aborted && !flags.scheduled) await sendFailure(context, post, messageOf(error));
      throw error;
    });

  if (problems.length > 0 || (!flags.dryRun && !(await beat(context)))) process.exitCode = 1;
  else if (!process.exitCode && failsOn(alerts, flags)) process.exitCode = 3;
  if (output) await print(output, flags);
}

async function runForScheduler(flags: RunFlags): Promise<void> {
  const ending: RunEnding = await run([], flags).then(
    () => ({}),
    (error) => ({ untold: messageOf(error) }),
  );
  if (ending.untold !== undefined) process.exitCode = 1;
  // The callback takes the error of a scheduler that is gone.
  process.send?.(ending, () => undefined);
}

export function define(command: Command): void {
  addAlertFlags(addQueryFlags(addIngestFlags(command)))
    .option("--dry-run", DRY_RUN_HELP)
    .addOption(new Option("--quiet", "print no result, as suits cron").conflicts(["dryRun", "format", "out"]))
    .addOption(new Option("--scheduled").hideHelp());
  addOutputFlags(command).action((inputs: string[], flags: RunFlags) =>
    flags.scheduled ? runForScheduler(flags) : run(inputs, flags),
  );
}
