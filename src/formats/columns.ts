// Any other JSON log, and so any CSV or Parquet table, read by the names of its columns.
import { Failure } from "../errors.js";
import { type Field, REQUIRED_FIELDS, unitNamed } from "./columns-aliases.js";
import { type Duration, type Mapping, mapColumns, type Path, VALUE_WITH_UNIT } from "./columns-mapping.js";
import { type DateOrder, dateOrderOf, standardNumber, standardTime } from "./columns-values.js";
import { toText, undoPluses } from "./escapes.js";
import { COLUMNS, flagOf, numberOf, stringOf } from "./fields.js";
import type { Format, JsonRecord, Reading } from "./format.js";
import { jsonReader, objectOf, parseJsonLine } from "./readers/json.js";
import { createTimeParser } from "./times.js";

interface Details extends Mapping {
  order?: DateOrder;
}

const RECORDS_TO_SAMPLE = 100;

function valueAt(record: JsonRecord, path: Path | undefined): unknown {
  return path?.reduce<unknown>((parent, key) => objectOf(parent)[key], record);
}

function timeOf(record: JsonRecord, { paths }: Mapping): unknown {
  const time = valueAt(record, paths.time);
  if (paths.clock === undefined || /:|\d{9}/.test(stringOf(time) ?? ":")) return time;
  return `${stringOf(time)} ${stringOf(valueAt(record, paths.clock))}`;
}

function durationOf(record: JsonRecord, { paths, unitMs, isFractional }: Duration): number | null {
  let total = 0;
  for (const path of paths) {
    const value = valueAt(record, path);
    const [, amount, unit] = (unitMs === undefined && VALUE_WITH_UNIT.exec(stringOf(value) ?? "")) || [];
    const number = numberOf(amount ?? standardNumber(Array.isArray(value) ? value[0] : value, isFractional));
    if (number === null) return null;
    total += number * (unitMs ?? unitNamed(unit ?? "") ?? 0);
  }
  return total;
}

function mapRecord(record: JsonRecord, details: Details): Reading {
  const { paths, duration, order } = details;
  const logged = (field: Field): unknown => valueAt(record, paths[field]);
  // A record that leaves out a column of its log has it empty.
  const get = (field: Field): unknown => (paths[field] === undefined ? undefined : (logged(field) ?? null));
  // Applications write their other messages to the same file.
  if ((logged("url") ?? logged("request") ?? logged("userAgent")) === undefined && !numberOf(logged("status")))
    return null;
  const status = logged("status");
  return {
    time: standardTime(timeOf(record, details), order),
    peer: get("peer"),
    forwardedFor: get("forwardedFor"),
    host: get("host"),
    request: logged("request"),
    method: get("method"),
    scheme: get("scheme"),
    url: logged("url"),
    query: get("query"),
    protocol: get("protocol"),
    status: standardNumber(Array.isArray(status) ? status[0] : status),
    aborted: flagOf(stringOf(logged("timeout"))?.toLowerCase() ?? logged("timeout")),
    bytes: standardNumber(stringOf(get("bytes")) ?? get("bytes")),
    durationMs: duration && durationOf(record, duration),
    userAgent: undoPluses(get("userAgent")),
    referer: get("referer"),
    contentType: get("contentType"),
    location: get("location"),
    cacheStatus: get("cacheStatus"),
    originStatus: get("originStatus"),
    edgeAction: get("edgeAction"),
    requestId: get("requestId"),
  };
}

function findDateOrder(times: unknown[]): DateOrder | undefined {
  const orders = new Set(times.map(dateOrderOf));
  if (orders.has("day-first") && orders.has("month-first")) {
    throw new Failure("some of its dates have the day first and some the month; export it again with ISO dates");
  }
  if (orders.has("day-first")) return "day-first";
  if (orders.has("month-first")) return "month-first";
  if (!orders.has("ambiguous")) return undefined;
  const example = stringOf(times.find((time) => dateOrderOf(time) === "ambiguous")) ?? "";
  throw new Failure(
    `its dates are ambiguous: day and month cannot be told apart in "${toText(example).slice(0, 40)}"; pass --log-format day-first or --log-format month-first`,
  );
}

function learn(lines: string[], given: Record<string, string> | undefined, givenOrder: DateOrder | undefined): Details {
  const records = lines.map(parseJsonLine).filter((record) => record !== undefined);
  if (records.length === 0)
    throw new Failure("it is neither JSON nor a table with a header row; leave out --log-format, or add a header");
  const sample = records.slice(0, RECORDS_TO_SAMPLE);
  const mapping = mapColumns(sample, given);
  const times = records.map((record) => timeOf(record, mapping)).filter((time) => stringOf(time) !== null);
  const order = givenOrder ?? findDateOrder(times);
  const parseTime = createTimeParser();
  if (times.length > 0 && times.every((time) => Number.isNaN(parseTime(standardTime(time, order))))) {
    throw new Failure(
      `its times, such as "${toText(stringOf(times[0]) ?? "").slice(0, 40)}", cannot be read; export them with the date and the time of day, as in 2026-11-02 10:00:00, or name another column under \`columns\``,
    );
  }
  return { ...mapping, order };
}

function isRequest(record: JsonRecord): boolean {
  const { paths } = mapColumns([record]);
  return REQUIRED_FIELDS.filter((field) => paths[field] ?? (field === "url" && paths.request)).length >= 3;
}

function columnsFormat(name: string, order?: DateOrder): Format<Details> {
  return {
    name,
    layer: "origin",
    recognises: (_, record, options) =>
      !order && record !== undefined && (options.columns !== undefined || isRequest(record)),
    learn: (lines, options) => learn(lines, options.columns, order),
    createReader: (details) => jsonReader((record) => mapRecord(record, details)),
    advice: Object.fromEntries(
      Object.keys(COLUMNS).map((column) => [
        column,
        `${column === "host" ? "pass --host, " : ""}add it to the log, or name its column in the source's configuration: columns: { ${column}: NAME }`,
      ]),
    ),
    samples: order ? [] : SAMPLES,
  };
}

const SAMPLES: Format["samples"] = [
  {
    lines: [
      '{"time_local":"02/Nov/2026:10:00:00 +0000","remote_addr":"10.0.0.2","request":"GET /a%20b?x=1 HTTP/1.1","uri":"/a b","status":"200","body_bytes_sent":"512","request_time":"0.031","http_referrer":"","http_user_agent":"Bot","http_x_forwarded_for":"192.0.2.1"}',
      '{"time_local":"02/Nov/2026:10:00:01 +0000","message":"reloading"}',
    ],
    gives: [
      {
        time: 1793613600000,
        peer: "10.0.0.2",
        forwardedFor: "192.0.2.1",
        path: "/a%20b",
        query: "x=1",
        durationMs: 31,
        referer: null,
      },
    ],
  },
  {
    lines: [
      '{"_source":{"@timestamp":"2026-11-02T10:00:00Z","host":{"name":"web1","ip":"10.0.0.1"},"source":{"ip":"192.0.2.1"},"url":{"original":"/a"},"http":{"request":{"bytes":90},"response":{"status_code":404,"body":{"bytes":7}}},"event":{"duration":31000000},"user_agent":{"original":"Bot"}}}',
    ],
    gives: [{ host: null, peer: "192.0.2.1", status: 404, bytes: 7, durationMs: 31, userAgent: "Bot" }],
  },
  {
    lines: [
      '{"Date":"02/11/2026","Time":"10:00","IP":"192.0.2.1","URL":"https://example.com/a","Response Code":"200","Bytes":"1.024","Time Taken (ms)":"1.500","Duration":"7"}',
      '{"Date":"13/11/2026","Time":"10:00","IP":"192.0.2.1","URL":"https://example.com/a","Response Code":"200","Bytes":"12","Time Taken (ms)":"31","Duration":"7"}',
    ],
    gives: [
      { time: 1793613600000, host: "example.com", bytes: 1024, durationMs: 1500 },
      { time: 1794564000000, bytes: 12, durationMs: 31 },
    ],
  },
];

/** The last two are never detected: they are the user's answer to dates that could be read both ways. */
export const COLUMN_FORMATS = [
  columnsFormat("columns"),
  columnsFormat("day-first", "day-first"),
  columnsFormat("month-first", "month-first"),
];
