// Finds the lines that a server wrote, however deep they lie, and their format.
import { Failure } from "../errors.js";
import { cloudLogging } from "./cdn/google-cloud.js";
import { givenFormat, recogniseFormat } from "./choose.js";
import { type Entry, type FormatOptions, isDropped, isRequest, type Layout } from "./entry.js";
import { toText } from "./escapes.js";
import { createParser, type Details, layoutOf, MissingColumn } from "./layout.js";
import { isBlank, isTestFile } from "./notices.js";
import { parseJsonLine } from "./readers/json.js";
import type { Path } from "./readers/paths.js";
import { endsInAddress, isHostName } from "./shapes.js";
import { createStepper, pathsToTry, prefixesToTry, type Step } from "./shipped.js";
import { unwrap } from "./wrappers.js";

export { createParser, formatOfLayout, layoutUnder } from "./layout.js";

/** Deeper than any real pipeline. */
const MAX_STEPS = 6;
/** A container can log many messages before its first request. */
const RECORDS_TO_SEARCH = 1000;
const RECORDS_TO_COMPARE = 10;

/** What a shipper may know that the line inside does not say. */
const VALUED: (keyof Entry)[] = ["userAgent", "host", "durationMs", "forwardedFor"];

export class Unrecognised extends Failure {
  constructor() {
    super(
      "its format is not recognised. If it is an access log, save it as UTF-8 if it is not, or pass its nginx log_format or Apache LogFormat string, or the names of its fields in order, as --log-format; for JSON or CSV, name its columns under `columns` in the configuration",
    );
  }
}

type Outcome = Layout | Failure;

function attempt(find: () => Layout): Outcome {
  try {
    return find();
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

function requestsOf(outcome: Outcome, lines: string[], options: FormatOptions): Entry[] {
  return outcome instanceof Failure ? [] : lines.map(createParser(outcome, options)).filter(isRequest<Entry>);
}

/** How many records a vendor's format knows to be no client's request, which a generic one would count. */
function leftOutBy(outcome: Outcome, lines: string[], options: FormatOptions): number {
  const parsed = outcome instanceof Failure ? [] : lines.map(createParser(outcome, options));
  return parsed.filter((result) => isDropped(result) && result.dropped !== "otherRecord").length;
}

function detectWithin(step: Step, lines: string[], options: FormatOptions, outer: Step[]): Outcome {
  const innerLines = lines.map(createStepper(step)).filter((line) => typeof line === "string");
  const inner = detect(innerLines, options, [...outer, step]);
  if (inner instanceof Failure) return inner;
  const details = inner.details as Details;
  return { ...inner, details: { ...details, steps: [step, ...details.steps] } };
}

/** The server's own line is trusted over the fields that a shipper cut from it, unless those say all that and more. */
function isBetter(line: Entry[], leftOut: number, fields: Entry[]): boolean {
  // A visitor can write a log line into a header, but not into most requests' headers.
  if (leftOut > 0 && line.length + leftOut >= fields.length) return true;
  if (line.length * 2 <= fields.length) return false;
  const [inLine = [], inFields = []] = [line, fields].map((entries) =>
    VALUED.filter((key) => entries.some((entry) => entry[key] != null)),
  );
  return inFields.length <= inLine.length || inLine.some((key) => !inFields.includes(key));
}

function detectAt(path: Path, lines: string[], options: FormatOptions, outer: Step[]): Outcome {
  const alone = detectWithin({ path }, lines, options, outer);
  // A JSON line may leave the time to its shipper.
  if (!(alone instanceof MissingColumn && alone.column === "ts")) return alone;
  const withRest = detectWithin({ path, keepsRest: true }, lines, options, outer);
  return withRest instanceof Failure ? alone : withRest;
}

function detectInRecords(own: Outcome, paths: Path[], lines: string[], options: FormatOptions, outer: Step[]): Outcome {
  const tried = paths.map((path) => detectAt(path, lines, options, outer));
  const [only] = tried;
  if (tried.length === 1 && own instanceof Unrecognised && only !== undefined) return only;
  const [best] = tried
    .map((outcome) => ({ outcome, requests: requestsOf(outcome, lines, options) }))
    .filter(({ outcome }) => !(outcome instanceof Unrecognised))
    .sort((a, b) => b.requests.length - a.requests.length);
  if (best === undefined) return own;
  const ownRequests = requestsOf(own, lines, options);
  // What is wrong with a line that was recognised says more than what is wrong with its wrapper.
  return own instanceof Failure || isBetter(best.requests, leftOutBy(best.outcome, lines, options), ownRequests)
    ? best.outcome
    : own;
}

function detectAfterPrefix(content: string[], options: FormatOptions, outer: Step[]): Layout | undefined {
  const lines = content.slice(0, RECORDS_TO_SEARCH);
  for (const step of prefixesToTry(content)) {
    const layout = detectWithin(step, lines, options, outer);
    const requests = requestsOf(layout, lines, options);
    // A word of the prefix that is left over would pass for the client or the host.
    const isWhole = ({ peer, forwardedFor, host }: Entry): boolean =>
      endsInAddress(peer ?? forwardedFor ?? "") && (host === null || isHostName(host));
    if (layout instanceof Failure || requests.filter(isWhole).length * 2 <= requests.length) continue;
    const parse = createParser(layout, options);
    const line = lines.find((text) => isRequest(parse(text))) ?? "";
    const prefix = toText(line.slice(0, line.length - String(createStepper(step)(line)).length)).slice(0, 100);
    const shape = prefix.trim().replace(/\d/g, "0");
    return {
      ...layout,
      warnings: [...layout.warnings, `its lines start with a prefix like "${shape}", which is passed over`],
    };
  }
  return undefined;
}

function detect(lines: string[], options: FormatOptions, outer: Step[], innerLines = lines.map(unwrap)): Outcome {
  const given = givenFormat(options);
  const content = innerLines.filter((line) => !isBlank(line));
  const format = given ?? recogniseFormat(content, options);
  const own = format === undefined ? new Unrecognised() : attempt(() => layoutOf(format, lines, innerLines, options));
  const isSettled = given === undefined && format !== undefined && !format.isGeneric;
  if (isSettled || outer.length === MAX_STEPS) return own;

  const hasRequests = !(own instanceof Failure || format?.isLastResort || given);
  const records = content
    .filter((line) => line[0] === "{")
    .slice(0, hasRequests ? RECORDS_TO_COMPARE : RECORDS_TO_SEARCH);
  const paths = pathsToTry(records.map(parseJsonLine).filter((record) => record !== undefined));
  const found = paths.length === 0 ? own : detectInRecords(own, paths, lines, options, outer);
  if (found instanceof Failure && own instanceof Failure && given === undefined && options.columns === undefined) {
    // A sink's other folders must not fail every run, even if an application's messages look almost like requests.
    const messages = recogniseFormat(content.slice(0, 1), options, [cloudLogging]);
    const layout = messages && layoutOf(messages, lines, innerLines, options);
    if (layout !== undefined) return { ...layout, warnings: [`it is passed over as messages, since ${found.message}`] };
  }
  const mayHavePrefix = found instanceof Unrecognised && !outer.some((step) => "words" in step);
  return (mayHavePrefix && detectAfterPrefix(content, options, outer)) || found;
}

/**
 * Finds out how to read a log from its first lines, given as latin1. Null means that there is nothing to read: an empty
 * file, or a vendor's test file. A `Failure` does not name the file.
 */
export function detectLayout(lines: string[], options: FormatOptions): Layout | null {
  // An unknown format is refused even for an empty file.
  givenFormat(options);
  const innerLines = lines.map(unwrap);
  if (isTestFile(innerLines.filter((line) => !isBlank(line)))) return null;
  const outcome = detect(lines, options, [], innerLines);
  if (outcome instanceof Failure) throw outcome;
  return outcome;
}
