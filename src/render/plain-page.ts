// Any result as a simple HTML page, without scripts.
import { type Column, toCells } from "./cells.js";
import { type Html, html, trustedHtml } from "./html.js";
import type { Block } from "./output.js";
import { printable, printableLines } from "./text.js";

const STYLE = trustedHtml(`
:root { color-scheme: light dark; font: 15px/1.5 Inter, system-ui, sans-serif; font-variant-ligatures: none }
body { max-width: 70rem; margin: 2rem auto; padding: 0 1rem; background: light-dark(#fff, #11151b); color: light-dark(#1b2330, #e5e9f0) }
h1, h2, h3 { margin-bottom: .5rem; font-weight: 600; line-height: 1.3; overflow-wrap: anywhere }
h1 { font-size: 1.75rem }
h2 { margin-top: 2rem; padding-top: 1.25rem; border-top: 1px solid #8884; font-size: 1.2rem }
h3 { margin-top: 1.5rem; font-size: 1rem }
p, dd, pre { white-space: pre-wrap; overflow-wrap: anywhere }
p, dd { max-width: 90ch }
pre { padding: .75rem; border-radius: 6px; background: #8881; font-size: .85rem }
dl { display: grid; grid-template-columns: fit-content(30%) 1fr; gap: .35rem 1.25rem }
dd { margin: 0 }
.table { margin: .75rem 0; overflow-x: auto }
table { border-collapse: collapse; font-size: .93rem }
th, td { max-width: 40rem; padding: .35rem 1.5rem .35rem 0; border-bottom: 1px solid #8884; text-align: left; vertical-align: top; overflow-wrap: break-word }
th { font-size: .8rem; font-weight: 500; vertical-align: bottom }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
dt, th, .quiet { color: light-dark(#5b6676, #9ba7b7) }
.good { color: light-dark(#1d6f44, #6cc794) }
.warning { color: light-dark(#965200, #f0b35a) }
.critical { color: light-dark(#bf2c25, #ff8f87) }
@media (max-width: 600px) { dl { display: block } dt { margin-top: .5rem } table { width: max-content } }
@media print { :root { color-scheme: light; font-size: 11px } .table { overflow: visible } }
`);

export const TABLE_END = html`</tbody></table></div>\n`;

/** HTML needs no closing tags for the body, so a page can be written piece by piece. */
export function pageStart(title: string): Html {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${printable(title)}</title>
<style>${STYLE}</style>
<body>
`;
}

function alignment(column: Column | undefined): Html | undefined {
  return column?.numeric ? html` class="number"` : undefined;
}

export function tableStart(columns: Column[]): Html {
  const titles = columns.map((column) => html`<th${alignment(column)}>${column.title}</th>`);
  return html`<div class="table"><table><thead><tr>${titles}</tr></thead><tbody>\n`;
}

export function tableRows(rows: string[][], columns: Column[]): Html {
  const cell = (text: string, index: number): Html => html`<td${alignment(columns[index])}>${text}</td>`;
  return html`${rows.map((row) => html`<tr>${row.map(cell)}</tr>\n`)}`;
}

function blockHtml(block: Block): Html {
  switch (block.kind) {
    case "heading":
      return html`<h${block.level} class="${block.tone}">${printable(block.text)}</h${block.level}>\n`;
    case "text":
      return html`<p class="${block.tone}">${printableLines(block.text)}</p>\n`;
    case "fields": {
      const fields = block.fields.map(
        ([label, value]) => html`<dt>${printable(label)}</dt><dd>${printableLines(value)}</dd>`,
      );
      return html`<dl>${fields}</dl>\n`;
    }
    case "table": {
      const { columns, rows } = toCells(block);
      return html`${tableStart(columns)}${tableRows(rows, columns)}${TABLE_END}`;
    }
    case "code":
      return html`<pre>${printableLines(block.text)}</pre>\n`;
  }
}

export function renderPlainPage(blocks: Block[]): string {
  const title = blocks.find((block) => block.kind === "heading")?.text ?? "crawlwatch";
  return html`${pageStart(title)}${blocks.map(blockHtml)}`.markup;
}
