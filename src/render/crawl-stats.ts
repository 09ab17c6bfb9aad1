// Crawl Stats as a page for people: one section for each of the busiest hosts.
import { BREAKDOWN_TABLES, PURPOSE_CAVEAT, PURPOSE_HISTORY_DAYS } from "../reports/crawl-stats.js";
import { FAILED_LABEL, type Report } from "../reports/report.js";
import type { Row } from "../store/store.js";
import { countOf, errorKinds, formatBytes, formatCount, formatShare } from "../wording.js";
import type { Block, Tone } from "./output.js";
import { trendBlocks } from "./trend.js";

const HOSTS_IN_FULL = 5;
const HOSTS_LISTED = 20;
const FAILING_URLS_SHOWN = 10;
const EXAMPLE_LENGTH = 60;

export const BREAKDOWN_TITLES: Record<(typeof BREAKDOWN_TABLES)[number], string> = {
  by_response: "response",
  by_file_type: "file type",
  by_purpose: "purpose",
  by_googlebot_type: "Googlebot type",
};

const STATUS_TONES: Record<string, Tone> = { "Problems last week": "critical", "Problems in the past": "warning" };

export function hostName(row: Row): string {
  return String(row.host ?? "(no host in the logs)");
}

function totalsBlock(totals: Row, errors: number): Block {
  const requests = Number(totals.requests);
  const failures = Number(totals.failures);
  const days = Number(totals.days);
  const { bytes, avg_response_ms } = totals;
  const perDay = days > 1 && requests >= days ? `, ${formatCount(requests / days)} a day` : "";
  const failed = `${formatCount(failures)} (${formatShare(failures / requests)}): 5xx, 429 or a timeout`;
  return {
    kind: "fields",
    fields: [
      ["Crawl requests", `${formatCount(requests)} in ${countOf(days, "day")}${perDay}`],
      ["Download size", bytes === null ? "unknown (not logged)" : formatBytes(Number(bytes))],
      [
        "Average response",
        avg_response_ms === null ? "unknown (not logged)" : `${formatCount(Number(avg_response_ms))} ms`,
      ],
      ["Failures", failures === 0 ? "none" : failed],
      [
        "Errors",
        errors === 0
          ? "none"
          : `${formatCount(errors)} (${formatShare(errors / requests)}): ${errorKinds(errors, failures)}`,
      ],
    ],
  };
}

export function statusDetail({ category, failures, answers, problem_days, last_problem_day }: Row): string {
  if (category === "DNS resolution") return "logs cannot show it; see Search Console";
  if (answers === null) return category === "robots.txt fetch" ? "no fetch, or only redirects" : "no request";
  const failed = `${formatCount(Number(failures))} of ${formatCount(Number(failures) + Number(answers))} failed`;
  if (last_problem_day === null) return failed;
  return problem_days === 1
    ? `on ${last_problem_day}; ${failed} in all`
    : `on ${problem_days} days, last on ${last_problem_day}; ${failed} in all`;
}

function statusBlocks(rows: Row[]): Block[] {
  const tone = Object.entries(STATUS_TONES).find(([status]) => rows.some((row) => row.status === status))?.[1];
  return [
    { kind: "heading", level: 3, text: "Host status", tone },
    { kind: "fields", fields: rows.map((row) => [String(row.category), `${row.status} (${statusDetail(row)})`]) },
  ];
}

function breakdownBlocks(title: string, rows: Row[]): Block[] {
  const shown = rows.map(({ label, requests, share, examples }): Row => {
    const url = Array.isArray(examples) ? String(examples[0] ?? "") : "";
    const example = url.length > EXAMPLE_LENGTH ? `${url.slice(0, EXAMPLE_LENGTH - 1)}…` : url;
    return { [title]: label ?? null, requests: Number(requests), share: Number(share), example };
  });
  return [
    { kind: "heading", level: 3, text: `By ${title}` },
    { kind: "table", rows: shown },
  ];
}

export function lastAnswer({ status, response }: Row): string {
  return status === null || response === "Page timeout" ? "timeout" : String(status);
}

function failingBlocks(rows: Row[]): Block[] {
  const heading: Block = { kind: "heading", level: 3, text: "Most requested URLs whose last answer was an error" };
  if (rows.length === 0) return [heading, { kind: "text", text: "None.", tone: "good" }];
  const shown = rows.slice(0, FAILING_URLS_SHOWN).map((row) => ({
    ...row,
    status: lastAnswer(row),
  }));
  return [heading, { kind: "table", rows: shown, columns: ["url", "status", "requests", "errors", "last_crawl"] }];
}

function hostBlocks(totals: Row, { tables, crawler }: Report): Block[] {
  const rowsOf = (table: string): Row[] => (tables[table] ?? []).filter(({ host }) => host === totals.host);
  const heading: Block = { kind: "heading", level: 2, text: hostName(totals) };
  if (totals.requests === 0) return [heading, { kind: "text", text: "No crawl request in this period." }];
  const history = Number(totals.history_days);
  const caveat = `With ${countOf(history, "day")} of logs, ${PURPOSE_CAVEAT}.`;
  return [
    heading,
    totalsBlock(totals, Number(rowsOf("by_file_type").find(({ label }) => label === FAILED_LABEL)?.requests ?? 0)),
    ...statusBlocks(rowsOf("host_status")),
    ...trendBlocks(rowsOf("daily")),
    ...BREAKDOWN_TABLES.flatMap((table): Block[] => {
      const blocks = breakdownBlocks(
        crawler && table === "by_googlebot_type" ? "crawler" : BREAKDOWN_TITLES[table],
        rowsOf(table),
      );
      const isYoung = table === "by_purpose" && history < PURPOSE_HISTORY_DAYS;
      return isYoung ? [...blocks, { kind: "text", text: caveat, tone: "quiet" }] : blocks;
    }),
    ...failingBlocks(rowsOf("failing_urls")),
  ];
}

function overviewBlocks(totals: Row[]): Block[] {
  const rows = totals.slice(0, HOSTS_LISTED).map((row) => ({ ...row, host: hostName(row) }));
  const blocks: Block[] = [
    { kind: "heading", level: 2, text: countOf(totals.length, "host") },
    { kind: "table", rows, columns: ["host", "requests", "failures", "bytes", "avg_response_ms"] },
  ];
  const text = `The ${HOSTS_IN_FULL} busiest follow. Choose another with --host; --format json has them all.`;
  return totals.length > HOSTS_IN_FULL ? [...blocks, { kind: "text", text, tone: "quiet" }] : blocks;
}

export function crawlStatsBlocks(report: Report): Block[] {
  const totals = report.tables.totals ?? [];
  if (totals.every(({ requests }) => requests === 0)) return [];
  return [
    ...(totals.length > 1 ? overviewBlocks(totals) : []),
    ...totals.slice(0, HOSTS_IN_FULL).flatMap((row) => hostBlocks(row, report)),
  ];
}
