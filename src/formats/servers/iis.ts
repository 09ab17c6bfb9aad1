// IIS, Azure App Service, and other servers that write the W3C extended format.
import { undoPluses } from "../escapes.js";
import { stringOf, toMilliseconds } from "../fields.js";
import type { Format, JsonRecord, Reading } from "../format.js";
import { FIELDS_PREFIX, w3cParts } from "../readers/w3c.js";

/** The default fields, by which a file that has lost its header is read. IIS 7 has no referer. */
const DEFAULT_HEADER = `${FIELDS_PREFIX} date time s-ip cs-method cs-uri-stem cs-uri-query s-port cs-username c-ip cs(User-Agent) cs(Referer) sc-status sc-substatus sc-win32-status time-taken`;
const DEFAULT_ROW =
  /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d [^ ]+ [A-Z]+ [^ ]+ [^ ]+ \d+ [^ ]+ [^ ]+ [^ ]+ ([^ ]+ )?\d{3} \d+ \d+ \d+$/;

/** Windows' codes for a connection that was lost, aborted or timed out. */
const CONNECTION_LOST = ["64", "121", "995", "1236"];

function guessHeader(lines: string[]): string {
  const row = DEFAULT_ROW.exec(lines.find((line) => DEFAULT_ROW.test(line)) ?? "");
  return row?.[1] === undefined ? DEFAULT_HEADER.replace(" cs(Referer)", "") : DEFAULT_HEADER;
}

function timeOf(row: JsonRecord): string | undefined {
  if (row.time !== undefined && row.date !== undefined) return `${stringOf(row.date)} ${stringOf(row.time)}Z`;
  return row.time_local === undefined ? undefined : `${stringOf(row.date_local)} ${stringOf(row.time_local)}`;
}

function mapRow(row: JsonRecord): Reading {
  const taken = row.timetakenms ?? row.time_taken;
  return {
    time: timeOf(row),
    peer: row.c_ip,
    forwardedFor: row.x_forwarded_for ?? row.cs_x_forwarded_for ?? row.cf_connecting_ip ?? row.true_client_ip,
    host: row.cs_host,
    method: row.cs_method,
    url: row.cs_uri_stem ?? row.cs_uri,
    // Azure adds an id of its own, which would make every URL unique.
    query: stringOf(row.cs_uri_query)
      ?.replace(/(?:^|&)X-ARR-LOG-ID=[\w-]+/, "")
      .replace(/^&/, ""),
    protocol: row.cs_version,
    status: row.sc_status,
    aborted: CONNECTION_LOST.includes(stringOf(row.sc_win32_status) ?? ""),
    bytes: row.sc_bytes,
    // IIS counts whole milliseconds. The standard, which other servers follow, has seconds with decimals.
    durationMs: toMilliseconds(taken, stringOf(taken)?.includes(".") ? 1000 : 1),
    userAgent: undoPluses(row.cs_user_agent),
    referer: row.cs_referer,
    contentType: row.sc_content_type,
    location: row.sc_location,
  };
}

function tick(field: string): string {
  return `tick ${field} in IIS Manager under Logging, Select Fields`;
}

function custom(header: string): string {
  return `add the response header ${header} as the custom field sc(${header}) under Logging, Select Fields`;
}

export const iis: Format<string | null> = {
  name: "iis",
  layer: "origin",
  ...w3cParts(mapRow, guessHeader),
  recognises: (line, record) =>
    record ? "cs-uri-stem" in record && "date" in record : line.startsWith(FIELDS_PREFIX) || DEFAULT_ROW.test(line),
  advice: {
    ts: tick("date and time"),
    ip: tick("c-ip"),
    path: tick("cs-uri-stem"),
    status: tick("sc-status"),
    host: `pass --host, or ${tick("cs-host")}`,
    user_agent: tick("cs(User-Agent)"),
    referer: tick("cs(Referer)"),
    bytes: tick("sc-bytes"),
    duration_ms: tick("time-taken"),
    content_type: custom("Content-Type"),
    location: custom("Location"),
  },
  samples: [
    {
      lines: [
        "\xef\xbb\xbf#Software: Microsoft Internet Information Services 10.0",
        "#Fields: date time cs-uri-stem cs-uri-query c-ip cs(User-Agent) sc-status sc-win32-status time-taken",
        "2026-11-02 10:00:00 /a+b q=a+b&X-ARR-LOG-ID=1-a 192.0.2.1 Bot+(+http://a;++http://b) 200 64 31",
        '2026-11-02 10:00:00 /a "x 192.0.2.1 - 404 2 31',
        "#Fields: date-local time-local cs-uri-stem c-ip cs(User-Agent) sc-status TimeTakenMS",
        '2026-11-02 10:00:00.363 /a "192.0.2.1" "A+ Bot" 200 109',
      ],
      gives: [
        { path: "/a+b", query: "q=a+b", userAgent: "Bot (+http://a; +http://b)", timeout: true, durationMs: 31 },
        { query: '"x', userAgent: null, timeout: false },
        { time: 1793613600363, peer: "192.0.2.1", userAgent: "A+ Bot", durationMs: 109 },
      ],
    },
    {
      lines: ["2026-11-02 10:00:00 10.0.0.4 GET /a - 443 - 192.0.2.1 A+Bot - 200 0 0 46"],
      gives: [{ peer: "192.0.2.1", userAgent: "A Bot", durationMs: 46 }],
    },
  ],
};
