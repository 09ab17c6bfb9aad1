// The rows that the page shows of the audit's reports.
import type { Row, Store } from "../store/store.js";
import { auditReports, withAuditTable } from "./audit.js";
import type { Scoped } from "./scope.js";

/** The most rows of each host. A summary needs all of its rows to add them up, and a list only its first. */
const REPORTS: Record<string, number> = {
  migration: 20,
  orphans: 20,
  uncrawled: 20,
  "migration-summary": Infinity,
  "migration-progress": Infinity,
  "crawl-allocation": Infinity,
  "crawl-by-depth": Infinity,
  "crawl-by-inlinks": Infinity,
  "active-sections": 50,
  "ai-crawlers": Infinity,
};

export interface ReportRows {
  /** In the report's order. */
  rows: Row[];
  /** Of all its rows, by host. */
  counts: Map<unknown, number>;
  notes: string[];
}

/** Only those for which there is data are run. */
export async function readPageReports(store: Store, db: Scoped): Promise<Map<string, ReportRows>> {
  const reports = new Map<string, ReportRows>();
  for (const file of await auditReports(db)) {
    const most = REPORTS[file.name];
    if (most === undefined) continue;
    await withAuditTable(store, db, file, async ({ batches, notes }) => {
      const read: ReportRows = { rows: [], counts: new Map(), notes };
      for await (const batch of batches) {
        for (const row of batch) {
          const count = (read.counts.get(row.host) ?? 0) + 1;
          read.counts.set(row.host, count);
          if (count <= most) read.rows.push(row);
        }
      }
      reports.set(file.name, read);
    });
  }
  return reports;
}
