// Amazon CloudFront: legacy and real-time text, and version 2 as text, JSON or Parquet.
import { SECOND } from "../../time.js";
import { undoBackslashes, undoPercents } from "../escapes.js";
import { stringOf, toMilliseconds } from "../fields.js";
import type { Format, JsonRecord, Reading } from "../format.js";
import { jsonReader } from "../readers/json.js";
import { FIELDS_PREFIX, firstHeader, plainName, w3cReader } from "../readers/w3c.js";

/** The order of a legacy file. Old ones stop earlier. */
const LEGACY_FIELDS =
  "date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status cs(Referer) cs(User-Agent) cs-uri-query cs(Cookie) x-edge-result-type x-edge-request-id x-host-header cs-protocol cs-bytes time-taken x-forwarded-for ssl-protocol ssl-cipher x-edge-response-result-type cs-protocol-version fle-status fle-encrypted-fields c-port time-to-first-byte x-edge-detailed-result-type sc-content-type sc-content-len sc-range-start sc-range-end";

const LEGACY_ROW = /^\d{4}-\d\d-\d\d\t\d\d:\d\d:\d\d\t[A-Z]{3}[\w-]*\t\d+\t/;
const OWN_FIELD = /x.edge.|x.host.header|timestamp.ms|cs.protocol.version|sc.content.type|time.to.first.byte/;

/** A selection of fields can look just like IIS's, which separates by spaces and counts whole milliseconds. */
const SELECTED_ROW = /^\d{4}-\d\d-\d\d\t\d\d:\d\d:\d\d\t/;

function wasCutShort(row: JsonRecord): boolean {
  if (row.x_edge_detailed_result_type === "ClientCommError" && Number(row.sc_status) < 400) return true;
  if (row.x_edge_result_type !== "Error") return false;
  // `Error` is also the result of every 4xx and 5xx, and then the answer started as one too.
  const started = row.x_edge_response_result_type;
  return started === undefined ? Number(row.sc_status) < 300 : started !== "Error" && Number(row.sc_status) < 400;
}

function mapRow(row: JsonRecord): Reading {
  // The retired RTMP distributions logged player events.
  if (row.x_event !== undefined) return null;
  const clock = typeof row.date === "string" && typeof row.time === "string" ? `${row.date}T${row.time}Z` : undefined;
  // Real-time logs have the viewer's host in `cs-host`; the others have the distribution's own name there.
  const viewerHost = row.timestamp === undefined ? undefined : row.cs_host;
  const chain = undoPercents(row.x_forwarded_for);
  return {
    time: stringOf(row.timestamp_ms ?? row.timestamp) ?? clock,
    peer: row.c_ip,
    forwardedFor: typeof chain === "string" ? undoBackslashes(chain) : chain,
    host:
      viewerHost !== undefined && /\.cloudfront\.net$/.test(stringOf(row.x_host_header) ?? ".cloudfront.net")
        ? viewerHost
        : row.x_host_header,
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

function mapRecord(record: JsonRecord): Reading {
  return mapRow(Object.fromEntries(Object.entries(record).map(([name, value]) => [plainName(name), value])));
}

function legacyHeader(lines: string[]): string {
  const row = lines.find((line) => LEGACY_ROW.test(line));
  return `${FIELDS_PREFIX} ${LEGACY_FIELDS.split(" ", row?.trimEnd().split("\t").length).join(" ")}`;
}

function select(field: string): string {
  return `select the field ${field} in the distribution's log delivery`;
}

/** The details are the log's first header, or null for JSON. */
export const cloudfront: Format<string | null> = {
  name: "cloudfront",
  layer: "cdn",
  headerPrefix: FIELDS_PREFIX,
  recognises(line, record) {
    if (record === undefined) return line.startsWith(FIELDS_PREFIX) ? OWN_FIELD.test(line) : SELECTED_ROW.test(line);
    return (
      ("cs-uri-stem" in record || "cs_uri_stem" in record || OWN_FIELD.test(Object.keys(record).join())) &&
      !/"(?:s.ip|sc.substatus|s.port)"/.test(line)
    );
  },
  learn: (lines) => firstHeader(lines) ?? (lines.some((line) => line[0] === "{") ? null : legacyHeader(lines)),
  createReader: (first, _, header) => (first === null ? jsonReader(mapRecord) : w3cReader(header ?? first, mapRow)),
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
        "#Fields:\ttimestamp\tc-ip\tcs-uri-stem\tsc-status\tcs-uri-query\tx-edge-result-type",
        "1793613600.541\t192.0.2.1\t/a?x=%252F\t200\tx=%252F\tError",
      ],
      gives: [
        { time: 1793613600000, host: "example.com", path: "/caf%C3%A9%", durationMs: 12, userAgent: "A Bot" },
        { time: 1793613600541, path: "/a", query: "x=%2F", timeout: true },
      ],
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
