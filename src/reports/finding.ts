import type { Row } from "../store/store.js";

/** What one check says about one host. */
export interface Finding {
  check: string;
  host: string | null;
  state: "found" | "clear" | "not-observable";
  /** How much a `found` one matters. Findings are ranked by it. */
  severity: "critical" | "warning" | "notice" | null;
  summary: string;
  /** What Google does about it. */
  consequence: string | null;
  /** The next step; for a check that is not observable, where to look instead. */
  action: string | null;
  evidence: Row[];
  /** The query behind the evidence, ready to run. */
  sql: string | null;
  /** Only for an alert episode: whether it is over. */
  episode?: "open" | "recovered";
}
