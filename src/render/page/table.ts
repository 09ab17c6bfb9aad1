import type { Row } from "../../store/store.js";
import { countOf, formatCount } from "../../wording.js";
import { columnsOf, titleOf, toCells } from "../cells.js";
import { type Html, type HtmlValue, html } from "../html.js";

interface Table {
  /** Names the table for screen readers, and its CSV file. */
  name: string;
  /** Shown above it in a card. Default: the name. */
  heading?: string;
  rows: Row[];
  /** Default: all that the rows have. */
  columns?: string[];
  /** Headings that differ from the column's name. */
  titles?: Record<string, string>;
  /** True if its first column wraps so well that it fits any screen. */
  wraps?: boolean;
  /** Markup to show in place of a cell's text, by column. */
  cells?: Record<string, (text: string, index: number) => HtmlValue>;
}

/** A column with a longer text than this may wrap: between words or, since a URL has no spaces, at any character. */
const UNWRAPPED_LENGTH = 30;
const UNSCROLLED_ROWS = 25;

/** Generous, for any font. A drawing beside a figure, and a column that wraps, have a least width of their own. */
const PIXELS = { character: 8.4, padding: 18, drawing: 64, wrapped: 190 };

type Kind = "number" | "word" | "prose" | "long";

function kindOf(isNumeric: boolean, texts: string[]): Kind {
  if (isNumeric) return "number";
  if (texts.every((text) => text.length <= UNWRAPPED_LENGTH)) return "word";
  return texts.some((text) => text.split(" ").some((word) => word.length > 20)) ? "long" : "prose";
}

function widthOf(kind: Kind, title: string, texts: string[], isDrawn: boolean): number {
  if (kind === "long" || kind === "prose") return PIXELS.wrapped;
  const longest = Math.max(...[...texts, ...title.split(" ")].map((text) => text.length));
  return longest * PIXELS.character + PIXELS.padding + (isDrawn && kind === "number" ? PIXELS.drawing : 0);
}

/** "20 of 340 URLs", or "340 URLs" if none is left out. */
export function shownOf(shown: number, total: number, noun: string): string {
  return `${shown < total ? `${formatCount(shown)} of ` : ""}${countOf(total, noun)}`;
}

/**
 * A table that the page's script can sort and download: a cell keeps its exact value where its text is rounded. Where
 * it lacks the width that it needs, each row becomes a block with its figures under their names; see tables.css.
 */
export function table({ name, rows, columns: names = columnsOf(rows), titles = {}, cells = {}, wraps }: Table): Html {
  const shown = toCells({ kind: "table", rows, columns: names });
  const textsOf = (at: number): string[] => shown.rows.map((texts) => texts[at] ?? "");
  const kinds = shown.columns.map(({ numeric }, at) => kindOf(numeric, textsOf(at)));
  const headings = names.map((column) => titles[column] ?? titleOf(column));
  const width = kinds.reduce(
    (sum, kind, at) => sum + widthOf(kind, headings[at] ?? "", textsOf(at), (names[at] ?? "") in cells),
    0,
  );
  const needs = wraps || names.length < 2 ? 0 : Math.min(12, Math.ceil(width / 100));
  const head = names.map(
    (column, at) =>
      html`<th scope="col" class="${kinds[at]}" data-name="${column}"><button type="button" data-sort>${headings[at]}</button></th>`,
  );
  const body = shown.rows.map((texts, index) => {
    const line = names.map((column, at) => {
      const [value, text = ""] = [rows[index]?.[column] ?? null, texts[at]];
      const exact =
        typeof value !== "string" &&
        html` data-value="${typeof value === "number" ? value : value === null ? "" : text}"`;
      return html`<td class="${kinds[at]}"${exact}${needs > 2 && html` data-label="${headings[at]}"`}>${cells[column]?.(text, index) ?? text}</td>`;
    });
    return html`<tr>${line}</tr>`;
  });
  return html`<div class="scroll needs-${needs} ${rows.length > UNSCROLLED_ROWS && "tall"}" role="region" aria-label="${name}" tabindex="0"><table aria-label="${name}"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

/** Downloads the table of the nearest `data-table` element around it. */
export function csvButton(name: string): Html {
  return html`<button type="button" class="tool" data-csv aria-label="Download ${name} as CSV">CSV</button>`;
}

/** A card with a heading, a download button and a table. */
export function tableCard(spec: Table, footnote?: string): Html {
  return html`<div class="card" data-table>
<div class="card-head"><h3>${spec.heading ?? spec.name}</h3>${csvButton(spec.name)}</div>
${table(spec)}${footnote && html`<p class="footnote">${footnote}</p>`}</div>`;
}
