import type { Row } from "../../store/store.js";
import { columnsOf, toCells } from "../cells.js";
import { type Html, type HtmlValue, html } from "../html.js";
import { capitalised } from "./words.js";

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
  /** Markup to show in place of a cell's text, by column. */
  cells?: Record<string, (text: string, index: number) => HtmlValue>;
}

/** A column with a longer text than this may wrap, at any character, since a URL has no spaces. */
const UNWRAPPED_LENGTH = 30;
const UNSCROLLED_ROWS = 25;

/** A table that the page's script can sort and download: a cell keeps its exact value where its text is rounded. */
export function table({ name, rows, columns: names = columnsOf(rows), titles = {}, cells = {} }: Table): Html {
  const shown = toCells({ kind: "table", rows, columns: names });
  const kinds = shown.columns.map(({ numeric }, at) =>
    numeric ? "number" : shown.rows.some((texts) => (texts[at]?.length ?? 0) > UNWRAPPED_LENGTH) ? "long" : "word",
  );
  const head = names.map(
    (column, at) =>
      html`<th scope="col" class="${kinds[at]}" data-name="${column}"><button type="button" data-sort>${titles[column] ?? capitalised(shown.columns[at]?.title.replace(/\burl/g, "URL") ?? "")}</button></th>`,
  );
  const body = shown.rows.map((texts, index) => {
    const line = names.map((column, at) => {
      const [value, text = ""] = [rows[index]?.[column] ?? null, texts[at]];
      const exact =
        typeof value !== "string" &&
        html` data-value="${typeof value === "number" ? value : value === null ? "" : text}"`;
      return html`<td class="${kinds[at]}"${exact}>${cells[column]?.(text, index) ?? text}</td>`;
    });
    return html`<tr>${line}</tr>`;
  });
  return html`<div class="scroll ${rows.length > UNSCROLLED_ROWS && "tall"}" role="region" aria-label="${name}" tabindex="0"><table aria-label="${name}"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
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
