// Search Console beside the logs: the findings first, then each property's figures.
import type { Comparison, ComparisonTables } from "../reports/search-console/compare.js";
import { BREAKDOWNS } from "../reports/search-console/labels.js";
import type { Row } from "../store/store.js";
import { countOf, dayRange, formatBytes, formatCount, formatShare } from "../wording.js";
import { BREAKDOWN_TITLES } from "./crawl-stats.js";
import { findingBlocks } from "./findings.js";
import type { Block, Output } from "./output.js";

function totalsBlock(totals: Row): Block {
  const both = (suffix: string, format: (value: number) => string): string => {
    const [theirs, ours] = [totals[`search_console${suffix}`], totals[`logs${suffix}`]];
    if (typeof theirs !== "number" || typeof ours !== "number") return "unknown";
    return `${format(theirs)} in Search Console, ${format(ours)} in the logs${theirs ? ` (${formatShare(ours / theirs)})` : ""}`;
  };
  const fields: [string, string][] = [
    ["Search Console", `${countOf(Number(totals.requests), "request")} in ${countOf(Number(totals.days), "day")}`],
    ["Days compared", totals.shared_days ? formatCount(Number(totals.shared_days)) : "none"],
  ];
  if (totals.shared_days) fields.push(["Requests", both("", formatCount)], ["Download", both("_bytes", formatBytes)]);
  return { kind: "fields", fields };
}

/** A column that the logs cannot fill at all is left out. */
function section(text: string, rows: Row[], columns: string[]): Block[] {
  if (rows.length === 0) return [];
  return [
    { kind: "heading", level: 3, text },
    { kind: "table", rows, columns: columns.filter((name) => rows.some((row) => row[name] !== null)) },
  ];
}

function propertyBlocks(totals: Row, tables: ComparisonTables): Block[] {
  const rowsOf = (table: keyof ComparisonTables): Row[] =>
    tables[table].filter(({ property }) => property === totals.property);
  const logged = rowsOf("daily").filter(({ logs, cause }) => logs !== null || cause !== null);
  const days = logged.some(({ cause }) => cause) ? logged.map((row) => ({ ...row, cause: row.cause ?? "" })) : logged;
  const period =
    totals.from === null ? "" : `, ${dayRange(String(totals.from), String(totals.to))} (${totals.timezone})`;
  return [
    { kind: "heading", level: 2, text: `${totals.property}${period}` },
    totalsBlock(totals),
    ...section("By day", days, ["day", "search_console", "logs", "gap", "cause"]),
    ...section("By host", rowsOf("hosts"), ["host", "search_console", "logs", "status"]),
    ...BREAKDOWNS.flatMap((name) =>
      section(`By ${BREAKDOWN_TITLES[`by_${name}`]}`, rowsOf(`by_${name}`), [
        "label",
        "search_console_share",
        "logs_share",
      ]),
    ),
  ];
}

export function comparisonOutput(comparison: Comparison): Output {
  const { findings, notes, tables } = comparison;
  return {
    json: comparison,
    blocks: [
      { kind: "heading", level: 1, text: "Search Console beside the logs" },
      // The tables below hold all the evidence.
      ...findingBlocks(findings.map((finding) => ({ ...finding, evidence: [] }))),
      ...tables.totals.flatMap((totals) => propertyBlocks(totals, tables)),
      ...notes.map((text): Block => ({ kind: "text", text: `Note: ${text}` })),
    ],
    rows: tables.daily,
    tables: { ...tables },
    findings,
    notes,
  };
}
