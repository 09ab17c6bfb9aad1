// The W3C extended format: IIS's, and that of other servers and CDNs, which each have their own names and units.
import { SECOND } from "../../time.js";
import { COLUMN_ADVICE, fieldNamed, unitOfKey, unitWarning } from "../columns/names.js";
import type { FormatOptions } from "../entry.js";
import { undoPercents, undoPluses } from "../escapes.js";
import { numberOf, stringOf, toMilliseconds } from "../fields.js";
import type { Format, JsonRecord, Logged, Outliner, Role } from "../format.js";
import {
  FIELDS_PREFIX,
  fieldNames,
  firstHeader,
  plainName,
  rowOutliner,
  rowReader,
  sampleRows,
} from "../readers/w3c.js";
import { areImplausible, isHostName, isSiteName } from "../shapes.js";

/** For each field its columns, the most trustworthy first. */
const NAMES = {
  time: "timestamp datetime date_time x_timestamp localtime",
  peer: "c_ip cs_ip client_ip c_address",
  forwardedFor: "x_forwarded_for cs_x_forwarded_for s_xff cf_connecting_ip true_client_ip cs_true_client_ip x_real_ip",
  host: "cs_host x_host_header x_host cs_uri_host x_h_servername host",
  method: "cs_method",
  url: "cs_uri_stem cs_uri cs_uri_path cs_url",
  query: "cs_uri_query",
  protocol: "cs_version cs_protocol_version x_h_protocol",
  status: "sc_status status",
  bytes: "sc_bytes bytes",
  userAgent: "cs_user_agent c_user_agent c_agent cs_useragent user_agent",
  referer: "cs_referer cs_referrer c_referrer c_referer cs_referred referer referrer",
  contentType: "sc_content_type rs_content_type",
  location: "sc_location",
};

interface Dialect {
  /** The first header, or null for JSON. */
  header: string | null;
  /** Milliseconds in a unit of `time-taken`. Null when that cannot be told. */
  unitMs: number | null;
  /** Paths start with the host, as in `/example.com/a`. */
  hostInPath: boolean;
  isCdn: boolean;
}

const ROWS_TO_JUDGE = 50;
const IIS_SIGN = /^#Software: .*(?:Microsoft|IIS)|^[#{].*sc.(?:substatus|win32.status)/;
/** Blue Coat and Edgecast, which count as IIS does. */
const MILLISECOND_SIGN = /^#Software: SGOS|^#Fields:.*(?:rs-duration|x-ec_custom)/;
/** Imperva, Akamai and Edgecast. */
const CDN_SIGN = /^#Software: (?:Incapsula|Imperva)|^#Fields:.*(?:\scs-ip\s|rs-duration|x-ec_custom)/;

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

/** Whether another server than Microsoft's wrote this: it says so, or writes its values otherwise. */
function isForeign(lines: string[]): boolean {
  if (lines.some((line) => IIS_SIGN.test(line))) return false;
  return lines.some((line) =>
    line[0] === "#"
      ? line.startsWith("#Software:") || CDN_SIGN.test(line)
      : line[0] !== "{" && /\t| "[^" ]* [^"]*"/.test(line),
  );
}

/** The standard has seconds with decimals. IIS counts whole milliseconds, and ASP.NET Core adds four decimals to them. */
function unitOf(lines: string[], header: string | null, rows: JsonRecord[]): number | null {
  if (lines.some((line) => IIS_SIGN.test(line) || MILLISECOND_SIGN.test(line))) return 1;
  const taken = rows.flatMap((row) => stringOf(row.time_taken) ?? []);
  const foreign = isForeign(lines);
  // JSON has lost the header and the layout that tell who wrote it, so only IIS's own columns speak for its unit.
  const isInDoubt = header === null && !rows.some((row) => "s_ip" in row || "s_port" in row);
  const isWhole = !taken.some((text) => text.includes("."));
  const isAspNet = lines.some((line) => line.startsWith("#Start-Date:")) || taken.some((text) => /\.\d{4}$/.test(text));
  if (isWhole || (isAspNet && !foreign)) return foreign || isInDoubt ? null : 1;
  return areImplausible(taken.map((text) => (numberOf(text) ?? 0) * SECOND)) ? null : SECOND;
}

function leadingHost(url: unknown): string {
  return /^\/([^/?]*)\//.exec(stringOf(url) ?? "")?.[1] ?? "";
}

function learn(lines: string[], { columns = {} }: FormatOptions): Dialect {
  const header = firstHeader(lines, guessHeader);
  const rows = sampleRows(lines, header, ROWS_TO_JUDGE);
  const givenUnit = Object.keys(columns)
    .map(unitOfKey)
    .find((unit) => unit !== undefined);
  const isCdn = lines.some((line) => CDN_SIGN.test(line));
  const hosts = rows.map((row) => (row.cs_host === undefined ? leadingHost(row.cs_uri_stem ?? row.cs_uri) : ""));
  const hostInPath = isForeign(lines) && rows.length > 0 && hosts.every(isCdn ? isHostName : isSiteName);
  return { header, unitMs: givenUnit ?? unitOf(lines, header, rows), hostInPath, isCdn };
}

function timeOf(row: JsonRecord): string | undefined {
  if (row.time !== undefined && row.date !== undefined) return `${stringOf(row.date)} ${stringOf(row.time)}Z`;
  return row.time_local === undefined ? undefined : `${stringOf(row.date_local)} ${stringOf(row.time_local)}`;
}

function createMapper({ unitMs, hostInPath }: Dialect, { columns = {} }: FormatOptions): (row: JsonRecord) => Logged {
  const given = Object.entries(columns).map(([ours, theirs]) => ({
    field: fieldNamed(ours),
    ours,
    name: plainName(theirs),
  }));
  const taken = given.find(({ ours }) => unitOfKey(ours) !== undefined)?.name;
  const namesOf = (wanted: string): string[] => given.filter(({ field }) => field === wanted).map(({ name }) => name);
  const names = Object.fromEntries(
    Object.entries(NAMES).map(([field, known]) => [field, [...namesOf(field), ...known.split(" ")]]),
  );
  const isUrlGiven = namesOf("url").length > 0;

  function durationOf(row: JsonRecord): number | null | undefined {
    if (taken === undefined && row.timetakenms !== undefined) return toMilliseconds(row.timetakenms, 1);
    return unitMs === null ? undefined : toMilliseconds(row[taken ?? "time_taken"], unitMs);
  }

  return (row) => {
    const get = (field: keyof typeof NAMES): unknown => {
      for (const name of names[field] ?? []) if (row[name] !== undefined) return row[name];
      return undefined;
    };
    // Beside a stem without its query, the whole URL says more.
    const url = isUrlGiven || row.cs_uri_query !== undefined ? get("url") : (row.cs_uri ?? get("url"));
    const [status, agent, protocol] = [get("status"), get("userAgent"), get("protocol")];
    // Squid's way, which some CDNs follow: TCP_HIT/200.
    const slash = typeof status === "string" ? status.indexOf("/") : -1;
    return {
      time: timeOf(row) ?? get("time"),
      peer: get("peer"),
      forwardedFor: get("forwardedFor"),
      host: get("host"),
      method: get("method"),
      url: hostInPath && isHostName(leadingHost(url)) ? stringOf(url)?.slice(1) : url,
      // Azure adds an id of its own, which would make every URL unique.
      query: stringOf(get("query"))
        ?.replace(/(?:^|&)X-ARR-LOG-ID=[\w-]+/, "")
        .replace(/^&/, ""),
      protocol: protocol === "HTTP" || protocol === "HTTPS" ? undefined : protocol,
      status: slash < 0 ? status : String(status).slice(slash + 1),
      aborted: CONNECTION_LOST.includes(stringOf(row.sc_win32_status) ?? ""),
      bytes: get("bytes"),
      durationMs: durationOf(row),
      userAgent: stringOf(agent)?.includes("%20") ? undoPercents(agent) : undoPluses(agent),
      referer: get("referer"),
      contentType: get("contentType"),
      location: get("location"),
      cacheStatus: slash < 0 ? undefined : String(status).slice(0, slash),
    };
  };
}

const ROLES: [Role, string][] = [
  ["date", "date date_local"],
  ["time", `time time_local ${NAMES.time}`],
  ["peer", NAMES.peer],
  ["chain", NAMES.forwardedFor],
  ["url", NAMES.url],
  ["query", NAMES.query],
  ["size", NAMES.bytes],
  ["referer", NAMES.referer],
];

function createOutliner(dialect: Dialect, options: FormatOptions, header?: string): Outliner | undefined {
  if (dialect.header === null || dialect.hostInPath || options.columns !== undefined) return undefined;
  const current = header ?? dialect.header;
  const isInMs = fieldNames(current).map(plainName).includes("timetakenms");
  const roles = new Map(ROLES.flatMap(([role, names]) => names.split(" ").map((name) => [name, role] as const)));
  if (isInMs || dialect.unitMs !== null) roles.set(isInMs ? "timetakenms" : "time_taken", "duration");
  const outline = rowOutliner(current, createMapper(dialect, options), roles);
  return (line) => {
    const found = outline(line);
    // Azure's id in a query starts with an X.
    return found && { ...found, unitMs: isInMs ? 1 : (dialect.unitMs ?? 0), escape: "X" };
  };
}

function tick(field: string): string {
  return `tick ${field} in IIS Manager under Logging, Select Fields`;
}

function custom(header: string): string {
  return `add the response header ${header} as the custom field sc(${header}) under Logging, Select Fields`;
}

export const iis: Format<Dialect> = {
  name: "iis",
  layer: "origin",
  headerPrefix: FIELDS_PREFIX,
  confirms: (lines) => !isForeign(lines),
  learn,
  layerOf: ({ isCdn }) => (isCdn ? "cdn" : "origin"),
  createReader: (dialect, options, header) =>
    rowReader(dialect.header && (header ?? dialect.header), createMapper(dialect, options)),
  createOutliner,
  warnings: ({ header, unitMs }, [first = ""]) =>
    unitMs === null && /time.taken/.test(header ?? first) ? [unitWarning("time-taken")] : [],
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

export const w3c: Format<Dialect> = {
  ...iis,
  name: "w3c",
  confirms: undefined,
  advice: COLUMN_ADVICE,
  samples: [
    {
      lines: [
        "#Fields: date time cs-ip cs-method cs-uri sc-status time-taken cs(User-Agent)",
        '2026-11-02\t10:00:00\t192.0.2.1\tGET\t/example.com/a?x\t200\t2\t"A%20Bot"',
      ],
      gives: [{ peer: "192.0.2.1", host: "example.com", path: "/a", query: "x", durationMs: null, userAgent: "A Bot" }],
    },
    {
      lines: [
        "#Software: Apache Tomcat/10.1",
        "#Fields: date time c-ip cs-uri-stem cs-uri sc-status bytes time-taken cs(User-Agent)",
        '2026-11-02 10:00:00 192.0.2.1 /a%252F /a%252F?x 200 512 0.031 "A Bot"',
      ],
      gives: [{ path: "/a%252F", query: "x", bytes: 512, durationMs: 31, userAgent: "A Bot" }],
    },
    {
      lines: [
        "#Fields: c-ip timestamp time-taken sc-status cs-uri-stem rs-duration c-referrer c-user-agent",
        '192.0.2.1 1793613600 31 TCP_HIT/200 http://example.com/a 0 "-" "A Bot"',
      ],
      gives: [{ time: 1793613600000, status: 200, cacheStatus: "TCP_HIT", host: "example.com", durationMs: 31 }],
    },
  ],
};
