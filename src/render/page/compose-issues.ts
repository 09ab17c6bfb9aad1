// Turns episodes and findings into the cards of "what needs attention".
import type { Episode } from "../../alerts/episode.js";
import type { Finding } from "../../reports/finding.js";
import { type PageData, UNITS } from "../../reports/page.js";
import { DAY, toWallClock } from "../../time.js";
import { checkTitle } from "./meanings.js";
import type { Issue, Level, Tally } from "./model.js";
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
  if (episode.host !== (data.selection.host ?? episode.host)) return false;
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

function episodeIssue(episode: Episode, cause: Finding | undefined, data: PageData): Issue {
  const { host, summary, consequence, action, sql, started, ended, requests, urls, risks, timeline } = episode;
  const [first] = data.steps;
  const place = (time: number): number => (first ? (time - Date.parse(first)) / UNITS[data.unit].length : -1);
  const [start, end] = clockSpan(episode, data);
  return {
    host: siteName(host),
    title: capitalised(episode.headline),
    level: episode.state === "open" ? episode.severity : "recovered",
    summary: `${summary.replace(consequence, "").trim()} ${cause?.summary ?? ""}`.trim(),
    consequence,
    action,
    evidence: episode.examples.map((url) => ({ url })),
    sql,
    episode: { started, ended, requests, urls, risks, timeline, span: [place(start), place(end)] },
  };
}

function findingIssue({ check, host, severity, summary, consequence, action, evidence, sql }: Finding): Issue {
  const level = severity ?? "notice";
  return { host: siteName(host), title: checkTitle(check), level, summary, consequence, action, evidence, sql };
}

/** The most pressing first, and of equally pressing episodes the newest. */
export function composeIssues(data: PageData): Issue[] {
  const found = new Set(data.findings.filter(({ state }) => state === "found"));
  const episodes = data.alerts.alerts.filter((episode) => isShown(episode, data));
  const issues: Issue[] = [];
  for (const episode of episodes.sort((a, b) => b.started.localeCompare(a.started))) {
    const cause = [...found].find((finding) => explains(finding, episode));
    if (cause) found.delete(cause);
    issues.push(episodeIssue(episode, cause, data));
  }
  return [...issues, ...[...found].map(findingIssue)].sort((a, b) => RANKS.indexOf(a.level) - RANKS.indexOf(b.level));
}

export function tallyOf(issues: Issue[]): Tally {
  const tally = { critical: 0, warning: 0, notice: 0, recovered: 0 };
  for (const { level } of issues) tally[level]++;
  return tally;
}
