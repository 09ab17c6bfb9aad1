import type { UrlHistory } from "../reports/url-history.js";
import type { Row } from "../store/store.js";
import { HOUR } from "../time.js";
import { formatCount, formatDuration, formatTime } from "../wording.js";
import { knownColumns } from "./cells.js";
import type { Block, Output } from "./output.js";

function summaryBlocks(row: Row, { url, timezone, crawler }: UrlHistory): Block[] {
  const when = (time: unknown): string => (typeof time === "string" ? formatTime(time, timezone) : "never");
  const hours = row.hours_between_crawls;
  const pace = hours ? `, one every ${formatDuration(Number(hours) * HOUR)}` : "";
  const label = String(row.last_response);
  const status =
    row.last_status === null || label.includes(`(${row.last_status})`) ? "" : `, status ${row.last_status}`;
  const fields: [string, string][] = [
    ["Last answer", label + status],
    ["Last crawl", when(row.last_crawl)],
    ["First crawl", when(row.first_crawl)],
    ["Requests", formatCount(Number(row.requests)) + pace],
    ["Errors", formatCount(Number(row.errors))],
  ];
  if (crawler) fields.unshift(["Crawler", crawler]);
  if (row.failing) fields.push(["Last good answer", when(row.last_good_answer)]);
  if (row.segment) fields.push(["Segment", String(row.segment)]);
  return [
    { kind: "heading", level: 1, text: `${row.host ?? ""}${url}`, tone: row.failing ? "critical" : undefined },
    { kind: "fields", fields },
  ];
}

/** Leaves out the columns that are empty throughout, and those in `hidden`. */
function section(text: string, rows: Row[], hidden: string[]): Block[] {
  if (rows.length === 0) return [];
  const columns = knownColumns(rows).filter((name) => !hidden.includes(name));
  return [
    { kind: "heading", level: 2, text },
    { kind: "table", rows: rows.map((row) => ({ ...row, location: row.location ?? "" })), columns },
  ];
}

export function urlHistoryOutput(history: UrlHistory): Output {
  const { summary, answers, requests, variants, sitemap, site_crawl, robots } = history.tables;
  const hidden = summary.length === 1 ? ["host"] : [];
  return {
    json: history,
    blocks: [
      ...(summary.length === 0 ? [{ kind: "heading", level: 1, text: history.url } as const] : []),
      ...summary.flatMap((row) => summaryBlocks(row, history)),
      ...history.notes.map((text): Block => ({ kind: "text", text })),
      ...section("Sitemap", sitemap, hidden),
      ...section("Site crawl", site_crawl, hidden),
      ...section("robots.txt", robots, hidden),
      ...section("How the answer changed", answers, hidden),
      ...section("Latest requests", requests, [...hidden, "response", "ip", "referer"]),
      ...section(`Similar URLs that ${history.crawler ?? "Google"} crawled`, variants, []),
    ],
    rows: requests,
    tables: { requests, answers, variants, sitemap, site_crawl, robots },
  };
}
