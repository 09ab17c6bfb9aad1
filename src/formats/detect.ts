import { Failure, UsageError } from "../errors.js";
import type { FormatOptions, Layout, LineParser } from "./entry.js";
import { COLUMNS, type Column, type Fields, toEntry } from "./fields.js";
import type { Format, Reader } from "./format.js";
import { FORMATS } from "./list.js";
import { isBlank, isNotice, isTestFile } from "./notices.js";
import { parseJsonLine } from "./readers/json.js";
import { createTimeParser, lacksZone } from "./times.js";
import { unwrap } from "./wrappers.js";

interface Details {
  /** Whether lines have wrappers as a rule. If not, only those that fail are looked at for one. */
  wrapped: boolean;
  learnt: unknown;
}

/** A format wins once it has this many lines, so a stray line from another program decides nothing. */
const VOTES_TO_WIN = 3;
/** How many requests are enough to see which fields a log has. */
const REQUESTS_TO_SAMPLE = 5;

const REQUIRED: [Column, string][] = [
  ["ts", "time"],
  ["ip", "client address"],
  ["path", "URL"],
  ["status", "status"],
];

const UNRECOGNISED =
  "its format is not recognised. If it is an access log, pass the server's log_format or LogFormat string as --log-format; for JSON or CSV, name its columns under `columns` in the configuration";

/** The format that a layout or `--log-format` names. */
export function formatNamed(name: string): Format {
  const format = FORMATS.find((candidate) => candidate.name === name);
  if (format !== undefined) return format;
  throw new UsageError(`unknown log format "${name}"; give one of ${FORMATS.map((known) => known.name).join(", ")}`);
}

function recognise(lines: string[], options: FormatOptions): Format | undefined {
  const votes = new Map<Format, number>();
  for (const line of lines) {
    const record = parseJsonLine(line);
    const format = FORMATS.find((candidate) => candidate.recognises(line, record, options));
    if (format === undefined) continue;
    votes.set(format, (votes.get(format) ?? 0) + 1);
    if (votes.get(format) === VOTES_TO_WIN) return format;
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** The first requests, and more of them while a column that decides how the log is read has not been seen. */
function sampleRequests(lines: string[], read: Reader): { sample: Fields[]; missing: Column[] } {
  const sample: Fields[] = [];
  let missing = Object.keys(COLUMNS) as Column[];
  for (const line of lines) {
    const fields = read(line);
    if (fields === null || typeof fields === "string") continue;
    sample.push(fields);
    missing = missing.filter((column) => COLUMNS[column](fields) === undefined);
    const vital = missing.includes("user_agent") || REQUIRED.some(([column]) => missing.includes(column));
    if (sample.length >= REQUESTS_TO_SAMPLE && !vital) break;
  }
  return { sample, missing: sample.length === 0 ? [] : missing };
}

/**
 * Finds out how to read a log from its first lines, given as latin1. Null means that there is nothing to read: an empty
 * file, or a vendor's test file. A `Failure` does not name the file.
 */
export function detectLayout(firstLines: string[], options: FormatOptions): Layout | null {
  const given = options.logFormat === undefined ? undefined : formatNamed(options.logFormat);
  const lines = firstLines.map(unwrap).filter((line) => !isBlank(line));
  if (isTestFile(lines)) return null;
  const format = given ?? recognise(lines, options);
  if (format === undefined) throw new Failure(UNRECOGNISED);

  const details: Details = { wrapped: true, learnt: format.learn?.(lines, options) };
  const { sample, missing } = sampleRequests(lines, format.createReader(details.learnt, options));
  for (const [column, noun] of REQUIRED) {
    if (missing.includes(column))
      throw new Failure(`it has no ${noun} (${column}); ${format.advice[column] ?? "add that field to the log"}`);
  }
  const warnings = format.warnings?.(details.learnt) ?? [];
  if (options.logTimezone === undefined && lacksZone(sample[0]?.time)) {
    warnings.push("its times state no zone and are read as UTC; if they are local, pass --log-timezone");
  }
  return { format: format.name, layer: format.layer, missing, headerPrefix: format.headerPrefix, details, warnings };
}

/** `header` is the `layout.headerPrefix` line in force where the parser starts. It follows those that it is fed. */
export function createParser(layout: Layout, options: FormatOptions, header?: string): LineParser {
  const { wrapped, learnt } = layout.details as Details;
  const read = formatNamed(layout.format).createReader(learnt, options, header);
  const parseTime = createTimeParser(options.logTimezone);
  const hasAgents = !layout.missing.includes("user_agent");
  return (line) => {
    let reading = read(wrapped ? unwrap(line) : line);
    if (typeof reading === "string") {
      const inner = unwrap(line);
      if (isNotice(inner)) return null;
      if (!wrapped && inner !== line) reading = read(inner);
    }
    if (reading === null || typeof reading === "string") return reading;
    // One line without an agent does not make a log that is read by address.
    if (hasAgents) reading.userAgent ??= null;
    return toEntry(reading, parseTime);
  };
}
