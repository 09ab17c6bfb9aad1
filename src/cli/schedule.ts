import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Command } from "commander";
import { messageOf, UsageError } from "../errors.js";
import { spareOutbox } from "../notify/outbox.js";
import { listRuns } from "../notify/runs.js";
import { parseSmtpUrl } from "../notify/smtp.js";
import { keepTimetable } from "../notify/timetable.js";
import { packageFile } from "../package-files.js";
import { HOUR } from "../time.js";
import { formatDuration, formatTime } from "../wording.js";
import { type Context, createContext } from "./context.js";
import type { CommonFlags } from "./options.js";
import { postOf, sendFailure } from "./send.js";
import { stopSignal } from "./stop-signal.js";

/** A run that hangs would otherwise silence every later one. */
const MAX_RUN_MS = 12 * HOUR;

/** What a run tells the scheduler before it exits: that it did its own telling, or what kept it from that. */
export interface RunEnding {
  untold?: string;
}

/**
 * Each run is a process of its own. It gives back all its memory, reads the configuration afresh, and can be killed
 * for lack of memory while the scheduler lives to say so.
 */
async function runOnce(flags: CommonFlags, signal: AbortSignal): Promise<RunEnding & { wentWell: boolean }> {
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
    const untold = `the run ended early (${killedBy ?? `exit code ${code}`}): it ${cause}; see the scheduler's log`;
    return { ...(ending ?? { untold }), wentWell: code === 0 };
  } catch (error) {
    return { untold: `cannot start a run: ${messageOf(error)}`, wentWell: false };
  } finally {
    signal.removeEventListener("abort", stop);
  }
}

async function lastGoodRun({ config, withStore }: Context): Promise<number | undefined> {
  if (!existsSync(config.db)) return undefined;
  // If the database cannot be read, the run that follows at once will say why.
  const runs = await withStore("read", listRuns).catch(() => []);
  const started = runs.find(({ problem }) => problem === null)?.started;
  return started === undefined ? undefined : Date.parse(started);
}

async function keepRunning(flags: CommonFlags): Promise<void> {
  const context = await createContext(flags);
  const { config, log } = context;
  if (config.schedule === undefined || config.sources.length === 0) {
    throw new UsageError(
      `${config.file ?? "crawlwatch.yaml"} must have "schedule" and "sources"; "crawlwatch init" writes an example`,
    );
  }
  const signal = stopSignal();
  const post = postOf(context, { signal });
  if (post === undefined) log.warn('nobody will be told of alerts; add "email", or set CRAWLWATCH_WEBHOOK_URL');
  // Better to find out now than on the night of the first outage.
  if (config.email) parseSmtpUrl(post?.secrets.smtpUrl);

  const spare = spareOutbox(config.db);
  await keepTimetable({
    expression: config.schedule,
    timezone: config.timezone,
    lastRun: await lastGoodRun(context),
    signal,
    onWait: (until) => log.info(`the next run is at ${formatTime(until, config.timezone)}`),
    async run() {
      const { untold, wentWell } = await runOnce({ ...flags, config: config.file }, signal);
      if (untold === undefined) await spare.clear();
      else if (!signal.aborted) {
        log.error(untold);
        if (post) await sendFailure(context, post, untold, spare);
      }
      return wentWell;
    },
  });
  log.info("stopped");
}

export function define(command: Command): void {
  command.action(keepRunning);
}
