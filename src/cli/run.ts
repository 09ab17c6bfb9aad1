import { type Command, Option } from "commander";
import type { CommonOptions } from "../app/context.js";
import { type RunOptions, run as runOnce } from "../app/run.js";
import { messageOf } from "../errors.js";
import { startWorkerFor } from "../ingest/scan/threads.js";
import { withPreview } from "../render/messages.js";
import { runOutput } from "../render/run.js";
import { type AlertFlags, addAlertFlags, DRY_RUN_HELP, failsOn, parseAt } from "./alerts.js";
import { contextOf } from "./context.js";
import { addIngestFlags, inOwnProcess } from "./ingest.js";
import { addQueryFlags } from "./options.js";
import { addOutputFlags, type OutputFlags, outputFormat } from "./output-flags.js";
import { emit, print } from "./print.js";
import type { RunEnding } from "./schedule.js";
import { stopSignal } from "./stop-signal.js";

type RunFlags = CommonOptions & OutputFlags & AlertFlags & Omit<RunOptions, "at" | "wants"> & { quiet?: boolean };

async function run(inputs: string[], flags: RunFlags): Promise<void> {
  startWorkerFor(inputs);
  const context = await contextOf(flags);
  const { alerts, problems, result, page, messages } = await runOnce(context, inputs, {
    ...flags,
    ...inOwnProcess(),
    at: parseAt(flags, flags.timezone ?? context.config.timezone),
    wants: flags.quiet ? "nothing" : outputFormat(flags) === "html" && !flags.dryRun ? "page" : "report",
    signal: stopSignal(),
  });
  if (problems.length > 0) process.exitCode = 1;
  else if (!process.exitCode && failsOn(alerts, flags)) process.exitCode = 3;
  if (page !== undefined) await emit([page], flags.out);
  else if (result !== undefined) await print(withPreview(runOutput(result), messages), flags);
}

async function runForScheduler(flags: RunFlags): Promise<void> {
  const ending: RunEnding = await run([], flags).then(
    () => ({}),
    (error) => ({ unreported: messageOf(error) }),
  );
  if (ending.unreported !== undefined) process.exitCode = 1;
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
