// Envoy and Istio, as text or JSON.

import { drop } from "../entry.js";
import { stringOf, toMilliseconds } from "../fields.js";
import type { Format, JsonRecord, Logged, Outline } from "../format.js";
import { cellsOf, jsonOutliner, roleList, rolesOf } from "../outline.js";
import { jsonReader } from "../readers/json.js";
import { CUT_SHORT } from "../readers/words.js";

const START = /^\[(\d{4}-\d\d-\d\dT[\d:.]+Z)\] "([^ ]+ [^ ]+ [^ ]+)" (\d+) ([A-Za-z,-]+) /;
// Envoy does not escape quotes. An agent may hold them, but not `" "`, with which a chain could forge its own end.
const REST =
  /^((?:(?:[^ "]+|"[^"]*") ){0,3}?)\d+ (\d+) (\d+|-) (?:\d+|-) "([^"]*)" "((?:[^"]|"(?! ")){0,4000})" "([^"]*)" "([^"]*)" "[^"]*"((?: [^"]*)?)$/;

/** The client left, or an answer that had started well broke off. With a 5xx these mean a delivered error. */
function wasCutShort(flags: unknown, status: unknown): boolean {
  const names = stringOf(flags)?.split(",") ?? [];
  return (
    names.includes("DC") || (Number(stringOf(status)) < 300 && names.some((name) => /^(?:UC|UR|UT|UPE|SI)$/.test(name)))
  );
}

function readText(line: string): Logged {
  const start = START.exec(line);
  const rest = start && REST.exec(line.slice(start[0].length));
  if (!start || !rest) return "it is cut short, or not a line of Envoy's or Istio's default format";
  const [, time, request, status, flags] = start;
  const [, istioDetails, bytes, duration, forwardedFor, userAgent, requestId, host, tail = ""] = rest;
  if (request === "- - -") return drop("connection");
  // Istio goes on with the cluster, two local addresses, the peer, and the server name.
  const [, , , , peer, serverName] = tail.split(" ");
  if (istioDetails !== "" && serverName === undefined) return CUT_SHORT;
  const aborted = wasCutShort(flags, status);
  const durationMs = toMilliseconds(duration, 1);
  return { time, peer, forwardedFor, host, request, status, aborted, bytes, durationMs, userAgent, requestId };
}

function mapRecord(record: JsonRecord): Logged {
  // Envoy's own messages have no code.
  if (record.response_code === undefined) return null;
  if ("method" in record && stringOf(record.method) === null) return drop("connection");
  return {
    time: record.start_time,
    peer: record.downstream_remote_address,
    forwardedFor: record.x_forwarded_for ?? record["x-forwarded-for"],
    host: record.authority ?? record[":authority"] ?? record.host,
    method: record.method,
    url: record.path ?? record["x-envoy-origin-path"],
    protocol: record.protocol,
    status: record.response_code,
    aborted: wasCutShort(record.response_flags, record.response_code),
    bytes: record.bytes_sent,
    durationMs: toMilliseconds(record.duration, 1),
    userAgent: "user_agent" in record ? record.user_agent : record["user-agent"],
    referer: record.referer,
    requestId: record.request_id ?? record["x-request-id"],
  };
}

const readJson = jsonReader(mapRecord);

/** With Istio's additions, or without. */
const USUAL_TEXT =
  /^\[([^\]]+)\] "([^"]+)" (\d+) ([^ ]+) (?:([^ "]+) ([^ "]+) "([^"]*)" )?(\d+) (\d+) (\d+) (\d+|-) "([^"]*)" "([^"]*)" "([^"]*)" "([^"]*)" "([^" ]*)"(?: ([^ "]+) ([^ "]+) ([^ "]+) ([^ "]+) ([^"]*))?$/d;
const TEXT_ROLES = roleList(`time request same same same same same number size duration number chain same id same digits
  same digits digits peer same`);

function outlineText(line: string): Outline | undefined {
  const match = USUAL_TEXT.exec(line);
  return match === null ? undefined : { cells: cellsOf(match, TEXT_ROLES), unitMs: 1 };
}

const outlineJson = jsonOutliner(
  mapRecord,
  rolesOf({
    start_time: "time",
    downstream_remote_address: "peer",
    x_forwarded_for: "chain",
    "x-forwarded-for": "chain",
    path: "url",
    bytes_sent: "size",
    duration: "duration",
    referer: "referer",
    request_id: "id",
    "x-request-id": "id",
  }),
);

function add(key: string, value: string): string {
  return `use a json_format that has "${key}": "${value}"`;
}

export const envoy: Format = {
  name: "envoy",
  layer: "balancer",
  recognises: (line, record) => (record ? "response_flags" in record && "start_time" in record : START.test(line)),
  createReader: () => (line) => (line[0] === "{" ? readJson(line) : readText(line)),
  createOutliner: () => (line) => (line[0] === "{" ? outlineJson(line) : outlineText(line)),
  advice: {
    ip: add("downstream_remote_address", "%DOWNSTREAM_REMOTE_ADDRESS%"),
    path: add("path", "%REQ(X-ENVOY-ORIGINAL-PATH?:PATH)%"),
    host: `pass --host, or ${add("authority", "%REQ(:AUTHORITY)%")}`,
    user_agent: add("user_agent", "%REQ(USER-AGENT)%"),
    referer: add("referer", "%REQ(REFERER)%"),
    duration_ms: add("duration", "%DURATION%"),
  },
  samples: [
    {
      lines: [
        '[2026-11-02T10:00:00.250Z] "GET /a HTTP/2" 200 DC 0 512 31 29 "192.0.2.1" "A "Bot"" "id" "example.com" "10.2.0.9:80"',
        '[2026-11-02T10:00:00.250Z] "- - -" 0 - - - "-" 9 9 1 - "-" "-" "-" "-" "10.2.0.9:80" c 10.0.0.1:1 10.0.0.1:2 10.0.0.2:3 - -',
        '[2026-11-02T10:00:00.250Z] "GET /a HTTP/2" 504 UT response_timeout - "-" 0 24 15001 - "-" "Bot" "id" "example.com" "-" c - 10.0.0.1:2 192.0.2.1:3 - -',
      ],
      gives: [
        { peer: null, forwardedFor: "192.0.2.1", userAgent: 'A "Bot"', timeout: true, bytes: 512, durationMs: 31 },
        { peer: "192.0.2.1:3", status: 504, timeout: false, host: "example.com" },
      ],
      drops: ["connection"],
    },
    {
      lines: [
        '{"start_time":"2026-11-02T10:00:00.250Z","method":"GET","path":"/a","response_code":0,"response_flags":"DC","duration":31,"user_agent":null,"downstream_remote_address":"192.0.2.1:3"}',
      ],
      gives: [{ status: null, timeout: true, userAgent: null }],
    },
  ],
};
