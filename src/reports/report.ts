import type { Row } from "../store/store.js";

/** Which requests a report, check or export is about. */
export interface Selection {
  host?: string;
  /** Days as YYYY-MM-DD, both inclusive. Default: the newest 90 days of data. */
  from?: string;
  to?: string;
  /** Makes the default all the data instead. */
  allDays?: boolean;
  /** Makes the default this many of the newest days instead. */
  days?: number;
  /** Where days begin. */
  timezone: string;
  /** A segment named in the configuration. */
  segment?: string;
  /** A URL pattern. */
  path?: string;
}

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
