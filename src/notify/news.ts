// Decides which episodes are news to one recipient.
import type { Episode } from "../alerts/episode.js";
import { groupBy } from "../lists.js";
import { DAY, HOUR } from "../time.js";
import { type Change, type Mailbox, REMINDER_INTERVAL, type Tracked } from "./mailbox.js";

/** How far back a recipient's first message looks. */
export const FIRST_LOOK_BACK = 7 * DAY;
/** Logs that arrive later than this can still show an episode, but one that is over is not sent. */
export const LATE_NEWS = 30 * DAY;
const MAX_IDS = 20;
/** An episode has grown a lot at this many times the size that was told, and this much more. */
const GROWTH = { times: 3, urls: 20, peakShare: 0.25 };

/** One rule on one host over a time, in epoch milliseconds. */
export interface Span {
  rule: string;
  host: string | null;
  started: number;
  until: number;
}

/** An open episode reaches only to the moment judged, or it would swallow every later one. */
export function spanOf({ rule, host, started, ended }: Episode, at: number): Span {
  const start = Date.parse(started);
  return { rule, host, started: start, until: Math.max(start, ended === null ? at : Date.parse(ended)) };
}

export function overlap(a: Span, b: Span): boolean {
  return a.rule === b.rule && a.host === b.host && a.started <= b.until && b.started <= a.until;
}

export interface Findings {
  at: number;
  episodes: Episode[];
  /** Set when only this host was judged. */
  host?: string;
  acknowledged: Span[];
}

/** While crawlwatch is blind its silence means nothing, so that is repeated like anything critical. */
export function isAboutLogs({ rule }: Episode): boolean {
  return rule === "logs-missing" || rule === "logs-unusable";
}

export function needsReminders(episode: Episode): boolean {
  return episode.severity === "critical" || isAboutLogs(episode);
}

function hasGrown(episode: Episode, known: Tracked[], isOverdue: boolean): boolean {
  const exceeds = (measure: "urls" | "peakShare"): boolean => {
    const told = Math.max(...known.map((item) => (item.toldSize ?? item.episode)[measure] ?? 1));
    return (episode[measure] ?? 0) >= Math.max(GROWTH.times * told, told + GROWTH[measure]);
  };
  // A fault of the whole host reaches more URLs just by lasting. So does a lost section, until Google has been round it.
  const isAboutUrls = !episode.risks.includes("throttle") && (episode.peakShare ?? 0) < 0.5;
  return exceeds("peakShare") || (isAboutUrls && isOverdue && exceeds("urls"));
}

/** It was confined to a section, and no longer is. */
function hasSpread({ section, urls }: Episode, known: Tracked[]): boolean {
  return known.every((item) => {
    const told = item.toldSize ?? item.episode;
    return told.section && section === null && urls >= told.urls + GROWTH.urls;
  });
}

/** The whole host went down amid lesser trouble. One that was told and goes on is no news until it turns critical. */
function hasNewOutage({ outage }: Episode, known: Tracked[]): boolean {
  const lengthOf = ({ from, last }: NonNullable<Episode["outage"]>): number => Date.parse(last) - Date.parse(from);
  return known.every((item) => {
    const told = (item.toldSize ?? item.episode).outage;
    if (outage === undefined) return false;
    if (told === undefined) return Date.parse(outage.from) > Date.parse(item.episode.started) + HOUR;
    return outage.from > told.last && lengthOf(outage) >= GROWTH.times * lengthOf(told);
  });
}

function changeOf(episode: Episode, known: Tracked[], findings: Findings): Change | undefined {
  const toldAt = Math.max(...known.map((item) => item.toldAt ?? Number.NEGATIVE_INFINITY));
  const waiting = known.find(({ due }) => due !== undefined && due !== "reminder" && due !== "withdrawn")?.due;
  const wasOpen = known.some((item) => item.episode.state === "open");
  if (episode.state === "recovered") {
    // Either it came and went between two runs, or it flared up again after its all-clear.
    const endedUnseen = known.every((item) => spanOf(episode, findings.at).until > item.seenAt);
    return wasOpen || endedUnseen || waiting ? "recovered" : undefined;
  }
  if (!Number.isFinite(toldAt)) return "opened";
  if (!wasOpen) return "reopened";
  const turnedCritical = episode.severity === "critical" && known.every(({ severity }) => severity !== "critical");
  const hasNewRisk = episode.risks.some((risk) => known.every(({ risks }) => !risks.includes(risk)));
  if (waiting) return waiting;
  const isOverdue = findings.at - toldAt >= REMINDER_INTERVAL;
  if (
    turnedCritical ||
    hasNewRisk ||
    hasGrown(episode, known, isOverdue) ||
    hasSpread(episode, known) ||
    hasNewOutage(episode, known)
  )
    return "worsened";
  const isAcknowledged = findings.acknowledged.some((span) => overlap(span, spanOf(episode, findings.at)));
  return needsReminders(episode) && !isAcknowledged && isOverdue ? "reminder" : undefined;
}

function track(episode: Episode, known: Tracked[], findings: Findings): Tracked {
  const times = known.flatMap(({ toldAt }) => toldAt ?? []);
  const due = changeOf(episode, known, findings);
  const [earlier] = due === undefined || due === "reminder" ? known : [];
  const { urls, peakShare, outage, section } = earlier?.toldSize ?? earlier?.episode ?? episode;
  return {
    episode,
    ids: [...new Set([...known.flatMap(({ ids }) => ids), episode.id])].slice(-MAX_IDS),
    severity: known.some(({ severity }) => severity === "critical") ? "critical" : episode.severity,
    risks: [...new Set([...known.flatMap(({ risks }) => risks), ...episode.risks])].sort(),
    seenAt: findings.at,
    toldAt: times.length > 0 ? Math.max(...times) : undefined,
    toldSize: { urls, peakShare, outage, section },
    due,
  };
}

/** Brings a mailbox up to date with the episodes found, marking those that are due. */
export function noteEpisodes(mailbox: Mailbox, findings: Findings, wants: (episode: Episode) => boolean): Mailbox {
  const { at } = findings;
  const since = Math.min(mailbox.since ?? at, at - FIRST_LOOK_BACK);
  const matched = new Set<Tracked>();
  const episodes: Tracked[] = [];
  const kindOf = ({ rule, host, cause }: Episode): string => JSON.stringify([rule, host, cause]);
  const byKind = groupBy(mailbox.episodes, ({ episode }) => kindOf(episode));

  for (const episode of findings.episodes.toSorted((a, b) => a.started.localeCompare(b.started))) {
    const span = spanOf(episode, at);
    // A clock that is ahead has no known start.
    const isSame = (item: Tracked): boolean =>
      overlap(span, spanOf(item.episode, item.seenAt)) || (episode.cause === "clock" && item.episode.ended === null);
    const known = (byKind.get(kindOf(episode)) ?? []).filter(
      // When late logs split an open episode in two, the second half is news of its own.
      (item) => isSame(item) && !(matched.has(item) && item.episode.ended === null),
    );
    // Replaying the past takes back nothing that was found later.
    if (known.some(({ seenAt }) => seenAt > at && episode.state === "open")) continue;
    if (known.length === 0 && !(wants(episode) && span.until >= since)) continue;
    for (const item of known) matched.add(item);
    episodes.push(track(episode, known, findings));
  }

  for (const item of mailbox.episodes) {
    if (matched.has(item)) continue;
    const wasJudged = item.seenAt <= at && (findings.host === undefined || findings.host === item.episode.host);
    episodes.push(wasJudged && item.episode.state === "open" ? { ...item, due: "withdrawn" } : item);
  }

  const nextSince = Math.max(since, at - LATE_NEWS);
  // The margin covers an end that late logs move across `since`.
  const stillMatters = ({ episode, due }: Tracked): boolean =>
    due !== undefined || spanOf(episode, at).until >= nextSince - FIRST_LOOK_BACK;
  return { ...mailbox, checkedAt: at, since: nextSince, episodes: episodes.filter(stillMatters) };
}
