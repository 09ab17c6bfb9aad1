// Turns episodes and findings into the cards of "what needs attention".
import type { Episode } from "../../alerts/episode.js";
import { type PageData, STEP_UNITS } from "../../reports/page.js";
import { byStake, type Finding, isProblem, type Problem, problemOf, type Stake } from "../../reports/problem.js";
import { DAY, toWallClock } from "../../time.js";
import type { Card, Level, LevelCounts } from "./model.js";
import { capitalised, siteName } from "./words.js";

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
function explains({ check, host, evidence }: Finding, episode: Episode): boolean {
  if (check !== "edge-only-errors" || host !== episode.host || !ERROR_RULES.includes(episode.rule)) return false;
  const requests = evidence.reduce((sum, row) => sum + Number(row.requests), 0);
  const isWithin = evidence.every(
    ({ first_seen, last_seen }) =>
      String(first_seen) >= episode.started && (episode.ended === null || String(last_seen) <= episode.ended),
  );
  return isWithin && requests > episode.requests / 2;
}

function episodeCard(episode: Episode, cause: Finding | undefined, data: PageData): Card {
  const { started, ended, requests, urls, risks, timeline } = episode;
  const problem = problemOf(episode);
  const [first] = data.steps;
  const place = (time: number): number => (first ? (time - Date.parse(first)) / STEP_UNITS[data.unit].length : -1);
  const [start, end] = clockSpan(episode, data);
  return {
    ...cardOf({ ...problem, summary: `${problem.summary} ${cause?.summary ?? ""}`.trim() }),
    level: episode.state === "open" ? episode.severity : "recovered",
    episode: { started, ended, requests, urls, risks, timeline, span: [place(start), place(end)] },
  };
}

function cardOf(problem: Problem): Card {
  return { ...problem, host: siteName(problem.host), headline: capitalised(problem.headline), level: problem.severity };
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
