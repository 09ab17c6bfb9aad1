// What both robots.txt rules read: the rows of queries/alerts/robots-runs.sql.

export const ROBOTS = "/robots.txt";
export const IS_ROBOTS = `path = '${ROBOTS}'`;

/** Fetches in a row that got the same answer. */
export interface Run {
  state: "good" | "absent" | "redirect" | "failure";
  bytes: number | null;
  status: number | null;
  started: number;
  last: number;
  requests: number;
  /** Of every failure, or else of the first fetch. */
  times: number[];
}
