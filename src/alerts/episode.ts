export type Severity = "warning" | "critical";
export type Risk = "throttle" | "deindex" | "crawl-stop";

/** One rule on one host, with a start and perhaps an end. Times are ISO 8601 in UTC. */
export interface Episode {
  id: string;
  rule: string;
  /** Null for logs that name no host. */
  host: string | null;
  severity: Severity;
  state: "open" | "recovered";
  risks: Risk[];
  /** The first affected request. */
  started: string;
  /** Null while open. */
  ended: string | null;
  requests: number;
  urls: number;
  /** The highest share of Google's requests that it had for 20 minutes and 20 requests. Null where that has no meaning. */
  peakShare: number | null;
  /** The visits from search that are at stake while it is open. Null when unknown. */
  visits: number | null;
  /** The folder or segment that it is confined to. */
  section: string | null;
  /** Who got it. Null when the logs cannot tell. */
  audience: "everyone" | "crawlers-only" | null;
  /** Only for `logs-unusable`. */
  cause?: "unparsed" | "unverified" | "no-host" | "clock";
  /** The longest time in which Googlebot got failures alone, if that was 20 minutes and 20 requests. */
  outage?: { from: string; last: string };
  /** The problem in a few words, fit for a subject line: "503 errors". */
  headline: string;
  /** What happened and when, and what Google will do about it. */
  summary: string;
  /** The last part of `summary` alone: what Google will do, and by when. */
  consequence: string;
  /** What to do now. */
  action: string;
  /** The worst URLs. */
  examples: string[];
  /** All and affected requests in up to 24 equal steps around the episode. */
  timeline: { from: string; requests: number; affected: number }[];
  /** Selects the evidence from the public views. */
  sql: string;
}

export interface Alerts {
  /** The moment judged. Null when the database holds no log. */
  at: string | null;
  alerts: Episode[];
  /** Set when no request could be judged, so that an empty list is not taken for good news. */
  note?: string;
}
