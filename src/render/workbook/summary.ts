// The first sheet: what matters, and where to find the rest.
import type { Style, Worksheet } from "@protobi/exceljs";
import { cellText, STYLES } from "./cells.js";
import type { Summary } from "./model.js";

export interface WrittenSheet {
  name: string;
  about?: string;
  rows: number;
}

type Line = (string | number | null)[];

const WIDTHS = [34, 80, 60, 15, 12, 26, 60];
const PROSE: Partial<Style> = { numFmt: "@", alignment: { wrapText: true, vertical: "top" } };
const FIGURE: Partial<Style> = { ...STYLES.whole, alignment: { horizontal: "left", vertical: "top" } };
const TITLE: Partial<Style> = { font: { name: "Calibri", size: 16, bold: true } };

function noteLine(note: Summary["notes"][number]): Line {
  return typeof note === "string" ? [null, note] : [note.about, note.note];
}

export function writeSummary(
  sheet: Worksheet,
  { title, facts, problems, notes }: Summary,
  sheets: WrittenSheet[],
): void {
  function add(line: Line, style?: Partial<Style>): void {
    const row = sheet.addRow(line.map((value) => (typeof value === "string" ? cellText(value) : value)));
    row.eachCell((cell) => {
      cell.style = style ?? (typeof cell.value === "number" ? FIGURE : PROSE);
    });
    row.commit();
  }
  function section(headings: string[], lines: Line[]): void {
    if (lines.length === 0) return;
    add([]);
    add(headings, STYLES.heading);
    for (const line of lines) add(line);
  }

  sheet.columns = WIDTHS.map((width) => ({ width }));
  add([title], TITLE);
  for (const fact of facts) add(fact);
  section(
    ["Problem", "What happened", "What to do", "Visits at stake", "Severity", "Host", "What Google will do"],
    problems.map(({ headline, summary, action, visits, level, host, consequence }, index) => [
      ...[`${index + 1}. ${headline}`, summary, action, visits ?? "unknown", level, host, consequence],
    ]),
  );
  section(
    ["Sheet", "What it holds", "Rows"],
    sheets.map(({ name, about, rows }) => [name, about ?? null, rows]),
  );
  section(
    ["Notes", " "],
    // What several sheets say is said once.
    notes.map(noteLine).filter(([, note], index, lines) => lines.findIndex((line) => line[1] === note) === index),
  );
  sheet.commit();
}
