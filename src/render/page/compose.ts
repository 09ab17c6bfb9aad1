// Turns a report, its episodes and its findings into what the page shows.
import { filterNotes } from "../../reports/notes.js";
import type { PageData } from "../../reports/page.js";
import type { Report } from "../../reports/report.js";
import type { Row } from "../../store/store.js";
import { countOf, formatCount } from "../../wording.js";
import { notesForClient } from "../client.js";
import { composeCards, countLevels, spanOf } from "./compose-cards.js";
import { composeViews, hostView, totalsOf } from "./compose-views.js";
import type { Card, LevelCounts, Page, View } from "./model.js";
import { siteName, statusBeside } from "./words.js";

function openProblems({ critical, warning }: LevelCounts): string {
  const counts = [critical > 0 && `${formatCount(critical)} critical`, warning > 0 && countOf(warning, "warning")];
  return counts.filter(Boolean).join(", ") || "None";
}

function hostRows({ report: { tables } }: PageData, cards: Card[]): Row[] {
  const levels = new Map<string, LevelCounts>();
  for (const { host, level } of cards) {
    const counts = levels.get(host) ?? countLevels([]);
    levels.set(host, { ...counts, [level]: counts[level] + 1 });
  }
  const levelsOf = (host: unknown): LevelCounts => levels.get(siteName(host)) ?? countLevels([]);
  const statuses = new Map<unknown, Row>();
  for (const { host, category, status } of tables.host_status ?? []) {
    if (status === "Not observable") continue;
    statuses.set(host, { ...statuses.get(host), [String(category)]: statusBeside(String(status), levelsOf(host)) });
  }
  return (tables.totals ?? []).map((row) => ({
    host: siteName(row.host),
    open_problems: openProblems(levelsOf(row.host)),
    ...statuses.get(row.host),
    ...totalsOf(row),
  }));
}

function omissions({ report, steps }: PageData): string[] {
  if (steps[0]?.startsWith(report.from ?? "") ?? true) return [];
  return [`The charts show only the newest ${countOf(steps.length, "day")}; the totals count the whole period.`];
}

function periodOf({ from, to }: Report): Page["period"] {
  return from === null || to === null ? null : { from, to };
}

/** A host's view with its days in its own zone. What is wrong with it stays as the whole page says. */
function onOwnClock(view: View, own: PageData, cards: Card[]): View {
  const [host = null] = own.hosts;
  const { report, unit, steps } = own;
  const episodes = own.alerts.alerts.filter((episode) => episode.host === host);
  const spans = Object.fromEntries(episodes.map((episode) => [episode.id, spanOf(episode, own)]));
  const clock = { period: periodOf(report), unit, steps, timezone: report.timezone, spans };
  return { ...hostView(own, host, 0, cards), checks: view.checks, clock };
}

/** `zoned` has the figures of each host whose zone is not the page's. */
export function composePage(data: PageData, zoned: PageData[] = []): Page {
  const { timezone, notes, crawler = null } = data.report;
  const cards = composeCards(data);
  const hosts = hostRows(data, cards);
  const [filter = null] = filterNotes(data.scope);
  return {
    period: periodOf(data.report),
    unit: data.unit,
    steps: data.steps,
    timezone,
    crawler,
    judgedAt: data.alerts.at,
    filter: filter && (crawler ? filter : `${filter} Episodes are judged on the whole host.`),
    cards,
    levels: countLevels(cards),
    views: composeViews(data, cards).map((view) => {
      const own = zoned.find(({ scope }) => scope.host === view.name);
      return own ? onOwnClock(view, own, cards) : view;
    }),
    hosts,
    hostCount: hosts.length,
    notes: notesForClient(notes.filter((note) => note !== filter)),
    leftOut: omissions(data),
  };
}
