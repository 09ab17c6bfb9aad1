import type { Row } from "../store/store.js";
import type { Scoped } from "./scope.js";

/** The file type of every request that got a 4xx, a 5xx or a timeout: the errors. */
export const FAILED_LABEL = "Unknown (failed requests)";

/** Below this, silence from the checks means little. */
export const FEW_REQUESTS = 100;

export interface Report {
  report: string;
  /** Null when there is no data. */
  from: string | null;
  to: string | null;
  timezone: string;
  /** Whose requests count in place of Google's, in words. */
  crawler?: string;
  description?: string;
  notes: string[];
  /** Of the first table of a report other than Crawl Stats, which may have no rows to tell them by. */
  columns?: string[];
  /** Those of them that a table for people shows. Default: all. */
  shown?: string[];
  tables: Record<string, Row[]>;
}

/** What a result says of its scope. */
export function headOf({ period, scope, crawlers }: Scoped): Pick<Report, "from" | "to" | "timezone" | "crawler"> {
  return { ...period, timezone: scope.timezone, ...(crawlers && { crawler: crawlers.label }) };
}
