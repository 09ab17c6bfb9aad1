// The one place where values as logged become an entry, so that every format treats them alike.
import type { Parsed } from "./entry.js";
import { toText, toUrl } from "./escapes.js";
import { type TimeParser, whyUnreadable } from "./times.js";

/**
 * A request's values with the log's own escaping undone: byte strings, or whatever JSON held. Undefined means that the
 * log has no such field. Null, "" and "-" mean that the field is there and empty.
 */
export interface Fields {
  /** Any spelling that times.ts reads, or an epoch number. */
  time?: unknown;
  peer?: unknown;
  forwardedFor?: unknown;
  host?: unknown;
  /** A whole request line, in place of `method`, `url` and `protocol`. */
  request?: unknown;
  method?: unknown;
  scheme?: unknown;
  /** A path, perhaps with its query, or a URL with its host. */
  url?: unknown;
  /** Used when `url` holds none. */
  query?: unknown;
  protocol?: unknown;
  status?: unknown;
  /** The log says, other than by the status, that the answer was cut short. */
  aborted?: boolean;
  bytes?: unknown;
  /** See `toMilliseconds`. */
  durationMs?: number | null;
  userAgent?: unknown;
  referer?: unknown;
  contentType?: unknown;
  location?: unknown;
  cacheStatus?: unknown;
  originStatus?: unknown;
  edgeAction?: unknown;
  requestId?: unknown;
  /** Every value is known to be printable ASCII, which spares looking through it again. */
  plain?: boolean;
}

/** Some vendors write the host before the path, and no scheme. */
const ABSOLUTE_URL = /^(?:([A-Za-z][A-Za-z\d]*):\/\/|(?=[\w.-]{1,253}\.[A-Za-z]{2,24}(?::\d+)?\/))([^/?#]*)(.*)$/s;

function partOfUrl(fields: Fields, group: number): string | undefined {
  return ABSOLUTE_URL.exec(stringOf(fields.url) ?? stringOf(fields.request)?.replace(/^\S+ /, "") ?? "")?.[group];
}

function either(first: unknown, second: unknown): unknown {
  return first === undefined ? second : first;
}

/** For each column of `requests` that comes from the log, the value that fills it: undefined when there is none. */
export const COLUMNS = {
  ts: (fields) => fields.time,
  host: (fields) => either(fields.host, partOfUrl(fields, 2)),
  ip: (fields) => either(fields.peer, fields.forwardedFor),
  user_agent: (fields) => fields.userAgent,
  referer: (fields) => fields.referer,
  method: (fields) => either(fields.method, fields.request),
  scheme: (fields) => either(fields.scheme, partOfUrl(fields, 1)),
  path: (fields) => either(fields.url, fields.request),
  protocol: (fields) => either(fields.protocol, fields.request),
  status: (fields) => fields.status,
  bytes: (fields) => fields.bytes,
  duration_ms: (fields) => fields.durationMs,
  content_type: (fields) => fields.contentType,
  location: (fields) => fields.location,
  cache_status: (fields) => fields.cacheStatus,
  origin_status: (fields) => fields.originStatus,
  edge_action: (fields) => fields.edgeAction,
} satisfies Record<string, (fields: Fields) => unknown>;

export type Column = keyof typeof COLUMNS;

/** Looking at the length first spares most of the comparisons. */
function isEmpty(text: string): boolean {
  return text.length < 2 ? text === "" || text === "-" : text.length === 6 && text === "(null)";
}

/** A value as a byte string, or null when it is empty. Of a list, as JSON logs keep headers, it is the first item. */
export function stringOf(value: unknown): string | null {
  const item: unknown = typeof value === "object" && Array.isArray(value) ? value[0] : value;
  if (typeof item === "string") return isEmpty(item) ? null : item;
  return typeof item === "number" ? String(item) : null;
}

/** A value that counts something, or null when it is empty, negative or no number. */
export function numberOf(value: unknown): number | null {
  const number = typeof value === "number" ? value : typeof value === "string" && value !== "" ? Number(value) : -1;
  return number >= 0 && number <= Number.MAX_SAFE_INTEGER ? number : null;
}

/** A duration in a unit of `unitMs` milliseconds. A field that the log lacks stays undefined. */
export function toMilliseconds(value: unknown, unitMs: number): number | null | undefined {
  if (value === undefined) return undefined;
  const number = numberOf(value);
  return number === null ? null : number * unitMs;
}

/** A flag as logs write it: a boolean, or its name, or a digit. Undefined when it is none of these. */
export function flagOf(value: unknown): boolean | undefined {
  // Excel saves the words in capitals, and pandas with a capital first.
  const flag = typeof value === "string" ? value.toLowerCase() : value;
  if (flag === true || flag === "true" || flag === 1 || flag === "1") return true;
  return flag === false || flag === "false" || flag === 0 || flag === "0" ? false : undefined;
}

/** For logs that always add the port, and write IPv6 without the brackets that would set it apart. */
export function withoutPort(client: string): string {
  return client.replace(/(?<!^unix):\d+$/, "").replace(/^\[|\]$/g, "");
}

function textOf(value: unknown, plain: boolean): string | null {
  if (value === undefined) return null;
  const bytes = stringOf(value);
  return bytes === null || plain ? bytes : toText(bytes);
}

function urlOf(value: unknown, plain: boolean): string | null {
  if (value === undefined) return null;
  const bytes = stringOf(value);
  return bytes === null || plain ? bytes : toUrl(bytes);
}

/** Null when none was sent, and NaN when the value is no status. */
function statusOf(value: unknown): number | null {
  if (value === null || value === "-" || value === "" || value === "(null)") return null;
  const status = typeof value === "number" || typeof value === "string" ? Number(value) : Number.NaN;
  if (status >= 100 && status <= 999 && Number.isInteger(status)) return status;
  // nginx logs 009 for an answer to HTTP/0.9, which has no status line.
  return status === 0 || status === -1 || status === 9 ? null : Number.NaN;
}

/** After retries the field is a list, such as `502, 200`, of which the last answer was passed on. */
function originStatusOf(value: unknown): number | null {
  if (value === undefined) return null;
  return statusOf(typeof value === "string" ? value.slice(-3).trim() : value) || null;
}

let lastHost: { logged: string | null; name: string | null } = { logged: null, name: null };

function hostOf(logged: string | null): string | null {
  if (logged !== lastHost.logged) {
    const name = /^(?:[^@]*@)?(\[[\da-f:.]+\]|[^\s:/]+?)\.?(?::\d*)?$/i.exec(logged ?? "")?.[1]?.toLowerCase();
    // `_` is nginx's name for the server that takes any host.
    lastHost = { logged, name: name === undefined || name === "_" ? null : name };
  }
  return lastHost.name;
}

/** The target may hold raw spaces, and the version may be absent. */
function splitRequest(line: string): [method: string, target: string, protocol: string | undefined] | undefined {
  const start = /^([A-Za-z][\w-]*) +(?=[/*]|[A-Za-z]+:\/\/)/.exec(line);
  if (start === null) return undefined;
  const rest = line.slice(start[0].length).trimEnd();
  const end = rest.lastIndexOf(" ");
  if (!/^HTTP\/[\d.]+$/.test(rest.slice(end + 1))) return [start[1] as string, rest, undefined];
  return [start[1] as string, rest.slice(0, end).trimEnd(), rest.slice(end + 1)];
}

/** Statuses that servers log, and never send, when the client got no answer. */
function isUnanswered(status: number | null, bytes: number | null): boolean {
  // nginx logs 408 when it gives up on a client and just closes; with a body, the 408 was delivered.
  return status === null || status === 499 || status === 460 || status === 444 || (status === 408 && bytes === 0);
}

/** Over 24 days, and more than the column holds. */
const LONGEST_DURATION_MS = 2 ** 31 - 1;

export function wholeDuration(durationMs: Fields["durationMs"]): number | null {
  const duration = durationMs ?? -1;
  return duration >= 0 && duration <= LONGEST_DURATION_MS ? Math.round(duration) : null;
}

export function toEntry(fields: Fields, parseTime: TimeParser): Parsed {
  const time = parseTime(fields.time);
  if (Number.isNaN(time)) return fields.time === undefined ? "it has no time" : whyUnreadable(fields.time);
  const status = statusOf(fields.status);
  if (Number.isNaN(status)) return fields.status === undefined ? "it has no status" : "its status cannot be read";
  if (fields.url === undefined && fields.request === undefined) return "it has no URL";

  const plain = fields.plain === true;
  const request = fields.request === undefined ? undefined : splitRequest(urlOf(fields.request, plain) ?? "");
  let path = request === undefined ? urlOf(fields.url, plain) : request[1];
  let host = textOf(fields.host, plain);
  let scheme = textOf(fields.scheme, plain);
  const absolute = path === null || path[0] === "/" ? null : ABSOLUTE_URL.exec(path);
  if (absolute !== null) {
    const [, urlScheme = null, urlHost = "", rest = ""] = absolute;
    scheme ??= urlScheme;
    host ??= stringOf(urlHost);
    path = rest[0] === "/" ? rest : `/${rest}`;
  }
  let query: string | null;
  const mark = path === null ? -1 : path.indexOf("?");
  if (path !== null && mark >= 0) {
    query = path.slice(mark + 1);
    path = path.slice(0, mark);
  } else {
    query = urlOf(fields.query, plain);
    if (query?.[0] === "?") query = query.slice(1);
  }

  const size = fields.bytes === "-" ? 0 : numberOf(fields.bytes);
  const bytes = size === null ? null : Math.round(size);
  return {
    time,
    peer: textOf(fields.peer, plain),
    forwardedFor: textOf(fields.forwardedFor, plain),
    host: hostOf(host),
    method: request?.[0] ?? textOf(fields.method, plain),
    scheme: scheme === null ? null : scheme.toLowerCase(),
    path: path || null,
    query: query || null,
    protocol: request?.[2] ?? textOf(fields.protocol, plain),
    status,
    timeout: fields.aborted === true || isUnanswered(status, bytes),
    bytes,
    durationMs: wholeDuration(fields.durationMs),
    userAgent: fields.userAgent === undefined ? undefined : textOf(fields.userAgent, plain),
    referer: fields.referer === undefined ? undefined : urlOf(fields.referer, plain),
    contentType: textOf(fields.contentType, plain),
    location: urlOf(fields.location, plain),
    cacheStatus: textOf(fields.cacheStatus, plain),
    originStatus: originStatusOf(fields.originStatus),
    edgeAction: textOf(fields.edgeAction, plain),
    requestId: textOf(fields.requestId, plain),
  };
}
