// biome-ignore-all lint/suspicious/noTemplateCurlyInString: `${name}` is how nginx writes a variable.
import { describe, expect, test } from "vitest";
import { Failure, UsageError } from "../../src/errors.js";
import { readLines } from "./support.js";

const TIME = "[02/Nov/2026:11:00:00 +0100]";
const TEN_O_CLOCK = Date.parse("2026-11-02T10:00:00Z");

function entryOf(logFormat, line) {
  const { entries, rejected } = readLines([line], { logFormat });
  expect(rejected).toEqual([]);
  return entries[0];
}

describe("a format string, however it is pasted", () => {
  const line = `192.0.2.1 ${TIME} "GET /a?x HTTP/1.1" 200 "A \\x22Bot\\x22" 0.031`;
  const bare = '$remote_addr [$time_local] "$request" $status "$http_user_agent" $request_time';
  const [first, second] = [`'$remote_addr [$time_local] "$request" '`, `'$status "$http_user_agent" $request_time'`];
  const apache = String.raw`%h %t \"%r\" %>s \"%{User-Agent}i\" %T`;

  test.each([
    bare,
    `'${bare}'`,
    `'${bare}';`,
    `main '${bare}'`,
    `escape=default '${bare}'`,
    `    log_format  timed  ${first}\r\n      ${second};\r\n`,
    `${first}\n${second}`,
    `# Our format\nlog_format timed escape=json ${first} # who's asking\n ${second}; # done\naccess_log a.log timed;`,
    `log_format timed "${bare.replaceAll('"', '\\"')}";`,
    bare.replace("$status", "${status}"),
  ])("nginx: %s", (logFormat) => {
    expect(entryOf(logFormat, line)).toMatchObject({ time: TEN_O_CLOCK, userAgent: 'A "Bot"', durationMs: 31 });
  });

  test.each([
    apache,
    apache.replaceAll("\\", ""),
    `"${apache}"`,
    `"${apache}" timed`,
    `\tLogFormat "${apache}" timed\r\n`,
    `LogFormat "${apache.replace(" %>s", " \\\n%>s")}" timed`,
    `CustomLog "|rotatelogs a.log 86400" "${apache}" env=!health`,
  ])("Apache: %s", (logFormat) => {
    const entry = entryOf(logFormat, line.replace("0.031", "2"));
    expect(entry).toMatchObject({ time: TEN_O_CLOCK, peer: "192.0.2.1", userAgent: 'A "Bot"', durationMs: 2000 });
  });
});

test.each([
  [
    "variables with nothing between them",
    "$msec $remote_addr $status $scheme://$host$uri$is_args$args",
    "1793613600.250 2001:db8::1 200 https://Example.com/100%?x=1",
    { time: TEN_O_CLOCK + 250, peer: "2001:db8::1", host: "example.com", path: "/100%25", query: "x=1" },
  ],
  [
    "unquoted lists, content types and agents",
    "$http_x_forwarded_for $upstream_status $sent_http_content_type [$time_local] $request $http_user_agent $status",
    `192.0.2.9, 192.0.2.1 502, 504 : 200 text/html; charset=utf-8 ${TIME} GET /a HTTP/1.1 A Bot 404 200`,
    { forwardedFor: "192.0.2.9, 192.0.2.1", originStatus: 200, userAgent: "A Bot 404", status: 200 },
  ],
  [
    "tabs written as \\t",
    String.raw`$time_iso8601\t$remote_addr\t$request_uri\t$http_user_agent\t$status`,
    "2026-11-02T11:00:00+01:00\t192.0.2.1\t/a\tA Bot\t000",
    { time: TEN_O_CLOCK, userAgent: "A Bot", status: null, timeout: true },
  ],
  [
    "JSON with the owner's own keys",
    `log_format j escape=json '{"t":"$time_iso8601","c":"$remote_addr",' '"u":"$request_uri","s":$status,"a":"$http_user_agent"}';`,
    String.raw`{"t":"2026-11-02T10:00:00+00:00","c":"192.0.2.1","u":"/a\"","s":200,"a":""}`,
    { path: '/a"', status: 200, userAgent: null },
  ],
  [
    "Apache's final status and client, wherever the first status and the proxy stand",
    '%a %{c}a %h %t "%r" %>s %s %D %X',
    `192.0.2.1 10.0.0.1 a.example.net ${TIME} "GET /a HTTP/1.1" 404 200 31200 X`,
    { peer: "192.0.2.1", status: 404, durationMs: 31, timeout: true },
  ],
  [
    "Apache's own spelling of the time",
    "%v:%p %h [%{%d/%b/%Y %T}t.%{msec_frac}t %{%z}t] %m %U%q %s %{ms}T",
    "example.com:443 192.0.2.1 [02/Nov/2026 11:00:00.250 +0100] GET /a?x=1 200 31",
    { time: TEN_O_CLOCK + 250, host: "example.com", path: "/a", query: "x=1", status: 200, durationMs: 31 },
  ],
  [
    "Fastly's variables",
    '%h %t "%r" %>s "%{req.http.User-Agent}V" %{server.datacenter}V',
    `192.0.2.1 ${TIME} "GET /a HTTP/1.1" 200 "Bot" FRA`,
    { userAgent: "Bot", host: null },
  ],
  [
    "a wrapper around the user's format",
    "$remote_addr [$time_local] $request_uri $status",
    `Nov  2 10:00:00 web1 nginx: 192.0.2.1 ${TIME} /a 200`,
    { peer: "192.0.2.1", path: "/a" },
  ],
  [
    "Cloudflare's CSV by a list of its fields",
    "ClientIP,ClientRequestURI,ClientRequestUserAgent,EdgeResponseStatus,EdgeStartTimestamp",
    '"192.0.2.1","/a","A ""Bot"", B",200,1793613600123000000',
    { time: TEN_O_CLOCK + 123, userAgent: 'A "Bot", B', status: 200 },
  ],
  [
    "Akamai's structured lines by a list of their fields",
    "reqTimeSec cliIP statusCode reqPath UA",
    "1793613600.123 192.0.2.1 200 a A%20Bot",
    { time: TEN_O_CLOCK + 123, path: "/a", userAgent: "A Bot" },
  ],
  [
    "any other table by a list of its fields",
    "time|ip|edge|url|status|user_agent",
    "2026-11-02 10:00:00|192.0.2.1|FRA|/a|200|A Bot",
    { time: TEN_O_CLOCK, peer: "192.0.2.1", path: "/a", userAgent: "A Bot" },
  ],
])("reads %s", (_, logFormat, line, entry) => {
  expect(entryOf(logFormat, line)).toMatchObject(entry);
});

test.each([
  ["ngnix", UsageError, /unknown log format "ngnix".*single quotes.*cloudflare/],
  ['$remote_addr "$request" $status', Failure, /none of its first lines fits --log-format .* field 1/],
  ['$remote_addr [$time_local] "$request"', Failure, /no status .* add \$status/],
])("--log-format %s is refused with the cause", (logFormat, kind, message) => {
  const read = () => readLines([`192.0.2.1 ${TIME} "GET /a HTTP/1.1" 200`], { logFormat });
  expect(read).toThrow(kind);
  expect(read).toThrow(message);
});

test.each(["Nov  2 10:00:00 web1 httpd: ", "web-1  | ", "2026-11-02T10:00:00.123456789Z stdout F "])(
  "a format string reads the line inside %j",
  (wrapper) => {
    const line = `${wrapper}192.0.2.1 - - ${TIME} "GET /a HTTP/1.1" 200`;
    expect(entryOf('%h %l %u %t "%r" %>s', line)).toMatchObject({ peer: "192.0.2.1", time: TEN_O_CLOCK });
  },
);
