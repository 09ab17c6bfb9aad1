// Dates and numbers as spreadsheets and dashboards write them.
import { DAY, isoTime, SECOND } from "../../time.js";
import { stringOf } from "../fields.js";

export type DateOrder = "day-first" | "month-first";

const NUMERIC_DATE = /^(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)(?:[,: T]+(.*))?$/;

/** What a value shows of its log's date order: undefined when it is no such date, or reads the same both ways. */
export function dateOrderOf(value: unknown): DateOrder | "ambiguous" | undefined {
  const [, first, mark, second] = NUMERIC_DATE.exec(stringOf(value) ?? "") ?? [];
  if (first === undefined || Number(first) === Number(second)) return undefined;
  if (Number(second) > 12) return "month-first";
  // No country writes the month first with dots.
  return Number(first) > 12 || mark === "." ? "day-first" : "ambiguous";
}

/** Spreadsheets count days from here, in local time. */
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);

/** The time in a spelling that times.ts reads. One that stays ambiguous is left unreadable. */
export function standardTime(value: unknown, order: DateOrder | undefined): unknown {
  const text = stringOf(value);
  if (text === null) return value;
  if (/^[3-6]\d{4}[.,]\d+$/.test(text)) {
    const seconds = Math.round((Number(text.replace(",", ".")) * DAY) / SECOND);
    return isoTime(SPREADSHEET_EPOCH + seconds * SECOND).slice(0, -1);
  }
  const [, first, , second, year = "", clock] = NUMERIC_DATE.exec(text) ?? [];
  if (first === undefined) return text.replace(/^\[(.*)\]$/, "$1").replace(/^(\d+),(?=\d+$)/, "$1.");
  const known = order ?? dateOrderOf(text);
  if (known === "ambiguous") return text;
  const [day, month] = known === "day-first" ? [first, second] : [second, first];
  // Newer systems put a narrow no-break space before AM.
  return `${year.padStart(4, "20")}-${month}-${day} ${clock?.replace("\xe2\x80\xaf", " ").toUpperCase()}`;
}

/** Thousands set apart by a comma or a point. */
const GROUPED = /^[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*$/;

/** Whether a column's "1,234" or "1.234" has decimals, going by its other values. */
export function hasDecimals(values: unknown[]): boolean {
  const texts = values.flatMap((value) => stringOf(value) ?? []);
  return (
    texts.some((text) => /\d[.,]\d+$/.test(text) && !GROUPED.test(text)) || texts.every((text) => text.includes("."))
  );
}

/** The number without thousands separators, and with a point before any decimals. */
export function standardNumber(value: unknown, isFractional = false): unknown {
  if (typeof value !== "string" || /^\d*$/.test(value)) return value;
  if (/^\d([.,]\d+)?e[+-]?\d\d?$/i.test(value)) return String(Number(value.replace(",", ".")));
  const text = value.replace(/(?<=\d)(?:[ ']|\xc2?\xa0|\xe2\x80[\xaf\x99])(?=\d{3})/g, "");
  if (GROUPED.test(text) && (!isFractional || text.length > 7)) return text.replace(/[.,]/g, "");
  return text.replace(/[.,](?=\d{3}[.,])/g, "").replace(",", ".");
}
