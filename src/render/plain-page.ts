// Any result as a simple HTML page, without scripts.
import { type Column, toCells } from "./cells.js";
import { type Html, html, trustedHtml } from "./html.js";
import type { Block } from "./output.js";
import { printable, printableLines } from "./text.js";

const STYLE = trustedHtml(`
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
p, dd, pre { white-space: pre-wrap; overflow-wrap: anywhere }
pre { padding: .75rem; background: #8881 }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .25rem 1rem }
dd { margin: 0 }
.table { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { max-width: 40rem; padding: .25rem .75rem; border-bottom: 1px solid #8884; text-align: left; overflow-wrap: break-word }
.number { text-align: right; white-space: nowrap }
dt, .quiet { opacity: .7 }
.good { color: light-dark(#137333, #81c995) }
.warning { color: light-dark(#a05a00, #fdd663) }
.critical { color: light-dark(#c5221f, #f28b82) }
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
