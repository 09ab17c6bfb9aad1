import { JOINS } from "../config/joined-files.js";
import { CRAWL_STATS, PURPOSE_CAVEAT } from "../reports/crawl-stats.js";
import type { Report } from "../reports/report.js";
import { tableName } from "../reports/run.js";
import type { Row } from "../store/store.js";
import { dayRange } from "../wording.js";
import { columnsOf } from "./cells.js";
import { crawlStatsBlocks, hostName } from "./crawl-stats.js";
import type { Block, Output } from "./output.js";

function titleOf({ report, from, to, timezone, crawler }: Report): string {
  const name = (report === CRAWL_STATS ? "Crawl Stats" : report) + (crawler ? ` for ${crawler}` : "");
  return from === null || to === null ? name : `${name}, ${dayRange(from, to)} (${timezone})`;
}

/** A host that every row shares is named once, to leave the width to the URLs. */
function rowBlocks(rows: Row[], columns = columnsOf(rows)): Block[] {
  if (rows.length === 0) return [{ kind: "text", text: "No rows." }];
  const [first = {}] = rows;
  const hasOneHost = columns.length > 1 && "host" in first && rows.every(({ host }) => host === first.host);
  if (!hasOneHost) return [{ kind: "table", rows, columns }];
  return [
    { kind: "heading", level: 2, text: hostName(first) },
    { kind: "table", rows, columns: columns.filter((name) => name !== "host") },
  ];
}

function tableBlocks({ tables, columns, shown = columns }: Report): Block[] {
  const [[, rows = []] = [], ...companions] = Object.entries(tables);
  return [
    ...rowBlocks(rows, shown),
    ...companions.flatMap(([name, rows]): Block[] =>
      rows.length === 0 ? [] : [{ kind: "heading", level: 1, text: name.replaceAll("_", " ") }, ...rowBlocks(rows)],
    ),
  ];
}

function summaryBlocks({ tables }: Report): Block[] {
  return JOINS.flatMap(([, { reports }]) => reports.map(tableName)).flatMap((name): Block[] => {
    const rows = tables[name];
    if (rows === undefined) return [];
    const heading: Block = { kind: "heading", level: 2, text: name.replaceAll("_", " ") };
    return [heading, rows.length > 0 ? { kind: "table", rows } : { kind: "text", text: "No rows." }];
  });
}

/** Programs read a CSV file by position, so a column that is newer than the others comes last. */
function csvColumns(tables: [string, Row[]][]): string[] {
  const names = columnsOf(tables.flatMap(([, rows]) => rows));
  return ["table", ...names.toSorted((a, b) => Number(a === "failing_urls") - Number(b === "failing_urls"))];
}

export function reportOutput(report: Report): Output {
  const { description, columns } = report;
  const named = Object.entries(report.tables);
  const isFull = report.report === CRAWL_STATS && named.length > 1;
  const body = isFull ? [...crawlStatsBlocks(report), ...summaryBlocks(report)] : tableBlocks(report);
  // The full report says this one beside the figure.
  const notes = report.notes.filter((note) => !(isFull && note.includes(PURPOSE_CAVEAT)));
  const noteBlocks = notes.map((text): Block => ({ kind: "text", text: body.length > 0 ? `Note: ${text}` : text }));
  return {
    json: report,
    blocks: [
      { kind: "heading", level: 1, text: titleOf(report) },
      ...(description ? [{ kind: "text", text: description, tone: "quiet" } as const] : []),
      ...body,
      ...noteBlocks,
    ],
    // A CSV file has one header. Crawl Stats' tables share it, and a first column tells them apart.
    rows: isFull ? named.flatMap(([table, rows]) => rows.map((row) => ({ table, ...row }))) : (named[0]?.[1] ?? []),
    columns: isFull ? csvColumns(named) : columns,
    tables: report.tables,
    notes: [...(description ? [description] : []), ...report.notes],
  };
}
