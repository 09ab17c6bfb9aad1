// Turns a report, its episodes and its findings into what the page shows.
import type { Episode } from "../../alerts/episode.js";
import type { Finding } from "../../reports/finding.js";
import { filterNotes } from "../../reports/notes.js";
import { type PageData, UNITS } from "../../reports/page.js";
import type { Row } from "../../store/store.js";
import { DAY, toWallClock } from "../../time.js";
import { countOf } from "../../wording.js";
import { composeViews, totalsOf } from "./compose-views.js";
import { checkTitle } from "./meanings.js";
import type { Issue, Page } from "./model.js";
import { capitalised, siteName } from "./words.js";

const RANKS: Issue["level"][] = ["critical", "warning", "recovered", "notice"];

function episodeIssues({ report: { from, to, timezone }, selection, alerts, steps, unit }: PageData): Issue[] {
  const onClock = (time: string): number => toWallClock(Date.parse(time), timezone);
  const end = ({ ended, started }: Episode): string => ended ?? alerts.at ?? started;
  // One that is still open matters whatever the period.
  const inPeriod = (episode: Episode): boolean =>
    episode.state === "open" ||
    (from !== null &&
      to !== null &&
      onClock(end(episode)) >= Date.parse(from) &&
      onClock(episode.started) < Date.parse(to) + DAY);
  const place = (time: string): number =>
    steps[0] === undefined ? -1 : (onClock(time) - Date.parse(steps[0])) / UNITS[unit].length;
  const newestFirst = alerts.alerts
    .filter((episode) => episode.host === (selection.host ?? episode.host) && inPeriod(episode))
    .sort((a, b) => b.started.localeCompare(a.started));
  return newestFirst.map((episode) => {
    const { host, summary, consequence, action, sql, started, ended, requests, urls, risks, timeline } = episode;
    return {
      host: siteName(host),
      title: capitalised(episode.headline),
      level: episode.state === "open" ? episode.severity : "recovered",
      summary: summary.replace(consequence, "").trim(),
      consequence,
      action,
      evidence: episode.examples.map((url) => ({ url })),
      sql,
      episode: { started, ended, requests, urls, risks, timeline, span: [place(started), place(end(episode))] },
    };
  });
}

function findingIssue({ check, host, severity, summary, consequence, action, evidence, sql }: Finding): Issue {
  return {
    host: siteName(host),
    title: checkTitle(check),
    level: severity ?? "notice",
    summary,
    consequence,
    action,
    evidence,
    sql,
  };
}

function hostRows({ report: { tables } }: PageData): Row[] {
  const rows = new Map(
    (tables.totals ?? []).map((row): [unknown, Row] => [row.host, { host: siteName(row.host), ...totalsOf(row) }]),
  );
  for (const { host, category, status } of tables.host_status ?? []) {
    if (status !== "Not observable") Object.assign(rows.get(host) ?? {}, { [String(category)]: status });
  }
  return [...rows.values()];
}

function omissions({ report, steps }: PageData): string[] {
  if (steps[0]?.startsWith(report.from ?? "") ?? true) return [];
  return [`The charts show only the newest ${countOf(steps.length, "day")}; the totals count the whole period.`];
}

export function composePage(data: PageData): Page {
  const { from, to, timezone, notes } = data.report;
  const issues = [...episodeIssues(data), ...data.findings.filter(({ state }) => state === "found").map(findingIssue)];
  const hosts = hostRows(data);
  const [filter = null] = filterNotes(data.selection);
  return {
    period: from === null || to === null ? null : { from, to },
    unit: data.unit,
    steps: data.steps,
    timezone,
    judgedAt: data.alerts.at,
    filter: filter && `${filter} Episodes are judged on the whole host.`,
    issues: issues.sort((a, b) => RANKS.indexOf(a.level) - RANKS.indexOf(b.level)),
    views: composeViews(data),
    hosts,
    hostCount: hosts.length,
    notes: notes.filter((note) => note !== filter),
    leftOut: omissions(data),
  };
}
