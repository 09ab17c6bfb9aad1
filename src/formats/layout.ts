// How a log is read once its format is known, and the parser for that.
import { Failure } from "../errors.js";
import { formatNamed, givenFormat } from "./choose.js";
import { type FormatOptions, isRequest, type Layout, type LineParser } from "./entry.js";
import { COLUMNS, type Column, type Fields, toEntry } from "./fields.js";
import type { Format, Outliner, Reader } from "./format.js";
import { isBlank, isNotice } from "./notices.js";
import { outlineBehindPrefix, outlineInRecord } from "./outline-wrapped.js";
import { custom } from "./servers/templates.js";
import { byteListTokens, createStepper, type Step } from "./shipped.js";
import { createTimeParser, lacksZone } from "./times.js";
import { unwrap } from "./wrappers.js";

export interface Details {
  /** The way from a line as stored to the line that its server wrote, outermost first. */
  steps: Step[];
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

export class MissingColumn extends Failure {
  constructor(
    readonly column: Column,
    message: string,
  ) {
    super(message);
  }
}

const NO_AGENTS =
  "it logs no user agent, so requests are picked by Google's addresses alone: which crawler made each is unknown, and impostors are not seen";

function createLineReader(
  format: Format,
  { steps: [step, ...further], wrapped, learnt }: Details,
  options: FormatOptions,
  header?: string,
): Reader {
  if (step !== undefined) {
    const stepIn = createStepper(step);
    const readInner = createLineReader(format, { steps: further, wrapped, learnt }, options, header);
    return (line) => {
      const inner = stepIn(line);
      return typeof inner === "string" ? readInner(inner) : inner;
    };
  }
  const read = format.createReader(learnt, options, header);
  return (line) => {
    const first = wrapped ? unwrap(line) : line;
    const logged = read(first);
    if (typeof logged !== "string") return logged;
    const inner = wrapped ? first : unwrap(line);
    if (isNotice(inner)) return null;
    return inner === first ? logged : read(inner);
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
    const logged = read(line);
    if (typeof logged === "string") reason ??= logged;
    if (!isRequest(logged)) continue;
    first ??= logged;
    missing = missing.filter((column) => COLUMNS[column](logged) === undefined);
    const lacksVital = missing.includes("user_agent") || REQUIRED.some(([column]) => missing.includes(column));
    if (++count >= enough && !lacksVital) break;
  }
  return { first, reason, missing: first === undefined ? [] : missing };
}

/** How to read lines that are a format's own, but for wrappers. */
export function layoutOf(format: Format, lines: string[], innerLines: string[], options: FormatOptions): Layout {
  const content = innerLines.filter((line) => !isBlank(line));
  const learnt = format.learn?.(content, options);
  const inWrappers = lines.filter((line, index) => line !== innerLines[index]);
  const wrapped =
    inWrappers.length > 0 && (format !== custom || fitsUnwrapped(inWrappers, format.createReader(learnt, options)));
  const details: Details = { steps: [], wrapped, learnt };
  const enough = format.omitsEmptyFields ? lines.length : REQUESTS_TO_SAMPLE;
  const { first, reason, missing } = sampleRequests(lines, createLineReader(format, details, options), enough);
  if (options.logFormat !== undefined && first === undefined && reason !== undefined) {
    throw new Failure(`none of its first lines fits --log-format (${reason}); correct the format, or leave it out`);
  }
  for (const [column, noun] of REQUIRED) {
    if (!missing.includes(column)) continue;
    throw new MissingColumn(
      column,
      `it has no ${noun} (${column}); ${format.advice[column] ?? "add that field to the log"}`,
    );
  }
  const warnings = format.warnings?.(learnt, content) ?? [];
  if (missing.includes("user_agent")) {
    warnings.push(`${NO_AGENTS}; ${format.advice.user_agent ?? "add that field to the log"}`);
  }
  if (options.logTimezone === undefined && lacksZone(first?.time)) {
    warnings.push("its times state no zone and are read as UTC; if they are local, pass --log-timezone");
  }
  const layer = format.layerOf?.(learnt) ?? format.layer;
  return {
    format: format.name,
    layer,
    missing,
    headerPrefix: format.headerPrefix,
    details,
    warnings,
  };
}

/** The layout for the lines after a header, which may add or drop the fields that decide how requests are picked and typed. */
export function layoutUnder(layout: Layout, header: string | undefined): Layout {
  if (header === undefined) return layout;
  const missing = layout.missing.filter((column) => column !== "user_agent" && column !== "referer");
  if (!/refer/i.test(header)) missing.push("referer");
  if (/user.?agent|c-agent/i.test(header)) return { ...layout, missing };
  const warnings = layout.missing.includes("user_agent")
    ? layout.warnings
    : [...layout.warnings, `in part, ${NO_AGENTS}`];
  return { ...layout, missing: [...missing, "user_agent"], warnings };
}

/** The format of a layout that was detected with these options. */
export function formatOfLayout(layout: Layout, options: FormatOptions): Format {
  return givenFormat(options) ?? (formatNamed(layout.format) as Format);
}

/** Text by which to know the lines whose user agent cannot be searched for. */
export function encodedLineTokens(layout: Layout): string[] {
  return byteListTokens((layout.details as Details).steps);
}

/** Goes inwards as `createLineReader` does. */
function outlinerWithin([step, ...further]: Step[], wrapped: boolean, outlineOwn: Outliner): Outliner {
  if (step === undefined) {
    return (line) => {
      const inner = unwrap(line);
      return wrapped || inner === line ? outlineBehindPrefix(line, inner, outlineOwn) : undefined;
    };
  }
  const stepIn = createStepper(step);
  const outlineInner = outlinerWithin(further, wrapped, outlineOwn);
  return (line) => {
    const inner = stepIn(line);
    if (typeof inner !== "string") return undefined;
    if ("words" in step) return outlineBehindPrefix(line, inner, outlineInner);
    if (step.keepsRest) return undefined;
    return outlineBehindPrefix(line, unwrap(line), (record) => outlineInRecord(record, step.path, inner, outlineInner));
  };
}

export function createOutliner(layout: Layout, options: FormatOptions, header?: string): Outliner {
  const { steps, wrapped, learnt } = layout.details as Details;
  const outline = formatOfLayout(layout, options).createOutliner?.(learnt, options, header);
  return outline === undefined ? () => undefined : outlinerWithin(steps, wrapped, outline);
}

/** `header` is the `layout.headerPrefix` line in force where the parser starts. It follows those that it is fed. */
export function createParser(layout: Layout, options: FormatOptions, header?: string): LineParser {
  const read = createLineReader(formatOfLayout(layout, options), layout.details as Details, options, header);
  const parseTime = createTimeParser(options.logTimezone);
  const hasAgents = !layout.missing.includes("user_agent");
  const hasReferers = !layout.missing.includes("referer");
  return (line) => {
    const logged = read(line);
    if (!isRequest(logged)) return logged;
    // Some logs leave out the key of a header that was not sent. Whether they log it is a fact about the whole log.
    if (hasAgents) logged.userAgent ??= null;
    if (hasReferers) logged.referer ??= null;
    return toEntry(logged, parseTime);
  };
}
