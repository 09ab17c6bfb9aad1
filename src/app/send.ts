// Delivery as `alerts` and `run` use it. src/notify is loaded only when there is somebody to tell.
import { UsageError } from "../errors.js";
import type { Delivery, Sender } from "../notify/deliver.js";
import { spareOutbox } from "../notify/outbox.js";
import { readSecrets } from "../notify/secrets.js";
import type { Message } from "../render/messages.js";
import type { Context } from "./context.js";

type SendOptions = Pick<Sender, "dryRun" | "signal">;

/** Undefined when neither email nor a webhook is set up. */
export function senderOf({ config }: Context, { dryRun, signal }: SendOptions): Sender | undefined {
  const secrets = readSecrets(process.env);
  return config.email || secrets.webhookUrl ? { config, secrets, dryRun, signal } : undefined;
}

export function requireSender(context: Context, options: SendOptions): Sender {
  const sender = senderOf(context, options);
  if (sender) return sender;
  throw new UsageError(
    'there is nobody to send to; add "email" to crawlwatch.yaml ("crawlwatch init" writes one) and set ' +
      "CRAWLWATCH_SMTP_URL, or set CRAWLWATCH_WEBHOOK_URL",
  );
}

/** Logs what became of each message, and gives the problems. */
export function logDeliveries(deliveries: Delivery[], sender: Sender, { log, fail }: Context): string[] {
  const problems = deliveries.flatMap(({ recipient, error }) => (error ? `cannot send to ${recipient}: ${error}` : []));
  for (const { recipient, letter, error } of deliveries) {
    if (!error && !sender.dryRun) log.info(`sent to ${recipient}: ${letter.subject}`);
  }
  if (problems.length > 0) fail(problems);
  return problems;
}

/** Tells of a run that could not finish, without the database. */
export async function sendFailure(
  context: Context,
  sender: Sender,
  problem: string,
  outbox = spareOutbox(context.config.db),
): Promise<void> {
  const { deliverFailure } = await import("../notify/deliver.js");
  logDeliveries(await deliverFailure(outbox, sender, problem, Date.now()), sender, context);
}

export async function previewOf(deliveries: Delivery[]): Promise<Message[]> {
  const { renderText } = await import("../notify/text.js");
  return deliveries.map(({ recipient, letter }) => ({
    to: recipient,
    subject: letter.subject,
    text: renderText(letter),
  }));
}

export async function sendTest(
  context: Context,
  options: SendOptions,
): Promise<{ to: string; sent: boolean; error: string | null }[]> {
  const sender = requireSender(context, options);
  const deliveries = await (await import("../notify/deliver.js")).deliverTest(sender);
  logDeliveries(deliveries, sender, context);
  return deliveries.map(({ recipient, error }) => ({
    to: recipient,
    sent: !error && !sender.dryRun,
    error: error ?? null,
  }));
}
