// Which format reads a log: the one that the user asks for, or else the one that its lines belong to.
import { UsageError } from "../errors.js";
import { fieldsNamed } from "./columns/names.js";
import type { FormatOptions } from "./entry.js";
import type { Format, JsonRecord } from "./format.js";
import { FORMATS } from "./list.js";
import { isTemplate } from "./readers/directives.js";
import { parseJsonLine } from "./readers/json.js";
import { fieldNames, w3cReader } from "./readers/w3c.js";
import { custom } from "./servers/templates.js";

/** A format wins once it has this many lines, so a stray line from another program decides nothing. */
const VOTES_TO_WIN = 3;

/** What people call the formats that go by another name here. */
const ALIASES = new Map([
  ...["nginx", "apache", "common", "main", "vhost_combined", "litespeed", "varnish"].map(
    (name) => [name, "combined"] as const,
  ),
  ["istio", "envoy"],
]);

/** The fewest fields that a log can have: time, address, URL and status. */
const FEWEST_FIELDS = 4;

function formatOf(
  line: string,
  record: JsonRecord | undefined,
  options: FormatOptions,
  formats = FORMATS,
): Format | undefined {
  // A line of text inside a record is for shipped.ts to find.
  const text = line.startsWith('{"') || record !== undefined ? "" : line;
  return formats.find((format) => format.recognises(text, record, options));
}

/** Delimited rows without a header, read as JSON with these keys would be. */
function withFieldList(list: string, options: FormatOptions): Format | undefined {
  const names = fieldNames(list);
  const record = Object.fromEntries(names.map((name) => [name, "-"]));
  const hasCommonNames = fieldsNamed(names).size >= FEWEST_FIELDS;
  const format =
    formatOf(JSON.stringify(record), record, options) ?? (hasCommonNames ? formatNamed("columns") : undefined);
  if (format === undefined) return undefined;
  return {
    ...format,
    headerPrefix: undefined,
    createOutliner: undefined,
    learn(lines) {
      const rows: string[] = [];
      const collect = (row: JsonRecord): null => {
        rows.push(JSON.stringify(row));
        return null;
      };
      lines.forEach(w3cReader(list, collect, String));
      return format.learn?.(rows, options);
    },
    createReader(details) {
      const read = format.createReader(details, options);
      return w3cReader(list, (row) => read(JSON.stringify(row)), String);
    },
  };
}

export function formatNamed(name: string): Format | undefined {
  return FORMATS.find((format) => format.name === (ALIASES.get(name) ?? name));
}

/** The format that `--log-format` asks for: by name, as a server's format string, or as a list of field names. */
export function givenFormat(options: FormatOptions): Format | undefined {
  const { logFormat } = options;
  if (logFormat === undefined) return undefined;
  if (isTemplate(logFormat)) return custom;
  const isList = fieldNames(logFormat).length >= FEWEST_FIELDS;
  const format = isList ? withFieldList(logFormat, options) : formatNamed(logFormat.trim().toLowerCase());
  if (format !== undefined) return format;
  throw new UsageError(
    `unknown log format "${logFormat}"; give an nginx log_format or Apache LogFormat string (in single quotes, or the shell removes its variables), a list of field names, or one of ${FORMATS.map(({ name }) => name).join(", ")}`,
  );
}

export function recogniseFormat(lines: string[], options: FormatOptions, formats = FORMATS): Format | undefined {
  const votes = new Map<Format, number>();
  for (const line of lines) {
    const format = formatOf(line, parseJsonLine(line), options, formats);
    if (format === undefined) continue;
    // However many messages come first, one request makes it an access log.
    const count = format.isLastResort ? 0 : (votes.get(format) ?? 0) + 1;
    votes.set(format, count);
    if (count === VOTES_TO_WIN) break;
  }
  const winner = [...votes].sort((a, b) => b[1] - a[1])[0]?.[0];
  if (winner?.confirms?.(lines) !== false) return winner;
  return recogniseFormat(
    lines,
    options,
    formats.filter((format) => format !== winner),
  );
}
