import { type Command, Option } from "commander";
import type { Alerts, Severity } from "../alerts/episode.js";
import { findAlerts } from "../alerts/find.js";
import type { Config } from "../config/config.js";
import { UsageError } from "../errors.js";
import { alertsOutput } from "../render/alerts.js";
import { giveHost } from "../reports/selection.js";
import { parseTypedTime } from "../time.js";
import { createContext } from "./context.js";
import { addHostFlag, addOutputFlags, type CommonFlags, type OutputFlags } from "./options.js";
import { print } from "./print.js";
import { addSendFlags, findAndSend, type SendFlags, sendTest } from "./send.js";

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
export function parseAt({ at }: AlertFlags, { timezone }: Pick<Config, "timezone">): number | undefined {
  if (at === undefined) return undefined;
  const time = parseTypedTime(at, timezone);
  if (time === undefined) throw new UsageError(`--at "${at}" is not a time; write it as 2026-11-02T22:00Z`);
  return time;
}

/** Whether an open episode is as severe as `--fail-on`. */
export function failsOn({ alerts }: Alerts, { failOn }: AlertFlags): boolean {
  return alerts.some(({ state, severity }) => state === "open" && (failOn === "warning" || failOn === severity));
}

async function alerts(flags: CommonFlags & OutputFlags & SendFlags & AlertFlags): Promise<void> {
  const context = await createContext(flags);
  if (flags.test) return print(await sendTest(context, flags), flags);
  const { config } = context;
  const options = { config, at: parseAt(flags, config), host: flags.host };
  const result = await findAndSend(
    context,
    flags,
    async (store) => {
      for (const note of await giveHost(store, flags.host)) context.log.warn(note);
      return findAlerts(store, options);
    },
    (found) => alertsOutput(found, config.timezone),
  );
  await print(result.output, flags);
  if (!process.exitCode && failsOn(result.alerts, flags)) process.exitCode = 3;
}

export function define(command: Command): void {
  addOutputFlags(addSendFlags(addAlertFlags(addHostFlag(command)))).action(alerts);
}
