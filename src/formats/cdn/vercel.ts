// Vercel's log drains. Outside `proxy`, host and path are those of the deployment and the route.

import { drop } from "../entry.js";
import { stringOf } from "../fields.js";
import type { Format, JsonRecord, Logged } from "../format.js";
import { jsonOutliner, rolesOf } from "../outline.js";
import { jsonReader, objectOf } from "../readers/json.js";

function mapRecord(record: JsonRecord): Logged {
  const proxy = objectOf(record.proxy);
  // Builds have no request, and a function may log before there is an answer.
  if (proxy.statusCode === undefined) return drop(record.source);
  if (proxy.statusCode === -1 || proxy.pathType === "background_func") return drop("revalidation");
  return {
    time: proxy.timestamp,
    peer: proxy.clientIp,
    host: proxy.host,
    method: proxy.method,
    scheme: proxy.scheme,
    url: proxy.path,
    status: proxy.statusCode,
    bytes: proxy.responseByteSize,
    userAgent: proxy.userAgent ?? null,
    referer: proxy.referer ?? null,
    cacheStatus: proxy.vercelCache,
    edgeAction: /^(?:deny|challenge|rate_limit)$/.test(stringOf(proxy.wafAction) ?? "") ? proxy.wafAction : null,
    requestId: record.requestId,
  };
}

const ROLES = rolesOf({
  "proxy.timestamp": "time",
  "proxy.clientIp": "peer",
  "proxy.path": "url",
  "proxy.responseByteSize": "size",
  "proxy.referer": "referer",
  requestId: "id",
});

const START = '{"requestId":"r1","host":"a.example.net","proxy":{"timestamp":1793613600123,"clientIp":"192.0.2.1"';

export const vercel: Format = {
  name: "vercel",
  layer: "cdn",
  repeatsRequests: true,
  recognises: (_, record) =>
    record !== undefined &&
    ("statusCode" in objectOf(record.proxy) || ("deploymentId" in record && "source" in record)),
  createReader: () => jsonReader(mapRecord),
  createOutliner: () => jsonOutliner(mapRecord, ROLES),
  advice: { ip: "switch off the team's setting that hides IP addresses in drains" },
  samples: [
    {
      lines: [
        '{"deploymentId":"d","source":"build","message":"done"}',
        `${START},"host":"example.com","path":"/a?","statusCode":403,"userAgent":["Bot"],"wafAction":"deny"}}`,
        `${START},"path":"/a","statusCode":200,"pathType":"background_func"}}`,
      ],
      gives: [{ host: "example.com", path: "/a", query: null, userAgent: "Bot", edgeAction: "deny", requestId: "r1" }],
      drops: ["build", "revalidation"],
    },
  ],
};
