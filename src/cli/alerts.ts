import { type Command, Option } from "commander";
import type { Alerts, Severity } from "../alerts/episode.js";
import { type AlertsOptions, alerts } from "../app/alerts.js";
import type { CommonOptions } from "../app/context.js";
import { sendTest } from "../app/send.js";
import { UsageError } from "../errors.js";
import { alertsOutput } from "../render/alerts.js";
import { withPreview } from "../render/messages.js";
import { parseTypedTime } from "../time.js";
import { contextOf } from "./context.js";
import { addHostFlag } from "./options.js";
import { addOutputFlags, type OutputFlags } from "./output-flags.js";
import { print } from "./print.js";

export interface AlertFlags {
  at?: string;
  failOn?: Severity;
}

export function addAlertFlags(command: Command): Command {
  return command
    .option("--at <time>", "judge this moment (default: now if sources are configured, else the newest log's end)")
    .addOption(
      new Option("--fail-on <severity>", "exit 3 while such an episode is open").choices(["warning", "critical"]),
    );
}

/** `--at` in epoch milliseconds. Without an offset it is read in the configured zone. */
export function parseAt({ at }: AlertFlags, timezone: string): number | undefined {
  if (at === undefined) return undefined;
  const time = parseTypedTime(at, timezone);
  if (time === undefined) throw new UsageError(`--at "${at}" is not a time; write it as 2026-11-02T22:00Z`);
  return time;
}

/** Whether an open episode is as severe as `--fail-on`. */
export function failsOn({ alerts }: Alerts, { failOn }: AlertFlags): boolean {
  return alerts.some(({ state, severity }) => state === "open" && (failOn === "warning" || failOn === severity));
}

export const DRY_RUN_HELP = "show the messages that are due, without sending them or marking them as sent";

function addSendFlags(command: Command): Command {
  return command
    .option("--send", "deliver what is due, by email and webhook")
    .option("--dry-run", DRY_RUN_HELP)
    .addOption(new Option("--ack <id>", "stop the daily reminders of an episode").conflicts("dryRun"))
    .addOption(new Option("--test", "send every recipient a test message").conflicts(["ack"]));
}

async function run(
  flags: CommonOptions & OutputFlags & Omit<AlertsOptions, "at"> & AlertFlags & { test?: boolean },
): Promise<void> {
  const context = await contextOf(flags);
  if (flags.test) {
    const rows = await sendTest(context, flags);
    return print({ json: { messages: rows }, rows, blocks: [{ kind: "table", rows }] }, flags);
  }
  const { timezone } = context.config;
  const result = await alerts(context, { ...flags, at: parseAt(flags, timezone) });
  await print(withPreview(alertsOutput(result.alerts, timezone), result.messages), flags);
  if (!process.exitCode && failsOn(result.alerts, flags)) process.exitCode = 3;
}

export function define(command: Command): void {
  addOutputFlags(addSendFlags(addAlertFlags(addHostFlag(command)))).action(run);
}
