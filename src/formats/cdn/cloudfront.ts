// Amazon CloudFront: legacy and real-time text, and version 2 as text, JSON or Parquet.
import { Failure } from "../../errors.js";
import { SECOND } from "../../time.js";
import { drop } from "../entry.js";
import { undoBackslashes, undoPercents } from "../escapes.js";
import { numberOf, stringOf, toMilliseconds } from "../fields.js";
import type { Format, JsonRecord, Logged, Outliner } from "../format.js";
import { rolesOf } from "../outline.js";
import { FIELDS_PREFIX, firstHeader, rowOutliner, rowReader, sampleRows } from "../readers/w3c.js";
import { mostly } from "../shapes.js";

/** The order of a legacy file. Old ones stop earlier. */
export const LEGACY_FIELDS =
  "date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status cs(Referer) cs(User-Agent) cs-uri-query cs(Cookie) x-edge-result-type x-edge-request-id x-host-header cs-protocol cs-bytes time-taken x-forwarded-for ssl-protocol ssl-cipher x-edge-response-result-type cs-protocol-version fle-status fle-encrypted-fields c-port time-to-first-byte x-edge-detailed-result-type sc-content-type sc-content-len sc-range-start sc-range-end";

const LEGACY_ROW = /^\d{4}-\d\d-\d\d\t\d\d:\d\d:\d\d\t[A-Z]{3}[\w-]*\t\d+\t/;
const OWN_FIELD = /x.edge.|x.host.header|timestamp.ms|cs.protocol.version|time.to.first.byte/;
/** A selection of fields can be named just as other servers' are, but these are never among them. */
const FOREIGN_FIELDS = ["s_ip", "s_port", "s_computername", "sc_substatus", "sc_win32_status", "cs_ip", "cs_uri"];
const ROWS_TO_JUDGE = 20;

function recognises(line: string, record: JsonRecord | undefined): boolean {
  if (record === undefined)
    return line.startsWith(FIELDS_PREFIX) || /(?:^|\t)\d{4}-\d\d-\d\d\t\d\d:\d\d:\d\d(?:\t|$)/.test(line);
  return "cs-uri-stem" in record || "cs_uri_stem" in record || "c-ip" in record || "c_ip" in record;
}

/** Without a field that only CloudFront has, the values must be written as it writes them. */
function confirms(lines: string[]): boolean {
  const header = lines.find((line) => line.startsWith(FIELDS_PREFIX) || line[0] === "{");
  if (header === undefined || OWN_FIELD.test(header)) return true;
  if (lines.some((line) => line.startsWith("#Software:"))) return false;
  if (header[0] === "#" && !lines.some((line) => line[0] !== "#" && line.includes("\t"))) return false;
  const rows = sampleRows(lines, header[0] === "#" ? header : null, ROWS_TO_JUDGE);
  const isForeign = (row: JsonRecord): boolean =>
    FOREIGN_FIELDS.some((name) => name in row) || / |\+\(/.test(stringOf(row.cs_user_agent) ?? "");
  // Its seconds have three decimals. A number loses its zeros, but most are not whole.
  const taken = rows.flatMap((row) => stringOf(row.time_taken) ?? []).filter((text) => text !== "0");
  return !rows.some(isForeign) && !mostly(taken, (text) => /^\d+$|\.\d{4}$/.test(text));
}

/** One of the two is the distribution's own name. Real-time logs have them the other way round. */
function hostOf(row: JsonRecord): unknown {
  const isSite = (host: unknown): boolean => stringOf(host)?.endsWith(".cloudfront.net") === false;
  return !isSite(row.x_host_header) && isSite(row.cs_host) ? row.cs_host : row.x_host_header;
}

function wasCutShort(row: JsonRecord): boolean {
  if ((numberOf(row.sc_status) ?? 0) >= 400) return false;
  if (/^Client(?:CommError|HungUpRequest)$/.test(stringOf(row.x_edge_detailed_result_type) ?? "")) return true;
  if (row.x_edge_result_type !== "Error") return false;
  // `Error` is also the result of a custom error page, whatever status that is sent with, and then the answer started
  // as one too. Without that field, only a body that is shorter than its stated length shows a client that left.
  const [sent, stated] = [numberOf(row.sc_bytes), numberOf(row.sc_content_len)];
  const isShort = sent !== null && stated !== null && row.cs_method !== "HEAD" ? sent < stated : undefined;
  const started = stringOf(row.x_edge_response_result_type);
  return started === null ? isShort === true : started !== "Error" && isShort !== false;
}

function warnings(header: string | null, lines: string[]): string[] {
  const isUnclear = (row: JsonRecord): boolean =>
    row.x_edge_result_type === "Error" &&
    numberOf(row.sc_status) === 200 &&
    (row.x_edge_response_result_type ?? row.x_edge_detailed_result_type) === undefined;
  if (
    !sampleRows(
      lines.filter((line) => line.includes("Error")),
      header,
      ROWS_TO_JUDGE,
    ).some(isUnclear)
  )
    return [];
  return [
    `status 200 with the result Error is read as a custom error page, though it can also be a client that left; ${select("x-edge-response-result-type")}`,
  ];
}

function mapRow(row: JsonRecord): Logged {
  // The retired RTMP distributions logged player events.
  if (row.x_event !== undefined) return drop("rtmpEvent");
  const clock = typeof row.date === "string" && typeof row.time === "string" ? `${row.date}T${row.time}Z` : undefined;
  const chain = undoPercents(row.x_forwarded_for);
  return {
    time: stringOf(row.timestamp_ms ?? row.timestamp) ?? clock,
    peer: row.c_ip,
    forwardedFor: typeof chain === "string" ? undoBackslashes(chain) : chain,
    host: hostOf(row),
    method: row.cs_method,
    scheme: row.cs_protocol,
    url: undoPercents(row.cs_uri_stem),
    query: undoPercents(row.cs_uri_query),
    protocol: row.cs_protocol_version,
    status: row.sc_status,
    aborted: wasCutShort(row),
    bytes: row.sc_bytes,
    durationMs: toMilliseconds(row.time_taken, SECOND),
    // Files up to about 2019 encode the agent twice.
    userAgent: undoPercents(undoPercents(row.cs_user_agent)),
    referer: undoPercents(row.cs_referer),
    contentType: undoPercents(row.sc_content_type),
    cacheStatus: row.x_edge_result_type,
    edgeAction: row.x_edge_detailed_result_type === "ClientGeoBlocked" ? "block" : undefined,
    requestId: row.x_edge_request_id,
  };
}

const ROLES = rolesOf({
  date: "date",
  time: "time",
  timestamp: "time",
  timestamp_ms: "time",
  time_taken: "duration",
  c_ip: "peer",
  x_forwarded_for: "chain",
  cs_uri_stem: "url",
  cs_uri_query: "query",
  cs_referer: "referer",
  sc_bytes: "size",
  x_edge_request_id: "id",
});

function createOutliner(header: string | null): Outliner {
  let sizeMatters = false;
  const map = (row: JsonRecord): Logged => {
    sizeMatters = row.x_edge_result_type === "Error" && (numberOf(row.sc_status) ?? 0) < 400;
    return mapRow(row);
  };
  const outline = rowOutliner(header, map, ROLES);
  return (line) => {
    const found = outline(line);
    return found && !sizeMatters ? { ...found, unitMs: SECOND, escape: "%" } : undefined;
  };
}

function legacyHeader(lines: string[]): string {
  const row = lines.find((line) => LEGACY_ROW.test(line));
  if (row === undefined)
    throw new Failure("it has no #Fields line; pass the names of its fields, in order, as --log-format");
  return `${FIELDS_PREFIX} ${LEGACY_FIELDS.split(" ", row.trimEnd().split("\t").length).join(" ")}`;
}

function select(field: string): string {
  return `select the field ${field} in the distribution's log delivery`;
}

/** The details are the first header. */
export const cloudfront: Format<string | null> = {
  name: "cloudfront",
  layer: "cdn",
  headerPrefix: FIELDS_PREFIX,
  recognises,
  confirms,
  learn: (lines) => firstHeader(lines, legacyHeader),
  createReader: (first, _, header) => rowReader(first && (header ?? first), mapRow),
  createOutliner: (first, _, header) => createOutliner(first && (header ?? first)),
  warnings,
  advice: {
    ts: select("timestamp(ms), or date and time,"),
    ip: select("c-ip"),
    path: select("cs-uri-stem"),
    status: select("sc-status"),
    host: `pass --host, or ${select("x-host-header")}`,
    user_agent: select("cs(User-Agent)"),
    referer: select("cs(Referer)"),
    bytes: select("sc-bytes"),
    duration_ms: select("time-taken"),
    content_type: select("sc-content-type"),
    cache_status: select("x-edge-result-type"),
  },
  samples: [
    {
      lines: [
        "#Fields: date time c-ip x-host-header cs-uri-stem sc-status time-taken cs(User-Agent)",
        "2026-11-02\t10:00:00\t192.0.2.1\texample.com\t/caf%25C3%25A9%\t200\t0.012\tA%2520Bot\t",
        "#Fields:\ttimestamp\tc-ip\tcs-uri-stem\tsc-status\tcs-uri-query\tx-edge-result-type\tx-edge-response-result-type",
        "1793613600.541\t192.0.2.1\t/a?x=%252F\t200\tx=%252F\tError\tMiss",
        "1793613600.541\t192.0.2.1\t/app/route\t200\t-\tError\tError",
      ],
      gives: [
        { time: 1793613600000, host: "example.com", path: "/caf%C3%A9%", durationMs: 12, userAgent: "A Bot" },
        { time: 1793613600541, path: "/a", query: "x=%2F", timeout: true },
        { path: "/app/route", timeout: false },
      ],
    },
    {
      lines: [
        "#Fields: c-ip date time cs-uri-stem sc-status cs(User-Agent)",
        "192.0.2.1\t2026-11-02\t10:00:00\t/a%252F\t200\tA%20Bot",
      ],
      gives: [{ path: "/a%2F", userAgent: "A Bot" }],
    },
    {
      lines: [
        "2026-11-02\t10:00:00\tFRA2\t0\t192.0.2.1\tGET\td1.cloudfront.net\t/a\t000\t-\tBot\t-\t-\tError\tid\texample.com",
      ],
      gives: [{ host: "example.com", status: null, timeout: true, requestId: "id" }],
    },
    {
      lines: [
        '{"timestamp(ms)":"1793613600123","c-ip":"192.0.2.1","cs-uri-stem":"/a","sc-status":"200","cs(User-Agent)":"A%20Bot"}',
        '{"timestamp_ms":"1793613600123","c_ip":"192.0.2.1","cs_uri_stem":"/a","sc_status":"200","cs_User_Agent":null}',
      ],
      gives: [
        { time: 1793613600123, userAgent: "A Bot" },
        { time: 1793613600123, userAgent: null },
      ],
    },
  ],
};
