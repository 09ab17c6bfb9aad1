// Heroku's router. The lines of the app itself share the stream.
import { toMilliseconds } from "../fields.js";
import type { Format, Logged } from "../format.js";
import { CUT_SHORT } from "../readers/words.js";

/** As `heroku logs` prints it, or as a drain gets it. Only this prefix has the time. */
export const HEROKU_PREFIX = /^(?:(?:\d+ )?<\d+>1 )?(\d{4}-[^ \t]+) (?:[^ :]+ )?heroku(?:\[router\]:| router -) /;
const PAIR = /(?:^| )(\w+)=(?:"([^"\\]*(?:\\.[^"\\]*)*)"|([^ "]*))/gy;

function readLine(line: string): Logged {
  const prefix = HEROKU_PREFIX.exec(line);
  if (prefix === null) return null;
  const pairs = new Map<string | undefined, string | undefined>();
  for (const [, key, quoted, bare] of line.slice(prefix[0].length).matchAll(PAIR)) pairs.set(key, quoted ?? bare);
  if (!pairs.has("bytes")) return CUT_SHORT;
  const [connect, service] = ["connect", "service"].map((key) => toMilliseconds(pairs.get(key)?.slice(0, -2), 1));
  return {
    time: prefix[1],
    forwardedFor: pairs.get("fwd"),
    host: pairs.get("host"),
    method: pairs.get("method"),
    scheme: /^https?$/.exec(pairs.get("protocol") ?? "")?.[0],
    url: pairs.get("path"),
    status: pairs.get("status"),
    // The client left, or the app broke off an answer that had started.
    aborted: /^H(?:18|27|28)$/.test(pairs.get("code") ?? ""),
    bytes: pairs.get("bytes"),
    durationMs: typeof service === "number" ? service + (connect ?? 0) : service,
    requestId: pairs.get("request_id"),
  };
}

const START = '2026-11-02T10:00:00.25+00:00 heroku[router]: at=error code=H12 desc="Request timeout" method=GET';

export const heroku: Format = {
  name: "heroku",
  layer: "balancer",
  recognises: (line) => HEROKU_PREFIX.test(line),
  createReader: () => readLine,
  advice: { user_agent: "the router cannot log it; have the app write a combined log, and read that" },
  samples: [
    {
      lines: [
        "2026-11-02T10:00:00.20+00:00 app[web.1]: Started GET /a",
        `${START} path="/a?x" host=example.com fwd="192.0.2.1" connect=1ms service=30000ms status=503 bytes=0`,
        `${START.replace("H12", "H27")} path="/a" fwd="192.0.2.1" connect= service= status=499 bytes=`,
      ],
      gives: [
        { time: 1793613600250, forwardedFor: "192.0.2.1", durationMs: 30001, timeout: false, userAgent: undefined },
        { durationMs: null, timeout: true },
      ],
    },
  ],
};
