// Works out every recipient's mailbox after a run. Nothing here writes or sends.
import type { Alerts } from "../alerts/episode.js";
import type { Config } from "../config/config.js";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { DAY } from "../time.js";
import { emptyMailbox, type Mailbox, type Week } from "./mailbox.js";
import { noteEpisodes, type Span } from "./news.js";
import { databaseOutbox, spareOutbox } from "./outbox.js";
import type { Recipient } from "./recipients.js";
import { noteRun } from "./run-failure.js";
import { sumUpWeek, weekEnd } from "./weekly.js";

export interface Judged {
  alerts: Alerts;
  /** Set when only this host was judged. */
  host?: string;
  /** What went wrong in the run. Undefined when there was no run, as with `alerts --send`. */
  problems?: string[];
  /** The clock, or the time given in its place. */
  now: number;
}

export function mailboxOf(mailboxes: Mailbox[], recipient: string): Mailbox {
  return mailboxes.find((mailbox) => mailbox.recipient === recipient) ?? emptyMailbox(recipient);
}

function weekFor(recipient: Recipient, week: Week): Week | undefined {
  const isTheirs = ({ host }: { host: string | null }): boolean => recipient.hearsOf(host, "warning");
  const theirs = {
    ...week,
    hosts: week.hosts.filter(isTheirs),
    episodes: week.episodes.filter(isTheirs),
    recurring: week.recurring?.filter(isTheirs),
  };
  return recipient.hearsOfRuns || theirs.hosts.length > 0 ? theirs : undefined;
}

export async function planMailboxes(
  store: Store,
  config: Config,
  recipients: Recipient[],
  { alerts, host, problems, now }: Judged,
): Promise<Mailbox[]> {
  const stored = await databaseOutbox(store).load();
  const spares = problems ? await spareOutbox(store.path).load() : [];
  const at = alerts.at === null ? now : Date.parse(alerts.at);
  const acknowledged = await store.all<Span>(query("delivery/acknowledgements"));
  const findings = { at, episodes: alerts.alerts, host, acknowledged };
  const weekday = host === undefined ? config.weeklySummary : undefined;
  let week: Week | undefined;

  const mailboxes: Mailbox[] = [];
  for (const recipient of recipients) {
    let mailbox = noteEpisodes(mailboxOf(stored, recipient.name), findings, (episode) =>
      recipient.hearsOf(episode.host, episode.severity),
    );
    if (problems && recipient.hearsOfRuns) {
      const { failure, message } = mailboxOf(spares, recipient.name);
      if (failure?.due) mailbox = { ...mailbox, failure, message: mailbox.message ?? message };
      mailbox = noteRun(mailbox, problems, now);
    }
    if (weekday !== undefined) {
      const end = weekEnd(at, weekday, config.timezone);
      // A new recipient's first summary comes on the next such day, not at once.
      if (end > (mailbox.summedUpTo ?? at - DAY)) {
        week ??= await sumUpWeek(store, findings, weekday, config.timezone);
        mailbox = { ...mailbox, week: weekFor(recipient, week) };
      }
      mailbox = { ...mailbox, summedUpTo: Math.max(end, mailbox.summedUpTo ?? end) };
    }
    mailboxes.push(mailbox);
  }
  return mailboxes;
}
