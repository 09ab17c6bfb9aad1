import { type Cells, type Column, toCells } from "./cells.js";
import { displayWidth, pad, wrap } from "./columns.js";
import type { Block, Tone } from "./output.js";
import { printable, printableLines } from "./text.js";

export interface Screen {
  /** Infinity for a pipe or a file, where whole lines are easier to search. */
  width: number;
  colour: boolean;
}

const STYLES: Record<Tone | "bold", number> = { bold: 1, quiet: 2, critical: 31, good: 32, warning: 33 };
const GAP = "  ";
/** Prose is hard to read in longer lines, however wide the terminal. */
const PROSE_WIDTH = 110;
/** URLs squeezed further than this are easier to read as one record after another. */
const NARROWEST_COLUMN = 24;
/** One freak URL must not pad every other row of a piped table. */
const WIDEST_PADDING = 120;

function paint(text: string, style: Tone | "bold" | undefined, screen: Screen): string {
  return screen.colour && style !== undefined && text !== "" ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
}

function prose(text: string, screen: Screen): string[] {
  const width = Number.isFinite(screen.width) ? Math.min(screen.width, PROSE_WIDTH) : screen.width;
  return printableLines(text)
    .split("\n")
    .flatMap((line) => wrap(line, width));
}

function fieldLines(fields: [string, string][], screen: Screen): string[] {
  const labelWidth = widest(fields.map(([label]) => printable(label)));
  const rest = { ...screen, width: Math.max(NARROWEST_COLUMN, screen.width - labelWidth - GAP.length) };
  return fields.flatMap(([label, value]) =>
    prose(value, rest).map((line, index) =>
      (paint(pad(index === 0 ? printable(label) : "", labelWidth), "quiet", screen) + GAP + line).trimEnd(),
    ),
  );
}

function widest(texts: string[]): number {
  return texts.reduce((width, text) => Math.max(width, displayWidth(text)), 0);
}

/** Wraps the titles, and then narrows the widest columns, until the table fits. Undefined when it cannot. */
function fitWidths({ columns, rows }: Cells, screen: Screen): number[] | undefined {
  const texts = columns.map(({ title }, index) => ({ title, cells: rows.map((row) => row[index] ?? "") }));
  const natural = texts.map(({ title, cells }) => widest([title, ...cells]));
  const fits = (widths: number[]): boolean =>
    widths.reduce((sum, width) => sum + width + GAP.length, -GAP.length) <= screen.width;
  if (fits(natural)) return natural.map((width) => Math.min(width, WIDEST_PADDING));
  const ranges = texts.map(({ title, cells }, index) => {
    const most = widest([...title.split(" "), ...cells]);
    const longestWord = widest([title, ...cells].flatMap((text) => text.split(" ")));
    return { most, least: columns[index]?.numeric ? most : Math.min(longestWord, NARROWEST_COLUMN) };
  });
  for (let cap = screen.width; cap > 0; cap--) {
    const widths = ranges.map(({ most, least }) => Math.min(most, Math.max(cap, least)));
    if (fits(widths)) return widths;
  }
  return undefined;
}

function rowLines(row: string[], columns: Column[], widths: number[], screen: Screen): string[] {
  const cells = row.map((text, index) => (Number.isFinite(screen.width) ? wrap(text, widths[index] ?? 0) : [text]));
  return Array.from({ length: Math.max(...cells.map((lines) => lines.length)) }, (_, line) =>
    cells
      .map((lines, index) => pad(lines[line] ?? "", widths[index] ?? 0, columns[index]?.numeric))
      .join(GAP)
      .trimEnd(),
  );
}

/** Lays a table out by the rows at hand. `body` also takes later rows, so that a large result can stream. */
export function terminalTable(cells: Cells, screen: Screen): { head: string[]; body(rows: string[][]): string[] } {
  const { columns } = cells;
  const titles = columns.map(({ title }) => title);
  const widths = fitWidths(cells, screen);
  if (widths === undefined) {
    const record = (row: string[]): [string, string][] => titles.map((title, index) => [title, row[index] ?? ""]);
    const rule = paint("─".repeat(NARROWEST_COLUMN), "quiet", screen);
    return { head: [], body: (rows) => rows.flatMap((row) => [rule, ...fieldLines(record(row), screen)]) };
  }
  const head = [...rowLines(titles, columns, widths, screen), widths.map((width) => "─".repeat(width)).join(GAP)];
  return {
    head: head.map((line) => paint(line, "quiet", screen)),
    body: (rows) => rows.flatMap((row) => rowLines(row, columns, widths, screen)),
  };
}

function blockLines(block: Block, screen: Screen): string[] {
  switch (block.kind) {
    case "heading": {
      const lines = prose(block.text, screen);
      const rule = block.level === 1 ? ["═".repeat(widest(lines))] : [];
      return [...lines.map((line) => paint(paint(line, block.tone, screen), "bold", screen)), ...rule];
    }
    case "text":
      return prose(block.text, screen).map((line) => paint(line, block.tone, screen));
    case "fields":
      return fieldLines(block.fields, screen);
    case "table": {
      const cells = toCells(block);
      if (cells.columns.length === 0) return [];
      const { head, body } = terminalTable(cells, screen);
      return [...head, ...body(cells.rows)];
    }
    case "code":
      // Never wrapped, so that it can be copied.
      return printableLines(block.text.trimEnd())
        .split("\n")
        .map((line) => `  ${line}`);
  }
}

export function renderTerminal(blocks: Block[], screen: Screen): string {
  let text = "";
  let attached = true;
  for (const block of blocks) {
    const lines = blockLines(block, screen);
    if (lines.length === 0) continue;
    text += `${attached ? "" : "\n"}${lines.join("\n")}\n`;
    attached = block.kind === "heading" && block.level > 1;
  }
  return text;
}
