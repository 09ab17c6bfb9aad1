import type { Row } from "../store/store.js";

export interface Report {
  report: string;
  /** Null when there is no data. */
  from: string | null;
  to: string | null;
  timezone: string;
  description?: string;
  notes: string[];
  /** Of a report with one table, which may have no rows to tell them by. */
  columns?: string[];
  tables: Record<string, Row[]>;
}
