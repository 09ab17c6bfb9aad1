// AWS Application Load Balancer, and Classic ELB, whose lines lack the first field and stop after the TLS version.
import { SECOND } from "../../time.js";
import { drop } from "../entry.js";
import { undoBackslashes } from "../escapes.js";
import { numberOf, withoutPort } from "../fields.js";
import type { Format, Logged, Outline } from "../format.js";
import { NUMBER, roleList } from "../outline.js";
import { CUT_SHORT, outlineWords, splitWords } from "../readers/words.js";

const ALB = /^(?:https?|h2|wss?|grpcs?) \d{4}-[\d-]+T[\d:.]+Z [^ ]+ [^ ]+:\d+ /;
const CLASSIC = /^\d{4}-[\d-]+T[\d:.]+Z [\w-]+ [^ ]+:\d+ [^ ]+ (?:-?[\d.]+ ){3}/;
/** Network balancers' logs, and the connection and health check logs that share an ALB's folders. */
const NO_REQUEST = /^(?:tls [12]\.0 |\d{4}-[\d-]+T[\d:.]+Z [\da-f.:]+ \d+ \d+ |https? \d{4}-[\d-]+T[\d:.]+Z [\d.]+ )/;

const CLASSIC_FIELDS = 15;
/** Up to the trace id, where the oldest ALB logs stop. */
const ALB_FIELDS = 17;

function edgeActionOf(actions: string | undefined, status: string | undefined): string | null | undefined {
  if (actions === undefined) return undefined;
  // The firewall is also the last action of a request whose client left while it ran.
  if (!/(?:^|,)waf$/.test(actions) || status === "460") return null;
  return status === "202" || status === "405" ? "challenge" : "block";
}

function readWords(words: string[] | undefined, fewest: number): Logged {
  if (words === undefined || words.length < fewest) return CUT_SHORT;
  const [time = "", , client = "", , , , , status, originStatus, , bytes, request = "", agent = ""] = words;
  if (!/^\d{4}-/.test(time)) return "it does not start as a balancer's line does";
  // A Classic balancer's TCP listener.
  if (request.startsWith("- - -") && status === "-") return drop("connection");
  const [requestId, , , , created, actions, redirect] = words.slice(16);
  // A time is -1 when no target answered.
  const times = words.slice(4, 7).map((word) => numberOf(word) ?? Number.NaN);
  const total = times.reduce((sum, seconds) => sum + seconds * SECOND, 0);
  return {
    time,
    peer: withoutPort(client),
    request: undoBackslashes(request.replace(/ -$/, "")),
    status,
    bytes,
    durationMs: Number.isNaN(total) ? numberOf(Date.parse(time) - Date.parse(created ?? "")) : total,
    userAgent: undoBackslashes(agent),
    // Only the balancer's own redirects are logged.
    location: redirect === "-" ? undefined : redirect,
    originStatus,
    edgeAction: edgeActionOf(actions, status),
    requestId,
  };
}

/** Of the words that `readWords` is given. Those after them are not read. */
const ROLES =
  roleList(`time same peer unread duration duration duration same same number size request same unread unread unread id
  unread unread unread unread same same`);

function outline(line: string, wordsBefore: number): Outline | undefined {
  const cells = outlineWords(line, (index) =>
    index < wordsBefore ? "same" : (ROLES[index - wordsBefore] ?? "unread"),
  );
  const isTimed = cells.every(({ role, start, end }) => role !== "duration" || NUMBER.test(line.slice(start, end)));
  return isTimed && !line.includes("[") ? { cells, unitMs: SECOND } : undefined;
}

function readAlbLine(line: string): Logged {
  if (NO_REQUEST.test(line)) return drop(line.startsWith("http") ? "healthCheck" : "connection");
  return readWords(splitWords(line)?.slice(1), ALB_FIELDS);
}

const TIME = "2026-11-02T10:00:15.500000Z";
const END = '- - - "Root=1-a" "-" "-" 0 2026-11-02T10:00:00.500000Z';

export const alb: Format = {
  name: "alb",
  layer: "balancer",
  recognises: (line) => ALB.test(line) || NO_REQUEST.test(line),
  createReader: () => readAlbLine,
  createOutliner: () => (line) => outline(line, 1),
  advice: {},
  samples: [
    {
      lines: [
        `h2 ${TIME} app/web/1 2001:db8::1:4711 10.0.0.5:80 0.001 0.010 0.001 200 200 90 512 "GET https://example.com:443/a b\\x22 HTTP/2.0" "Bot" ${END} "waf,forward" "-" "-"`,
        `h2 ${TIME} app/web/1 [2001:db8::1]:4711 - -1 -1 -1 403 - 90 5 "GET https://example.com:443/a" "Bot" ${END} "waf" "-" "-"`,
      ],
      gives: [
        { peer: "2001:db8::1", host: "example.com", path: '/a b"', durationMs: 12, edgeAction: null },
        { peer: "2001:db8::1", protocol: null, durationMs: 15000, originStatus: null, edgeAction: "block" },
      ],
    },
    {
      lines: [
        `${TIME} 192.0.2.1 4711 443 TLSv1.3 TLS_AES_128_GCM_SHA256 0.004 "-" - - Success TID_1`,
        `http ${TIME} 0.019 10.0.0.5:80 web PASS 200 -`,
        "tls 2.0 2026-11-02T10:00:00 net/web/1 a 192.0.2.1:4711 10.0.0.5:443 5 2 98 246 -",
      ],
      gives: [],
      drops: ["connection", "healthCheck", "connection"],
    },
  ],
};

export const classicElb: Format = {
  name: "elb",
  layer: "balancer",
  recognises: (line) => CLASSIC.test(line),
  createReader: () => (line) => readWords(splitWords(line), CLASSIC_FIELDS),
  createOutliner: () => (line) => outline(line, 0),
  advice: {},
  samples: [
    {
      lines: [
        `${TIME} web 192.0.2.1:4711 - -1 -1 -1 504 0 0 0 "GET http://example.com:80/a HTTP/1.1" "Bot" - -`,
        `${TIME} web 192.0.2.1:4711 10.0.0.5:80 0.001 0.001 0.001 - - 82 305 "- - - " "-" - -`,
      ],
      gives: [{ status: 504, timeout: false, durationMs: null, originStatus: null }],
      drops: ["connection"],
    },
  ],
};
