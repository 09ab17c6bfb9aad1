import { type Fields, toMilliseconds } from "../fields.js";
import type { Format, JsonRecord, Logged } from "../format.js";
import { jsonOutliner, rolesOf } from "../outline.js";
import { accessLineReader, tailOf } from "../readers/access-line.js";
import { accessLineOutliner, tailOutliner } from "../readers/access-outline.js";
import { jsonReader } from "../readers/json.js";

/** A counter, the router, the backend's URL (which is not the site) and the duration. */
const TAIL = /^\d+ (?:"[^"]*"|-) (?:"[^"]*"|-) (\d+)ms$/;

function readTail(tail: string, fields: Fields): boolean {
  fields.durationMs = toMilliseconds(TAIL.exec(tail)?.[1], 1);
  // Headers that Traefik is not told to keep are logged as a dash, like those that were not sent.
  if (fields.userAgent === "-") fields.userAgent = fields.referer = undefined;
  return fields.durationMs !== undefined;
}

function mapRecord(record: JsonRecord): Logged {
  if (!isRequest(record)) return null;
  return {
    time: record.StartUTC ?? record.StartLocal ?? record.time,
    peer: record.ClientAddr,
    // When the request has a forwarded chain, this is the whole of it.
    forwardedFor: record.ClientHost,
    host: record.RequestHost ?? record.RequestAddr,
    method: record.RequestMethod,
    scheme: record.RequestScheme,
    url: record.RequestPath,
    protocol: record.RequestProtocol,
    status: record.DownstreamStatus,
    bytes: record.DownstreamContentSize,
    durationMs: toMilliseconds(record.Duration, 1e-6),
    userAgent: record["request_User-Agent"],
    referer: record.request_Referer,
    contentType: record["downstream_Content-Type"],
    location: record.downstream_Location,
    originStatus: record.OriginStatus,
  };
}

function isRequest(record: JsonRecord): boolean {
  return "DownstreamStatus" in record || ("RequestPath" in record && "ClientHost" in record);
}

function keep(header: string): string {
  return `start Traefik with --accesslog.format=json --accesslog.fields.headers.names.${header}=keep`;
}

const readJson = jsonReader(mapRecord);
const readText = accessLineReader(readTail);

const outlineJson = jsonOutliner(
  mapRecord,
  rolesOf({
    StartUTC: "time",
    ClientAddr: "peer",
    ClientHost: "chain",
    RequestPath: "url",
    DownstreamContentSize: "size",
    Duration: "duration",
    request_Referer: "referer",
  }),
);
const outlineText = accessLineOutliner(
  tailOutliner(/^(\d+) "([^"]*)" "([^" ]*)" (\d+)ms$/d, "number same digits duration"),
  1,
);

export const traefik: Format = {
  name: "traefik",
  layer: "balancer",
  omitsEmptyFields: true,
  recognises: (line, record) => (record ? isRequest(record) : line.endsWith("ms") && TAIL.test(tailOf(line) ?? "")),
  createReader: () => (line) => (line[0] === "{" ? readJson(line) : readText(line)),
  createOutliner: () => (line) => (line[0] === "{" ? outlineJson(line) : outlineText(line)),
  advice: {
    host: "pass --host, or start Traefik with --accesslog.format=json",
    user_agent: keep("User-Agent"),
    referer: keep("Referer"),
    content_type: keep("Content-Type"),
    location: keep("Location"),
  },
  samples: [
    {
      lines: [
        '192.0.2.1 - - [02/Nov/2026:10:00:00 +0000] "GET /a HTTP/2.0" 200 - "-" "-" 7 "a@docker" "http://b:80" 31ms',
      ],
      gives: [{ durationMs: 31, host: null, bytes: 0, userAgent: undefined }],
    },
    {
      lines: ['192.0.2.1 - - [02/Nov/2026:10:00:00 +0000] "GET /"a" HTTP/2.0" 200 5 - "a "b" c" 7 - - 0ms'],
      gives: [{ path: '/"a"', userAgent: 'a "b" c', referer: null }],
    },
    {
      lines: [
        '{"level":"info","msg":"Starting provider"}',
        '{"ClientAddr":"10.0.0.1:40","ClientHost":"192.0.2.9, 192.0.2.1","DownstreamStatus":499,"Duration":31000000,"RequestPath":"/a","StartUTC":"2026-11-02T10:00:00.120300456Z"}',
      ],
      gives: [{ time: 1793613600120, peer: "10.0.0.1:40", forwardedFor: "192.0.2.9, 192.0.2.1", durationMs: 31 }],
    },
  ],
};
