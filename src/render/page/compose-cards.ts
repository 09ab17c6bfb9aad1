// Turns episodes and findings into the cards of "what needs attention".
import type { Episode } from "../../alerts/episode.js";
import { COUNTED_EVIDENCE, type PageData, STEP_UNITS } from "../../reports/page.js";
import { byStake, type Finding, isProblem, type Problem, problemOf, type Stake } from "../../reports/problem.js";
import type { Row } from "../../store/store.js";
import { DAY, toWallClock } from "../../time.js";
import { problemForClient } from "../client.js";
import { headlineOf } from "../problem.js";
import type { Card, Level, LevelCounts } from "./model.js";
import { siteName } from "./words.js";

const EVIDENCE_ROWS = 20;
const MAX_KINDS = 5;
const RANKS: Level[] = ["critical", "warning", "recovered", "notice"];
/** The rules whose requests a CDN or its firewall may have answered. */
const ERROR_RULES = ["blocked", "server-errors", "rate-limited"];

/** When an episode starts and ends on the clock of the report's zone. An open one lasts until the moment judged. */
function clockSpan({ started, ended }: Episode, { report, alerts }: PageData): [number, number] {
  const onClock = (time: string): number => toWallClock(Date.parse(time), report.timezone);
  return [onClock(started), onClock(ended ?? alerts.at ?? started)];
}

function isShown(episode: Episode, data: PageData): boolean {
  const { from, to } = data.report;
  if (episode.host !== (data.scope.host ?? episode.host)) return false;
  // One that is still open matters whatever the period.
  if (episode.state === "open") return true;
  const [start, end] = clockSpan(episode, data);
  return from !== null && to !== null && end >= Date.parse(from) && start < Date.parse(to) + DAY;
}

/** Errors from the edge that all fall within an episode, and make up most of it, are its cause and no second problem. */
export function explains({ check, host, evidence }: Finding, episode: Episode): boolean {
  if (check !== "edge-only-errors" || host !== episode.host || !ERROR_RULES.includes(episode.rule)) return false;
  const requests = evidence.reduce((sum, row) => sum + Number(row.requests), 0);
  const isWithin = evidence.every(
    ({ first_seen, last_seen }) =>
      String(first_seen) >= episode.started && (episode.ended === null || String(last_seen) <= episode.ended),
  );
  return isWithin && requests > episode.requests / 2;
}

/** Its place on the charts. */
export function spanOf(episode: Episode, data: PageData): [number, number] {
  const [first] = data.steps;
  const place = (time: number): number => (first ? (time - Date.parse(first)) / STEP_UNITS[data.unit].length : -1);
  const [start, end] = clockSpan(episode, data);
  return [place(start), place(end)];
}

function episodeCard(episode: Episode, cause: Finding | undefined, data: PageData): Card {
  const { id, started, ended, requests, urls, risks, timeline } = episode;
  const problem = problemOf(episode);
  return {
    ...cardOf({ ...problem, summary: `${problem.summary} ${cause?.summary ?? ""}`.trim() }),
    level: episode.state === "open" ? episode.severity : "recovered",
    evidenceCount: Math.max(urls, problem.evidence.length),
    episode: { id, started, ended, requests, urls, risks, timeline, span: spanOf(episode, data) },
  };
}

/** Where a first column of few values tells kinds of row apart, each kind is shown. */
function firstEvidence(rows: Row[]): Row[] {
  const kindOf = (row: Row): unknown => Object.values(row)[0];
  const counts = new Map(rows.map((row) => [kindOf(row), 0]));
  if (counts.size > MAX_KINDS) return rows.slice(0, EVIDENCE_ROWS);
  return rows.filter((row) => {
    const count = (counts.get(kindOf(row)) ?? 0) + 1;
    counts.set(kindOf(row), count);
    return count <= EVIDENCE_ROWS / counts.size;
  });
}

function cardOf(problem: Problem): Card {
  const { host, severity, evidence, sql } = problem;
  return {
    ...problemForClient(problem),
    host: siteName(host),
    headline: headlineOf(problem),
    level: severity,
    evidence: evidence.length > EVIDENCE_ROWS ? firstEvidence(evidence) : evidence,
    evidenceCount: evidence.length < COUNTED_EVIDENCE ? evidence.length : null,
    sql: sql?.replace(/^ *-- .*\n/gm, "") ?? null,
  };
}

function stakeOf({ severity, visits, level, episode }: Card): Stake {
  return { severity, visits, episode: episode && (level === "recovered" ? level : "open") };
}

/** The most pressing first, and of equally pressing episodes the newest. */
export function composeCards(data: PageData): Card[] {
  const found = new Set(data.findings.filter(isProblem));
  const episodes = data.alerts.alerts.filter((episode) => isShown(episode, data));
  const cards: Card[] = [];
  for (const episode of episodes.sort((a, b) => b.started.localeCompare(a.started))) {
    const cause = [...found].find((finding) => explains(finding, episode));
    if (cause) found.delete(cause);
    cards.push(episodeCard(episode, cause, data));
  }
  return [...cards, ...[...found].map(cardOf)].sort(
    (a, b) => byStake(stakeOf(a), stakeOf(b)) || RANKS.indexOf(a.level) - RANKS.indexOf(b.level),
  );
}

export function countLevels(cards: Card[]): LevelCounts {
  const levels = { critical: 0, warning: 0, notice: 0, recovered: 0 };
  for (const { level } of cards) levels[level]++;
  return levels;
}
