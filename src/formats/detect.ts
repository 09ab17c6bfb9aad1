import { Failure } from "../errors.js";
import { formatNamed, givenFormat, recogniseFormat } from "./choose.js";
import { type FormatOptions, isRequest, type Layout, type LineParser } from "./entry.js";
import { COLUMNS, type Column, type Fields, toEntry } from "./fields.js";
import type { Format, Reader } from "./format.js";
import { isBlank, isNotice, isTestFile } from "./notices.js";
import { custom } from "./servers/templates.js";
import { createTimeParser, lacksZone } from "./times.js";
import { unwrap } from "./wrappers.js";

interface Details {
  /** Whether lines have wrappers as a rule. If not, only those that fail are looked at for one. */
  wrapped: boolean;
  learnt: unknown;
}

/** How many requests are enough to see which fields a log has, unless its lines leave out the empty ones. */
const REQUESTS_TO_SAMPLE = 5;

const REQUIRED: [Column, string][] = [
  ["ts", "time"],
  ["ip", "client address"],
  ["path", "URL"],
  ["status", "status"],
];

const UNRECOGNISED =
  "its format is not recognised. If it is an access log, save it as UTF-8 if it is not, or pass its nginx log_format or Apache LogFormat string, or the names of its fields in order, as --log-format; for JSON or CSV, name its columns under `columns` in the configuration";

const NO_AGENTS =
  "it logs no user agent, so requests are picked by Google's addresses alone: which crawler made each is unknown, and impostors are not seen";

function createLineReader(
  format: Format,
  { wrapped, learnt }: Details,
  options: FormatOptions,
  header?: string,
): Reader {
  const read = format.createReader(learnt, options, header);
  return (line) => {
    const first = wrapped ? unwrap(line) : line;
    const reading = read(first);
    if (typeof reading !== "string") return reading;
    const inner = wrapped ? first : unwrap(line);
    if (isNotice(inner)) return null;
    return inner === first ? reading : read(inner);
  };
}

/**
 * The user's own format may begin with what looks like a wrapper, such as `$host | `. But a loose one also fits a line
 * with a real wrapper, and would take the wrapper's first word for the address.
 */
function fitsUnwrapped(lines: string[], read: Reader): boolean {
  return lines.every((line) => isRequest(read(unwrap(line))) || !isRequest(read(line)));
}

/** The first requests, and more of them while a column that decides how the log is read has not been seen. */
function sampleRequests(
  lines: string[],
  read: Reader,
  enough: number,
): { first?: Fields; reason?: string; missing: Column[] } {
  let first: Fields | undefined;
  let reason: string | undefined;
  let count = 0;
  let missing = Object.keys(COLUMNS) as Column[];
  for (const line of lines) {
    const reading = read(line);
    if (typeof reading === "string") reason ??= reading;
    if (!isRequest(reading)) continue;
    first ??= reading;
    missing = missing.filter((column) => COLUMNS[column](reading) === undefined);
    const lacksVital = missing.includes("user_agent") || REQUIRED.some(([column]) => missing.includes(column));
    if (++count >= enough && !lacksVital) break;
  }
  return { first, reason, missing: first === undefined ? [] : missing };
}

/**
 * Finds out how to read a log from its first lines, given as latin1. Null means that there is nothing to read: an empty
 * file, or a vendor's test file. A `Failure` does not name the file.
 */
export function detectLayout(lines: string[], options: FormatOptions): Layout | null {
  const given = givenFormat(options);
  const innerLines = lines.map(unwrap);
  const content = innerLines.filter((line) => !isBlank(line));
  if (isTestFile(content)) return null;
  const format = given ?? recogniseFormat(content, options);
  if (format === undefined) throw new Failure(UNRECOGNISED);

  const learnt = format.learn?.(content, options);
  const inWrappers = lines.filter((line, index) => line !== innerLines[index]);
  const wrapped =
    inWrappers.length > 0 && (format !== custom || fitsUnwrapped(inWrappers, format.createReader(learnt, options)));
  const details: Details = { wrapped, learnt };
  const enough = format.omitsEmptyFields ? lines.length : REQUESTS_TO_SAMPLE;
  const { first, reason, missing } = sampleRequests(lines, createLineReader(format, details, options), enough);
  if (given !== undefined && first === undefined && reason !== undefined) {
    throw new Failure(`none of its first lines fits --log-format (${reason}); correct the format, or leave it out`);
  }
  for (const [column, noun] of REQUIRED) {
    if (!missing.includes(column)) continue;
    throw new Failure(`it has no ${noun} (${column}); ${format.advice[column] ?? "add that field to the log"}`);
  }
  const warnings = format.warnings?.(details.learnt) ?? [];
  if (missing.includes("user_agent")) {
    warnings.push(`${NO_AGENTS}; ${format.advice.user_agent ?? "add that field to the log"}`);
  }
  if (options.logTimezone === undefined && lacksZone(first?.time)) {
    warnings.push("its times state no zone and are read as UTC; if they are local, pass --log-timezone");
  }
  return { format: format.name, layer: format.layer, missing, headerPrefix: format.headerPrefix, details, warnings };
}

/** The layout for the lines after a header, which may add or drop the fields that decide how requests are picked and typed. */
export function layoutUnder(layout: Layout, header: string | undefined): Layout {
  if (header === undefined) return layout;
  const missing = layout.missing.filter((column) => column !== "user_agent" && column !== "referer");
  if (!/referer/i.test(header)) missing.push("referer");
  if (/user.?agent/i.test(header)) return { ...layout, missing };
  const warnings = layout.missing.includes("user_agent")
    ? layout.warnings
    : [...layout.warnings, `in part, ${NO_AGENTS}`];
  return { ...layout, missing: [...missing, "user_agent"], warnings };
}

/** The format of a layout that was detected with these options. */
export function formatOfLayout(layout: Layout, options: FormatOptions): Format {
  return givenFormat(options) ?? (formatNamed(layout.format) as Format);
}

/** `header` is the `layout.headerPrefix` line in force where the parser starts. It follows those that it is fed. */
export function createParser(layout: Layout, options: FormatOptions, header?: string): LineParser {
  const read = createLineReader(formatOfLayout(layout, options), layout.details as Details, options, header);
  const parseTime = createTimeParser(options.logTimezone);
  const hasAgents = !layout.missing.includes("user_agent");
  const hasReferers = !layout.missing.includes("referer");
  return (line) => {
    const reading = read(line);
    if (!isRequest(reading)) return reading;
    // Some logs leave out the key of a header that was not sent. Whether they log it is a fact about the whole log.
    if (hasAgents) reading.userAgent ??= null;
    if (hasReferers) reading.referer ??= null;
    return toEntry(reading, parseTime);
  };
}
