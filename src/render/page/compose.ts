// Turns a report, its episodes and its findings into what the page shows.
import { filterNotes } from "../../reports/notes.js";
import type { PageData } from "../../reports/page.js";
import type { Row } from "../../store/store.js";
import { countOf, formatCount } from "../../wording.js";
import { composeCards, countLevels } from "./compose-cards.js";
import { composeViews, statusBeside, totalsOf } from "./compose-views.js";
import type { Card, LevelCounts, Page } from "./model.js";
import { siteName } from "./words.js";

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

export function composePage(data: PageData): Page {
  const { from, to, timezone, notes, crawler = null } = data.report;
  const cards = composeCards(data);
  const hosts = hostRows(data, cards);
  const [filter = null] = filterNotes(data.scope);
  return {
    period: from === null || to === null ? null : { from, to },
    unit: data.unit,
    steps: data.steps,
    timezone,
    crawler,
    judgedAt: data.alerts.at,
    filter: filter && (crawler ? filter : `${filter} Episodes are judged on the whole host.`),
    cards,
    levels: countLevels(cards),
    views: composeViews(data, cards),
    hosts,
    hostCount: hosts.length,
    notes: notes.filter((note) => note !== filter),
    leftOut: omissions(data),
  };
}
