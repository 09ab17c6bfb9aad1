import { expect, test } from "vitest";
import { seeded } from "../../scripts/dice.js";
import { LEGACY_FIELDS } from "../../src/formats/cdn/cloudfront.js";
import { detectLayout } from "../../src/formats/detect.js";
import { scanBothWays } from "../support/scan.js";
import { ADDRESSES, AGENTS } from "../support/site.js";

const below = seeded(Number(process.env.ALIKE_SEED ?? 7));
/** Mostly the first, so that lines are often alike. */
const pick = (...choices) => choices[below(8) > 0 ? 0 : below(choices.length)];
const peer = () =>
  below(3) === 0
    ? "10.0.0.1"
    : pick(...Object.values(ADDRESSES), "2001:4860:4801:10::1", "66.249.66.1:80", "x.example");
const chain = () => pick(`66.249.66.${below(4)}`, "-", "", "x, 203.0.113.1", "66.249.90.1, 10.0.0.2", "0.031", "a%20b");
const agent = () => (below(4) === 0 ? AGENTS.visitor : pick(AGENTS.desktop, ...Object.values(AGENTS)));
const ODD_URLS = [
  "/",
  "/a.JS?b.css",
  "/a?",
  "/robots.txt",
  "/a.b/c",
  "/x.webmanifest",
  "/a b",
  "/%25C3|#",
  "/a??b",
  "*",
];
const url = () => pick(`/p${below(999)}${below(2) ? "" : "?a=1"}`, `/${below(99)}.jpg`, ...ODD_URLS);
const ODD_REFERERS = ["-", "", "(null)", "a", "a b c d e f", "/caf\xc3\xa9/menu", "https://bing.com/%20"];
const referer = () => pick(`https://www.google.com/${below(99)}?a`, ...ODD_REFERERS);
const two = (limit) => String(below(limit)).padStart(2, "0");
const clock = () => `${two(25)}:${two(60)}:${two(61)}${pick("", ".5", ".123456", ".", ",25")}`;
const day = () => pick("2026-11-02", "2026-11-03", "2015-11-02", "2026-02-30");
const local = () => `${pick("02/Nov/2026", "03/Nov/2015")}:${clock()} ${pick("+0000", "-0700", "PM")}`;
const iso = () => `${day()}T${clock()}${pick("Z", "+01:00", "")}`;
const size = () => pick(below(9999), 0, "-", "007", 1.5, 1e16);
const seconds = () => pick((below(9999) / 1000).toFixed(3), "-", "-1", "1", "0.0005", "01.5", "9999999.999");
const status = () => pick(200, 408, 499, "000", 503);
const id = () => pick(`9a10c0de${below(9999)}`, "-", "", "(null)", "[02/a", "a b");
const request = (origin = "") => `${pick("GET", "HEAD")} ${origin}${url()} HTTP/1.1`;
const origin = () => pick("https://example.com:443", "http://b.example", "https://a?b", "");
const combined = () =>
  `${peer()}${pick("", ":80", ":81")} ${pick("-", "b.example", "192.0.2.9")} ${pick("-", "ann")} [${local()}] "${request()}" ${status()} ${size()} "${referer()}" "${agent()}"`;
const alb = () =>
  `${iso()} web ${peer()}:${below(65536)} ${pick("10.0.0.5:80", "-")} 0.001 ${seconds()} ${seconds()} ${status()} 200 ` +
  `${below(999)} ${size()} "${request(origin())}" "${agent()}" ${id()} TLSv1.3`;

const port = () => pick(1024 + below(64000), 80, 123456);
const ms = () => pick(below(999), "-", "01", 1.5);
const iisQuery = () => pick(`q=${below(9)}`, "-", "&a", "a&X-ARR-LOG-ID=1-a", "X-ARR-LOG-ID=1", "gclid=1");
const zoneless = () => `${pick("25/Oct/2026", "29/Mar/2026")}:0${1 + below(3)}:${two(60)}:${two(60)}.${below(9)}00`;
const nano = () => `${day()}T${two(24)}:${two(60)}:${two(60)}.${pick("12345678", "1234567", "1")}${below(10)}Z`;
const envoyLine = (details: string) =>
  `[${day()}T${clock()}Z] "${request()}" ${status()} ${pick("-", "DC", "UT")} ${details}${below(99)} ${size()} ${ms()} ${ms()} ` +
  `"${chain()}" "${agent()}" "${id()}" "example.com" "${pick(`10.2.0.${below(99)}:80`, "-")}"`;
const traefikJson = () =>
  `{"ClientAddr":"${peer()}:${port()}","ClientHost":"${chain()}","DownstreamContentSize":${size()},"DownstreamStatus":${status()},` +
  `"Duration":${below(9e8)},"RequestCount":${below(999)},"RequestPath":"${url()}","StartLocal":"${iso()}","StartUTC":"${iso()}",` +
  `"request_Referer":"${referer()}","request_User-Agent":"${agent()}","time":"${iso()}"}`;
const docker = (line: string) =>
  JSON.stringify({
    log: `${line}${pick("\n", "", " \n")}`,
    stream: "stdout",
    offset: below(999),
    time: nano(),
  }).replace(/[&<>|]/g, (char) => (below(2) ? char : `\\u00${char.charCodeAt(0).toString(16)}`));
const TEMPLATE =
  '$remote_addr|$request_id|[$time_local] "$request" $status $body_bytes_sent "$http_user_agent" $http_referer';

const LOGS: Record<string, { line: () => string; logFormat?: string; header?: string }> = {
  combined: { line: () => `${pick("", "example.com ", "b.example:443 ", "192.0.2.1 ")}${combined()}` },
  "combined with a last space": { logFormat: "combined", line: () => `${combined()}${pick("", ` ${seconds()}`)} ` },
  "combined with extras": {
    logFormat: "combined",
    line: () =>
      `${combined()} "${chain()}" ${seconds()}` +
      pick(` urt="${seconds()}"`, ` rt=${seconds()}`, " ms", ` us=${status()}`, ""),
  },
  "a format string": {
    logFormat:
      '$host $remote_addr:$remote_port [$time_local] "$request" $status $body_bytes_sent $bytes_sent "$http_referer" "$http_user_agent" "$http_x_forwarded_for" $upstream_response_time|$request_time $request_id',
    line: () =>
      `example.com ${peer()}:${size()} [${local()}] "${request()}" ${status()} ${size()} ${size()} "${referer()}" ` +
      `"${agent()}" "${chain()}" ${pick(seconds(), "0.1, 0.2")}|${seconds()} ${id()}`,
  },
  "no user agent": {
    logFormat: '$remote_addr [$time_local] "$request" $status $body_bytes_sent',
    line: () => `${pick(peer(), "66.249.87.1")} [${local()}] "${request()}" ${status()} ${size()}`,
  },
  elb: { line: alb },
  alb: {
    line: () =>
      `h2 ${alb()} arn "${id()}" "${id()}" "-" 0 ${iso()} "${pick("forward", "waf")}" "${pick("-", "https://b/")}" "-"`,
  },
  cloudfront: {
    header: `#Fields: ${LEGACY_FIELDS}`,
    line: () =>
      [day(), clock(), id(), size(), peer(), "GET", "d1.cloudfront.net", url(), status(), referer(), encodeURI(agent())]
        .concat(pick(`q=${below(9)}`, "-", "?a", "a%2520", "gclid=1"), id(), below(4) ? "Hit" : "Error", id())
        .concat("example.com", "https", size(), seconds(), chain(), "-", "-", pick("Miss", "Error"))
        .concat("HTTP/2.0", "-", "-", size(), seconds(), "Hit", "text/html", pick(5000, size()), "-", "-")
        .join("\t"),
  },
  cloudflare: {
    line() {
      const start = 1793613600000 + below(99999);
      const time = pick(
        (ms) => `"${new Date(ms).toISOString().replace(/\.[0-4]\d\d/, "")}"`,
        (ms) => `${ms}123456`,
        (ms) => Math.floor(ms / 1000),
      );
      return (
        `{"ClientIP":"${peer()}","ClientRequestHost":"${pick("example.com", "b.example")}",` +
        `"ClientRequestPath":"/${below(9)}","ClientRequestURI":${pick(`"${url()}"`, '"/a?b\\u0026c"', "null")},` +
        `"ClientRequestReferer":"${referer()}","ClientRequestUserAgent":"${agent()}",` +
        `"ClientRequestSource":"${pick("eyeball", "edgeWorkerFetch")}","ClientSrcPort":${pick(below(65536), "-1", "01")},` +
        `"${pick("Colo", "Color")}":${pick(`"c ${below(99)}"`, '"a\\"b"', "null", '{"a":["}"]}')},` +
        `"EdgeStartTimestamp":${time(start)},"EdgeEndTimestamp":${time(start + below(999) - 9)},` +
        `"EdgeTimeToFirstByteMs":${pick(below(99), "1e3", "2e3")},"EdgeResponseStatus":${status()},` +
        `"EdgeResponseBytes":${pick(size(), '"7"')},"SecurityActions":${pick("[]", '["block"]')},` +
        `"ResponseHeaders":${pick("{}", '{"location":"/b"}')},"RayID":"${id()}"}`
      );
    },
  },
  "google-cloud": {
    line: () =>
      `{"insertId":"${id()}","httpRequest":{"requestMethod":"GET","requestUrl":"${origin()}${url()}",` +
      `"requestSize":"${size()}","status":${status()},"responseSize":"${size()}","userAgent":"${agent()}",` +
      `"remoteIp":"${peer()}",${pick(`"referer":"${referer()}",`, "")}"latency":"${seconds()}s"},` +
      `"resource":{"type":"${pick("http_load_balancer", "cloud_run_revision")}"},"timestamp":"${iso()}","trace":"${id()}"}`,
  },
  netlify: {
    line: () =>
      `{"log_type":"${pick("traffic", "functions")}","timestamp":"${iso()}","client_ip":"${peer()}","url":"${origin()}${url()}",` +
      `"status_code":${status()},"response_size":${size()},"duration":${seconds()},"user_agent":"${agent()}",` +
      `"referrer":"${referer()}","request_id":"${id()}"}`,
  },
  vercel: {
    line: () =>
      `{"id":"${id()}","requestId":"${id()}","proxy":{"timestamp":${pick(1793613600000 + below(99999), size())},` +
      `"clientIp":"${peer()}","path":"${url()}","statusCode":${status()},"userAgent":["${agent()}"],"referer":"${referer()}"}}`,
  },
  fastly: {
    line: () =>
      `{"timestamp":"${iso()}",${pick("", `"socket_ip":"${peer()}",`)}"client_ip":"${peer()}","url":"${url()}",` +
      `"request":"${pick("GET", request(), "GET /")}","response_status":${status()},"response_body_size":${size()},` +
      `"time_elapsed_usec":${size()},"request_referer":"${referer()}","request_user_agent":"${agent()}"}`,
  },
  "front-door": {
    line: () =>
      `{"time":"${iso()}","category":"FrontDoorAccessLog","properties":{"trackingReference":"${id()}",` +
      `"requestUri":"${origin()}${url()}","socketIp":"${peer()}","clientIp":"${peer()}","httpStatusCode":"${status()}",` +
      `"responseBytes":"${size()}","timeTaken":"${seconds()}","userAgent":"${agent()}","referer":"${referer()}"}}`,
  },
  akamai: {
    line: () =>
      `{"reqTimeSec":"${1793613600 + below(999)}.${below(9)}","cliIP":"${peer()}","statusCode":"${status()}",` +
      `"reqPath":"${pick(url().slice(1), url(), "-", "(null)")}",${pick("", `"queryStr":"${iisQuery()}",`)}"bytes":"${size()}",` +
      `"UA":"${encodeURI(agent())}","referer":"${referer()}","xForwardedFor":"${chain()}","reqId":"${id()}",` +
      `"turnAroundTimeMSec":"${ms()}","transferTimeMSec":"${ms()}","cookie":"${id()}"}`,
  },
  bunny: {
    line: () =>
      ["HIT", status(), 1793613600000 + below(99999), size(), 42, peer(), referer(), origin() + url(), id(), agent()]
        .concat(id(), pick("US", "DE|x"))
        .join("|"),
  },
  s3: {
    line: () =>
      `7a1f example.com [${local()}] ${peer()} - ${id()} ${pick("WEBSITE.GET.OBJECT", "REST.GET.ACL")} ${url()} "${request()}" ` +
      `${status()} - ${size()} ${size()} ${ms()} ${ms()} "${referer()}" "${agent()}" - ${id()} SigV4 - - b.example.net TLSv1.2`,
  },
  iis: {
    header:
      "#Fields: date time s-ip cs-uri-stem cs-uri-query c-ip cs(User-Agent) cs(Referer) sc-status sc-win32-status time-taken",
    line: () =>
      [day(), clock(), peer(), url(), iisQuery(), peer(), agent().replaceAll(" ", "+"), referer(), status()]
        .concat(pick("0", "64"), below(999))
        .join(" "),
  },
  "local times in W3C": {
    logFormat: "w3c",
    header:
      "#Fields: s-sitename date-local time-local cs-uri c-ip cs(User-Agent) cs(Cookie) sc-status time-taken TimeTakenMS",
    line: () =>
      `${pick("W3SVC1", "a,b", "a;")} 2026-10-25 0${1 + below(3)}:${two(60)}:${two(60)} ${url()} "${peer()}" "${agent()}" ` +
      `"${id()}" ${status()} ${pick(0, 7)} ${ms()}`,
  },
  haproxy: {
    line: () =>
      `${peer()}:${port()} [${zoneless()}] web~ app/s${below(9)} ${ms()}/0/${pick(1, -1)}/${below(99)}/${pick("", "+")}${ms()} ` +
      `${status()} ${size()} - - ${pick("----", "CD--")} ${below(99)}/2/0/0/0 0/0 ` +
      `{example.com|${pick("", referer())}|${agent()}|${chain()}} {text/html} "${request()}"`,
  },
  "haproxy without an agent": {
    logFormat: "haproxy",
    line: () =>
      `${peer()}:4011 [${zoneless()}] web app/s1 0/0/1/29/31 200 512 - - ---- 2/2/0/0/0 0/0 ` +
      `{${pick("198.51.100.1", "spider/1.0")}} "GET /a?utm_source=chatgpt.com HTTP/1.1"`,
  },
  "ingress-nginx": {
    line: () =>
      `${combined()} ${below(999)} ${seconds()} [web-80] [] ${pick(`10.1.0.${below(99)}:80`, "-", "10.1.0.4:80,")} ` +
      `${size()} ${seconds()} ${status()} ${id()}`,
  },
  traefik: {
    line: () => `${combined()} ${below(999)} "a@docker" ${pick(`"http://10.0.0.${below(99)}:80"`, "-")} ${ms()}ms`,
  },
  "traefik as JSON": { logFormat: "traefik", line: traefikJson },
  envoy: { line: () => envoyLine("") },
  istio: {
    line: () =>
      `${envoyLine('via_upstream - "-" ')} outbound|80||a 10.0.0.1:${port()} 10.0.0.2:80 ${peer()}:${port()} - default`,
  },
  "envoy as JSON": {
    logFormat: "envoy",
    line: () =>
      `{"start_time":"${iso()}","method":"GET","path":"${url()}","response_code":${status()},"response_flags":"${pick("-", "DC")}",` +
      `"bytes_sent":${size()},"duration":${ms()},"user_agent":"${agent()}","request_id":"${id()}",` +
      `"x_forwarded_for":${pick(`"${chain()}"`, "null")},"downstream_remote_address":"${peer()}:${port()}"}`,
  },
  "cloudfront as JSON": {
    logFormat: "cloudfront",
    line: () =>
      `{"date":"${day()}","time":"${clock()}","c-ip":"${peer()}","cs-uri-stem":"${url()}","cs-uri-query":"${iisQuery()}",` +
      `"sc-status":"${status()}","sc-bytes":"${size()}","cs(User-Agent)":"${encodeURI(agent())}","time-taken":"${seconds()}",` +
      `"x-edge-result-type":"${pick("Hit", "Error")}","sc-content-len":"${size()}","x-edge-request-id":"${id()}"}`,
  },
  "cloudflare with respelt keys": {
    logFormat: "cloudflare",
    line: () => LOGS.cloudflare.line().replace(/"\w+":/g, (key) => key.toLowerCase()),
  },
  "behind syslog": {
    logFormat: "combined",
    line: () =>
      `${pick(`<134>Nov  2 ${two(24)}:${two(60)}:00 web${two(99)} nginx[${below(9999)}]: `, `<134>${pick(1, 2)} ${nano()} h nginx 12 - - `, "")}${combined()}`,
  },
  "behind a container's prefix": {
    logFormat: "combined",
    line: () => `${nano()} stdout ${pick("F", "P")} ${combined()}`,
  },
  "in Docker's record": { logFormat: "combined", line: () => docker(combined()) },
  "a format string in Docker's record": {
    logFormat: TEMPLATE,
    line: () => docker(`${peer()}|${id()}|[${local()}] "${request()}" ${status()} ${size()} "${agent()}" ${referer()}`),
  },
  "JSON in Docker's record": { logFormat: "traefik", line: () => docker(traefikJson()) },
  columns: {
    line: () =>
      `{"time_iso8601":"${iso()}", "remote_addr":"${peer()}","request_uri":"${url()}","args":"${pick("", "a=1", "?")}",` +
      `"status":${status()},"body_bytes_sent":"${size()}","request_time":${seconds()},"http_referer":"${referer()}",` +
      `"http_user_agent":["${agent()}"],"http_x_forwarded_for":"${chain()}","note":["${id()}",${below(9)}]}`,
  },
};

/** Changes, adds or drops one byte of some lines. */
function damage(line: string): string {
  if (below(4) > 0) return line;
  const at = below(line.length);
  return line.slice(0, at) + ["", ...' "\\-.,:/?0a[]{}#%|\t\x7f\xe9'][below(23)] + line.slice(at + below(2));
}

const LINES = Number(process.env.ALIKE_LINES ?? 3000);

test.each(Object.entries(LOGS))("%s: lines read by a model give what the parser gives", (name, log) => {
  const { line, logFormat = name, header } = log;
  const lines = Array.from({ length: LINES }, () => damage(line()));
  const options = { logFormat, logTimezone: "Europe/Berlin", visits: true };
  const first = Array.from({ length: 20 }, line);
  const settings = JSON.stringify({ options, layout: detectLayout(header ? [header, ...first] : first, options) });

  const { quick, plain, spared } = scanBothWays(lines, settings, header);
  expect(spared).toBeGreaterThan(200);
  expect(quick).toEqual(plain);
});
