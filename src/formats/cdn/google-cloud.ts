// Google Cloud's HTTP load balancers and Cloud CDN. Their JSON leaves out whatever is empty or zero.
import { SECOND } from "../../time.js";
import { drop } from "../entry.js";
import { flagOf, stringOf, toMilliseconds } from "../fields.js";
import type { Format, JsonRecord, Reading } from "../format.js";
import { jsonReader, objectOf } from "../readers/json.js";

const INCOMPLETE = /client_disconnected|client_timed_out|after_partial_response/;

/** An export can also hold the logs of the services behind the balancer, which repeat its requests. */
function isBalancer(record: JsonRecord): boolean {
  const type = stringOf(objectOf(record.resource).type);
  if (type === null) return "requestUrl" in objectOf(record.httpRequest);
  return "httpRequest" in record && /^http_load_balancer$|_lb_rule$/.test(type);
}

function mapRecord(record: JsonRecord): Reading {
  const request = objectOf(record.httpRequest);
  if (!isBalancer(record)) return drop(objectOf(record.resource).type);
  if (stringOf(request.userAgent)?.startsWith("Cloud-CDN-Google")) return drop("cacheFill");
  const payload = objectOf(record.jsonPayload);
  const details = stringOf(payload.statusDetails ?? payload.proxyStatus) ?? "";
  return {
    time: record.timestamp,
    peer: request.remoteIp,
    method: request.requestMethod,
    url: request.requestUrl ?? null,
    protocol: request.protocol,
    status: request.status ?? null,
    aborted: INCOMPLETE.test(details),
    bytes: request.responseSize ?? null,
    durationMs: toMilliseconds(stringOf(request.latency)?.replace(/s$/, ""), SECOND),
    userAgent: request.userAgent ?? null,
    referer: request.referer ?? null,
    cacheStatus: flagOf(request.cacheHit) ? "hit" : flagOf(request.cacheLookup) ? "miss" : null,
    edgeAction: /(?:denied|banned|throttled)_by_security_policy/.test(details) ? "block" : null,
    requestId: record.insertId,
  };
}

const START =
  '{"timestamp":"2026-11-02T10:00:00.123456Z","resource":{"type":"http_load_balancer"},"httpRequest":{"remoteIp":"192.0.2.1","requestUrl":"https://example.com"';

export const googleCloud: Format = {
  name: "google-cloud",
  layer: "balancer",
  recognises: (_, record) => record !== undefined && isBalancer(record),
  createReader: () => jsonReader(mapRecord),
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
  ],
};
