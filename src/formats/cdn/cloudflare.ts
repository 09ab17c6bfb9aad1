// Cloudflare Logpush, data set http_requests.

import { simplify } from "../columns/names.js";
import { drop } from "../entry.js";
import { flagOf, numberOf, stringOf } from "../fields.js";
import type { Format, JsonRecord, Logged, Reader } from "../format.js";
import { jsonOutliner, rolesOf } from "../outline.js";
import { jsonReader, objectOf, parseJsonLine, renamed } from "../readers/json.js";
import { createTimeParser } from "../times.js";

const STOPPING_ACTION = /^(?:block|drop|(?:js|managed)?_?challenge|(?:force)?_?connection_?close)$/i;

/** The fields that are read. Query engines and shippers write them in lower, snake or camel case. */
const NAMES = new Map(
  `CacheCacheStatus ClientIP ClientRequestHost ClientRequestMethod ClientRequestPath ClientRequestProtocol
  ClientRequestReferer ClientRequestScheme ClientRequestSource ClientRequestURI ClientRequestUserAgent EdgeEndTimestamp
  EdgeResponseBodyBytes EdgeResponseBytes EdgeResponseContentType EdgeResponseStatus EdgeStartTimestamp
  EdgeTimeToFirstByteMs FirewallMatchesActions OriginResponseStatus ParentRayID RayID ResponseHeaders SecurityAction
  SecurityActions WAFAction WorkerSubrequest`
    .split(/\s+/)
    .map((name) => [simplify(name), name]),
);
const OWN_KEY = /^(?:edge.?start.?timestamp|edge.?response.?status|client.?request.?uri)$/i;

const parseTime = createTimeParser();

/** Workers' fetches, Early Hints and the like, which would count a request twice and add 504s that nobody got. */
function internalSourceOf(record: JsonRecord): string | undefined {
  const source = stringOf(record.ClientRequestSource) ?? "eyeball";
  if (source !== "eyeball") return source;
  const isSubrequest = flagOf(record.WorkerSubrequest) === true || (stringOf(record.ParentRayID) ?? "00") !== "00";
  return isSubrequest ? "workerSubrequest" : undefined;
}

function isWholeSeconds(time: unknown): boolean {
  if (typeof time === "number") return time < 1e11;
  return typeof time === "string" && time.includes("T") ? !time.includes(".") : Number(stringOf(time)) < 1e11;
}

function durationOf(record: JsonRecord, start: number): number | null | undefined {
  const { EdgeStartTimestamp: begin, EdgeEndTimestamp: end } = record;
  if (begin !== undefined && end !== undefined && !(isWholeSeconds(end) && isWholeSeconds(begin)))
    return parseTime(end) - start;
  return record.EdgeTimeToFirstByteMs === undefined ? undefined : numberOf(record.EdgeTimeToFirstByteMs);
}

function edgeActionOf(record: JsonRecord): unknown {
  const { SecurityAction, SecurityActions, FirewallMatchesActions, WAFAction } = record;
  if ((SecurityAction ?? SecurityActions ?? FirewallMatchesActions ?? WAFAction) === undefined) return undefined;
  const actions = [SecurityAction, SecurityActions, FirewallMatchesActions, WAFAction].flat();
  return actions.find((action) => typeof action === "string" && STOPPING_ACTION.test(action)) ?? null;
}

const ROLES = rolesOf({
  ClientIP: "peer",
  ClientRequestURI: "url",
  ClientRequestPath: "url",
  ClientRequestReferer: "referer",
  EdgeResponseBytes: "size",
  EdgeResponseBodyBytes: "size",
  RayID: "id",
  EdgeStartTimestamp: "time",
  EdgeEndTimestamp: "time",
  EdgeTimeToFirstByteMs: "duration",
});

function mapRecord(record: JsonRecord): Logged {
  const internal = internalSourceOf(record);
  if (internal !== undefined) return drop(internal);
  const start = parseTime(record.EdgeStartTimestamp ?? record.EdgeEndTimestamp);
  return {
    time: Number.isNaN(start) ? record.EdgeStartTimestamp : start,
    peer: record.ClientIP,
    host: record.ClientRequestHost,
    method: record.ClientRequestMethod,
    scheme: record.ClientRequestScheme,
    url: record.ClientRequestURI ?? record.ClientRequestPath,
    protocol: record.ClientRequestProtocol,
    status: record.EdgeResponseStatus,
    bytes: record.EdgeResponseBytes ?? record.EdgeResponseBodyBytes,
    durationMs: durationOf(record, start),
    userAgent: record.ClientRequestUserAgent,
    referer: record.ClientRequestReferer,
    contentType: record.EdgeResponseContentType,
    location: record.ResponseHeaders === undefined ? undefined : objectOf(record.ResponseHeaders).location,
    cacheStatus: record.CacheCacheStatus,
    originStatus: record.OriginResponseStatus,
    edgeAction: edgeActionOf(record),
    requestId: record.RayID,
  };
}

function isCloudflare(record: JsonRecord | undefined): record is JsonRecord {
  // Spelt otherwise, one such name could be anybody's.
  const keys = Object.keys(record ?? {}).filter((key) => OWN_KEY.test(key));
  return keys.length > 1 || keys.some((key) => ownName(key) === key);
}

function ownName(key: string): string {
  return NAMES.get(simplify(key)) ?? key;
}

function isRespelt(keys: string[]): boolean {
  return keys.some((key) => OWN_KEY.test(key) && ownName(key) !== key);
}

function createRespeller(keys: string[]): (key: string) => string {
  const known = new Map(keys.map((key) => [key, ownName(key)]));
  return (key) => known.get(key) ?? ownName(key);
}

function createReader(keys: string[]): Reader {
  const respell = createRespeller(keys);
  return jsonReader(isRespelt(keys) ? (record) => mapRecord(renamed(record, respell)) : mapRecord);
}

function select(field: string): string {
  return `add ${field} to the Logpush job's fields`;
}

const START = '{"ClientIP":"192.0.2.1","ClientRequestURI":"/\\u00e9?a\\u0026b","EdgeResponseStatus":403';

/** The details are the keys of the first record. */
export const cloudflare: Format<string[]> = {
  name: "cloudflare",
  layer: "cdn",
  recognises: (_, record) => isCloudflare(record),
  learn: (lines) => Object.keys(parseJsonLine(lines.find((line) => isCloudflare(parseJsonLine(line))) ?? "") ?? {}),
  createReader,
  createOutliner: (keys) => jsonOutliner(mapRecord, ROLES, isRespelt(keys) ? createRespeller(keys) : undefined),
  warnings: (keys) =>
    keys.map(ownName).includes("ClientRequestSource")
      ? []
      : [
          `without the field ClientRequestSource, the 504s that Cloudflare logs for Early Hints and Cache API misses cannot be told from real ones; ${select("it")}`,
        ],
  advice: {
    ts: select("EdgeStartTimestamp"),
    ip: select("ClientIP"),
    path: select("ClientRequestURI"),
    status: select("EdgeResponseStatus"),
    host: `pass --host, or ${select("ClientRequestHost")}`,
    user_agent: select("ClientRequestUserAgent"),
    referer: select("ClientRequestReferer"),
    bytes: select("EdgeResponseBytes"),
    duration_ms: `${select("EdgeEndTimestamp")} and set timestamp_format to unixnano, or add EdgeTimeToFirstByteMs`,
    content_type: select("EdgeResponseContentType"),
    location: `make location a custom response field, and ${select("ResponseHeaders")}`,
    cache_status: select("CacheCacheStatus"),
    origin_status: select("OriginResponseStatus"),
    edge_action: select("SecurityAction"),
  },
  samples: [
    {
      lines: [
        `${START},"EdgeStartTimestamp":1793613600002000000,"EdgeEndTimestamp":"1793613600033000000","ParentRayID":"00"}`,
        `${START},"EdgeStartTimestamp":1793613600,"ClientRequestSource":"earlyHintsCache"}`,
        `${START},"EdgeStartTimestamp":1793613600,"ParentRayID":"9a10c0de00000001"}`,
        `${START},"EdgeStartTimestamp":"2026-11-02T10:00:00Z","EdgeEndTimestamp":"2026-11-02T10:00:01Z","EdgeTimeToFirstByteMs":28,"SecurityActions":["log","managedChallenge"]}`,
        `${START},"EdgeStartTimestamp":1793613600,"SecurityAction":"managedChallengeBypassed","OriginResponseStatus":0}`,
      ],
      gives: [
        { time: 1793613600002, durationMs: 31, path: "/%C3%A9", query: "a&b" },
        { durationMs: 28, edgeAction: "managedChallenge" },
        { durationMs: null, edgeAction: null, originStatus: null },
      ],
      drops: ["earlyHintsCache", "workerSubrequest"],
    },
    {
      lines: [
        '{"client_ip":"192.0.2.1","client_request_uri":"/a","edge_response_status":200,"edge_start_timestamp":1793613600,"client_request_source":"eyeball"}',
        '{"clientip":"192.0.2.1","clientrequesturi":"/a","edgeresponsestatus":504,"edgestarttimestamp":1793613600,"clientrequestsource":"earlyHintsCache"}',
      ],
      gives: [{ time: 1793613600000, peer: "192.0.2.1", path: "/a", status: 200 }],
      drops: ["earlyHintsCache"],
    },
  ],
};
