// The parsers of logs, each with the good inputs that hostile ones are made from.
import assert from "node:assert";
import { identifyCrawler, namesCrawler } from "../../src/crawlers/catalogue.js";
import { createClientResolver } from "../../src/crawlers/client.js";
import { createParser, detectLayout } from "../../src/formats/detect.js";
import type { FormatOptions, Layout, Parsed } from "../../src/formats/entry.js";
import { FORMATS } from "../../src/formats/list.js";
import { createTimeParser } from "../../src/formats/times.js";
import { openLog } from "../../src/ingest/open-log.js";
import { chunksOf, gather } from "../../src/sources/bytes.js";
import type { Target } from "./targets.js";

/** What `Entry` promises, on which the loader relies. */
function checkEntry(parsed: Parsed): void {
  if (parsed === null || typeof parsed === "string") return;
  for (const [name, value] of Object.entries(parsed)) {
    if (typeof value === "string") assert(!/[\0\r\n]/.test(value), `${name} holds a line break or a NUL`);
    else if (typeof value === "number") assert(Number.isSafeInteger(value) && value >= 0, `${name} is ${value}`);
    else assert(value == null || typeof value === "boolean", `${name} is not a plain value`);
  }
}

function parseAll(lines: string[], layout: Layout | null, options: FormatOptions): void {
  if (layout !== null) lines.map(createParser(layout, options)).forEach(checkEntry);
}

/** Hostile lines are read as if they came later in a good log, and then as the start of a log of their own. */
function linesTarget(name: string, logs: { lines: string[]; logFormat?: string }[]): Target {
  const layouts = logs.map(({ lines, logFormat }) => detectLayout(lines, { logFormat }));
  return {
    name,
    seeds: logs.map(({ lines }) => lines.join("\n")),
    run(text, seed) {
      const logFormat = logs[seed]?.logFormat;
      const lines = text.split("\n");
      parseAll(lines, layouts[seed] ?? null, { logFormat });
      parseAll(lines, detectLayout(lines, { logFormat }), { logFormat });
    },
  };
}

/** The whole way from bytes to entries, with the conversion of tables and documents. */
function fileTarget(name: string, seeds: string[]): Target {
  return {
    name,
    seeds,
    async run(text) {
      const log = await openLog({ name, chunks: chunksOf(Buffer.from(text, "latin1")) });
      const lines = (await gather(log.chunks)).toString("latin1").split("\n");
      parseAll(lines, log.detect({}), {});
    },
  };
}

const TIME = "[02/Nov/2026:10:00:00 +0000]";
const NANOS = "2026-11-02T10:00:00.000000000Z";
const LINE = `192.0.2.1 - - ${TIME} "GET /a HTTP/1.1" 200 5 "-" "Bot"`;
const RECORD = '{"time":"2026-11-02T10:00:00Z","ip":"192.0.2.1","url":"/a","status":200,"tags":["a"]}';

const TEMPLATES = [
  {
    logFormat: `log_format a escape=json '$remote_addr - $remote_user [$time_local] ' # b\n '"$request" $status "$http_referer" "$http_user_agent" $upstream_status $request_time';`,
    lines: [`192.0.2.1 - - ${TIME} "GET /a HTTP/1.1" 200 "-" "Bot" 502, 200 0.031`],
  },
  {
    logFormat: "$msec $http_x_forwarded_for $scheme://$host$uri$is_args$args $request $http_user_agent $status $pipe",
    lines: ["1793613600.250 192.0.2.9, 192.0.2.1 https://example.com/a?x GET /a HTTP/1.1 A Bot 200 ."],
  },
  {
    logFormat: String.raw`LogFormat "%v:%p %h [%{%d/%b/%Y %T}t] \"%r\" %>s %{ms}T %{User-Agent}i" a`,
    lines: ['example.com:443 192.0.2.1 [02/Nov/2026 10:00:00] "GET /a HTTP/1.1" 200 31 A Bot'],
  },
  {
    logFormat: "ClientIP,ClientRequestURI,EdgeResponseStatus,EdgeStartTimestamp",
    lines: ['"192.0.2.1","/a""",200,1793613600'],
  },
];

export const LOG_TARGETS: Target[] = [
  ...FORMATS.flatMap(({ name, samples }) => (samples.length > 0 ? linesTarget(name, samples) : [])),
  linesTarget("custom", TEMPLATES),
  {
    name: "format-strings",
    seeds: TEMPLATES.map(({ logFormat }) => logFormat),
    // As long as a command line's argument can be on Windows.
    longest: 8000,
    run: (logFormat, seed) => detectLayout(TEMPLATES[seed]?.lines ?? [], { logFormat }),
  },
  fileTarget("wrappers", [
    `<190>Nov  2 10:00:00 web1 nginx[7]: ${LINE}\n<190>1 ${NANOS} web1 nginx - - [a b="c"] ${LINE}\n`,
    `\x1b[36mweb-1  | \x1b[0m${NANOS} ${LINE}\n[pod/web/nginx] ${LINE}\naccess.log.1:${LINE}\n"${LINE}"\n`,
    `${NANOS} stdout P ${LINE.slice(0, 20)}\n${NANOS} stdout F ${LINE.slice(20)}\n`,
    [`${LINE}\n`, "192.", `${LINE.slice(4)}\n`].map((log) => `${JSON.stringify({ log, stream: "stdout" })}\n`).join(""),
  ]),
  fileTarget("shippers", [
    JSON.stringify({ logEvents: [{ id: "1", timestamp: 1793613600000, message: LINE }] }).repeat(2),
    `${JSON.stringify({ resourceLogs: [{ scopeLogs: [{ logRecords: [{ body: { stringValue: LINE }, attributes: [{ key: "a", value: { intValue: "1" } }] }] }] }] })}\n`,
    JSON.stringify({ streams: [{ stream: {}, values: [["1793613600000000000", LINE]] }] }),
    `${JSON.stringify({ host: "web1", path: "/var/log/a.log", MESSAGE: JSON.stringify({ log: `web1 nginx: ${LINE}` }) })}\n`,
    `${NANOS}\ttag\t${RECORD}\ntag: [1793613600.1, ${RECORD}]\n`,
    `web-7d9 nginx ${LINE}\nweb-7d9 nginx ${LINE}\n`,
    `{"a":"${NANOS}","b":{"c":"192.0.2.1","d":"GET /a HTTP/1.1","e":200,"f":"Bot/1","g":"example.com"},"took_ms":5}\n`,
  ]),
  fileTarget("csv", [
    'time,ip,url,status,bytes,user_agent\n2026-11-02 10:00:00,192.0.2.1,/a,200,"1,024","A ""Bot"",\nB"\n',
    "sep=;\r\nTitle\r\nDate;Time;IP;URL;Status;Time (ms)\r\n13/11/2026;10:00;192.0.2.1;/a;200;1,5\r\n",
    `_time\t_raw\n2026-11-02 10:00:00\t"${LINE.replaceAll('"', '""')}"\n`,
  ]),
  fileTarget("json-documents", [
    `[\n  ${RECORD},\n  ${RECORD}\n]\n`,
    `{"total":2,"records":[${RECORD},${RECORD}]}`,
    `${RECORD.replace("2026-11-02T", "02/11/2026 ")}\n${RECORD.replace("2026-11-02T", "13/11/2026 ")}\n`,
  ]),
  {
    name: "times",
    seeds: [
      NANOS,
      TIME.slice(1, -1),
      "Nov 2, 2026 @ 1:00:00.000 PM",
      "Mon, 02 Nov 2026 10:00 GMT",
      "1793613600.25",
      "02/d\xc3\xa9c./2026:10:00:00 +0100",
      "Mon Nov  2 10:00:00 2026",
    ],
    run: createTimeParser("Europe/Berlin"),
  },
  {
    name: "forwarded-chains",
    seeds: ["192.0.2.1:4711,+10.0.0.1", '"[2001:db8::1%eth0]:443, ::ffff:10.0.0.1, unix:"'],
    run: (text) => createClientResolver([])("10.0.0.1", text),
  },
  {
    name: "user-agents",
    seeds: [
      "Mozilla/5.0 (Linux; Android 6.0.1) Mobile Safari (compatible; Googlebot/2.1)",
      "AdsBot-Google-Mobile",
      LINE,
    ],
    run: (text) => [identifyCrawler(text, { crawlers: ["all"] }), namesCrawler(text, { crawlers: ["all"] })],
  },
];
