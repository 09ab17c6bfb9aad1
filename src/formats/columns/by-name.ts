// The column that a field's usual names point to, checked against its values and against the other columns.
import { SECOND } from "../../time.js";
import {
  endsInAddress,
  isAddress,
  isAgent,
  isFileName,
  isHostName,
  isReferer,
  isRequestLine,
  isSiteName,
  isTarget,
  mostly,
} from "../shapes.js";
import { createTimeParser, lacksZone } from "../times.js";
import type { FoundColumn } from "./columns.js";
import { type Field, fieldNamed } from "./names.js";
import { standardTime } from "./values.js";

/** Common words mean other things too: Datadog's `status` is `info`, and `request` may be a line or a path. */
const SHAPES: Partial<Record<Field, (text: string) => boolean>> = {
  time: (text) => /\d{4}|\d[/.-]\d\d?[/.-]\d/.test(text),
  clock: (text) => /^\d\d?:\d\d(?!.*\d{4}-)/.test(text),
  request: isRequestLine,
  url: (text) => isTarget(text) && !isFileName(text),
  status: (text) => /^([1-9]\d\d([.,]0+)?|0+|-1)$/.test(text),
  timeout: (text) => /^(true|false)$/i.test(text),
  protocol: (text) => /^HTTP\//i.test(text),
};

/** Keys that Logstash, Vector, Splunk, Datadog and Graylog add. Beside them, `host` is the machine that sent the line. */
const SHIPPER_KEY = /^(_raw|_time|sourcetype|source_type|Service|ddsource|@version|short_message)$/;

/** Logstash's `path`. */
function isLogName(text: string): boolean {
  return text.startsWith("/var/log/");
}

const parseTime = createTimeParser();

function isShipped(columns: FoundColumn[]): boolean {
  return columns.some(
    ({ path, texts }) => SHIPPER_KEY.test(path.at(-1) ?? "") || (path.join() === "path" && mostly(texts, isLogName)),
  );
}

/** Whether some URL or referer of the log is on this host. */
export function isVouchedFor({ texts: [host] }: FoundColumn, columns: FoundColumn[]): boolean {
  return host !== undefined && columns.some(({ texts }) => texts.some((text) => text.includes(`://${host}/`)));
}

function fitsHost(column: FoundColumn, columns: FoundColumn[]): boolean {
  const { texts, names, isOutside } = column;
  if (!names.includes("host") || texts.length === 0 || isVouchedFor(column, columns)) return true;
  // LTSV and Apache's parsers give this name to the client.
  if (texts.filter(isAddress).length * 2 > texts.length) return false;
  const isShippers = isOutside || (isShipped(columns) && !/head|req|http/.test(column.words));
  const hasWholeUrls = columns.some(
    (other) => other.names.some((name) => fieldNamed(name) === "url") && mostly(other.texts, isReferer),
  );
  if (isShippers || hasWholeUrls || mostly(texts, (text) => /\.(?:internal|localdomain)$/.test(text)))
    return mostly(texts, (text) => text.startsWith("www.") && isSiteName(text));
  return texts.some((text) => isHostName(text) || text.startsWith("localhost"));
}

export function fits(field: Field, column: FoundColumn, columns: FoundColumn[]): boolean {
  const { texts, label } = column;
  if (field === "bytes" || field === "contentType") return !column.isOutside && !/\breq(uest)?\./i.test(label);
  if (field === "host") return fitsHost(column, columns);
  if (field === "peer")
    return texts.length === 0 || texts.some((text) => endsInAddress(text) || /[.:]/.test(text) || text === "localhost");
  if (field === "location") return texts.every((text) => /[/.]/.test(text));
  // nginx's request_time is a duration.
  if (field === "time" && texts.some((text) => /^\d{1,4}[.,]\d+$|^\d{1,8}$/.test(text))) return false;
  const hasShape = SHAPES[field];
  return hasShape === undefined || texts.some(hasShape) || (field === "status" && texts.length === 0);
}

/** A shipper stamps a record with the time when it read the line, unless it was told to take the line's own. */
function isServersTime(other: FoundColumn, first: FoundColumn): boolean {
  if (/creat|receiv|^da(te|y)$/.test(other.words) || other.texts.length !== first.texts.length) return false;
  const timeAt = ({ texts }: FoundColumn, at: number): number =>
    lacksZone(texts[at]) ? Number.NaN : parseTime(standardTime(texts[at], undefined));
  return first.texts.some((_, at) => Math.abs(timeAt(first, at) - timeAt(other, at)) >= SECOND);
}

function varies({ texts }: FoundColumn): boolean {
  return texts.some((text) => text !== texts[0]);
}

/** Whether the values speak for a column whose name is less trustworthy than the first's. */
function isBetter(field: Field, other: FoundColumn, first: FoundColumn, columns: FoundColumn[]): boolean {
  if (first.isOutside !== other.isOutside) return first.isOutside;
  if (field === "time") return (first.label.includes("@") || isShipped(columns)) && isServersTime(other, first);
  if (field === "peer") return !first.texts.some(endsInAddress) && other.texts.some(endsInAddress);
  if (field === "userAgent") return !first.texts.some(isAgent) && other.texts.some(isAgent);
  if (field !== "url") return false;
  // A file's name, or the script that every URL is rewritten to, is the same throughout.
  if (!varies(first) && (varies(other) || (first.label === "path" && isShipped(columns)))) return true;
  return other.texts.some((text, at) => text.startsWith(`${first.texts[at]}?`));
}

export function columnNamed(
  field: Field,
  aliases: readonly string[],
  free: FoundColumn[],
  columns: FoundColumn[],
): FoundColumn | undefined {
  const fitting = aliases
    .flatMap((alias) => free.filter(({ names }) => names.includes(alias)))
    .filter((column) => fits(field, column, columns));
  const [first = fitting[0], ...others] = fitting.filter(({ texts }) => texts.length > 0);
  return first && (others.find((other) => isBetter(field, other, first, columns)) ?? first);
}
