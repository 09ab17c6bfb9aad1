// Reads lines by a server's format string. Each field is matched once, in turn, so no line can make it backtrack.
import { escapeRegex } from "../../regex.js";
import { SECOND } from "../../time.js";
import { encodePath, undoBackslashes } from "../escapes.js";
import { type Fields, stringOf, toMilliseconds } from "../fields.js";
import type { Outliner, Reader } from "../format.js";
import { type Member, NUMBER, outlineRecord, rolesOf } from "../outline.js";
import { MONTH } from "../times.js";
import { parseTemplate, type Template } from "./directives.js";

type Values = Record<string, string | undefined>;

/** Items joined by `, `, ` : ` or `; `, as in forwarded chains, retries and content types. */
const LIST = "(?:[,;] | : |[^ ]){0,2000}?";

/** What a variable looks like, where the text after it does not tell where it ends. */
const SHAPES: [name: RegExp, shape: string][] = [
  [/^time_local$/, String.raw`\d\d/${MONTH}/\d{4}:[\d:.]+ [+-]\d{4}`],
  [/^time_iso8601$/, String.raw`\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:?\d\d)`],
  [/^(?:msec|request_time)$/, String.raw`\d+(?:\.\d+)?|-`],
  [/^(?:(?:first_)?status|(?:body_)?bytes_sent|m\w+seconds|fraction)$/, String.raw`\d+|-`],
  [/^year$/, String.raw`\d{4}`],
  [/^month$/, String.raw`${MONTH}|\d\d`],
  [/^(?:day|hour|minute|second)$/, String.raw`\d\d`],
  [/^zone$/, String.raw`[+-]\d{4}`],
  [/^(?:realip_)?remote_(?:addr|host)$/, String.raw`[\w.:%-]{1,255}`],
  [/^is_args$/, String.raw`\??`],
  [/^request_method$/, String.raw`[\w-]*`],
];

/** Where another variable follows at once, as in `$host$uri$is_args$args`. */
const SHAPES_BEFORE_VARIABLE: [name: RegExp, shape: string][] = [
  [/host$|^server_name$/, String.raw`[\w.:-]*`],
  [/uri$/, '[^? "]*'],
];

/** Matches the variables after `index` and their texts, up to the end of the line. */
function restOfLine({ texts }: Template, index: number): string {
  // Variables with no text between them are matched as one, or every way to divide a word among them would be tried.
  const ends = texts.slice(index + 2).filter((text, at, all) => text !== "" || at === all.length - 1);
  const rest = ends.map((text) => `[^${escapeRegex(text[0] ?? " ")}]*${escapeRegex(text)}`);
  return `(?=${rest.join("")}$)`;
}

function patternOf(template: Template, index: number): string {
  const name = template.variables[index] as string;
  const after = template.texts[index + 1] as string;
  const isLast = index === template.variables.length - 1;
  const isQuoted =
    template.texts
      .slice(0, index + 1)
      .join("")
      .split('"').length %
      2 ===
    0;
  const shape = SHAPES.find(([pattern]) => pattern.test(name))?.[1];
  if (shape !== undefined) return `(${shape}${isQuoted ? "|" : ""})${escapeRegex(after)}`;
  if (after === "" && !isLast) return `(${SHAPES_BEFORE_VARIABLE.find(([pattern]) => pattern.test(name))?.[1] ?? ""})`;

  const end = after === "" ? "$" : escapeRegex(after);
  if (name === "request" && !isQuoted) return String.raw`(\w+ [^ ]+ HTTP/[\d.]+|[^ ]*?)${escapeRegex(after)}`;
  if (/^upstream_|forwarded_for$|content_type$/.test(name) && (after[0] === " " || !isQuoted)) {
    return `(${LIST})${after === "" ? "(?= |$)" : after[0] === " " ? `(?<![,;]| :)(?! : )${end}` : end}`;
  }
  if (isQuoted) return String.raw`((?:[^\\]|\\.)*?)${end}`;
  // An agent holds spaces, so without quotes it ends where just the remaining fields are left.
  if (name === "http_user_agent" && after[0] === " ") return `(.{0,2000})${end}${restOfLine(template, index)}`;
  return /host$|^server_name$/.test(name) ? `([^ ]*?)${after === "" ? "(?= |$)" : end}` : `(.*?)${end}`;
}

/** The first that has a value on this line; if none has, whether the log has any of them. */
function firstOf(...values: (string | undefined)[]): string | undefined {
  return values.find((value) => stringOf(value) !== null) ?? values.find((value) => value !== undefined);
}

function timeOf(values: Values): string | undefined {
  const { year, month, day, hour, minute, second = "00", fraction = "0", zone = "" } = values;
  const whole = values.msec ?? values.time_iso8601 ?? values.time_local;
  if (whole !== undefined || minute === undefined) return whole;
  const date = Number(month) > 0 ? `${year}-${month}-${day}` : `${day}/${month}/${year}`;
  return `${date} ${hour}:${minute}:${second}.${fraction}${zone}`;
}

function toFields(values: Values): Fields {
  const path = values.uri ?? values.document_uri;
  return {
    time: timeOf(values),
    peer: values.remote_addr ?? values.remote_host ?? values.the_real_ip ?? values.realip_remote_addr,
    forwardedFor: firstOf(
      values.http_x_forwarded_for ?? values.proxy_add_x_forwarded_for,
      values.http_cf_connecting_ip,
      values.http_true_client_ip,
      values.http_x_real_ip,
      values.proxy_protocol_addr,
    ),
    host: firstOf(values.host, values.http_host, values.server_name),
    request: values.request,
    method: values.request_method,
    scheme: firstOf(values.http_x_forwarded_proto, values.scheme),
    url: values.request === undefined ? (values.request_uri ?? (path && encodePath(path))) : undefined,
    // After a rewrite `$args` is no longer the client's.
    query: (values.request ?? values.request_uri) === undefined ? (values.args ?? values.query_string) : undefined,
    protocol: values.server_protocol,
    status: values.status ?? values.first_status,
    aborted: values.connection_status === "X" || (values.request_completion ?? "OK") !== "OK",
    bytes: values.body_bytes_sent ?? values.bytes_sent,
    durationMs:
      toMilliseconds(values.microseconds, 1e-3) ??
      toMilliseconds(values.milliseconds, 1) ??
      toMilliseconds(values.request_time, SECOND),
    userAgent: values.http_user_agent,
    referer: values.http_referer ?? values.http_referrer,
    contentType: values.sent_http_content_type ?? values.upstream_http_content_type,
    location: values.sent_http_location ?? values.upstream_http_location,
    cacheStatus: values.upstream_cache_status,
    originStatus: values.upstream_status,
    requestId: values.request_id,
  };
}

/** Reads a line's variables, or says why it cannot. Notes their places in `members`, if that is given. */
function variableReader(template: Template): (line: string, members?: Member[]) => Values | string {
  const start = template.texts[0] as string;
  const steps = template.variables.map((name, index) => ({
    name,
    pattern: new RegExp(patternOf(template, index), "sy"),
  }));
  return (line, members) => {
    if (!line.startsWith(start)) return "it does not start as the log format does";
    const values: Values = {};
    let at = start.length;
    let number = 0;
    for (const { name, pattern } of steps) {
      number++;
      pattern.lastIndex = at;
      const value = pattern.exec(line)?.[1];
      if (value === undefined) return `it is cut short, or differs from the log format at field ${number}`;
      values[name] = undoBackslashes(value);
      members?.push({ start: at, end: at + value.length, path: [name] });
      at = pattern.lastIndex;
    }
    return values;
  };
}

export function templateReader(pasted: string): Reader {
  const read = variableReader(parseTemplate(pasted));
  return (line) => {
    const values = read(line);
    return typeof values === "string" ? values : toFields(values);
  };
}

const ROLES = rolesOf({
  time_local: "time",
  time_iso8601: "time",
  remote_addr: "peer",
  remote_host: "peer",
  http_x_forwarded_for: "chain",
  request: "request",
  request_uri: "url",
  body_bytes_sent: "size",
  bytes_sent: "size",
  http_referer: "referer",
  request_id: "id",
  request_time: "duration",
  milliseconds: "duration",
  microseconds: "duration",
});
const UNITS_MS: Record<string, number> = { request_time: SECOND, milliseconds: 1, microseconds: 1e-3 };

export function templateOutliner(pasted: string): Outliner {
  const read = variableReader(parseTemplate(pasted));
  return (line) => {
    const members: Member[] = [];
    const values = read(line, members);
    const names = members.map(({ path: [name = ""] }) => name);
    if (typeof values === "string" || values.msec !== undefined) return undefined;
    const after = (name: string): string => line[members[names.indexOf(name)]?.end ?? -1] ?? "";
    // Where an agent without quotes ends depends on what follows it, and a URL can hold most characters.
    if (after("http_user_agent") === " " || !'" \t'.includes(after("request"))) return undefined;
    const cells = outlineRecord(line, members, values, toFields, ROLES).cells.map((cell, at) => {
      const isNumber = NUMBER.test(line.slice(cell.start, cell.end));
      // Each variable must fit its pattern, read or not, and most patterns take any number if they take one.
      const isFree = isNumber && !/^(?:year|month|day|hour|minute|second)$/.test(names[at] ?? "");
      if (cell.role === "unread") return { ...cell, role: isFree ? ("number" as const) : ("same" as const) };
      const isUnfit = cell.role === "duration" ? !isNumber : cell.role === "chain" && line[cell.end] !== '"';
      return isUnfit ? { ...cell, role: "same" as const } : cell;
    });
    const [duration = "", ...others] = names.filter((_, at) => cells[at]?.role === "duration");
    return others.length > 0 ? undefined : { cells, unitMs: UNITS_MS[duration] };
  };
}
