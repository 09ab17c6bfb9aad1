import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { columnsOf } from "../render/cells.js";
import type { Output, OutputFormat } from "../render/output.js";
import type { Screen } from "../render/terminal.js";
import { toJson } from "../render/text.js";
import type { Workbook } from "../render/workbook/model.js";
import { writeAtomically } from "../write-atomically.js";
import { log } from "./log.js";
import { isStdout, type OutputFlags, outputFormat } from "./output-flags.js";

export function screenFor(out: string | undefined): Screen {
  if (!isStdout(out) || !process.stdout.isTTY) return { width: Number.POSITIVE_INFINITY, colour: false };
  return { width: process.stdout.columns || 80, colour: !process.env.NO_COLOR && process.env.TERM !== "dumb" };
}

/** Writes to the file or to stdout, no faster than it is taken. */
export async function emit(
  chunks: Iterable<string> | AsyncIterable<string | Buffer>,
  out: string | undefined,
): Promise<void> {
  if (!isStdout(out)) return writeAtomically(out, (file) => writeFile(file, chunks));
  for await (const chunk of chunks) if (!process.stdout.write(chunk)) await once(process.stdout, "drain");
}

export async function emitWorkbook(workbook: Workbook, out: string | undefined): Promise<void> {
  const { workbookBytes } = await import("../render/workbook/write.js");
  await emit(workbookBytes(workbook, { warn: log.warn }), out);
}

async function render(output: Output, format: Exclude<OutputFormat, "xlsx">, flags: OutputFlags): Promise<string> {
  switch (format) {
    case "json":
      return `${toJson(output.json, 2)}\n`;
    case "table":
      return (await import("../render/terminal.js")).renderTerminal(output.blocks, screenFor(flags.out));
    case "markdown":
      return (await import("../render/markdown.js")).renderMarkdown(output.blocks);
    case "html":
      return (await import("../render/plain-page.js")).renderPlainPage(output.blocks);
    case "csv": {
      const { csvBody, csvHead } = await import("../render/csv.js");
      const columns = output.columns ?? columnsOf(output.rows);
      return (await csvHead(columns)) + (await csvBody(output.rows, columns));
    }
  }
}

export async function print(output: Output, flags: OutputFlags): Promise<void> {
  const format = outputFormat(flags);
  if (format !== "xlsx") return emit([await render(output, format, flags)], flags.out);
  return emitWorkbook((await import("../render/workbook/compose.js")).workbookOf(output), flags.out);
}
