// Cuts a page's lists and texts down to size, and says what went.

import { URLS_PER_ROW } from "../../reports/page.js";
import type { Row } from "../../store/store.js";
import type { Value } from "../../store/values.js";
import { formatCount } from "../../wording.js";
import { printableLines } from "../text.js";
import { BREAKDOWNS, type Card, type Page, type View } from "./model.js";

/** The longest lists, before any cut for size. */
const MAX_ISSUES = 200;
const MAX_HOST_ROWS = 1000;
const MAX_CHECKS = 50;

const MAX_LIST_ROWS = 50;
const MAX_NOTES = 100;
const MAX_EVIDENCE_ROWS = 25;

/** The longest texts: a URL, name or other value; and our own sentences and SQL, which may quote several. */
const MAX_VALUE_LENGTH = 500;
const MAX_PROSE_LENGTH = 8000;
const PROSE = new Set(["summary", "lead", "note", "consequence", "action", "sql", "notes", "leftOut"]);

/** A list within a cell could be of any length. As text it is clipped like the rest. */
function flatRow(row: Row): Row {
  const flat = (value: Value): Value =>
    Array.isArray(value)
      ? value.map(flat).join(", ")
      : value && typeof value === "object"
        ? JSON.stringify(value)
        : value;
  return Object.fromEntries(Object.entries(row).map(([column, value]) => [column, flat(value)]));
}

/** `scale` is 1 for the whole page, and less for each try at a smaller one. */
export function trimPage(page: Page, scale: number): Page {
  const leftOut = [...page.leftOut];
  /** Second-rank things go first, so that hosts and problems stay as long as they can. */
  const limit = (full: number, least: number, patience = 1): number =>
    Math.max(least, Math.floor(full * Math.min(1, scale * patience)));
  function cut<T>(items: T[], count: number, what: string): T[] {
    if (items.length > count) leftOut.push(`Only ${formatCount(count)} of ${formatCount(items.length)} ${what}.`);
    return items.slice(0, count);
  }
  const shorten = <T>(rows: T[], full: number): T[] => rows.slice(0, limit(full, 3));
  function trimView(view: View): View {
    const breakdowns = { ...view.breakdowns };
    for (const name of BREAKDOWNS) {
      breakdowns[name] = breakdowns[name].map((slice) => ({
        ...slice,
        urls: shorten(slice.urls, URLS_PER_ROW),
      }));
    }
    return {
      ...view,
      breakdowns,
      failing: shorten(view.failing, URLS_PER_ROW),
      sections: view.sections.map((section) => ({
        ...section,
        lists: section.lists.map((list) => ({ ...list, rows: shorten(list.rows, MAX_LIST_ROWS) })),
      })),
      segments: shorten(view.segments, view.segments.length),
      checks: view.checks.slice(0, limit(MAX_CHECKS, 20)),
    };
  }

  const views = page.views.slice(0, limit(page.views.length, 1, 8)).map(trimView);
  const detailed = views.filter((view) => !view.combined).length;
  if (page.hostCount > detailed) {
    leftOut.push(
      `Only ${formatCount(detailed)} of ${formatCount(page.hostCount)} hosts have charts of their own, those with open problems and then the busiest; the totals count them all.`,
    );
  }
  if (scale < 1) leftOut.push("Lists of URLs and evidence were shortened to keep this file small.");
  const viewed = new Set(views.map(({ name }) => name));
  const isWanted = ({ level, host }: Card): number => Number(level === "critical" || viewed.has(host));
  const kept = cut(
    page.cards.toSorted((a, b) => isWanted(b) - isWanted(a)),
    limit(MAX_ISSUES, 1, 4),
    "episodes and findings are shown, the most pressing of the hosts with charts",
  );
  const cards = page.cards.filter((card) => kept.includes(card));
  const trimmed: Page = {
    ...page,
    views,
    cards: cards.map((card) => ({
      ...card,
      evidence: shorten(card.evidence, MAX_EVIDENCE_ROWS).map(flatRow),
      // Half a query would not run.
      sql: (card.sql?.length ?? 0) > MAX_PROSE_LENGTH ? null : card.sql,
    })),
    hosts: cut(page.hosts, limit(MAX_HOST_ROWS, 1, 4), "hosts are listed, the busiest"),
    notes: cut(page.notes, limit(MAX_NOTES, 1, 8), "notes are shown"),
    leftOut,
  };
  return clipTexts(trimmed);
}

function clipTexts(page: Page): Page {
  let clipped = false;
  function clip(value: unknown, length: number): unknown {
    if (typeof value === "string") {
      clipped ||= value.length > length;
      return printableLines(value.length > length ? `${value.slice(0, length)}…` : value);
    }
    if (Array.isArray(value)) return value.map((item) => clip(item, length));
    if (value === null || typeof value !== "object") return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        key,
        clip(item, PROSE.has(key) ? MAX_PROSE_LENGTH : MAX_VALUE_LENGTH),
      ]),
    );
  }
  const result = clip(page, MAX_VALUE_LENGTH) as Page;
  if (clipped)
    result.leftOut.push(`URLs and other values are cut after ${MAX_VALUE_LENGTH} characters, and end in “…”.`);
  return result;
}
