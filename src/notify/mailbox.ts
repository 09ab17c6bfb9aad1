// What one recipient has been told and what they are owed. A message is made from it afresh at each attempt, so
// whatever piles up while the mail server is down goes out as one message that is true when it is sent.
import { randomUUID } from "node:crypto";
import type { Episode, Risk, Severity } from "../alerts/episode.js";
import type { Finding } from "../reports/problem.js";
import { DAY, HOUR, MINUTE } from "../time.js";

/** Why an episode belongs in the next message. A `withdrawn` one was open and is no longer found. */
export type Change = "opened" | "reopened" | "worsened" | "recovered" | "withdrawn" | "reminder";

/** An episode that the recipient knows of, or is about to. Times are epoch milliseconds. */
export interface Tracked {
  episode: Episode;
  /** The ids that it has had, since an earlier message may show an earlier one. */
  ids: string[];
  /** The worst that was told, so that wavering around a threshold is news only once. */
  severity: Severity;
  risks: Risk[];
  /** The moment judged when `episode` was found. */
  seenAt: number;
  toldAt?: number;
  /** How large it was when it was last news. */
  toldSize?: Pick<Episode, "urls" | "peakShare" | "outage"> & Partial<Pick<Episode, "section">>;
  due?: Change;
}

export interface RunFailure {
  at: number;
  problems: string[];
  /** The kinds of problem since runs began to fail. */
  kinds: string[];
  toldAt?: number;
  due: boolean;
  /** A later run went well before this could be sent. */
  over: boolean;
}

export interface HostWeek {
  host: string | null;
  requests: number | null;
  failures: number;
  requestsBefore: number | null;
}

export interface Week {
  from: number;
  until: number;
  hosts: HostWeek[];
  episodes: Pick<Episode, "host" | "headline" | "state">[];
  /** The errors that were too small for an episode. */
  recurring?: Pick<Finding, "host" | "summary">[];
}

export interface Mailbox {
  /** An address, or `webhook`. */
  recipient: string;
  /** The moment judged by the last run that was configured with this recipient. */
  checkedAt?: number;
  /** Episodes that ended before this are not news. */
  since?: number;
  episodes: Tracked[];
  failure?: RunFailure;
  week?: Week;
  /** The end of the last week that was summed up. */
  summedUpTo?: number;
  /** The message that is being tried. Saved before the attempt, so that a repeat has the same id. */
  message?: { id: string; news: string; queuedAt: number; attempts: number } & Partial<Unsent>;
}

/** Why a message did not go. */
export interface Unsent {
  error: string;
  /** The service asked not to be tried before this. It is by the real clock, whatever moment is judged. */
  notBefore?: number;
}

/** A day, less the hour that summer time takes from one night and a little for runs that start late. */
export const REMINDER_INTERVAL = DAY - HOUR - 5 * MINUTE;

export function emptyMailbox(recipient: string): Mailbox {
  return { recipient, episodes: [] };
}

/** Gives what is due a message id. New news gets a new id, because mail programs discard a message that repeats one. */
export function queueMessage(mailbox: Mailbox, now: number): Mailbox {
  const { episodes, failure, week, message } = mailbox;
  const items = [
    ...episodes
      .filter(({ due }) => due)
      .map((item) => [item.ids[0], item.due, item.severity, item.risks].join())
      .sort(),
    ...(failure?.due ? failure.kinds : []),
    ...(week ? [week.until] : []),
  ];
  if (items.length === 0) return { ...mailbox, message: undefined };
  const news = items.join(";");
  if (news === message?.news) return mailbox;
  return { ...mailbox, message: { queuedAt: now, attempts: 0, ...message, id: randomUUID(), news } };
}

/** The mailbox once its message has been accepted. */
export function markSent(mailbox: Mailbox, at: number): Mailbox {
  const { episodes, failure } = mailbox;
  const told = failure?.due ? { ...failure, due: false, toldAt: failure.at } : failure;
  return {
    ...mailbox,
    episodes: episodes
      .filter(({ due }) => due !== "withdrawn")
      .map((item) => (item.due ? { ...item, due: undefined, toldAt: at } : item)),
    failure: failure?.over ? undefined : told,
    week: undefined,
    message: undefined,
  };
}
