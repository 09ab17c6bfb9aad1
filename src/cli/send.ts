// Delivery as `alerts` and `run` use it. src/notify is loaded only when there is somebody to tell.
import { type Command, Option } from "commander";
import type { Alerts } from "../alerts/episode.js";
import { UsageError } from "../errors.js";
import type { Delivery, Post } from "../notify/deliver.js";
import { spareOutbox } from "../notify/outbox.js";
import { readSecrets } from "../notify/secrets.js";
import type { Block, Output } from "../render/output.js";
import type { Store } from "../store/store.js";
import type { Context } from "./context.js";

export interface SendFlags {
  host?: string;
  send?: boolean;
  ack?: string;
  test?: boolean;
  dryRun?: boolean;
}

export const DRY_RUN_HELP = "show the messages that are due, without sending them or marking them as sent";

export function addSendFlags(command: Command): Command {
  return command
    .option("--send", "deliver what is due, by email and webhook")
    .option("--dry-run", DRY_RUN_HELP)
    .addOption(new Option("--ack <id>", "stop the daily reminders of an episode").conflicts("dryRun"))
    .addOption(new Option("--test", "send every recipient a test message").conflicts(["ack"]));
}

/** Undefined when neither email nor a webhook is set up. */
export function postOf({ config }: Context, options: Pick<Post, "dryRun" | "signal">): Post | undefined {
  const secrets = readSecrets(process.env);
  return config.email || secrets.webhookUrl ? { config, secrets, ...options } : undefined;
}

export function requirePost(context: Context, { dryRun }: SendFlags): Post {
  const post = postOf(context, { dryRun });
  if (post) return post;
  throw new UsageError(
    'there is nobody to send to; add "email" to crawlwatch.yaml ("crawlwatch init" writes one) and set ' +
      "CRAWLWATCH_SMTP_URL, or set CRAWLWATCH_WEBHOOK_URL",
  );
}

/** Logs what became of each message, and gives the problems. */
export function logDeliveries(deliveries: Delivery[], post: Post, { log }: Context): string[] {
  const problems = deliveries.flatMap(({ recipient, error }) => (error ? `cannot send to ${recipient}: ${error}` : []));
  for (const { recipient, letter, error } of deliveries) {
    if (!error && !post.dryRun) log.info(`sent to ${recipient}: ${letter.subject}`);
  }
  for (const problem of problems) log.error(problem);
  return problems;
}

/** Tells of a run that could not finish, without the database. */
export async function sendFailure(
  context: Context,
  post: Post,
  problem: string,
  outbox = spareOutbox(context.config.db),
): Promise<void> {
  const { deliverFailure } = await import("../notify/deliver.js");
  logDeliveries(await deliverFailure(outbox, post, problem, Date.now()), post, context);
}

/** Adds the messages of a dry run to a command's result. */
export async function withPreview(output: Output, deliveries: Delivery[]): Promise<Output> {
  const { renderText } = await import("../notify/text.js");
  const messages = deliveries.map(({ recipient, letter }) => ({
    to: recipient,
    subject: letter.subject,
    text: renderText(letter),
  }));
  const blocks: Block[] = [{ kind: "heading", level: 1, text: "Dry run: nothing was sent" }];
  if (messages.length === 0) blocks.push({ kind: "text", text: "No message is due." });
  for (const text of new Set(messages.map((message) => message.text))) {
    const copies = messages.filter((message) => message.text === text);
    const to = copies.map((copy) => copy.to).join(", ");
    blocks.push(
      {
        kind: "fields",
        fields: [
          ["To", to],
          ["Subject", copies[0]?.subject ?? ""],
        ],
      },
      { kind: "code", text },
    );
  }
  return { ...output, json: Object.assign({}, output.json, { messages }), blocks: [...output.blocks, ...blocks] };
}

export async function sendTest(context: Context, flags: SendFlags): Promise<Output> {
  const post = requirePost(context, flags);
  const deliveries = await (await import("../notify/deliver.js")).deliverTest(post);
  if (logDeliveries(deliveries, post, context).length > 0) process.exitCode = 1;
  const rows = deliveries.map(({ recipient, error }) => ({
    to: recipient,
    sent: !error && !post.dryRun,
    error: error ?? null,
  }));
  return { json: { messages: rows }, rows, blocks: [{ kind: "table", rows }] };
}

/** Finds the alerts, acknowledges and sends as the flags say, and gives the result to print. */
export async function findAndSend(
  context: Context,
  flags: SendFlags,
  find: (store: Store) => Promise<Alerts>,
  render: (alerts: Alerts) => Output,
): Promise<{ alerts: Alerts; output: Output }> {
  const post = flags.send || flags.dryRun ? requirePost(context, flags) : undefined;
  const writes = flags.ack !== undefined || (flags.send && !flags.dryRun);
  // Opening for writing would create a missing database, and an empty one would pass for "nothing is wrong".
  if (writes) await context.withStore("read", async () => undefined);
  return context.withStore(writes ? "write" : "read", async (store) => {
    const alerts = await find(store);
    const output = render(alerts);
    if (flags.ack !== undefined) {
      const episode = await (await import("../notify/acknowledge.js")).acknowledge(store, flags.ack.trim(), alerts);
      context.log.info(`no more reminders of ${episode.headline}; you will still hear if it worsens or recovers`);
    }
    if (post === undefined) return { alerts, output };
    const { deliver } = await import("../notify/deliver.js");
    const deliveries = await deliver(store, post, { alerts, host: flags.host, now: Date.now() });
    if (logDeliveries(deliveries, post, context).length > 0) process.exitCode = 1;
    if (post.dryRun) return { alerts, output: await withPreview(output, deliveries) };
    if (deliveries.length === 0) context.log.info("no message is due");
    return { alerts, output };
  });
}
