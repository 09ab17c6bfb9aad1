import type { Alerts } from "../alerts/episode.js";
import { findAlerts } from "../alerts/find.js";
import type { Message } from "../render/messages.js";
import type { Context } from "./context.js";
import { logDeliveries, previewOf, requireSender } from "./send.js";

export interface AlertsOptions {
  host?: string;
  /** The moment to judge, in epoch milliseconds. Default: now if sources are configured, else the newest log's end. */
  at?: number;
  /** Delivers what is due. */
  send?: boolean;
  /** Gives the messages that are due, and sends nothing. */
  dryRun?: boolean;
  /** The id of an episode whose reminders should stop. */
  ack?: string;
  signal?: AbortSignal;
}

/** Finds the episodes, and acknowledges and sends as the options say. `messages` are those of a dry run. */
export function alerts(context: Context, options: AlertsOptions): Promise<{ alerts: Alerts; messages?: Message[] }> {
  const { config, log } = context;
  const { host, at, send, dryRun, ack, signal } = options;
  const sender = send || dryRun ? requireSender(context, options) : undefined;
  const saves = ack !== undefined || (send && !dryRun);
  return context.withStore(saves ? "update" : "read", async (store) => {
    const found = await findAlerts(store, { config, at, host, signal, saves, onNote: log.warn });
    if (ack !== undefined) {
      const episode = await (await import("../notify/acknowledge.js")).acknowledge(store, ack.trim(), found);
      log.info(`no more reminders of ${episode.headline}; you will still hear if it worsens or recovers`);
    }
    if (sender === undefined) return { alerts: found };
    const { deliver } = await import("../notify/deliver.js");
    const deliveries = await deliver(store, sender, { alerts: found, host, now: Date.now() });
    logDeliveries(deliveries, sender, context);
    if (dryRun) return { alerts: found, messages: await previewOf(deliveries) };
    if (deliveries.length === 0) log.info("no message is due");
    return { alerts: found };
  });
}
