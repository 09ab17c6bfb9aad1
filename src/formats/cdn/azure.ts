// Azure Front Door, Azure CDN and Application Gateway. Firewall, probe and performance records share their streams.
import { SECOND } from "../../time.js";
import { drop } from "../entry.js";
import { undoPluses } from "../escapes.js";
import { flagOf, stringOf, toMilliseconds } from "../fields.js";
import type { Format, JsonRecord, Logged } from "../format.js";
import { jsonOutliner, rolesOf } from "../outline.js";
import { jsonReader, objectOf } from "../readers/json.js";

/** What a version 1 gateway adds to the query. */
const BOOKKEEPING = /^(?:X-AzureApplicationGateway-|SERVER-(?:ROUTED|STATUS)=)/;

function categoryOf(record: JsonRecord | undefined): string {
  return record?.properties === undefined
    ? ""
    : (stringOf(record.category ?? record.operationName)?.toLowerCase() ?? "");
}

function mapFrontDoor(record: JsonRecord): Logged {
  const values = objectOf(record.properties);
  if (!/^(?:frontdoor|azurecdn)accesslog$/.test(categoryOf(record)))
    return drop(record.category ?? record.operationName);
  // The classic tier logs the hop to the shield too.
  if (flagOf(values.isReceivedFromClient) === false) return drop("shield");
  return {
    time: record.time,
    // `clientIp` follows X-Forwarded-For, so anyone can choose it.
    peer: values.socketIp,
    method: values.httpMethod,
    url: values.requestUri,
    protocol: stringOf(values.httpVersion)?.replace(/^(\d\.\d)[.\d]*$/, "HTTP/$1"),
    status: values.httpStatusCode,
    aborted: (values.errorInfo ?? values.ErrorInfo) === "ClientDisconnected",
    bytes: values.responseBytes,
    durationMs: toMilliseconds(values.timeTaken, SECOND),
    userAgent: values.userAgent,
    referer: values.referer,
    cacheStatus: values.cacheStatus,
    requestId: values.trackingReference,
  };
}

function mapGateway(record: JsonRecord): Logged {
  const values = objectOf(record.properties);
  if (!categoryOf(record).startsWith("applicationgatewayaccess")) return drop(record.category ?? record.operationName);
  // The gateway's own health checks come from loopback.
  if (values.clientIP === "127.0.0.1") return drop("healthCheck");
  const isVersion1 = stringOf(values.instanceId)?.startsWith("ApplicationGatewayRole_IN_");
  // `host`, `requestUri` and `requestQuery` are as after any rewrite.
  const original = stringOf(values.originalRequestUriWithArgs);
  const pairs = original === null ? stringOf(values.requestQuery)?.split("&") : undefined;
  return {
    time: record.timeStamp ?? record.time ?? record.timestamp,
    peer: values.clientIP,
    host: stringOf(values.originalHost) ?? values.host,
    method: values.httpMethod,
    url: original ?? values.requestUri,
    query: pairs?.filter((pair) => !BOOKKEEPING.test(pair)).join("&"),
    protocol: values.httpVersion,
    status: values.httpStatus,
    aborted: /^ERRORINFO_CLIENT_(?:CLOSED_REQUEST|TIMED_OUT)$/.test(stringOf(values.error_info) ?? ""),
    bytes: values.sentBytes,
    durationMs: toMilliseconds(values.timeTaken, isVersion1 ? 1 : SECOND),
    userAgent: undoPluses(values.userAgent),
    originStatus: values.serverStatus,
    requestId: values.transactionId,
  };
}

const FRONT_DOOR_ROLES = rolesOf({
  time: "time",
  "properties.socketIp": "peer",
  "properties.requestUri": "url",
  "properties.responseBytes": "size",
  "properties.timeTaken": "duration",
  "properties.referer": "referer",
  "properties.trackingReference": "id",
});

const TIME = '{"time":"2026-11-02T10:00:00.1230000Z"';

export const frontDoor: Format = {
  name: "front-door",
  layer: "cdn",
  recognises: (_, record) => /^(?:frontdoor|azurecdn)/.test(categoryOf(record)),
  createReader: () => jsonReader(mapFrontDoor),
  createOutliner: () => jsonOutliner(mapFrontDoor, FRONT_DOOR_ROLES),
  advice: { ip: "export the records with socketIp, since anyone can forge clientIp" },
  samples: [
    {
      lines: [
        `${TIME},"category":"FrontDoorWebApplicationFirewallLog","properties":{"action":"Block"}}`,
        `${TIME},"category":"FrontDoorAccessLog","properties":{"clientIp":"66.249.66.1","socketIp":"192.0.2.1","httpVersion":"2.0.0.0","requestUri":"https://example.com:443/a","httpStatusCode":"0","timeTaken":"30.012"}}`,
      ],
      gives: [{ peer: "192.0.2.1", forwardedFor: null, protocol: "HTTP/2.0", status: null, durationMs: 30012 }],
      drops: ["FrontDoorWebApplicationFirewallLog"],
    },
    {
      lines: [
        `${TIME},"category":"AzureCdnAccessLog","properties":{"clientIp":"66.249.66.1","socketIp":"192.0.2.1","requestUri":"https://example.com/a","httpStatusCode":"200"}}`,
      ],
      gives: [{ peer: "192.0.2.1" }],
    },
  ],
};

const GATEWAY = `${TIME},"category":"ApplicationGatewayAccessLog","properties":{"httpStatus":200,"requestUri":"/b"`;

export const applicationGateway: Format = {
  name: "application-gateway",
  layer: "balancer",
  recognises: (_, record) => categoryOf(record).startsWith("applicationgateway"),
  createReader: () => jsonReader(mapGateway),
  advice: {},
  samples: [
    {
      lines: [
        `${GATEWAY},"clientIP":"127.0.0.1"}}`,
        `${GATEWAY},"clientIP":"192.0.2.1","host":"10.0.0.4","originalHost":"example.com","originalRequestUriWithArgs":"/a","requestQuery":"page=a","timeTaken":0.012}}`,
        `${GATEWAY},"clientIP":"192.0.2.1","instanceId":"ApplicationGatewayRole_IN_0","requestQuery":"x=1&X-AzureApplicationGateway-CACHE-HIT=0&SERVER-STATUS=200","timeTaken":12}}`,
      ],
      gives: [
        { host: "example.com", path: "/a", query: null, durationMs: 12 },
        { path: "/b", query: "x=1", durationMs: 12 },
      ],
      drops: ["healthCheck"],
    },
  ],
};
