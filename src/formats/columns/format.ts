// Any other log of labelled values: JSON, and so any CSV or Parquet table; LTSV; and key=value.
import { Failure } from "../../errors.js";
import { toText, undoPluses } from "../escapes.js";
import { flagOf, numberOf, stringOf } from "../fields.js";
import type { Format, JsonRecord, Logged } from "../format.js";
import { jsonOutliner } from "../outline.js";
import { parseJsonLine } from "../readers/json.js";
import { parseKeyValueLine, parseLtsvLine } from "../readers/pairs.js";
import { eachValue, valueAt } from "../readers/paths.js";
import { endsInAddress, isRequestLine, isStatus, isTarget } from "../shapes.js";
import { createTimeParser } from "../times.js";
import { type Duration, VALUE_WITH_UNIT } from "./duration.js";
import { type Mapping, mapColumns } from "./mapping.js";
import { COLUMN_ADVICE, type Field, REQUIRED_FIELDS, simplify, unitNamed } from "./names.js";
import { rolesIn } from "./roles.js";
import { type DateOrder, dateOrderOf, standardNumber, standardTime } from "./values.js";

interface Details extends Mapping {
  order?: DateOrder;
}

/** How a line becomes a record, and what to say of one that does not. */
interface Syntax {
  parse(line: string): JsonRecord | undefined;
  refusal: string;
}

const JSON_LINES: Syntax = { parse: parseJsonLine, refusal: "it is not a whole JSON object" };
const LTSV: Syntax = { parse: parseLtsvLine, refusal: "it is cut short, or not LTSV" };
const KEY_VALUE: Syntax = { parse: parseKeyValueLine, refusal: "it is cut short, or not key=value pairs" };

const RECORDS_TO_SAMPLE = 100;

/** Logstash's patterns leave the quotes on a header. */
function unquoted(value: unknown): unknown {
  return typeof value === "string" && value[0] === '"' && value.endsWith('"') ? value.slice(1, -1) : value;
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
    total += number * (unitMs ?? unitNamed(simplify(unit ?? "")) ?? 0);
  }
  return total;
}

function mapRecord(record: JsonRecord, details: Details): Logged {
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
    userAgent: undoPluses(unquoted(get("userAgent"))),
    referer: unquoted(get("referer")),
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

function holds(record: JsonRecord, hasShape: (text: string) => boolean): boolean {
  let found = false;
  eachValue(record, (_, value) => {
    found ||= hasShape(stringOf(value) ?? "");
  });
  return found;
}

function learn(
  records: JsonRecord[],
  given: Record<string, string> | undefined,
  givenOrder: DateOrder | undefined,
): Details {
  if (records.length === 0)
    throw new Failure("it is neither JSON nor a table with a header row; leave out --log-format, or add a header");
  // An application's other messages would dilute what the values of its requests show.
  const requests = records.filter((record) => holds(record, (text) => isTarget(text) || isRequestLine(text)));
  const mapping = mapColumns((requests.length > 0 ? requests : records).slice(0, RECORDS_TO_SAMPLE), given);
  const [doubt] = mapping.doubts;
  if (doubt !== undefined) throw new Failure(doubt.message);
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
  // Mapping is costly, and most records that are no request have neither of these.
  if (!holds(record, (text) => isStatus(text) || endsInAddress(text))) return false;
  const { paths, doubts, inferred } = mapColumns([record]);
  const found = [...Object.keys(paths), ...doubts.map(({ field }) => field)].map((field) =>
    field === "request" ? "url" : field,
  );
  const required = REQUIRED_FIELDS.filter((field) => found.includes(field));
  // Many a message has a time, an address and a number.
  return required.length >= 3 && (found.includes("url") || !inferred.some((field) => required.includes(field)));
}

function columnsFormat(
  name: string,
  { parse, refusal }: Syntax,
  samples: Format["samples"],
  order?: DateOrder,
): Format<Details> {
  return {
    name,
    layer: "origin",
    // Only ALB splits its time into parts.
    layerOf: ({ duration }) => ((duration?.paths.length ?? 0) > 1 ? "balancer" : "origin"),
    isGeneric: true,
    recognises(line, json, options) {
      const record = parse === parseJsonLine ? json : parse(line);
      return !order && record !== undefined && (options.columns !== undefined || isRequest(record));
    },
    learn: (lines, options) =>
      learn(
        lines.map(parse).filter((record) => record !== undefined),
        options.columns,
        order,
      ),
    createReader: (details) => (line) => {
      const record = parse(line);
      return record === undefined ? refusal : mapRecord(record, details);
    },
    createOutliner: (details) =>
      parse === parseJsonLine ? jsonOutliner((record) => mapRecord(record, details), rolesIn(details)) : undefined,
    warnings: (details) => details.warnings,
    advice: COLUMN_ADVICE,
    samples,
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

const LTSV_SAMPLES: Format["samples"] = [
  {
    lines: [
      "time:[02/Nov/2026:10:00:00 +0000]\thost:192.0.2.1\treq:GET /a\\x22?x HTTP/1.1\tstatus:200\tsize:5\tua:A Bot\treqtime:0.031\tapptime:0.030\tvhost:example.com",
    ],
    gives: [
      {
        time: 1793613600000,
        peer: "192.0.2.1",
        host: "example.com",
        path: '/a"',
        bytes: 5,
        durationMs: 31,
        userAgent: "A Bot",
      },
    ],
  },
];

const KEY_VALUE_SAMPLES: Format["samples"] = [
  {
    lines: [
      'time="2026-11-02T10:00:00Z" ip=192.0.2.1 path=/a?x=1 status=200 ua="A \\"Bot\\" status=500" duration=31ms ip=66.249.66.1',
    ],
    gives: [{ peer: "192.0.2.1", query: "x=1", status: 200, userAgent: 'A "Bot" status=500', durationMs: 31 }],
  },
  {
    lines: ["[2026-11-02 10:00:00 +0000] INFO ip=192.0.2.1, url=/a, status=200, agent=A Bot (b; c), bytes=5"],
    gives: [{ time: 1793613600000, peer: "192.0.2.1", path: "/a", userAgent: "A Bot (b; c)", bytes: 5 }],
  },
];

/** The last two are never detected: they are the user's answer to dates that could be read both ways. */
export const COLUMN_FORMATS = [
  columnsFormat("columns", JSON_LINES, SAMPLES),
  columnsFormat("ltsv", LTSV, LTSV_SAMPLES),
  columnsFormat("key-value", KEY_VALUE, KEY_VALUE_SAMPLES),
  columnsFormat("day-first", JSON_LINES, [], "day-first"),
  columnsFormat("month-first", JSON_LINES, [], "month-first"),
];
