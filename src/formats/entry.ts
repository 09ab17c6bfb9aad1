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

/** A record that a format understands and leaves out, such as a CDN's internal hop. */
export interface Dropped {
  /** Why, in one word: the vendor's own, such as `orangeToOrange`, where it has one. A key of at most 40 characters. */
  dropped: string;
}

/**
 * What a line holds: a request; a record that is left out; null for a header, a blank line or a server's notice; or the
 * reason why it cannot be parsed.
 */
export type Parsed = Entry | Dropped | null | string;

/** `why` may be a value from the log, so anything but a word becomes `other`. */
export function drop(why: unknown): Dropped {
  return { dropped: typeof why === "string" && /^[A-Za-z][\w-]{0,39}$/.test(why) ? why : "other" };
}

export function isDropped(parsed: object | string | null): parsed is Dropped {
  return typeof parsed === "object" && parsed !== null && "dropped" in parsed;
}

/** Whether a parser, or a format's reader, found a request. */
export function isRequest<Request extends object>(parsed: Request | Dropped | string | null): parsed is Request {
  return typeof parsed === "object" && parsed !== null && !("dropped" in parsed);
}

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
