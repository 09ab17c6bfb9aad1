import type { Holdings, Status } from "../reports/runs.js";
import type { Row } from "../store/store.js";
import { countOf, dayRange, formatDuration, formatTime, listOf } from "../wording.js";
import type { Block, Output } from "./output.js";

const HOSTS_NAMED = 3;

/** "1,234 crawler requests to www.example.com (2026-11-01 to 2026-11-09)". */
export function describeHoldings({ requests, first, last, hosts }: Holdings, zone: string): string {
  if (first === null || last === null) return "no requests";
  const dayOf = (time: string): string => formatTime(time, zone).slice(0, 10);
  const sites = hosts.length > 0 ? ` to ${listOf(hosts, HOSTS_NAMED)}` : "";
  return `${countOf(requests, "crawler request")}${sites} (${dayRange(dayOf(first), dayOf(last))})`;
}

function section(title: string, rows: Row[], ifEmpty: string): Block[] {
  return [
    { kind: "heading", level: 2, text: title },
    rows.length > 0 ? { kind: "table", rows } : { kind: "text", text: ifEmpty },
  ];
}

export function statusOutput(status: Status, now: number, zone: string): Output {
  const { database, ...tables } = status;
  const ago = (time: string | null): string =>
    time === null ? "never" : `${formatDuration(Math.max(0, now - Date.parse(time)))} ago`;
  const sources = status.sources.map(({ source, logs, newest_line, newest_log }) => ({
    source,
    logs,
    newest_line: newest_line === null ? "none" : formatTime(newest_line, zone),
    age: newest_line === null ? "" : ago(newest_line),
    newest_log: newest_log ?? "",
  }));
  const runs = status.runs.map(({ started, problem, ...counts }) => ({
    started: formatTime(started, zone),
    ...counts,
    result: problem ?? "ok",
  }));
  const ranges = status.ranges.map(({ list, created, checked, origin }) => ({
    list,
    published: ago(created),
    downloaded: ago(checked),
    origin,
  }));
  const waiting = status.waiting.map((message) => ({
    ...message,
    since: ago(message.since),
    error: message.error ?? "",
  }));
  return {
    json: status,
    blocks: [
      { kind: "text", text: `${database.path} holds ${describeHoldings(database, zone)}.` },
      ...section("Sources", sources, "No log has been read."),
      ...section("Last runs", runs, "None yet."),
      ...section("IP ranges", ranges, "None."),
      ...section("Waiting to be sent", waiting, "Nothing."),
    ],
    tables: Object.fromEntries(Object.entries(tables).map(([name, rows]) => [name, rows.map((row) => ({ ...row }))])),
    rows: Object.entries(tables).flatMap(([table, rows]) => rows.map((row) => ({ table, ...row }))),
  };
}
