// Netlify's log drains, which mix traffic with function, deploy and firewall records.

import { drop } from "../entry.js";
import { stringOf, toMilliseconds } from "../fields.js";
import type { Format, JsonRecord, Logged } from "../format.js";
import { jsonOutliner, rolesOf } from "../outline.js";
import { jsonReader } from "../readers/json.js";

function mapRecord(record: JsonRecord): Logged {
  if (record.log_type !== "traffic") return drop(record.log_type);
  return {
    time: record.timestamp,
    peer: record.client_ip,
    method: record.method,
    url: record.url,
    status: record.status_code,
    bytes: record.response_size,
    durationMs: toMilliseconds(record.duration, 1),
    userAgent: record.user_agent,
    referer: record.referrer,
    contentType: record.content_type,
    requestId: record.request_id,
  };
}

const ROLES = rolesOf({
  timestamp: "time",
  client_ip: "peer",
  url: "url",
  response_size: "size",
  duration: "duration",
  referrer: "referer",
  request_id: "id",
});

const KEEP_PERSONAL_DATA = "switch off the drain's option to exclude personally identifiable information";

export const netlify: Format = {
  name: "netlify",
  layer: "cdn",
  recognises: (_, record) =>
    /^(?:traffic|(?:edge.)?functions?|deploys?|waf\w*)$/.test(stringOf(record?.log_type) ?? ""),
  createReader: () => jsonReader(mapRecord),
  createOutliner: () => jsonOutliner(mapRecord, ROLES),
  advice: { ip: KEEP_PERSONAL_DATA, user_agent: KEEP_PERSONAL_DATA },
  samples: [
    {
      lines: [
        '{"log_type":"functions","timestamp":"2026-11-02T10:00:00.123Z","status_code":200}',
        '{"log_type":"traffic","timestamp":"2026-11-02T10:00:00.123Z","client_ip":"192.0.2.1","url":"https://example.com/a","status_code":200,"duration":12}',
      ],
      gives: [{ host: "example.com", path: "/a", durationMs: 12 }],
      drops: ["functions"],
    },
  ],
};
