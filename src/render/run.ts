import type { Alerts } from "../alerts/episode.js";
import type { IngestSummary } from "../ingest/summary.js";
import type { Report } from "../reports/report.js";
import type { Holdings } from "../reports/runs.js";
import { alertsOutput } from "./alerts.js";
import { ingestOutput } from "./ingest.js";
import type { Block, Output } from "./output.js";
import { reportOutput } from "./report.js";
import { describeHoldings } from "./status.js";

export interface RunResult {
  /** What the database held before the run. */
  database: Holdings;
  ingest: IngestSummary;
  report: Report;
  alerts: Alerts;
}

const IMPOSTORS: Block = {
  kind: "text",
  text: 'Spoofed requests claim to be a crawler from outside its ranges, and are left out below. "crawlwatch report impostors" lists them.',
  tone: "quiet",
};

/** A second client's logs, loaded into the first one's database, must not go unnoticed. */
function describeDatabase(held: Holdings, zone: string): string {
  if (held.requests === 0) return `Database: ${held.path} (it held no requests before).`;
  return `Database: ${held.path}, which already held ${describeHoldings(held, zone)}. Use --db to start another.`;
}

/** The alerts come last, where a terminal leaves them on the screen. */
export function runOutput({ database, ingest, report, alerts }: RunResult): Output {
  const zone = report.timezone;
  const parts = { ingest: ingestOutput(ingest), report: reportOutput(report), alerts: alertsOutput(alerts, zone) };
  return {
    json: { database, ingest: parts.ingest.json, report: parts.report.json, alerts: parts.alerts.json },
    blocks: [
      { kind: "text", text: describeDatabase(database, zone) },
      ...parts.ingest.blocks,
      ...(ingest.spoofed > 0 ? [IMPOSTORS] : []),
      ...parts.report.blocks,
      ...parts.alerts.blocks,
    ],
    rows: [...parts.report.rows, ...parts.alerts.rows.map((row) => ({ table: "alerts", ...row }))],
    tables: { alerts: parts.alerts.rows, ...report.tables },
    notes: report.notes,
  };
}
