import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addDays } from "../../src/time.js";
import { scratch } from "../support/cli.js";

export const CHART = "Summary crawl stats chart.csv";
export const CHART_HEADER = "Date,Total crawl requests,Total download size (Bytes),Average response time (ms)";

interface ExportParts {
  from?: string;
  /** Requests on each day, or requests and bytes. */
  days: (number | [number, number])[];
  /** The rest is OK (200). */
  responses?: Record<string, number>;
  hosts?: Record<string, number>;
}

/** The files of an English Crawl Stats export of www.example.com. */
export function exportFiles({ from = "2026-11-01", days, responses = {}, hosts }: ExportParts) {
  const rows = days.map((day) => (typeof day === "number" ? [day, day * 5000] : day));
  const total = rows.reduce((sum, [requests = 0]) => sum + requests, 0);
  const rest = Object.values(responses).reduce((left, share) => left - share, 1);
  const table = (header: string, lines: unknown[][]) => [header, ...lines].join("\n");
  return {
    [CHART]: table(
      CHART_HEADER,
      rows.map((row, index) => [addDays(from, index), ...row, row[0] ? 120 : 0]),
    ),
    "Response table.csv": table(
      "Response,Total requests ratio",
      Object.entries({ "OK (200)": rest.toFixed(4), ...responses }),
    ),
    "File type table.csv": "File type,Total requests ratio\nHTML,0.7500\nImage,0.2500",
    "Purpose table.csv": "Purpose,Total requests ratio\nRefresh,1.0000",
    "Googlebot type table.csv": "Googlebot type,Total requests ratio\nSmartphone,1.0000",
    "Hosts table.csv": table(
      "Host,Crawl requests,Status",
      Object.entries(hosts ?? { "www.example.com": total }).map((row) => [...row, "No problems"]),
    ),
  };
}

export function writeFolder(files: Record<string, string>, name = "example.com-Crawl-stats-2026-11-20"): string {
  const folder = join(scratch(), name);
  mkdirSync(folder);
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
  return folder;
}
