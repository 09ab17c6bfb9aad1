import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Command } from "commander";
import type { CommonOptions, Context } from "../app/context.js";
import { saveFailedRun } from "../app/metrics.js";
import { senderOf, sendFailure } from "../app/send.js";
import { messageOf, UsageError } from "../errors.js";
import { spareOutbox } from "../notify/outbox.js";
import { parseSmtpUrl } from "../notify/smtp.js";
import { keepTimetable } from "../notify/timetable.js";
import { packageFile } from "../package-files.js";
import { lastGoodRun } from "../reports/runs.js";
import { HOUR } from "../time.js";
import { formatDuration, formatTime } from "../wording.js";
import { contextOf } from "./context.js";
import { stopSignal } from "./stop-signal.js";

/** A run that hangs would otherwise silence every later one. */
const MAX_RUN_MS = 12 * HOUR;

/** What a run tells the scheduler before it exits: that it did its own telling, or what kept it from that. */
export interface RunEnding {
  unreported?: string;
}

/**
 * Each run is a process of its own. It gives back all its memory, reads the configuration afresh, and can be killed
 * for lack of memory while the scheduler lives to say so.
 */
async function runOnce(flags: CommonOptions, signal: AbortSignal): Promise<RunEnding & { wentWell: boolean }> {
  const args = Object.entries(flags).map(([name, value]) => (value === true ? `--${name}` : `--${name}=${value}`));
  const child = fork(packageFile("dist/cli.js"), ["run", "--quiet", "--scheduled", ...args], {
    timeout: MAX_RUN_MS,
    killSignal: "SIGKILL",
  });
  let ending: RunEnding | undefined;
  child.on("message", (message: RunEnding) => {
    ending = message;
  });
  const stop = (): void => void child.kill("SIGTERM");
  signal.addEventListener("abort", stop);
  try {
    const [code, killedBy] = await once(child, "close");
    const cause = child.killed ? `took over ${formatDuration(MAX_RUN_MS)}` : "perhaps ran out of memory";
    const unreported = `the run ended early (${killedBy ?? `exit code ${code}`}): it ${cause}; see the scheduler's log`;
    return { ...(ending ?? { unreported }), wentWell: code === 0 };
  } catch (error) {
    return { unreported: `cannot start a run: ${messageOf(error)}`, wentWell: false };
  } finally {
    signal.removeEventListener("abort", stop);
  }
}

async function readLastGoodRun({ config, withStore }: Context): Promise<number | undefined> {
  // If the database cannot be read, the run that follows at once will say why.
  return existsSync(config.db) ? withStore("read", lastGoodRun).catch(() => undefined) : undefined;
}

async function keepRunning(flags: CommonOptions): Promise<void> {
  const context = await contextOf(flags);
  const { config, log } = context;
  if (config.schedule === undefined || config.sources.length === 0) {
    throw new UsageError(
      `${config.file ?? "crawlwatch.yaml"} must have "schedule" and "sources"; "crawlwatch init" writes an example`,
    );
  }
  const signal = stopSignal();
  const sender = senderOf(context, { signal });
  if (sender === undefined) log.warn('nobody will be told of alerts; add "email", or set CRAWLWATCH_WEBHOOK_URL');
  // Better to find out now than on the night of the first outage.
  if (config.email) parseSmtpUrl(sender?.secrets.smtpUrl);

  const spare = spareOutbox(config.db);
  await keepTimetable({
    expression: config.schedule,
    timezone: config.timezone,
    lastRun: await readLastGoodRun(context),
    signal,
    onWait: (until) => log.info(`the next run is at ${formatTime(until, config.timezone)}`),
    async run() {
      const started = Date.now();
      const { unreported, wentWell } = await runOnce({ ...flags, config: config.file }, signal);
      if (unreported === undefined) await spare.clear();
      else if (!signal.aborted) {
        log.error(unreported);
        await saveFailedRun(context, started);
        if (sender) await sendFailure(context, sender, unreported, spare);
      }
      return wentWell;
    },
  });
  log.info("stopped");
}

export function define(command: Command): void {
  command.action(keepRunning);
}
