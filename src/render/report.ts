import { CRAWL_STATS } from "../reports/crawl-stats.js";
import type { Report } from "../reports/report.js";
import { dayRange } from "../wording.js";
import { crawlStatsBlocks } from "./crawl-stats.js";
import type { Block, Output } from "./output.js";

function titleOf({ report, from, to, timezone }: Report): string {
  const name = report === CRAWL_STATS ? "Crawl Stats" : report;
  return from === null || to === null ? name : `${name}, ${dayRange(from, to)} (${timezone})`;
}

function tableBlocks({ tables, columns }: Report): Block[] {
  const named = Object.entries(tables);
  return named.flatMap(([name, rows]): Block[] => [
    ...(named.length > 1 ? [{ kind: "heading", level: 2, text: name.replaceAll("_", " ") } as const] : []),
    rows.length === 0 ? { kind: "text", text: "No rows." } : { kind: "table", rows, columns },
  ]);
}

export function reportOutput(report: Report): Output {
  const { description, notes, columns } = report;
  const named = Object.entries(report.tables);
  const isFull = report.report === CRAWL_STATS && named.length > 1;
  const body = isFull ? crawlStatsBlocks(report) : tableBlocks(report);
  const noteBlocks = notes.map((text): Block => ({ kind: "text", text: body.length > 0 ? `Note: ${text}` : text }));
  return {
    json: report,
    blocks: [
      { kind: "heading", level: 1, text: titleOf(report) },
      ...(description ? [{ kind: "text", text: description, tone: "quiet" } as const] : []),
      ...body,
      ...noteBlocks,
    ],
    // A CSV file has one header, so several tables share it and a first column tells them apart.
    rows: named.flatMap(([table, rows]) => (named.length > 1 ? rows.map((row) => ({ table, ...row })) : rows)),
    columns,
  };
}
