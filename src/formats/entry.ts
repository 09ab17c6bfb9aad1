/** Where in the stack a log was written, outermost first. */
export const LAYERS = ["cdn", "balancer", "origin"] as const;
export type Layer = (typeof LAYERS)[number];

/**
 * One request as a log line tells it, with the log's own escaping undone. What the line does not say is null, never
 * 0 or "". No string holds a line break or a NUL; in URLs those and all non-ASCII bytes are upper-case %HH.
 */
export interface Entry {
  /** Epoch milliseconds. */
  time: number;
  /** The socket's peer as logged: it may have a port, be a list, or not be an address at all. */
  peer: string | null;
  /** The forwarded chain as logged, which the client can forge. */
  forwardedFor: string | null;
  /** Lower case, without a port. */
  host: string | null;
  method: string | null;
  scheme: string | null;
  /** Null when the client sent no valid request line. */
  path: string | null;
  query: string | null;
  protocol: string | null;
  /** Null when none was sent. */
  status: number | null;
  /** The client got no complete answer. */
  timeout: boolean;
  bytes: number | null;
  /** Whole milliseconds. */
  durationMs: number | null;
  /** Undefined when the log has no such field; null when it has and the client sent none. */
  userAgent: string | null | undefined;
  /** Undefined and null as for `userAgent`. */
  referer: string | null | undefined;
  contentType: string | null;
  location: string | null;
  cacheStatus: string | null;
  originStatus: number | null;
  /** What a firewall did to stop the request, such as `block` or `challenge`. Null when it let it pass. */
  edgeAction: string | null;
  /** An id that the server gave the request, by which a repeated delivery is known. */
  requestId: string | null;
}

/**
 * What a line holds: a request; null for a line that is understood and is no client's request (a header, a notice, a
 * CDN's internal hop); or the reason why it cannot be parsed.
 */
export type Parsed = Entry | null | string;

/** Reads one line, without its line ending, given as one character per byte (latin1). Never throws. */
export type LineParser = (line: string) => Parsed;

/** The options that decide how bytes become entries. */
export interface FormatOptions {
  /** A format's name, or an nginx log_format or Apache LogFormat string. */
  logFormat?: string;
  /** The zone of times that state none. */
  logTimezone?: string;
  /** For JSON and CSV logs: which of the log's columns holds which of our fields. */
  columns?: Record<string, string>;
}

/** What detection found out about one log. Plain data, because it is posted to worker threads. */
export interface Layout {
  format: string;
  layer: Layer;
  /** The columns of `requests` that this log cannot fill, such as `user_agent` or `duration_ms`. */
  missing: string[];
  /** Lines that start with this change how the lines after them are read, as W3C's `#Fields:` does. */
  headerPrefix?: string;
  /** Whatever else the format needs to build its parser. */
  details?: unknown;
  /** What the user should know about reading this log. */
  warnings: string[];
}
