// The audit's summary, and its sheets of Crawl Stats.

import type { Finding } from "../../reports/problem.js";
import { FAILED_LABEL, type Report } from "../../reports/report.js";
import type { Row } from "../../store/store.js";
import { countOf, dayRange, formatCount, listOf } from "../../wording.js";
import { titleOf } from "../cells.js";
import { notesForClient, problemForClient } from "../client.js";
import { hostName } from "../crawl-stats.js";
import { problemsOf, sheetOf } from "./compose.js";
import type { Sheet, Summary } from "./model.js";

const NAMED_HOSTS = 10;

const CRAWL_STATS_SHEETS: Record<string, string> = {
  failing_urls: "The URLs whose last answer was a 4xx, a 5xx or a timeout.",
  totals: "Each host's requests, download size and response time.",
  daily: "The same for each day that the logs cover.",
  host_status: "Whether robots.txt and the server answered, as Search Console judges it.",
};

export function crawlStatsSheets({ tables }: Report): Sheet[] {
  return Object.entries({ ...CRAWL_STATS_SHEETS, ...tables }).map(([name]) => ({
    ...sheetOf(titleOf(name), tables[name] ?? []),
    about:
      CRAWL_STATS_SHEETS[name] ??
      `The requests ${titleOf(name).replace("By", "by")}, as in Search Console's Crawl Stats.`,
  }));
}

export function auditSummary({ from, to, timezone, crawler, notes, tables }: Report, findings: Finding[]): Summary {
  const { totals = [], by_file_type = [] } = tables;
  const sum = (rows: Row[]): number => rows.reduce((total, row) => total + Number(row.requests), 0);
  const problems = problemsOf(findings).map(problemForClient);
  const levels = [...new Set(problems.map(({ level }) => level))].map(
    (level) => `${level}: ${formatCount(problems.filter((problem) => problem.level === level).length)}`,
  );
  return {
    title: `${crawler ?? "Googlebot"} crawl audit`,
    facts: [
      ["Hosts", listOf(totals.map(hostName), NAMED_HOSTS)],
      ["Period", from === null || to === null ? "No data" : `${dayRange(from, to)}, with days in ${timezone}`],
      ["Requests", sum(totals)],
      ["Errors (4xx, 5xx, timeouts)", sum(by_file_type.filter(({ label }) => label === FAILED_LABEL))],
      [
        "Problems",
        levels.length === 0 ? "None found" : `${countOf(problems.length, "problem")} (${levels.join(", ")})`,
      ],
    ],
    problems,
    notes: [...notesForClient(notes), "A whole URL is written with https, whichever scheme was requested."],
  };
}
