// Turns query results into the positions of the host switch.

import { PURPOSE_HISTORY_DAYS } from "../../reports/crawl-stats.js";
import { type PageData, type SliceRow, URLS_PER_ROW } from "../../reports/page.js";
import type { Finding } from "../../reports/problem.js";
import { FAILED_LABEL } from "../../reports/report.js";
import type { Row } from "../../store/store.js";
import { countOf, formatTime } from "../../wording.js";
import { forClient } from "../client.js";
import { lastAnswer, statusDetail } from "../crawl-stats.js";
import { countLevels } from "./compose-cards.js";
import { composeSections } from "./compose-sections.js";
import { annotationsFor, segmentTrends } from "./compose-trends.js";
import { BREAKDOWNS, type Breakdown, type Card, type Series, type Slice, type Totals, type View } from "./model.js";
import { capitalised, siteName, statusBeside } from "./words.js";

/** A step of all hosts together is partial when hosts with this share of the requests lack logs for some or all of it. */
const PARTIAL_SHARE = 0.1;

const FAILING_URLS = 20;

/** Where a view's figures come from. `place` is a host's, as in the queries; without one it is all hosts. */
interface Scope {
  place?: number;
  rowsOf(table: string): Row[];
}

/** A day and a time can name the same step. */
function startOf(step: unknown): number {
  return Date.parse(String(step));
}

function rounded(value: Row[string] | undefined): number | null {
  return typeof value === "number" ? Math.round(value) : null;
}

export function totalsOf(row: Row | undefined): Totals {
  return {
    requests: Number(row?.requests ?? 0),
    bytes: rounded(row?.bytes),
    avg_response_ms: rounded(row?.avg_response_ms),
  };
}

/** Among all hosts, a URL starts with its own. */
function urlIn({ place }: Pick<Scope, "place">, host: unknown, url: unknown): string {
  return `${place === undefined ? (host ?? "") : ""}${url}`;
}

function slices(data: PageData, { place, rowsOf }: Scope, breakdown: Breakdown, requests: Series): Slice[] {
  const inScope = (row: SliceRow): boolean =>
    row.breakdown === breakdown && (place === undefined || row.place === place);
  const [trends, allUrls] = [data.trends.filter(inScope), data.urls.filter(inScope)];
  return rowsOf(`by_${breakdown}`).map((row) => {
    const trend: Series = requests.map((value) => (value === null ? null : 0));
    for (const step of trends.filter(({ label }) => label === row.label)) {
      trend[step.position] = (trend[step.position] ?? 0) + step.requests;
    }
    const urls = allUrls.filter(({ label }) => label === row.label);
    const countByPlace = new Map(urls.map((url) => [url.place, url.url_count]));
    return {
      label: String(row.label ?? "Unknown"),
      requests: Number(row.requests),
      share: Number(row.share),
      trend,
      urlCount: [...countByPlace.values()].reduce((sum, count) => sum + count, 0),
      urls: urls.slice(0, URLS_PER_ROW).map(({ host, url, status, response, requests, last_crawl }) => ({
        url: urlIn({ place }, host, url),
        last_status: lastAnswer({ status, response }),
        requests,
        last_crawl: formatTime(last_crawl, data.report.timezone),
      })),
    };
  });
}

function purposeNote(totals: Row[]): string {
  const young = totals.filter((row) => Number(row.requests) > 0 && Number(row.history_days) < PURPOSE_HISTORY_DAYS);
  if (young.length === 0) return "Discovery is a URL’s first request in these logs; Refresh is any later one.";
  const hosts = young.length < totals.length ? ` for ${countOf(young.length, "host")}` : "";
  return `With under ${PURPOSE_HISTORY_DAYS} days of logs${hosts}, Discovery only means “first seen in these logs”.`;
}

function figures(
  data: PageData,
  scope: Scope,
): Omit<View, "name" | "combined" | "partSteps" | "status" | "checks" | "levels" | "sections" | "annotations"> {
  const byStep = new Map(scope.rowsOf("daily").map((row) => [startOf(row.day), row]));
  const series = (column: string): Series => data.steps.map((step) => rounded(byStep.get(startOf(step))?.[column]));
  const requests = series("requests");
  const breakdowns = {} as View["breakdowns"];
  for (const breakdown of BREAKDOWNS) breakdowns[breakdown] = slices(data, scope, breakdown, requests);
  const totals = scope.place === undefined ? (data.report.tables.totals ?? []) : scope.rowsOf("totals");
  const failed = breakdowns.file_type.find(({ label }) => label === FAILED_LABEL);
  return {
    totals: totalsOf(scope.rowsOf("totals")[0]),
    failures: Number(scope.rowsOf("totals")[0]?.failures ?? 0),
    series: {
      requests,
      bytes: series("bytes"),
      avg_response_ms: series("avg_response_ms"),
      failures: series("failures"),
      errors: failed?.trend ?? requests.map((value) => (value === null ? null : 0)),
    },
    breakdowns,
    purposeNote: purposeNote(totals),
    ...segmentTrends(data, scope.place, requests),
    failingCount: totals.reduce((sum, row) => sum + Number(row.failing_urls), 0),
    failing: scope
      .rowsOf("failing_urls")
      .slice(0, FAILING_URLS)
      .map((row) => ({
        url: urlIn(scope, row.host, row.url),
        last_status: lastAnswer(row),
        requests: Number(row.requests),
        errors: Number(row.errors),
        last_crawl: formatTime(String(row.last_crawl), data.report.timezone),
      })),
  };
}

/** A check that says the same of several hosts is one row. */
function checkRows(findings: Finding[], countsHosts: boolean): Row[] {
  const rows = new Map<string, Row>();
  for (const { check, headline, state, summary } of findings.filter((finding) => finding.state !== "found")) {
    const key = `${check} ${summary}`;
    const hosts = countsHosts && { hosts: Number(rows.get(key)?.hosts ?? 0) + 1 };
    rows.set(key, {
      check: headline,
      result: capitalised(state.replace("-", " ")),
      ...hosts,
      summary: forClient(summary),
    });
  }
  return [...rows.values()];
}

export function hostView(data: PageData, host: string | null, index: number, cards: Card[]): View {
  const tables: Record<string, Row[]> = { ...data.report.tables, daily: data.byStep };
  const rowsOf = (table: string): Row[] => (tables[table] ?? []).filter((row) => row.host === host);
  const partSteps = data.partSteps.filter((row) => row.host === host).map(({ step }) => data.steps.indexOf(step));
  const levels = countLevels(cards.filter((card) => card.host === siteName(host)));
  return {
    name: siteName(host),
    combined: false,
    levels,
    sections: composeSections(data, [host]),
    annotations: annotationsFor(data, host),
    ...figures(data, { place: index + 1, rowsOf }),
    partSteps: partSteps.filter((position) => position >= 0),
    checks: checkRows(
      data.findings.filter((finding) => finding.host === host),
      false,
    ),
    status: rowsOf("host_status").map((row) => ({
      category: String(row.category),
      status: statusBeside(String(row.status), levels),
      detail: capitalised(statusDetail(row)),
    })),
  };
}

function combinedPartSteps({ report, steps, byStep, partSteps }: PageData, all: number): number[] {
  const shares = new Map(report.tables.totals?.map(({ host, requests }) => [host, Number(requests) / all]));
  const covered = new Map<number, number>();
  const add = (start: number, share: number): unknown => covered.set(start, (covered.get(start) ?? 0) + share);
  for (const { host, day } of byStep) add(startOf(day), shares.get(host) ?? 0);
  for (const { host, step } of partSteps) add(startOf(step), -(shares.get(host) ?? 0));
  return steps.flatMap((step, position) => ((covered.get(startOf(step)) ?? 1) < 1 - PARTIAL_SHARE ? [position] : []));
}

function combinedView(data: PageData, cards: Card[]): View {
  const failing = (data.report.tables.failing_urls ?? []).toSorted((a, b) => Number(b.requests) - Number(a.requests));
  const tables: PageData["combined"] = { ...data.combined, failing_urls: failing };
  const shown = figures(data, { rowsOf: (table) => tables[table] ?? [] });
  return {
    name: "All hosts",
    combined: true,
    levels: countLevels(cards),
    ...shown,
    partSteps: combinedPartSteps(data, shown.totals.requests),
    status: [],
    sections: composeSections(data),
    annotations: annotationsFor(data),
    checks: checkRows(data.findings, true),
  };
}

export function composeViews(data: PageData, cards: Card[]): View[] {
  const views = data.hosts.map((host, index) => hostView(data, host, index, cards));
  return views.length > 1 ? [combinedView(data, cards), ...views] : views;
}
