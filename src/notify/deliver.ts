// Sends what is due. A message is saved before it is tried and cleared only once accepted, so a crash can repeat one
// but not lose it.
import { randomUUID } from "node:crypto";
import type { Config } from "../config/config.js";
import { messageOf } from "../errors.js";
import type { Store } from "../store/store.js";
import { formatTime } from "../wording.js";
import { Deferred, postWebhook } from "./chat/post.js";
import { type Letter, writeLetter } from "./letter.js";
import { type Mailbox, markSent, queueMessage, type Unsent } from "./mailbox.js";
import { LATE_NEWS } from "./news.js";
import { databaseOutbox, type Outbox, spareOutbox } from "./outbox.js";
import { type Judged, mailboxOf, planMailboxes } from "./plan.js";
import { recipientsOf, WEBHOOK } from "./recipients.js";
import { noteRun } from "./run-failure.js";
import { redact, type Secrets } from "./secrets.js";
import { createMailer } from "./smtp.js";
import { testLetter } from "./test-letter.js";

export interface Sender {
  config: Config;
  secrets: Secrets;
  /** Gives the messages without sending or recording anything. */
  dryRun?: boolean;
  /** Stops before the next message. */
  signal?: AbortSignal;
}

export interface Delivery {
  recipient: string;
  letter: Letter;
  /** Why it was not sent. */
  error?: string;
}

/** Tries one message, and gives the reason if it did not go. */
type Attempt = (recipient: string, letter: Letter, id: string) => Promise<Unsent | undefined>;

function createAttempt({ config, secrets, dryRun, signal }: Sender): Attempt {
  const mail = createMailer(secrets.smtpUrl, config.email?.from ?? "");
  return async (recipient, letter, id) => {
    if (dryRun) return undefined;
    if (signal?.aborted) return { error: "crawlwatch was stopped" };
    try {
      if (recipient === WEBHOOK) await postWebhook(secrets.webhookUrl ?? "", letter, config.webhookFormat, signal);
      else await mail(recipient, letter, id);
      return undefined;
    } catch (cause) {
      const error = redact(messageOf(cause), secrets);
      if (!(cause instanceof Deferred)) return { error };
      return { error: `${error} until ${formatTime(cause.until, config.timezone)}`, notBefore: cause.until };
    }
  };
}

async function sendDue(outbox: Outbox, mailboxes: Mailbox[], sender: Sender, now: number): Promise<Delivery[]> {
  const save = sender.dryRun ? async (): Promise<void> => undefined : outbox.save;
  const queued = mailboxes.map((mailbox) => queueMessage(mailbox, now));
  for (const mailbox of queued) await save(mailbox);

  const attempt = createAttempt(sender);
  const deliveries: Delivery[] = [];
  for (const mailbox of queued) {
    const { recipient, message } = mailbox;
    if (message === undefined) continue;
    const letter = writeLetter(mailbox, sender.config);
    if (!sender.dryRun && Date.now() < (message.notBefore ?? 0)) {
      deliveries.push({ recipient, letter, error: message.error });
      continue;
    }
    const unsent = await attempt(recipient, letter, message.id);
    if (unsent === undefined) await save(markSent(mailbox, mailbox.checkedAt ?? now));
    else await save({ ...mailbox, message: { ...message, ...unsent, attempts: message.attempts + 1 } });
    deliveries.push({ recipient, letter, error: unsent?.error });
  }
  return deliveries;
}

/** Sends each recipient at most one message, with everything that they are owed. */
export async function deliver(store: Store, sender: Sender, judged: Judged): Promise<Delivery[]> {
  const recipients = recipientsOf(sender.config, sender.secrets.webhookUrl !== undefined);
  const problems = judged.problems?.map((problem) => redact(problem, sender.secrets));
  const mailboxes = await planMailboxes(store, sender.config, recipients, { ...judged, problems });
  const outbox = databaseOutbox(store);
  const deliveries = await sendDue(outbox, mailboxes, sender, judged.now);
  if (sender.dryRun) return deliveries;

  if (problems) await spareOutbox(store.path).clear();
  // A recipient who is left out for one run, such as the webhook in another shell, must not start afresh.
  const oldest = (mailboxes[0]?.checkedAt ?? 0) - LATE_NEWS;
  for (const { recipient, checkedAt = 0 } of await outbox.load())
    if (checkedAt < oldest) await outbox.remove(recipient);
  return deliveries;
}

/** Tells of a run that could not use the database, or did not end. */
export async function deliverFailure(
  outbox: Outbox,
  sender: Sender,
  problem: string,
  now: number,
): Promise<Delivery[]> {
  const stored = await outbox.load();
  const mailboxes = recipientsOf(sender.config, sender.secrets.webhookUrl !== undefined)
    .filter(({ hearsOfRuns }) => hearsOfRuns)
    .map(({ name }) => noteRun(mailboxOf(stored, name), [redact(problem, sender.secrets)], now));
  return sendDue(outbox, mailboxes, sender, now);
}

/** Sends every recipient a test message. It needs no database and changes nothing. */
export async function deliverTest(sender: Sender): Promise<Delivery[]> {
  const attempt = createAttempt(sender);
  const deliveries: Delivery[] = [];
  for (const { name } of recipientsOf(sender.config, sender.secrets.webhookUrl !== undefined)) {
    const letter = testLetter(sender.config);
    deliveries.push({ recipient: name, letter, error: (await attempt(name, letter, randomUUID()))?.error });
  }
  return deliveries;
}
