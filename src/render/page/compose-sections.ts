// The parts of the audit for which a view has data: a migration, a site crawl, visits and AI crawlers.
import type { PageData } from "../../reports/page.js";
import type { Row } from "../../store/store.js";
import { countOf, formatCount, formatShare, listOf } from "../../wording.js";
import { knownColumns } from "../cells.js";
import { notesForClient } from "../client.js";
import type { List, Section, Series, Trend } from "./model.js";
import { capitalised, siteName } from "./words.js";

const LIST_ROWS = 20;

/** Of one view. */
interface Source {
  /** Whose requests the reports count, if not Google's. */
  crawler?: string;
  steps: string[];
  rowsOf(report: string): Row[];
  countOf(report: string): number;
  notesOf(report: string): string[];
}

type Part = (source: Source) => (Section & { hosts: unknown[] }) | undefined;

const VERDICTS: Record<string, string> = {
  error: "Old URL gives an error",
  "broken-target": "Leads to an error",
  "to-home": "Leads to the home page",
  "wrong-target": "Leads to the wrong page",
  "not-redirected": "Not redirected",
  temporary: "Temporary redirect",
  chain: "Several hops",
  "unknown-target": "Target not logged",
  "not-revisited": "Not revisited yet",
  correct: "Correct",
};
const FAULTS = Object.keys(VERDICTS).slice(0, -3);

function sum(rows: Row[], column: string): number {
  return rows.reduce((total, row) => total + Number(row[column] ?? 0), 0);
}

function distinct(rows: Row[], column: string): Row[string][] {
  return [...new Set(rows.map((row) => row[column] ?? null))];
}

/** The first rows, with those of `columns` that are known for any, and with their host where they have several. */
function list(name: string, rows: Row[], columns: string[], total = rows.length, titles?: List["titles"]): List[] {
  const first = rows.slice(0, LIST_ROWS);
  const known = knownColumns(first);
  const shown = [
    ...(distinct(rows, "host").length > 1 ? ["host"] : []),
    ...columns.filter((column) => known.includes(column)),
  ];
  const picked = first.map((row) => Object.fromEntries(shown.map((column) => [column, row[column] ?? null])));
  return rows.length === 0 || !known.includes(columns[0] ?? "") ? [] : [{ name, rows: picked, total, titles }];
}

function progressOf({ crawler = "Google", steps, rowsOf }: Source, urls: number): Trend | undefined {
  const days = rowsOf("migration-progress");
  const values = steps.map((step) => {
    const past = days.filter(({ day }) => String(day) <= step);
    return past.length === 0 ? null : (100 * sum(past, "newly_revisited")) / urls;
  });
  return days.length === 0 ? undefined : { name: `Old URLs that ${crawler} has revisited`, values };
}

const migration: Part = (source) => {
  // Of a host without logs nothing is known.
  const summary = source.rowsOf("migration-summary").filter(({ verdict }) => verdict !== null);
  if (summary.length === 0) return undefined;
  const worded = (row: Row): Row => ({ ...row, verdict: VERDICTS[String(row.verdict)] ?? null });
  const having = (verdicts: string[], rows = summary): Row[] =>
    rows.filter(({ verdict }) => verdicts.includes(String(verdict)));
  const [urls, faults, visits] = [sum(summary, "urls"), sum(having(FAULTS), "urls"), sum(having(FAULTS), "visits")];
  const [seen, blind] = [urls - sum(having(["not-revisited"]), "urls"), sum(having(["unknown-target"]), "urls")];
  const lead = [
    `${capitalised(source.crawler ?? "Google")} has revisited ${formatCount(seen)} of ${countOf(urls, "old URL")}.`,
    faults > 0 &&
      `${countOf(faults, "does", "do")} not lead straight to the planned page${visits > 0 ? `, with ${countOf(visits, "visit")} at stake` : ""}.`,
    blind > 0 && `For ${formatCount(blind)} the logs do not show where the redirect leads.`,
    faults + blind === 0 && seen > 0 && "All of those lead where they should.",
  ];
  return {
    title: "Migration",
    hosts: distinct(summary, "host"),
    lead: lead.filter(Boolean).join(" "),
    progress: progressOf(source, urls),
    lists: [
      ...list("Verdicts", summary.map(worded), ["verdict", "urls", "share", "visits"]),
      ...list(
        "Redirects to mend",
        having(FAULTS, source.rowsOf("migration")).map(worded),
        ["url", "verdict", "visits", "last_status", "final_url", "new_url"],
        faults,
        { url: "Old URL", final_url: "Leads to", new_url: "Planned" },
      ),
    ],
    notes: [],
  };
};

/** The allocation added up by class, each with its requests week by week. */
function classes(rows: Row[]): List {
  const weeks = distinct(rows, "week").sort();
  const totals = distinct(rows, "class")
    .map((name) => rows.filter((row) => row.class === name))
    .sort((a, b) => sum(b, "requests") - sum(a, "requests"));
  return {
    name: "Where the requests go",
    rows: totals.map((own) => ({
      class: capitalised(String(own[0]?.class)),
      requests: sum(own, "requests"),
      share: sum(own, "requests") / sum(rows, "requests"),
    })),
    total: totals.length,
    titles: { requests: "Requests, by week" },
    trends: totals.map(
      (own): Series =>
        weeks.map((week) =>
          sum(
            own.filter((row) => row.week === week),
            "requests",
          ),
        ),
    ),
  };
}

const siteCrawl: Part = ({ crawler = "Googlebot", rowsOf, countOf: count, notesOf }) => {
  const [allocation, depths] = [rowsOf("crawl-allocation"), rowsOf("crawl-by-depth")];
  if (allocation.length + depths.length === 0) return undefined;
  const toPages = sum(
    allocation.filter((row) => row.class === "indexable page"),
    "requests",
  );
  const noted =
    (report: string) =>
    (each: List): List => ({ ...each, note: notesOf(report)[0] });
  const coverage = ["pages", "crawled_share", "requests_per_page"];
  const titles = { crawled_share: "Crawled", depth: "Clicks from the start" };
  const lead = [
    `${capitalised(crawler)} requested ${formatCount(sum(depths, "crawled_pages"))} of the ${countOf(sum(depths, "pages"), "indexable page")} that a crawl of the site found.`,
    allocation.length > 0 && `They got ${formatShare(toPages / sum(allocation, "requests"))} of the requests.`,
    `${countOf(count("orphans"), "page that it requested is an orphan", "pages that it requested are orphans")}, which that crawl did not reach.`,
  ];
  return {
    title: "Beside a site crawl",
    hosts: distinct([...allocation, ...depths], "host"),
    lead: lead.filter(Boolean).join(" "),
    lists: [
      ...(allocation.length > 0 ? [classes(allocation)] : []),
      ...list("Crawl by depth", depths, ["depth", ...coverage], undefined, titles),
      ...list("Crawl by inlinks", rowsOf("crawl-by-inlinks"), ["inlinks", ...coverage], undefined, titles),
      ...list("Orphan pages", rowsOf("orphans"), ["url", "visits", "requests", "in_sitemap"], count("orphans")).map(
        noted("orphans"),
      ),
      ...list("Uncrawled pages", rowsOf("uncrawled"), ["url", "visits", "depth", "inlinks"], count("uncrawled")).map(
        noted("uncrawled"),
      ),
    ],
    notes: [],
  };
};

const activePages: Part = ({ rowsOf, countOf: count, notesOf }) => {
  const rows = rowsOf("active-sections");
  const wholes = rows.filter(({ section, visits }) => section === "All" && Number(visits) > 0);
  if (wholes.length === 0) return undefined;
  const hosts = distinct(wholes, "host");
  const folders = rows.filter(({ section, host = null }) => section !== "All" && hosts.includes(host));
  const states = [
    `${countOf(sum(wholes, "crawled_and_visited"), "page was", "pages were")} crawled and visited`,
    wholes.every((row) => row.crawled_only !== null) && `${formatCount(sum(wholes, "crawled_only"))} crawled only`,
    `${formatCount(sum(wholes, "visited_only"))} visited only`,
  ];
  const columns = [
    "section",
    "visits",
    "crawled_and_visited",
    "crawled_only",
    "visited_only",
    "median_days_to_first_visit",
  ];
  const total = folders.length + count("active-sections") - rows.length;
  return {
    title: "Active pages",
    hosts,
    lead: `${countOf(sum(wholes, "visits"), "visit")} came from search engines and assistants. ${listOf(states.filter((state) => state !== false))}.`,
    lists: list("Pages by folder", folders, columns, total, {
      section: "Folder",
      median_days_to_first_visit: "Days to a first visit",
    }),
    notes: notesOf("active-sections").slice(1),
  };
};

const aiCrawlers: Part = ({ rowsOf, notesOf }) => {
  const rows = rowsOf("ai-crawlers");
  if (rows.length === 0) return undefined;
  // An operator's visits stand on each of its rows.
  const sent = [...new Map(rows.map((row) => [`${row.host} ${row.operator}`, row])).values()];
  const lead = [
    rows.some(({ requests }) => requests !== null) &&
      `AI crawlers made ${countOf(sum(rows, "requests"), "request")}, of which ${formatCount(sum(rows, "refused"))} were refused.`,
    sum(rows, "unverified") > 0 && `${countOf(sum(rows, "unverified"), "other")} could not be verified.`,
    sent.some(({ visits }) => visits !== null) && `Assistants sent ${countOf(sum(sent, "visits"), "visit")}.`,
  ];
  const columns = ["operator", "purpose", "requests", "bytes", "refused", "forbidden", "unverified", "visits"];
  return {
    title: "AI crawlers",
    hosts: distinct(rows, "host"),
    lead: lead.filter(Boolean).join(" "),
    lists: list("By operator and purpose", rows, columns, undefined, {
      bytes: "Download size",
      forbidden: "Against robots.txt",
    }),
    notes: notesOf("ai-crawlers").slice(0, 2),
  };
};

/** Without `hosts` it is the view of all, in which a section that is about only one of them names it. */
export function composeSections({ report, reports, steps, hosts: all }: PageData, hosts?: unknown[]): Section[] {
  const isShown = (host: unknown): boolean => hosts?.includes(host) ?? true;
  const source: Source = {
    crawler: report.crawler,
    steps,
    rowsOf: (name) => reports?.get(name)?.rows.filter((row) => isShown(row.host)) ?? [],
    countOf: (name) =>
      [...(reports?.get(name)?.counts ?? [])].reduce((total, [host, count]) => total + (isShown(host) ? count : 0), 0),
    notesOf: (name) => reports?.get(name)?.notes ?? [],
  };
  return [migration, siteCrawl, activePages, aiCrawlers].flatMap((part) => {
    const found = part(source);
    if (found === undefined) return [];
    const { hosts: about, ...section } = found;
    const where = hosts === undefined && about.length < all.length ? ` on ${listOf(about.map(siteName), 2)}` : "";
    return { ...section, title: section.title + where, notes: notesForClient(section.notes) };
  });
}
