import { HOUR, MINUTE, SECOND } from "../../time.js";
import { drop } from "../entry.js";
import { stringOf, toMilliseconds } from "../fields.js";
import type { Format, JsonRecord, Logged } from "../format.js";
import { jsonReader, objectOf } from "../readers/json.js";
import { asUtc } from "../times.js";

const UNITS: Record<string, number> = { h: HOUR, m: MINUTE, s: SECOND, ms: 1, ns: 1e-6 };

/** Seconds, or with `duration_format string` such as `1m2.5s` or `31µs`. */
function durationOf(value: unknown): number | null | undefined {
  if (typeof value !== "string" || !value.endsWith("s")) return toMilliseconds(value, SECOND);
  const parts = [...value.slice(0, 40).matchAll(/([\d.]+)([^\d.]+)/g)];
  return parts.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (UNITS[unit] ?? 1e-3), 0);
}

/** `http.log.error` repeats the request, and would count it twice. */
function isAccess(record: JsonRecord): boolean {
  return stringOf(record.logger)?.startsWith("http.log.access") ?? record.msg === "handled request";
}

function mapRecord(record: JsonRecord): Logged {
  if (!isAccess(record)) return record.request === undefined ? null : drop("errorLog");
  const request = objectOf(record.request);
  const headers = objectOf(request.headers);
  const answer = objectOf(record.resp_headers);
  const chain = [headers["X-Forwarded-For"]].flat().map(stringOf).join(", ");
  const socket = request.remote_ip ?? request.remote_addr;
  const client = stringOf(request.client_ip) ?? socket;
  // Behind a proxy that it trusts, Caddy by default takes the chain's leftmost address, which a client can forge.
  const isFromChain = client !== socket && typeof client === "string" && chain.includes(client);
  // A filter can delete all headers; otherwise an absent one was not sent.
  const absent = request.headers === undefined ? undefined : null;
  return {
    time: asUtc(record.ts),
    peer: isFromChain ? chain : client,
    forwardedFor: client === socket && chain !== "" ? chain : undefined,
    host: request.host,
    method: request.method,
    scheme: request.tls === undefined ? "http" : "https",
    url: request.uri,
    protocol: request.proto,
    status: record.status,
    bytes: record.size,
    durationMs: durationOf(record.duration ?? record.latency),
    userAgent: headers["User-Agent"] ?? absent,
    referer: headers.Referer ?? absent,
    contentType: record.resp_headers && (answer["Content-Type"] ?? null),
    location: record.resp_headers && (answer.Location ?? null),
  };
}

/** `format console`: the time, level, logger and message between tabs, and then the rest as JSON. */
const CONSOLE = /^([^\t]{10,40})\t[^\t]{4,20}\t([\w.]+)\t[^\t{]*\t(?=\{)/;

const readJson = jsonReader(mapRecord);

function readLine(line: string): Logged {
  const [start, time, logger] = (line[0] !== "{" && CONSOLE.exec(line)) || [];
  if (start === undefined) return readJson(line);
  return jsonReader((record) => mapRecord({ ...record, ts: time, logger }))(line.slice(start.length));
}

const REST =
  '"host":"example.com:443","uri":"/a","headers":{"User-Agent":["Bot"],"X-Forwarded-For":["66.249.66.1, 192.0.2.1"]}}';

export const caddy: Format = {
  name: "caddy",
  layer: "origin",
  recognises: (line, record) => isAccess(record ?? { logger: CONSOLE.exec(line)?.[2] }),
  createReader: () => readLine,
  advice: { user_agent: "take `request>headers delete` out of the log's filter" },
  samples: [
    {
      lines: [
        '{"level":"info","ts":1793613600,"logger":"tls","msg":"finished cleaning storage units"}',
        `{"ts":1793613600.25,"logger":"http.log.error","request":{"remote_ip":"10.0.0.1",${REST},"status":502}`,
        `{"ts":1793613600.25,"logger":"http.log.access","request":{"remote_addr":"10.0.0.1:40",${REST},"status":0,"duration":0.031}`,
        `{"ts":"2026-11-02T10:00:00Z","logger":"http.log.access","request":{"remote_ip":"10.0.0.1","client_ip":"66.249.66.1",${REST},"status":200,"duration":"1m2.5s"}`,
      ],
      gives: [
        { time: 1793613600250, host: "example.com", peer: "10.0.0.1:40", timeout: true, durationMs: 31, referer: null },
        { peer: "66.249.66.1, 192.0.2.1", durationMs: 62500 },
      ],
      drops: ["errorLog"],
    },
    {
      lines: [
        `2026/11/02 10:00:00.250\t\x1b[34mINFO\x1b[0m\thttp.log.access.log0\thandled request\t{"request": {"remote_ip":"10.0.0.1",${REST}, "status": 200}`,
      ],
      gives: [{ time: 1793613600250, path: "/a", userAgent: "Bot", status: 200 }],
    },
  ],
};
