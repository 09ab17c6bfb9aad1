// nginx, Apache, LiteSpeed, Varnish and most managed hosts: the common or combined line, perhaps with more in it.
import { SECOND } from "../../time.js";
import { isRequest } from "../entry.js";
import { stringOf } from "../fields.js";
import type { Format, Reader } from "../format.js";
import { accessLineReader, NOT_ACCESS_LINE, type TailReader, tailOf } from "../readers/access-line.js";
import { accessLineOutliner } from "../readers/access-outline.js";
import { type Extras, learnExtras, outlineExtras, readExtras } from "../readers/extras.js";
import { cutLooseLine, learnPlaces, looseLineReader, type Places } from "../readers/loose-line.js";
import { isAgent, mostly } from "../shapes.js";

interface Details {
  /** Set when the fields do not stand where the combined format has them. */
  places?: Places;
  extras: Extras;
}

/** Extras are often empty, so they need more lines than the places of the main fields do. */
const LINES_FOR_PLACES = 20;
const LINES_FOR_EXTRAS = 100;

function createLineReader(places: Places | undefined, readTail: TailReader): Reader {
  const readLoose = looseLineReader(places, readTail);
  if (places !== undefined) return readLoose;
  const read = accessLineReader(readTail);
  return (line) => {
    const logged = read(line);
    // The format may have been changed since the first lines.
    const loose = logged === NOT_ACCESS_LINE ? readLoose(line) : logged;
    return typeof loose === "string" ? logged : loose;
  };
}

function learn(lines: string[]): Details {
  const requests = lines.filter((line) => line.includes('" '));
  // Lines that stand together are often one client's.
  const step = Math.ceil(requests.length / LINES_FOR_PLACES);
  const spread = requests.filter((_, at) => at % step === 0);
  let hasExtras = false;
  const read = accessLineReader((tail) => {
    hasExtras ||= tail !== "" && tail !== '"-"';
    return true;
  });
  const isUsual = mostly(spread.map(read), (fields) => isRequest(fields) && isAgent(stringOf(fields.userAgent) ?? ""));
  const places = isUsual ? undefined : learnPlaces(spread);
  const judged = hasExtras || !isUsual ? requests.slice(0, LINES_FOR_EXTRAS) : spread;
  return { places, extras: learnExtras(judged, (readTail) => createLineReader(places, readTail)) };
}

function recognises(line: string): boolean {
  if (tailOf(line) !== undefined) return true;
  return cutLooseLine(line) !== undefined && typeof looseLineReader(learnPlaces([line]), () => true)(line) !== "string";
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

const WHICH_TIME =
  "it has times without labels, and nothing says which is the request's, or in what unit; pass its format as --log-format to get response times";
const WHICH_SIZE =
  "it has two numbers after the status, and the first is taken for the response's size; if it is not, pass its format as --log-format";

const START = '- - [02/Nov/2026:11:00:00 +0100] "GET /a?x=1 HTTP/1.1" 200 512';
const LINE = `192.0.2.1 ${START} "-" "Bot"`;

export const combined: Format<Details> = {
  name: "combined",
  layer: "origin",
  recognises,
  learn,
  createReader: ({ places, extras }) => createLineReader(places, (tail, fields) => readExtras(tail, fields, extras)),
  createOutliner: ({ places, extras }) =>
    places === undefined
      ? accessLineOutliner((tail, offset) => outlineExtras(tail, offset, extras), SECOND)
      : undefined,
  warnings: ({ places, extras }) => [
    ...(extras.duration ? [] : [WHICH_TIME]),
    ...(places?.isSizeInDoubt ? [WHICH_SIZE] : []),
  ],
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
    {
      lines: [`192.0.2.1 ${START} "example.com" HIT "-" "Bot/1" "192.0.2.9"`],
      gives: [{ host: "example.com", bytes: 512, referer: null, userAgent: "Bot/1", forwardedFor: "192.0.2.9" }],
    },
    ...["443 200 512", "417 200 512", "200 200 512"].map((numbers) => ({
      lines: [numbers, numbers.replace("417", "380")].map((text) =>
        LINE.replace("200 512", text).replace("Bot", "Bot/1"),
      ),
      gives: Array(2).fill({ status: 200, bytes: 512, userAgent: "Bot/1" }),
    })),
    { lines: [`_ ${LINE} "example.com"`, `_ ${LINE} Host:example.com`], gives: Array(2).fill({ host: "example.com" }) },
    ...[
      "[02/Nov/2026:10:00:00 +0000] example.com 192.0.2.1",
      "example.com 192.0.2.1 - - 2026-11-02T10:00:00+00:00",
    ].map((start) => ({
      lines: [`${start} "GET /a HTTP/1.1" 200 512 "-" "Bot/1"`],
      gives: [{ time: 1793613600000, host: "example.com", peer: "192.0.2.1", userAgent: "Bot/1" }],
    })),
    { lines: [`example.com|${LINE}`], gives: [{ host: "example.com", peer: "192.0.2.1" }] },
    {
      lines: [
        '192.0.2.1 - - [Mon, 02 Nov 2026 10:00:00 GMT] TLSv1.3 404 "GET /a HTTP/1.1" 512 0.031 "Bot/1" "http://b/"',
      ],
      gives: [
        { time: 1793613600000, status: 404, bytes: 512, durationMs: 31, userAgent: "Bot/1", referer: "http://b/" },
      ],
    },
  ],
};
