// Fastly's default JSON format, and the names in its other published templates.

import { fieldsNamed } from "../columns/names.js";
import { drop, isRequest } from "../entry.js";
import { flagOf, stringOf, toMilliseconds } from "../fields.js";
import type { Format, JsonRecord, Logged } from "../format.js";
import { jsonOutliner, rolesOf } from "../outline.js";
import { jsonReader } from "../readers/json.js";
import { asUtc } from "../times.js";

const OWN_KEYS = ["fastly_is_edge", "fastly_server", "response_state", "is_edge"];
/** Other logs have these too. */
const COMMON_KEYS = ["cache_state", "time_elapsed"];

/** Fastly's default format fills `client_ip` from a header. These are names that owners give to the socket's address. */
const SOCKET_KEYS = ["socket_ip", "client_socket_ip", "peer_ip", "remote_addr"];

function mapRecord(record: JsonRecord): Logged {
  // With shielding, a miss is logged at the shield as well.
  if (flagOf(record.fastly_is_edge ?? record.is_edge) === false) return drop("shield");
  const isMethod = !stringOf(record.request)?.includes(" ");
  return {
    time: asUtc(record.timestamp ?? record.time_start),
    peer: SOCKET_KEYS.map((key) => record[key]).find((value) => value !== undefined) ?? record.client_ip,
    host: record.host ?? record.request_host,
    request: isMethod ? undefined : record.request,
    method: record.request_method ?? record.method ?? (isMethod ? record.request : undefined),
    url: record.url ?? record.request_url ?? record.request_path,
    query: record.request_query,
    protocol: record.request_protocol ?? record.protocol,
    status: record.response_status ?? record.status,
    bytes: record.response_body_size ?? record.resp_body_size ?? record.response_bytes,
    // Plain `time_elapsed` is microseconds in some templates and milliseconds in others.
    durationMs: toMilliseconds(record.time_elapsed_usec, 1e-3) ?? toMilliseconds(record.time_elapsed_msec, 1),
    userAgent: record.request_user_agent ?? record.user_agent,
    referer: record.request_referer ?? record.referer,
    contentType: record.response_content_type ?? record.content_type,
    location: record.response_location,
    cacheStatus: record.response_state ?? record.cache_status ?? record.cache_state,
  };
}

function isFastly(record: JsonRecord): boolean {
  if (!("client_ip" in record)) return false;
  if (OWN_KEYS.some((key) => key in record)) return true;
  const fields = COMMON_KEYS.some((key) => key in record) ? mapRecord(record) : null;
  if (!isRequest(fields)) return false;
  const named = fieldsNamed(Object.keys(record));
  const read = { ...fields, url: fields.url ?? fields.request };
  return (["time", "url", "status", "userAgent"] as const).every(
    (field) => read[field] !== undefined || !named.has(field),
  );
}

const ROLES = rolesOf({
  timestamp: "time",
  client_ip: "peer",
  socket_ip: "peer",
  request: "request",
  url: "url",
  response_body_size: "size",
  time_elapsed_usec: "duration",
  time_elapsed_msec: "duration",
  request_referer: "referer",
});

function add(key: string, value: string): string {
  return `add "${key}": "%{${value}}V" to the logging endpoint's format`;
}

const START = '{"timestamp":"2026-11-02T10:00:00+0000","client_ip":"192.0.2.1","url":"/a","response_status":200';

export const fastly: Format = {
  name: "fastly",
  layer: "cdn",
  recognises: (_, record) => record !== undefined && isFastly(record),
  createReader: () => jsonReader(mapRecord),
  createOutliner: () => jsonOutliner(mapRecord, ROLES),
  warnings: (_, lines) =>
    lines.some((line) => SOCKET_KEYS.some((key) => line.includes(`"${key}"`)))
      ? []
      : [
          `in Fastly's default format, client_ip is the header Fastly-Client-IP, with which a client can forge Googlebot's address unless the service overwrites it; ${add("socket_ip", "client.ip")}`,
        ],
  advice: {
    ts: add("timestamp", "time.start.msec"),
    path: add("url", "json.escape(req.url)"),
    status: add("response_status", "resp.status"),
    host: `pass --host, or ${add("host", "json.escape(req.http.Host)")}`,
    user_agent: add("request_user_agent", "json.escape(req.http.User-Agent)"),
    referer: add("request_referer", "json.escape(req.http.Referer)"),
    bytes: add("response_body_size", "resp.body_bytes_written"),
    duration_ms: add("time_elapsed_usec", "time.elapsed.usec"),
    content_type: add("response_content_type", "json.escape(resp.http.Content-Type)"),
    location: add("response_location", "json.escape(resp.http.Location)"),
  },
  samples: [
    {
      lines: [
        `<134>2026-11-02T10:00:00Z cache-iad1 logs[123]: ${START},"fastly_is_edge":false}`,
        `${START},"fastly_is_edge":"FALSE"}`,
        `<134>1 2026-11-02T10:00:00Z cache-iad1 logs 123 - - ${START},"request_referer":"(null)","fastly_is_edge":true}`,
      ],
      gives: [{ time: 1793613600000, referer: null }],
      drops: ["shield", "shield"],
    },
    {
      lines: [
        '{"time_start":"2026-11-02 10:00:00","time_elapsed":9,"client_ip":"192.0.2.1","request":"GET","request_path":"/a","request_query":"?x","response_status":"200"}',
      ],
      gives: [{ time: 1793613600000, method: "GET", query: "x", durationMs: null }],
    },
    {
      lines: [`${START},"fastly_is_edge":true,"socket_ip":"203.0.113.9"}`],
      gives: [{ peer: "203.0.113.9" }],
    },
  ],
};
