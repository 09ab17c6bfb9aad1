import { type Column, toCells } from "./cells.js";
import type { Block } from "./output.js";
import { printable, printableLines } from "./text.js";

function escapeInline(text: string): string {
  return (
    text
      // An underscore inside a word starts no emphasis, and column names are full of them.
      .replace(/[\\`*[\]|~$]|(?<![a-z\d])_|_(?![a-z\d])/gi, "\\$&")
      // Entities, because not every Markdown reader takes a backslash before these.
      .replace(/&(?=#?\w+;)/g, "&amp;")
      .replaceAll("<", "&lt;")
      .replaceAll(">", "&gt;")
  );
}

function escapeLines(text: string, lineBreak: string): string {
  return escapeInline(printableLines(text))
    .replace(/^( *)([#+=-])/gm, "$1\\$2")
    .replaceAll("\n", lineBreak);
}

export function markdownRow(cells: string[]): string {
  return `| ${cells.map(escapeInline).join(" | ")} |`;
}

export function markdownHead(columns: Column[]): string[] {
  return [markdownRow(columns.map(({ title }) => title)), markdownRow(columns.map((c) => (c.numeric ? "--:" : "---")))];
}

function blockText(block: Block): string {
  switch (block.kind) {
    case "heading":
      return `${"#".repeat(block.level)} ${escapeInline(printable(block.text))}`;
    case "text":
      return escapeLines(block.text, "  \n");
    case "fields":
      return block.fields
        .map(([label, value]) => `- **${escapeInline(printable(label))}:** ${escapeLines(value, "  \n  ")}`)
        .join("\n");
    case "table": {
      const { columns, rows } = toCells(block);
      return columns.length === 0 ? "" : [...markdownHead(columns), ...rows.map(markdownRow)].join("\n");
    }
    case "code": {
      // The fence is longer than any run of backticks inside, so the text cannot close it.
      const fence = "`".repeat(Math.max(2, ...(block.text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
      return `${fence}\n${printableLines(block.text.trimEnd())}\n${fence}`;
    }
  }
}

export function renderMarkdown(blocks: Block[]): string {
  return `${blocks.map(blockText).filter(Boolean).join("\n\n")}\n`;
}
