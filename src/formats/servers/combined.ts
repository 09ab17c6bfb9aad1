// nginx, Apache, LiteSpeed, Varnish and most managed hosts: the common or combined line, perhaps with more after it.
import { SECOND } from "../../time.js";
import { undoBackslashes } from "../escapes.js";
import { type Fields, toMilliseconds } from "../fields.js";
import type { Format } from "../format.js";
import { accessLineReader, isChain, tailOf } from "../readers/access-line.js";

/** What the unlabelled fields can be trusted to be, judged over a log's first lines. */
interface Extras {
  hostFirst: boolean;
  chain: boolean;
  duration: boolean;
}

const LINES_TO_JUDGE = 20;

/** A word, a quoted value or a `label=value`. */
const EXTRA = /(?:(\w{1,40})=)?(?:"([^"\\]*(?:\\.[^"\\]*)*)"|((?:, |[^ ])+))/g;
/** How nginx writes `$request_time` and the upstream times. */
const SECONDS = /^\d+\.\d{3}(?:$|,| :)/;

/** The labels in nginx's own examples and in Acquia's logs. */
const LABELS = new Map<string, "forwardedFor" | "host" | "cacheStatus" | "originStatus" | "requestId">([
  ["forwarded_for", "forwardedFor"],
  ["x_forwarded_for", "forwardedFor"],
  ["xff", "forwardedFor"],
  ["host", "host"],
  ["http_host", "host"],
  ["cs", "cacheStatus"],
  ["cache", "cacheStatus"],
  ["us", "originStatus"],
]);

/** Reads the labelled fields, and gives the candidates among the others. */
function readExtras(tail: string, fields: Fields): { chain: string | undefined; seconds: string[] } {
  let chain: string | undefined;
  let isAcquia: boolean | undefined;
  const seconds: string[] = [];
  for (const { 1: label, 2: quoted, 3: bare = "", index } of tail.matchAll(EXTRA)) {
    const value = quoted === undefined ? bare : undoBackslashes(quoted);
    const field = LABELS.get(label ?? "");
    if (field !== undefined) fields[field] ??= value;
    // Acquia's Apache log has whole microseconds under the label that its balancer gives to seconds.
    else if (label === "rt" || label === "request_time") {
      isAcquia ??= /hosting_site=|vhost=/.test(tail);
      if (value.includes(".")) fields.durationMs = toMilliseconds(value, SECOND);
      else if (isAcquia) fields.durationMs = toMilliseconds(value, 1e-3);
    } else if (label !== undefined) continue;
    else if (SECONDS.test(value) || (bare === "-" && seconds.length > 0)) seconds.push(value);
    // nginx's `main` has the chain first, and Pantheon after the time. A bare address with a port is an upstream's.
    else if (quoted !== undefined ? index === 0 || seconds.length > 0 : index === 0 && /^[^:]*$|,|:.*:/.test(bare))
      chain ??= value;
  }
  return { chain, seconds };
}

function learn(lines: string[]): Extras {
  const judged: ReturnType<typeof readExtras>[] = [];
  let hostFirst = false;
  const judge = accessLineReader((tail, { host }) => {
    hostFirst ||= typeof host === "string" && /\.[a-z]/i.test(host);
    if (tail !== "") judged.push(readExtras(tail, {}));
    return true;
  });
  lines.slice(0, LINES_TO_JUDGE).forEach(judge);
  // A client can send an address as its cookie, so the place must hold addresses as a rule.
  const values = judged.flatMap(({ chain }) => (chain === undefined || chain === "-" || chain === "" ? [] : [chain]));
  return {
    hostFirst,
    chain: values.filter(isChain).length * 2 >= values.length,
    // Of two bare times, nothing says which is the total and which the upstream's.
    duration: judged.every(({ seconds }) => seconds.length < 2),
  };
}

function readTail(tail: string, fields: Fields, extras: Extras): boolean {
  // A client can send an address as its Host, which must not pass for a forwarded one.
  if (extras.hostFirst && fields.host === undefined) {
    fields.host = fields.forwardedFor;
    fields.forwardedFor = undefined;
  }
  if (tail === "" || tail === '"-"') return true;
  fields.plain = false;
  const { chain, seconds } = readExtras(tail, fields);
  if (extras.chain && chain !== undefined && isChain(chain)) fields.forwardedFor ??= chain;
  if (extras.duration && seconds.length === 1) fields.durationMs ??= toMilliseconds(seconds[0], SECOND);
  return true;
}

function add(nginx: string, apache: string): string {
  return `add ${nginx} to nginx's log_format or ${apache} to Apache's LogFormat, and pass that format as --log-format`;
}

/** Also the advice for a log that is read by its `--log-format` string. */
export const SERVER_ADVICE: Format["advice"] = {
  ts: add("[$time_local]", "%t"),
  ip: add("$remote_addr", "%h"),
  path: add('"$request"', '\\"%r\\"'),
  status: add("$status", "%>s"),
  host: `pass --host, or ${add("$host", "%v")}`,
  user_agent: "log the combined format: `access_log FILE combined;` in nginx, `CustomLog FILE combined` in Apache",
  referer: add('"$http_referer"', '\\"%{Referer}i\\"'),
  bytes: add("$body_bytes_sent", "%b"),
  duration_ms: add("rt=$request_time", "%D"),
  content_type: add('"$sent_http_content_type"', '\\"%{Content-Type}o\\"'),
  location: add('"$sent_http_location"', '\\"%{Location}o\\"'),
};

const START = '- - [02/Nov/2026:11:00:00 +0100] "GET /a?x=1 HTTP/1.1" 200 512';
const LINE = `192.0.2.1 ${START} "-" "Bot"`;

export const combined: Format<Extras> = {
  name: "combined",
  layer: "origin",
  recognises: (line) => tailOf(line) !== undefined,
  learn,
  createReader: (extras) => accessLineReader((tail, fields) => readTail(tail, fields, extras)),
  advice: SERVER_ADVICE,
  samples: [
    {
      lines: [LINE, `192.0.2.1 ${START}`, '::1 - - [02/Nov/2026:10:00:00 +0000] "-" 408 -'],
      gives: [
        { time: 1793613600000, peer: "192.0.2.1", path: "/a", query: "x=1", userAgent: "Bot", referer: null },
        { bytes: 512, userAgent: null },
        { path: null, status: 408, bytes: 0 },
      ],
    },
    {
      lines: [
        `Example.com:443 ${LINE} 31200`,
        `66.249.66.1 ${LINE} "192.0.2.9"`,
        `192.0.2.80 192.0.2.9, 10.0.0.1 ${LINE}`,
        LINE.replace("- -", "example.com -"),
        LINE.replace("/a", "http://example.com/a"),
      ],
      gives: [
        { host: "example.com", peer: "192.0.2.1", durationMs: null },
        { host: "66.249.66.1", peer: "192.0.2.1", forwardedFor: "192.0.2.9" },
        { host: "192.0.2.80", peer: "192.0.2.1", forwardedFor: "192.0.2.9,10.0.0.1" },
        { host: "example.com", peer: "192.0.2.1" },
        { host: "example.com", scheme: "http", path: "/a" },
      ],
    },
    {
      lines: [`"192.0.2.9, 10.0.0.1" ${LINE}`, `- ${LINE}`, LINE.replace("- -", "- [2001:db8::1] - a b")],
      gives: [
        { forwardedFor: "192.0.2.9,10.0.0.1", peer: "192.0.2.1" },
        { forwardedFor: null, peer: "192.0.2.1", host: null },
        { forwardedFor: null, peer: "192.0.2.1" },
      ],
    },
    {
      lines: [`192.0.2.1 ${START} "/\\xE9" "a \\"b\\" \\xC3\\xA9\\\\"`, `192.0.2.1 ${START} "-" "a "b"c"`],
      gives: [{ referer: "/%E9", userAgent: 'a "b" é\\' }, { userAgent: 'a "b"c' }],
    },
    {
      lines: [
        `${LINE} "x, 192.0.2.9" 0.031`,
        `${LINE.replace("] ", "]  ")} 0.031 "192.0.2.9"`,
        `${LINE} "-" rt=0.031 urt="0.030"`,
        `${LINE} vhost=a.example.net host=example.com request_time=31200 forwarded_for="192.0.2.9"`,
      ],
      gives: [
        { forwardedFor: "x, 192.0.2.9", durationMs: 31 },
        { forwardedFor: "192.0.2.9", durationMs: 31 },
        { forwardedFor: null, durationMs: 31 },
        { forwardedFor: "192.0.2.9", durationMs: 31, host: "example.com" },
      ],
    },
    { lines: [`${LINE} 0.031 0.030`, `${LINE} 0.002 -`], gives: [{ durationMs: null }, { durationMs: null }] },
    {
      lines: [`${LINE} "a=1"`, `${LINE} "a=2"`, `${LINE} "66.249.66.1"`],
      gives: [{ forwardedFor: null }, { forwardedFor: null }, { forwardedFor: null }],
    },
  ],
};
