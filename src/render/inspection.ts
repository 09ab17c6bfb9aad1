import type { Column } from "../formats/fields.js";
import type { Inspection } from "../ingest/inspect.js";
import { formatCount } from "../wording.js";
import type { Block, Output } from "./output.js";

/** What is lost without a column, the worst first. The other columns are only for SQL. */
const COSTS: Partial<Record<Column, string>> = {
  user_agent: "Requests are picked by Google's addresses alone: no Googlebot types, and no impostors.",
  host: "Sites cannot be told apart, and a request in both CDN and origin logs counts twice.",
  duration_ms: "No response times in Crawl Stats, no slow-responses alert, no capacity-ceiling check.",
  bytes: "No download size in Crawl Stats, no error-page-200 or robots-changed alert, no checks of file size.",
  referer: "Page resource loads are guessed from the file type, and failing ones are not traced to their pages.",
  content_type: "File types are guessed from the URL's extension.",
  location: "No redirect targets, so no redirect-chains or redirects-to-home check.",
  origin_status: "Errors made by the edge cannot be told from the origin's (edge-only-errors).",
  edge_action: "A firewall's challenge is seen only by its status.",
};

/** These say nothing about a log that the origin itself wrote. */
const EDGE_COLUMNS = ["origin_status", "edge_action"];

const SHOWN_COLUMNS = ["ts", "host", "ip", "method", "path", "query", "status", "bytes", "duration_ms", "user_agent"];

function gapsOf({ missing, sample }: Inspection): { column: string; cost: string; fix: string | null }[] {
  return Object.entries(COSTS).flatMap(([column, cost]) => {
    if (!missing.has(column as Column) || (sample[0]?.layer === "origin" && EDGE_COLUMNS.includes(column))) return [];
    return [{ column, cost, fix: missing.get(column as Column) ?? (column === "host" ? "pass --host" : null) }];
  });
}

export function inspectionOutput(inspection: Inspection): Output {
  const { files, requests, crawlerRequests, unparsed, sample, unparsedSample, failures } = inspection;
  const format = [...inspection.formats].join(", ") || "empty";
  const missing = [...inspection.missing.keys()];
  const gaps = gapsOf(inspection);
  const hasAgents = !missing.includes("user_agent");

  const dropped = [...inspection.dropped].sort((a, b) => b[1] - a[1]);

  const fields: [string, string][] = [
    ["Format", format],
    ["Files", formatCount(files)],
    ["Requests", formatCount(requests)],
    ["Naming a crawler", hasAgents ? formatCount(crawlerRequests) : "unknown: no user agents are logged"],
    ["Unparsed lines", formatCount(unparsed)],
    ["Dropped records", dropped.map(([why, count]) => `${formatCount(count)} ${why}`).join(", ") || "0"],
    ["Not logged", missing.join(", ") || "-"],
  ];
  const blocks: Block[] = [{ kind: "fields", fields }];
  if (sample.length > 0) {
    const columns = SHOWN_COLUMNS.filter((column) => sample.some((row) => row[column] !== null));
    blocks.push({ kind: "heading", level: 2, text: "First requests" }, { kind: "table", rows: sample, columns });
  }
  if (unparsed > 0) {
    const columns = [...(files > 1 ? ["file"] : []), "line", "reason", "text"];
    blocks.push({ kind: "heading", level: 2, text: "First unparsed lines" });
    blocks.push({ kind: "table", rows: unparsedSample, columns });
  }
  if (gaps.length > 0) blocks.push({ kind: "heading", level: 2, text: "What the missing columns cost" });
  for (const { column, cost, fix } of gaps) {
    blocks.push({
      kind: "fields",
      fields: [
        [column, cost],
        ["to get it", fix ?? "this format has no such field"],
      ],
    });
  }

  const json = {
    format,
    requests,
    unparsed,
    dropped: Object.fromEntries(dropped),
    missing,
    sample,
    files,
    crawler_requests: hasAgents ? crawlerRequests : null,
    advice: gaps,
    unparsed_sample: unparsedSample,
    warnings: [...inspection.warnings],
    failures,
  };
  return { json, blocks, rows: sample };
}
