import type { IngestSummary } from "../ingest/summary.js";
import { countOf, formatCount } from "../wording.js";
import type { Output } from "./output.js";

function sentence(summary: IngestSummary): string {
  const { files, unchanged, failed, added, verified, spoofed, unknown, rejected, visits } = summary;
  const some = (counts: Record<string, number>): string =>
    Object.entries(counts)
      .flatMap(([label, count]) => (count > 0 ? [`${formatCount(count)} ${label}`] : []))
      .join(", ");
  const exceptions = some({ unchanged, failed });
  const outcome =
    added === 0
      ? "no new crawler requests"
      : `${countOf(added, "new crawler request")} (${some({ verified, spoofed, unknown })})`;
  const landed = visits === undefined ? "" : `, ${countOf(visits, "new visit")}`;
  const rejections = rejected > 0 ? `, ${countOf(rejected, "line")} rejected` : "";
  const expiry = summary.expired ? ` keepDays dropped ${countOf(summary.expired, "old request")}.` : "";
  return `Read ${countOf(files, "file")}${exceptions && ` (${exceptions})`}: ${outcome}${landed}${rejections}.${expiry}`;
}

export function ingestOutput(summary: IngestSummary): Output {
  const { warnings: _, failures: __, dropped: ___, ...counts } = summary;
  return {
    json: summary,
    blocks: [{ kind: "text", text: sentence(summary), tone: summary.failed > 0 ? "warning" : undefined }],
    rows: [counts],
  };
}
