// Cloud Logging's entries with an `httpRequest`, from any service. Their JSON leaves out whatever is empty or zero.
import { SECOND } from "../../time.js";
import { drop } from "../entry.js";
import { flagOf, numberOf, stringOf, toMilliseconds } from "../fields.js";
import type { Format, JsonRecord, Logged } from "../format.js";
import { jsonOutliner, rolesOf } from "../outline.js";
import { jsonReader, objectOf, parseJsonLine } from "../readers/json.js";

const INCOMPLETE = /client_disconnected|client_timed_out|after_partial_response/;

/** What stands in front of services such as Cloud Run, which then log the same requests again. */
const FRONT = /^http_load_balancer$|_lb_rule$|^firebase_domain$|^edgecache\./;

/** App Engine has the request in its payload, and little more than the status in `httpRequest`. */
function requestOf(record: JsonRecord): JsonRecord {
  const { resource, ip, method, httpVersion, referrer, ...rest } = objectOf(record.protoPayload);
  if (typeof resource !== "string" || ip === undefined) return objectOf(record.httpRequest);
  return {
    ...rest,
    requestUrl: resource,
    remoteIp: ip,
    requestMethod: method,
    protocol: httpVersion,
    referer: referrer,
  };
}

function typeOf(record: JsonRecord): string | null {
  return stringOf(objectOf(record.resource).type);
}

function isFront(record: JsonRecord): boolean {
  return FRONT.test(typeOf(record) ?? "http_load_balancer");
}

function isRequest(record: JsonRecord): boolean {
  return "requestUrl" in requestOf(record) || ("httpRequest" in record && FRONT.test(typeOf(record) ?? ""));
}

function durationOf(latency: unknown): number | null | undefined {
  if (typeof latency !== "object" || latency === null)
    return toMilliseconds(stringOf(latency)?.replace(/s$/, ""), SECOND);
  const { seconds, nanos } = objectOf(latency);
  return (numberOf(seconds) ?? 0) * SECOND + (numberOf(nanos) ?? 0) / 1e6;
}

function mapRecord(record: JsonRecord, isOfFront: boolean): Logged {
  if (!isRequest(record)) return drop("message");
  // A file has one layer. Where it mixes two, the outer has every request.
  if (isFront(record) !== isOfFront) return drop(typeOf(record));
  const request = requestOf(record);
  if (stringOf(request.userAgent)?.startsWith("Cloud-CDN-Google")) return drop("cacheFill");
  const payload = objectOf(record.jsonPayload);
  const details = stringOf(payload.statusDetails ?? payload.proxyStatus) ?? "";
  return {
    time: record.timestamp ?? record.time,
    peer: request.remoteIp,
    host: request.host,
    method: request.requestMethod,
    url: request.requestUrl ?? null,
    protocol: request.protocol,
    status: request.status ?? null,
    aborted: INCOMPLETE.test(details),
    bytes: request.responseSize ?? null,
    durationMs: durationOf(request.latency),
    userAgent: request.userAgent ?? null,
    referer: request.referer ?? null,
    cacheStatus: flagOf(request.cacheHit) ? "hit" : flagOf(request.cacheLookup) ? "miss" : null,
    edgeAction: /(?:denied|banned|throttled)_by_security_policy/.test(details) ? "block" : null,
    requestId: record.insertId,
  };
}

const ROLES = rolesOf({
  timestamp: "time",
  insertId: "id",
  "httpRequest.remoteIp": "peer",
  "httpRequest.requestUrl": "url",
  "httpRequest.referer": "referer",
  "httpRequest.responseSize": "size",
  "httpRequest.latency": "duration",
});

function learn(lines: string[]): boolean {
  return lines.some((line) => {
    const record = parseJsonLine(line);
    return record !== undefined && isRequest(record) && isFront(record);
  });
}

const START =
  '{"timestamp":"2026-11-02T10:00:00.123456Z","resource":{"type":"http_load_balancer"},"httpRequest":{"remoteIp":"192.0.2.1","requestUrl":"https://example.com"';
const MESSAGE =
  '{"insertId":"a","logName":"projects/a/logs/stdout","resource":{"type":"gae_app"},"textPayload":"ready"}';

/** The details say whether the log is a balancer's rather than a service's. */
export const googleCloud: Format<boolean> = {
  name: "google-cloud",
  layer: "balancer",
  recognises: (_, record) => record !== undefined && isRequest(record),
  learn,
  layerOf: (isOfFront) => (isOfFront ? "balancer" : "origin"),
  createReader: (isOfFront) => jsonReader((record) => mapRecord(record, isOfFront)),
  createOutliner: (isOfFront) => jsonOutliner((record) => mapRecord(record, isOfFront), ROLES),
  advice: {},
  samples: [
    {
      lines: [
        `${START},"latency":"0.012s"}}`,
        `${START},"status":206,"userAgent":"Cloud-CDN-Google (GFE/2.0)"}}`,
        `${START.replace("http_load_balancer", "cloud_run_revision")},"status":200}}`,
        `${START},"status":403},"jsonPayload":{"statusDetails":"denied_by_security_policy"}}`,
      ],
      gives: [
        { time: 1793613600123, path: "/", status: null, timeout: true, durationMs: 12 },
        { edgeAction: "block", timeout: false },
      ],
      drops: ["cacheFill", "cloud_run_revision"],
    },
    {
      lines: [
        MESSAGE,
        `${START.replace("http_load_balancer", "k8s_container")},"status":200,"latency":{"seconds":1,"nanos":5000000}}}`,
        '{"timestamp":"2026-11-02T10:00:00Z","resource":{"type":"gae_app"},"httpRequest":{"status":404},"protoPayload":{"ip":"192.0.2.1","method":"GET","resource":"/a?x","host":"example.com","status":404,"latency":"0.012s","userAgent":"Bot"}}',
      ],
      gives: [{ durationMs: 1005 }, { host: "example.com", path: "/a", status: 404, durationMs: 12, userAgent: "Bot" }],
      drops: ["message"],
    },
  ],
};

/** What the other folders of a sink are taken for, so that the whole of it can be read. */
export const cloudLogging: Format<boolean> = {
  ...googleCloud,
  name: "cloud-logging",
  isGeneric: true,
  isLastResort: true,
  recognises: (_, record) => record !== undefined && "logName" in record && "insertId" in record,
  warnings: () => ["it starts with messages and no request; if they are access log lines, pass their --log-format"],
  samples: [{ lines: [MESSAGE], gives: [], drops: ["message"] }],
};
