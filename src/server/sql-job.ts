// What the server asks of the process that runs a query, and what it hears back.
import type { ScopeOptions } from "../app/scope.js";
import type { Config } from "../config/config.js";
import type { Row } from "../store/store.js";
import { MINUTE, SECOND } from "../time.js";
import type { ErrorBody } from "./errors.js";

export const SQL_FORMATS = ["json", "preview", "csv", "xlsx"] as const;
export type SqlFormat = (typeof SQL_FORMATS)[number];

export interface SqlLimits {
  ms: number;
  rows: number;
  bytes: number;
}

const DOWNLOAD: SqlLimits = { ms: 5 * MINUTE, rows: 1_000_000, bytes: 1e9 };

/** Past its rows a preview is cut and says so. The others fail, since they would pass for the whole result. */
export const SQL_LIMITS: Record<SqlFormat, SqlLimits> = {
  json: { ms: 30 * SECOND, rows: 100_000, bytes: 200e6 },
  preview: { ms: 30 * SECOND, rows: 10_000, bytes: 50e6 },
  csv: DOWNLOAD,
  xlsx: DOWNLOAD,
};

/** The answer in the format `preview`. */
export interface SqlPreview {
  columns: string[];
  rows: Row[];
  /** True if the query has more rows than these. */
  more: boolean;
  notes: string[];
}

export interface SqlJob {
  query: string;
  format: SqlFormat;
  limits: SqlLimits;
  filter: Omit<ScopeOptions, "signal">;
  config: Config;
  /** Where the result goes. */
  file: string;
}

export interface SqlOutcome {
  failure?: ErrorBody;
}

export const OVER_MEMORY =
  'the query passed the memory limit; narrow it, raise "memoryLimit", or run it with "crawlwatch sql", which can use the disk';
