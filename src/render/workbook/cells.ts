// A column's heading, width and cells.
import type { CellRichTextValue, Style } from "@protobi/exceljs";
import type { Row } from "../../store/store.js";
import type { Value } from "../../store/values.js";
import { numberKind, titleOf } from "../cells.js";
import { printableLines } from "../text.js";
import type { Sheet } from "./model.js";

type Text = string | CellRichTextValue;

export type Cell = [value: Text | number | boolean | Date | null, style: Partial<Style>];

export interface SheetColumn {
  title: Text;
  width: number;
  cellOf(row: Row): Cell;
}

const MAX_CHARACTERS = 32_767;
/** Excel keeps 15 digits. */
const MAX_NUMBER = 1e15;
/** Its calendar is wrong before then. */
const FIRST_DAY = "1900-03-01";
const WIDTHS = { least: 9, most: 70 };

/** The library finds a style that it has seen by its identity, several times as fast. */
export const STYLES = {
  plain: {},
  text: { numFmt: "@" },
  day: { numFmt: "yyyy-mm-dd" },
  time: { numFmt: 'yyyy-mm-dd hh:mm:ss "UTC"' },
  whole: { numFmt: "#,##0" },
  fraction: { numFmt: "#,##0.00" },
  share: { numFmt: "0.0%" },
  heading: {
    font: { name: "Calibri", size: 11, bold: true },
    fill: { type: "pattern", pattern: "solid", fgColor: { argb: "FFE2E6EC" } },
  },
} satisfies Record<string, Partial<Style>>;

/** A text cell is never run as a formula. It must only be sound XML, in which a spreadsheet reads _x0041_ as "A". */
export function cellText(text: string): Text {
  const sound = printableLines(text).replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd");
  const fitting = sound.length > MAX_CHARACTERS ? `${sound.slice(0, MAX_CHARACTERS - 1)}…` : sound;
  const escaped = fitting.replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_");
  // LibreOffice undoes that escape only in rich text.
  return escaped === fitting ? fitting : { richText: [{ text: escaped }] };
}

function cellOf(value: Value | undefined, isTime: boolean, kind: ReturnType<typeof numberKind>): Cell {
  if (value === null || value === undefined || value === "") return [null, STYLES.plain];
  if (typeof value === "boolean") return [value, STYLES.plain];
  if (typeof value === "number" && !(Number.isInteger(value) && Math.abs(value) >= MAX_NUMBER)) {
    if (kind === "name" || kind === "share") return [value, kind === "name" ? STYLES.plain : STYLES.share];
    return [value, Number.isInteger(value) || Math.abs(value) >= 100 ? STYLES.whole : STYLES.fraction];
  }
  if (isTime && typeof value === "string" && /^\d{4}-/.test(value) && value >= FIRST_DAY) {
    return [new Date(value), value.length === 10 ? STYLES.day : STYLES.time];
  }
  const isList = Array.isArray(value) && value.every((item) => typeof item !== "object");
  return [cellText(typeof value === "string" ? value : isList ? value.join(", ") : JSON.stringify(value)), STYLES.text];
}

function column(title: string, sample: Row[], read: SheetColumn["cellOf"]): SheetColumn {
  const lengths = sample.map(read).map(([value, { numFmt = "" }]) => {
    if (value instanceof Date) return numFmt.length;
    return typeof value === "number" ? 1.4 * String(Math.round(value)).length + 2 : String(value ?? "").length;
  });
  // A heading shares its cell with the filter's button.
  const width = Math.min(WIDTHS.most, Math.max(WIDTHS.least, title.length + 4, ...lengths.map((length) => length + 2)));
  return { title: cellText(title), width, cellOf: read };
}

function wholeUrl({ host, url }: Row): string | null {
  return typeof host === "string" && typeof url === "string" && url.startsWith("/") ? `https://${host}${url}` : null;
}

/** Widths are taken from the first rows. A path beside its host is also given whole, to be pasted elsewhere. */
export function sheetColumns({ columns, times, verbatim }: Sheet, sample: Row[]): SheetColumn[] {
  const own = columns.map((name) => {
    const [isTime, kind] = [times.includes(name), verbatim ? "name" : numberKind(name)];
    return column(verbatim ? name : titleOf(name), sample, (row) => cellOf(row[name], isTime, kind));
  });
  if (verbatim || !sample.some(wholeUrl)) return own;
  return [...own, column("Whole URL", sample, (row) => cellOf(wholeUrl(row), false, "name"))];
}
