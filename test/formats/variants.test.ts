// One request, written in many ways. Each log also holds a visitor's request, which differs in every field.
import { describe, expect, test } from "vitest";
import { createParser } from "../../src/formats/detect.js";
import { isRequest } from "../../src/formats/entry.js";
import { openLog } from "../../src/ingest/open-log.js";
import { chunksOf, gather } from "../../src/sources/bytes.js";
import { load, setUp } from "../support/logs.js";

const CRAWL = {
  ip: "66.249.66.1",
  url: "/list?page=2",
  status: 404,
  size: 310,
  ms: 2045,
  ua: "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
  ref: "-",
};
const VISIT = {
  ip: "203.0.113.9",
  url: "/",
  status: 200,
  size: 8123,
  ms: 15,
  ua: "Mozilla/5.0 (X11) Firefox/144.0",
  ref: "https://a.example/",
};
const [HOST, ISO, LOCAL, EPOCH] = ["www.example.com", "2026-11-02T10:00:00Z", "02/Nov/2026:10:00:00 +0000", 1793613600];
const LATER = "2026-11-02T10:00:07.250Z";

const REQUEST = {
  time: EPOCH * 1000,
  peer: CRAWL.ip,
  path: "/list",
  query: "page=2",
  status: 404,
  userAgent: CRAWL.ua,
};
const SIZED = { ...REQUEST, bytes: 310, host: null, durationMs: null, referer: null };
const WHOLE = { ...REQUEST, bytes: 310, host: HOST, durationMs: 2045 };

const json = JSON.stringify;
const seconds = (r) => (r.ms / 1000).toFixed(3);
const combined = (r, time = LOCAL) =>
  `${r.ip} - - [${time}] "GET ${r.url} HTTP/1.1" ${r.status} ${r.size} "${r.ref}" "${r.ua}"`;
const nginx = (r) => ({
  time_local: LOCAL,
  remote_addr: r.ip,
  request: `GET ${r.url} HTTP/1.1`,
  status: r.status,
  body_bytes_sent: r.size,
  http_user_agent: r.ua,
  request_time: seconds(r),
  host: HOST,
});
const caddy = (r) => ({
  ts: EPOCH,
  logger: "http.log.access",
  request: { remote_ip: r.ip, host: HOST, uri: r.url, headers: { "User-Agent": [r.ua] } },
  status: r.status,
  size: r.size,
  duration: r.ms / 1000,
});
const attributes = (values) =>
  Object.entries(values).map(([key, value]) => ({
    key,
    value: typeof value === "number" ? { intValue: `${value}` } : { stringValue: value },
  }));
const otlp = (record) =>
  json({
    resourceLogs: [
      {
        resource: { attributes: attributes({ "k8s.pod.ip": "10.0.0.7", long: "x".repeat(2000) }) },
        scopeLogs: [{ scope: {}, logRecords: [record] }],
      },
    ],
  });
const each = (write, header = "") => `${header}${write(VISIT)}\n${write(CRAWL)}\n`;

async function read(text, options = {}, name = "log") {
  const log = await openLog({ name, chunks: chunksOf(Buffer.from(text)) });
  const layout = log.detect(options);
  const lines = (await gather(log.chunks)).toString("latin1").split("\n");
  const parsed = layout === null ? [] : lines.map(createParser(layout, options));
  return { layout, entries: parsed.filter(isRequest), rejected: parsed.filter((result) => typeof result === "string") };
}

async function expectRead(_, text, expected) {
  const { entries, rejected } = await read(text);
  expect(rejected).toEqual([]);
  expect(entries).toMatchObject([{ path: "/", status: 200 }, expected]);
}

test.each([
  [
    "Fluent Bit",
    each((r) => json({ date: EPOCH + 7, log: combined(r), kubernetes: { host: "node1", pod_ip: "10.0.0.7" } })),
    SIZED,
  ],
  [
    "Fluent Bit's file output",
    each((r) => `nginx.access: [${EPOCH + 7}.000001, ${json({ log: combined(r) })}]`),
    SIZED,
  ],
  [
    "Filebeat",
    each((r) =>
      json({
        "@timestamp": LATER,
        message: combined(r),
        log: { offset: 200, file: { path: "/logs/a" } },
        host: { name: "web1", ip: ["198.51.100.4"] },
      }),
    ),
    SIZED,
  ],
  [
    "Cloud Logging's text",
    each((r) =>
      json({
        insertId: "a",
        logName: "stdout",
        resource: { type: "k8s_container" },
        timestamp: LATER,
        textPayload: combined(r),
      }),
    ),
    SIZED,
  ],
  [
    "Cloud Logging's Ops Agent",
    json(
      [VISIT, CRAWL].map((r) => ({ insertId: "a", logName: "nginx", jsonPayload: { message: combined(r) } })),
      null,
      2,
    ),
    SIZED,
  ],
  [
    "Cloud Logging's parsed JSON",
    each((r) => json({ insertId: "a", logName: "stdout", timestamp: LATER, jsonPayload: nginx(r) })),
    WHOLE,
  ],
  ["rsyslog", each((r) => json({ timereported: LATER, fromhost: "web1", msg: ` ${combined(r)}` })), SIZED],
  [
    "a syslog line in CRI in Docker in Splunk",
    each((r) => json({ event: json({ log: `${LATER} stdout F Nov  2 10:00:07 web1 nginx: ${combined(r)}\n` }) })),
    SIZED,
  ],
  [
    "CloudWatch's command line",
    json(
      {
        events: [VISIT, CRAWL].map((r) => ({ logStreamName: "a", timestamp: 1, message: combined(r) })),
        nextToken: "a",
      },
      null,
      4,
    ),
    SIZED,
  ],
  [
    "Firehose with a control message",
    [["CWL CONTROL MESSAGE: Checking health"], [json(nginx(VISIT)), json(nginx(CRAWL))]]
      .map((lines) =>
        json({
          logStream: "agent/10.0.0.7",
          logEvents: lines.map((message) => ({ id: "", timestamp: EPOCH * 1000, message })),
        }),
      )
      .join(""),
    WHOLE,
  ],
  ["OTLP with a long resource", each((r) => otlp({ body: { stringValue: combined(r) } })), SIZED],
  [
    "OTLP with a parsed body",
    each((r) =>
      otlp({ observedTimeUnixNano: `${EPOCH + 7}000000000`, body: { kvlistValue: { values: attributes(nginx(r)) } } }),
    ),
    WHOLE,
  ],
  [
    "OTLP's attributes",
    each((r) =>
      otlp({
        timeUnixNano: `${EPOCH}000000000`,
        attributes: attributes({
          "client.address": r.ip,
          "server.address": HOST,
          "url.path": r.url,
          "http.response.status_code": r.status,
          "user_agent.original": r.ua,
        }),
      }),
    ),
    { ...REQUEST, host: HOST },
  ],
  [
    "Loki's answer",
    json({
      status: "success",
      data: {
        resultType: "streams",
        result: [VISIT, CRAWL].map((r) => ({ stream: { job: "a" }, values: [[`${EPOCH}000000000`, combined(r)]] })),
      },
    }),
    SIZED,
  ],
  ["Loki's logcli", each((r) => `${ISO} {job="a", pod="b c"} ${combined(r)}`), SIZED],
  ["Caddy's record, parsed by a shipper", each((r) => json({ time: LATER, host: "web1", parsed: caddy(r) })), WHOLE],
  ["Caddy's record in the journal", each((r) => json({ _HOSTNAME: "web1", MESSAGE: json(caddy(r)) })), WHOLE],
  [
    "the journal's bytes",
    `${json({ MESSAGE: combined(VISIT) })}\n${json({ MESSAGE: [...Buffer.from(combined(CRAWL))] })}\n`,
    SIZED,
  ],
  ["the journal's bytes alone", each((r) => json({ MESSAGE: [...Buffer.from(`${combined(r)}\r`)] })), SIZED],
  ["a shipper that knows more than the line", each((r) => json({ ...nginx(r), message: combined(r) })), WHOLE],
  [
    "Fluentd's file, with the time outside",
    each(
      (r) => `${ISO}\tapache.access\t${json({ host: r.ip, path: r.url, code: r.status, size: r.size, agent: r.ua })}`,
    ),
    { ...REQUEST, host: null },
  ],
  [
    "three prefixes",
    each(
      (r) => `Nov  2 10:00:09 relay rsyslogd: <190>1 ${ISO} web1 app - - - web1.example.net nginx[7]: ${combined(r)}`,
    ),
    SIZED,
  ],
  [
    "the journal in French",
    each((r) => `déc. 02 10:00:07 web1 nginx[7]: ${combined(r)}`, "-- Logs begin at Mon 2026-11-02. --\n"),
    SIZED,
  ],
  ["syslog without a tag's colon", each((r) => `Nov  2 10:00:07 10.0.0.4 nginx ${combined(r)}`), SIZED],
  ["a tag alone", each((r) => `nginx: ${combined(r)}`), SIZED],
  [
    "Azure's properties, with the time outside",
    each((r) =>
      json({
        time: ISO,
        category: "AppServiceHTTPLogs",
        properties: json({
          CIp: r.ip,
          CsHost: HOST,
          CsUriStem: r.url,
          ScStatus: r.status,
          ScBytes: r.size,
          SPort: "443",
          TimeTaken: r.ms,
          UserAgent: r.ua,
        }),
      }),
    ),
    WHOLE,
  ],
  ["the journal's export", each((r) => `MESSAGE=${combined(r)}`), SIZED],
  ["Select-String's output", each((r) => `access.log:12:${combined(r)}`), SIZED],
  ["stern", each((r) => `web-7d9 nginx ${combined(r)}`), SIZED],
  ["aws logs tail", each((r) => `2026-11-02T10:00:07.000000+00:00 ecs/web/9f3c ${combined(r)}`), SIZED],
  ["pm2 around JSON", each((r) => `0|web  | ${json(nginx(r))}`), WHOLE],
  [
    "Papertrail's archive",
    each((r) => `9\t${ISO}\t${ISO}\t4\tweb1\t10.0.0.4\tUser\tInfo\tnginx\t${combined(r)}`),
    SIZED,
  ],
])("a line is found inside %s", expectRead);

const around = (before, after) =>
  each((r) =>
    combined(r)
      .replace('] "', `] ${before(r)}"`)
      .replace(` ${r.size} `, ` ${r.size} ${after(r)}`),
  );
const none = () => "";

test.each([
  ["a word before the referer", around(none, () => "HIT "), SIZED],
  ["a dash before the referer", around(none, () => "- "), SIZED],
  ["microseconds before the referer", around(none, (r) => `${r.ms * 1000} `), SIZED],
  ["an empty header before the referer", around(none, () => '"-" '), SIZED],
  ["a label before the referer", around(none, (r) => `rt=${seconds(r)} host=${HOST} `), WHOLE],
  ["the host and a time before the referer", around(none, (r) => `"${HOST}" ${seconds(r)} `), WHOLE],
  ["two times before the referer", around(none, (r) => `${seconds(r)} ${seconds(r)} `), SIZED],
  ["a content type before the referer", around(none, () => '"text/html; charset=utf-8" '), SIZED],
  [
    "a chain before the referer",
    around(none, () => '"192.0.2.7, 10.0.0.1" '),
    { ...SIZED, forwardedFor: "192.0.2.7, 10.0.0.1" },
  ],
  ["the host before the request", around(() => `"${HOST}" `, none), { ...SIZED, host: HOST }],
  ["a port and a cipher before the request", around(() => "443 TLSv1.3/TLS_AES_128 ", none), SIZED],
  ["a word before the request that is sometimes a dash", around((r) => (r === CRAWL ? "- " : "HIT "), none), SIZED],
  [
    "a time before the size",
    each((r) => combined(r).replace(` ${r.size} `, ` ${seconds(r)} ${r.size} `)),
    { ...SIZED, durationMs: 2045 },
  ],
  [
    "every field in quotes",
    each((r) => combined(r).replace(`${r.status} ${r.size}`, `"${r.status}" "${r.size}"`)),
    SIZED,
  ],
  [
    "the status in quotes, and not the request",
    each((r) => combined(r).replace(/"(GET [^"]+)" (\d+)/, '$1 "$2"')),
    SIZED,
  ],
  ["the agent alone", each((r) => combined(r).replace(`"${r.ref}" `, "")), { ...SIZED, referer: undefined }],
  ["milliseconds last", each((r) => `${combined(r)} ${r.ms}.104 ms`), { durationMs: 2045 }],
  [
    "the host after ingress-nginx's fields",
    each((r) => `${combined(r)} 90 ${seconds(r)} [web-80] [] 10.1.0.4:80 5 0.001 200 9f3c ${HOST}`),
    WHOLE,
  ],
  ["the host in brackets", each((r) => `[${HOST}] ${combined(r)}`), { ...SIZED, host: HOST }],
  ["the scheme and host last", each((r) => `${combined(r)} https://${HOST}`), { ...SIZED, host: HOST }],
  ["the host between the names", each((r) => combined(r).replace("- -", `- ${HOST} -`)), { host: HOST }],
  ["the host last", each((r) => `${combined(r)} ${seconds(r)} ${HOST}`), WHOLE],
  [
    "the host before the chain",
    each((r) => `${combined(r)} "${HOST}" "192.0.2.7"`),
    { host: HOST, forwardedFor: "192.0.2.7" },
  ],
  ["the host as the user", each((r) => combined(r).replace("- -", `- ${HOST}`)), { host: HOST }],
  ["the host and a dash first", each((r) => `${HOST} - ${combined(r)}`), { ...SIZED, host: HOST }],
  ["the server's name under a label", each((r) => `${combined(r)} sn="${HOST}"`), { host: HOST }],
  [
    "a machine, a file and an upstream last",
    each((r) => `${combined(r)} web1.example.com index.php "10.0.0.9:80"`),
    { ...SIZED, forwardedFor: null },
  ],
  [
    "an extra field from the second line on",
    `${combined(VISIT)}\n${around(none, () => "HIT ").split("\n")[1]}\n`,
    SIZED,
  ],
  [
    "the time first",
    each((r) => combined(r).replace(/^(\S+) - - (\[.*?\])/, `$2 $1 ${HOST}`)),
    { ...SIZED, host: HOST },
  ],
  [
    "an ISO time and the host first",
    each((r) => combined(r).replace(/^(\S+) .*?\]/, `${ISO} ${HOST} $1`)),
    { ...SIZED, host: HOST },
  ],
  ["a time without brackets", each((r) => combined(r).replace(`[${LOCAL}]`, ISO)), SIZED],
  ["a collector's time before it", each((r) => `2026-11-02T10:00:07+00:00 ${combined(r)}`), SIZED],
  ["syslog's time and machine before it", each((r) => `Nov  2 10:00:07 elm.example.com ${combined(r)}`), SIZED],
  [
    "syslog's time, machine and the host before it",
    each((r) => `Nov  2 10:00:07 elm.example.com ${HOST} ${combined(r)}`),
    { ...SIZED, host: HOST },
  ],
])("a combined line is read with %s", expectRead);

test("a line with the time first and two addresses is refused, since either may be the client's", async () => {
  const text = each((r) => combined(r).replace(/^(\S+) - - (\[.*?\])/, "$2 198.51.100.1 $1"));
  await expect(read(text)).rejects.toThrow("--log-format");
});

test.each([
  ["Express's, by their size", ["12.345", "3.210", "48.002"], (line) => line, null],
  ["Express's, by a mapped address", ["0.345", "0.810"], (line) => `::ffff:${line}`, null],
  ["Express's, by a dash for the size", ["0.345", "0.810"], (line) => line.replace("8123", "-"), null],
  ["nginx's on a slow site", ["12.345", "3.210", "0.002"], (line) => line, 12345],
  ["nginx's in an outage", ["60.001", "60.000", "60.002"], (line) => line.replace(" 200 ", " 504 "), 60001],
])("bare times with three decimals: %s", async (_, times, change, durationMs) => {
  const { layout, entries } = await read(times.map((time) => `${change(combined(VISIT))} ${time}\n`).join(""));
  expect(entries[0].durationMs).toBe(durationMs);
  expect(layout.warnings.join().includes("in what unit")).toBe(durationMs === null);
});

test.each([
  [{ "time-taken": 31 }, null],
  [{ "time-taken": 0.0312 }, null],
  [{ "time-taken": 0.031 }, 31],
  [{ "time-taken": 31, "s-port": 443 }, 31],
  [{ "cs-uri-stem": undefined, cs_uri_stem: "/", time_taken: 31, s_port: 443 }, 31],
  [{ "cs-uri-stem": undefined, cs_uri_stem: "/", time_taken: 0.5, s_port: 443 }, null],
])("JSON with W3C's names and %j lasts %s ms", async (more, durationMs) => {
  const record = { date: "2026-11-02", time: "10:00:00", "c-ip": CRAWL.ip, "cs-uri-stem": "/", "sc-status": 200 };
  const { layout, entries } = await read(`${json({ ...record, ...more })}\n`);
  expect(entries[0].durationMs).toBe(durationMs);
  expect(layout.warnings.join().includes("the unit of its")).toBe(durationMs === null);
});

test.each([
  ["Fastly", (r) => ({ time: ISO, client_ip: r.ip, uri: r.url, status_code: r.status, ua: r.ua, time_elapsed: 3 })],
  [
    "Fastly, and all its names but the agent's",
    (r) => ({
      timestamp: ISO,
      client_ip: r.ip,
      url: r.url,
      status: r.status,
      http_user_agent: r.ua,
      cache_state: "HIT",
    }),
  ],
  ["Cloudflare", (r) => ({ time: ISO, ip: r.ip, client_request_uri: r.url, status: r.status, ua: r.ua })],
])("JSON is read by its own names though it shares a key with %s", (name, write) =>
  expectRead(
    name,
    each((r) => json(write(r))),
    REQUEST,
  ),
);

test("a visitor's line that ran into a crawler's is no crawler's request", async () => {
  const visit = combined(VISIT);
  const spliced = Array.from(visit, (_, at) => [visit.slice(0, at + 1), combined(CRAWL)].join(at % 2 ? "" : " ")).slice(
    20,
  );
  const { entries } = await read(each(combined).repeat(200) + spliced.join("\n"));
  expect(entries.filter(({ peer, userAgent }) => peer === VISIT.ip && userAgent === CRAWL.ua)).toEqual([]);
});

const encoded = (r) => r.ua.replaceAll(" ", "%20");
const plussed = (r) => r.ua.replaceAll(" ", "+");
const W3C = "#Fields: date time c-ip cs-uri-stem sc-status time-taken cs(User-Agent)\n";
const row = (r, taken, agent, mark = " ") => ["2026-11-02", "10:00:00", r.ip, r.url, r.status, taken, agent].join(mark);

test.each([
  ["IIS", each((r) => row(r, r.ms, plussed(r)), W3C), "iis", 2045],
  ["IIS with tabs", each((r) => row(r, r.ms, plussed(r), "\t"), `#Software: Microsoft IIS\n${W3C}`), "iis", 2045],
  ["ASP.NET Core", each((r) => row(r, `${r.ms}.104`, plussed(r)), `#Start-Date: 2026-11-02\n${W3C}`), "iis", 2045],
  ["ASP.NET Core without directives", each((r) => row(r, `${r.ms}.1042`, plussed(r)), W3C), "iis", 2045],
  ["WebLogic", each((r) => row(r, seconds(r), `"${r.ua}"`, "\t"), `#Start-Date: 2026-11-02\n${W3C}`), "w3c", 2045],
  ["CloudFront", each((r) => row(r, seconds(r), encoded(r), "\t"), W3C), "cloudfront", 2045],
  ["a CDN with whole numbers", each((r) => row(r, r.ms, encoded(r), "\t"), W3C), "w3c", null],
])("the W3C log of %s has its own unit", async (name, text, format, durationMs) => {
  await expectRead(name, text, { ...REQUEST, durationMs });
  const { layout } = await read(text);
  expect([layout.format, layout.warnings.join().includes("unit")]).toEqual([format, durationMs === null]);
  expect((await read(text, { columns: { duration_ms: "time-taken" } })).layout.missing).not.toContain("duration_ms");
});

describe("labelled values", () => {
  const opaque = (r) => ({ a: ISO, b: r.ip, c: `GET ${r.url} HTTP/1.1`, d: r.status, e: r.ua, f: r.size });
  const named = (r) => ({ time: ISO, ip: r.ip, status: r.status, user_agent: r.ua });

  test.each([
    ["keys that say nothing", each((r) => json(opaque(r))), { ...REQUEST, bytes: null }],
    [
      "Imperva's CEF",
      each((r) => {
        const [path, query = ""] = r.url.split("?");
        return `CEF:0|Incapsula|SIEM|1|1|Normal|0| requestClientApplication=${r.ua} src=${r.ip} start=${EPOCH}000 request=${HOST}${path} qstr=${query.replace("=", "\\=")} cn1=${r.status} app=HTTPS`;
      }),
      { ...REQUEST, host: HOST },
    ],
    [
      "the host that the client asked for, beside the client's own",
      each((r) => json({ ...named(r), url: r.url, clientHost: "crawl.example.net", clientRequestHost: HOST })),
      { ...REQUEST, host: HOST },
    ],
    [
      "keys of which a word says enough",
      each((r) =>
        json({
          at: EPOCH,
          srcIp: r.ip,
          edgeIp: "198.51.100.1",
          httpPath: r.url,
          upstreamStatus: 502,
          edgeStatus: r.status,
          clientUa: r.ua,
          txBytes: r.size,
          rxBytes: 200,
          reqHostName: HOST,
          totalTimeMs: r.ms,
        }),
      ),
      WHOLE,
    ],
    [
      "a table in Spanish",
      each(
        (r) => `${ISO};${r.ip};${HOST};${r.url};${r.status};"${r.ua}"`,
        "Fecha;Cliente;Sitio;Ruta;Estado;Navegador\n",
      ),
      { ...REQUEST, host: HOST },
    ],
    [
      "pino",
      each((r) =>
        json({
          level: 30,
          time: EPOCH * 1000,
          hostname: "web1",
          req: { url: r.url, remoteAddress: r.ip, headers: { host: HOST, "user-agent": r.ua } },
          res: { statusCode: r.status },
          responseTime: r.ms,
        }),
      ),
      { ...REQUEST, host: HOST, durationMs: null },
    ],
    [
      "Splunk's nginx format",
      each(
        (r) =>
          `site="${HOST}" dest_ip="198.51.100.1" src="${r.ip}" time_local="${LOCAL}" status="${r.status}" bytes_out="${r.size}" bytes_in="90" http_user_agent="${r.ua}" uri_query="${r.url.split("?")[1] ?? ""}" uri_path="${r.url.split("?")[0]}" request_time=${seconds(r)}`,
      ),
      WHOLE,
    ],
    [
      "LTSV under syslog",
      each(
        (r) =>
          `Nov  2 10:00:07 web1 httpd: host:${r.ip}\ttime:[${LOCAL}]\turi:${r.url}\tstatus:${r.status}\tsize:${r.size}\tua:${r.ua}\treqtime_microsec:${r.ms * 1000}\tvhost:${HOST}`,
      ),
      WHOLE,
    ],
    ["a shipper's file as path", each((r) => json({ ...named(r), path: "/srv/web/access", request: r.url })), REQUEST],
    ["a rewritten uri", each((r) => json({ ...named(r), uri: "/index.php", path: r.url })), REQUEST],
    ["a uri without the query", each((r) => json({ ...named(r), uri: r.url.split("?")[0], request: r.url })), REQUEST],
    [
      "a shipper's time and host",
      each((r) => json({ ...nginx(r), "@timestamp": LATER, "@version": "1", host: "logs.example.net" })),
      { ...REQUEST, host: null },
    ],
    ["the day and the time apart", each((r) => json({ ...opaque(r), a: "2026-11-02", g: "10:00:00" })), REQUEST],
    [
      "Go's microseconds",
      each((r) => `time=${ISO} ip=${r.ip} url=${r.url} status=${r.status} duration=${r.ms}000µs`),
      { durationMs: 2045 },
    ],
    ["a machine as host", each((r) => json({ ...nginx(r), host: "web1" })), { host: null }],
    [
      "request_time in milliseconds",
      each((r) => json({ ...nginx(r), request_time: `${r.ms}.1042` })),
      { durationMs: null },
    ],
  ])("are read with %s", expectRead);

  test("an inferred mapping is stated, in a form that confirms it", async () => {
    const text = each((r) => json(opaque(r)));
    expect((await read(text)).layout.warnings).toEqual([
      expect.stringContaining("columns: { request: c, ts: a, ip: b, status: d, user_agent: e }"),
    ]);
    expect(
      (await read(text, { columns: { request: "c", ts: "a", ip: "b", status: "d", user_agent: "e" } })).layout.warnings,
    ).toEqual([]);
  });

  test.each([
    [{ g: "198.51.100.1" }, "could be ip (b, g)", { ip: "b" }],
    [{ g: 200 }, "could be status (d, g)", { status: "d" }],
    [{ g: LATER }, "could be ts (a, g)", { ts: "a" }],
  ])("with %j two columns fit, until one is named", async (more, message, columns) => {
    const text = each((r) => json({ ...opaque(r), ...more }));
    await expect(read(text)).rejects.toThrow(message);
    expect((await read(text, { columns })).entries[1]).toMatchObject(REQUEST);
  });

  test("a log whose only path is its file's has no URL", async () => {
    await expect(read(each((r) => json({ ...named(r), path: "/var/log/nginx/access.log" })))).rejects.toThrow("no URL");
  });

  test("a visitor cannot make a header pass for the log's lines", async () => {
    const text = [{ ...VISIT, ua: combined(CRAWL) }, VISIT, VISIT].map((r) => `${json(nginx(r))}\n`).join("");
    expect((await read(text)).entries.map(({ peer }) => peer)).toEqual([VISIT.ip, VISIT.ip, VISIT.ip]);
  });
});

describe("times", () => {
  const timeOf = async (time, options) => (await read(`${combined(CRAWL, time)}\n`, options)).entries[0]?.time;

  test.each([
    "de",
    "de-AT",
    "fr",
    "es",
    "pt",
    "it",
    "nl",
    "sv",
    "da",
    "fi",
    "hu",
    "ro",
    "tr",
    "ru",
    "uk",
    "el",
    "id",
    "ja",
    "ko",
    "zh",
  ])("every month in %s", async (locale) => {
    const days = Array.from({ length: 12 }, (_, month) => Date.UTC(2026, month, 2));
    const names = days.map(new Intl.DateTimeFormat(locale, { month: "short", timeZone: "UTC" }).format);
    const { entries } = await read(
      names.map((name) => `${combined(CRAWL, `02/${name}/2026:00:00:00 +0000`)}\n`).join(""),
    );
    expect(entries.map(({ time }) => time)).toEqual(days);
  });

  test.each([
    "02/ноя/2026:10:00:00 +0000",
    "Monday, 02-Nov-26 10:00:00 GMT",
    "Mon Nov  2 10:00:00 2026",
    "Mon Nov 02 2026 11:00:00 GMT+0100 (Central European Time)",
  ])("%s", async (time) => {
    expect(await timeOf(time)).toBe(REQUEST.time);
  });

  test("a name that languages disagree on needs the zone", async () => {
    const time = "02/lis/2026:10:00:00 +0000";
    expect((await read(`${combined(CRAWL, time)}\n`)).rejected).toEqual([expect.stringContaining("--log-timezone")]);
    expect(await timeOf(time, { logTimezone: "Europe/Warsaw" })).toBe(REQUEST.time);
    expect(await timeOf(time, { logTimezone: "Europe/Zagreb" })).toBe(Date.parse("2026-10-02T10:00Z"));
  });

  test("a format string reads a local month", async () => {
    const logFormat = '%h %l %u %t "%r" %>s';
    expect(await timeOf("02/déc./2026:10:00:00 +0000", { logFormat })).toBe(Date.parse("2026-12-02T10:00Z"));
  });
});

test.each([
  ["ELBConnectionLogTestFile", "Enable ConnectionLog for ELB: app/web/1 at 2026-11-02T10:00:00.000Z"],
  ["ELBHealthCheckLogTestFile", "Any words at all\n"],
  ["aws-programmatic-access-test-object", "test\n"],
  ["Akamai_access_verification_1.txt", "ok\n"],
  ["logs.index", "17_1.log\n17_2.log\n"],
  ["result.csv.metadata", "\n\x1b2026\x01\n"],
  [
    "batch",
    json({
      messageType: "CONTROL_MESSAGE",
      logEvents: [{ id: "", timestamp: 1, message: "CWL CONTROL MESSAGE: Checking health" }],
    }),
  ],
])("the marker file %s holds nothing to read", async (name, text) => {
  expect((await read(text, {}, `s3://logs/a/${name}`)).layout).toBeNull();
});

test("a log is read whatever it is called, and other text is refused", async () => {
  expect((await read(each(combined), {}, "access-test-file")).entries).toHaveLength(2);
  await expect(read("Any words at all\n", {}, "notes.txt")).rejects.toThrow("not recognised");
});

test("Fastly's client_ip is said to be forgeable", async () => {
  const { layout } = await read(
    each((r) =>
      json({
        timestamp: ISO,
        client_ip: r.ip,
        url: r.url,
        response_status: r.status,
        user_agent: r.ua,
        fastly_is_edge: true,
      }),
    ),
  );
  expect(layout.warnings).toEqual([expect.stringMatching(/Fastly-Client-IP.*forge.*socket_ip/)]);
});

test("a sink with a balancer's folder, a service's and its messages counts each request once", async () => {
  const { store, write, folder } = await setUp();
  const entry = (type, rest) => json({ insertId: type, logName: "a", resource: { type }, timestamp: ISO, ...rest });
  const requests = (type) =>
    each((r) =>
      entry(type, {
        httpRequest: { remoteIp: r.ip, requestUrl: `https://${HOST}${r.url}`, status: r.status, userAgent: r.ua },
      }),
    );
  write("run-requests.json", requests("cloud_run_revision"));
  write("run-stdout.json", `${entry("cloud_run_revision", { textPayload: "listening" })}\n`);
  write("run-stderr.json", `${entry("cloud_run_revision", { jsonPayload: { url: "/a", status: 500 } })}\n`);
  expect(await load(store, folder)).toMatchObject({ failed: 0, verified: 1 });
  expect(await store.all("SELECT layer FROM crawl")).toEqual([{ layer: "origin" }]);
  write("requests.json", requests("http_load_balancer"));
  await load(store, folder);
  expect(await store.all("SELECT layer FROM crawl")).toEqual([{ layer: "balancer" }]);
});

const { host: _, request: __, ...bare } = nginx(CRAWL);
const keyed = (more) => each((r) => json({ ...bare, status: r.status, ...more(r) }));

test.each([
  ["a router's URL beside the original", keyed((r) => ({ url: `/${r.size}`, originalUrl: r.url })), REQUEST],
  [
    "a machine beside a whole URL",
    keyed((r) => ({ host: "a.example.net", url: `https://${HOST}${r.url}` })),
    { host: HOST },
  ],
  [
    "a machine beside a log's path",
    keyed((r) => ({ host: "a.example.net", path: "/var/log/a", uri: r.url })),
    { host: null },
  ],
  ["an internal name", keyed((r) => ({ host: "i-0abc.ec2.internal", uri: r.url })), { host: null }],
])("the right key is taken from %s", expectRead);

test("two numbers after the status give a warning, since either may be the size", async () => {
  const { layout } = await read(around(none, (r) => `${r.ms * 1000} `));
  expect(layout.warnings).toEqual([expect.stringContaining("two numbers after the status")]);
});

test("a crawler's line is loaded from the journal's bytes", async () => {
  const { store, write } = await setUp();
  const records = [combined(VISIT), [...Buffer.from(combined(CRAWL))]].map((MESSAGE) => `${json({ MESSAGE })}\n`);
  await load(store, write("journal.json", records.join("")));
  expect(await store.all("SELECT path FROM requests")).toEqual([{ path: "/list" }]);
});

test("an ownership token without a newline is not waited for", async () => {
  const log = await openLog({ name: "ownership-challenge-1a.txt", chunks: chunksOf(Buffer.from("eyJhbGci..abc.def")) });
  expect([log.detect({}), log.isHalfWritten]).toEqual([null, false]);
});

test("a wrapped CDN record keeps its vendor's rules", async () => {
  const record = (ClientRequestSource) =>
    json({
      time: ISO,
      event: {
        ClientIP: CRAWL.ip,
        ClientRequestURI: "/",
        EdgeResponseStatus: 200,
        EdgeStartTimestamp: ISO,
        ClientRequestUserAgent: CRAWL.ua,
        ClientRequestSource,
      },
    });
  const { layout, entries } = await read(`${record("eyeball")}\n${record("earlyHintsCache")}\n`);
  expect([layout.format, entries.length]).toEqual(["cloudflare", 1]);
});

test.each([
  ["labels in capitals", each((r) => `${combined(r)} Host="${HOST}" RT=${seconds(r)}`), WHOLE],
  [
    "a Host header beside a machine",
    keyed((r) => ({ host: "a.example.net", request: { uri: r.url, headers: { host: HOST } } })),
    { host: HOST },
  ],
  [
    "seconds beside nanos",
    keyed((r) => ({ uri: r.url, request_time: undefined, latency: { seconds: 0, nanos: 85e7 } })),
    { durationMs: null },
  ],
])("nothing is misread in %s", expectRead);
