import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { extname } from "node:path";
import { columnsOf } from "../render/cells.js";
import type { Output, OutputFormat } from "../render/output.js";
import type { Screen } from "../render/terminal.js";
import { toJson } from "../render/text.js";
import { writeAtomically } from "../write-atomically.js";
import type { OutputFlags } from "./options.js";

const EXTENSIONS: Record<string, OutputFormat> = {
  ".json": "json",
  ".csv": "csv",
  ".md": "markdown",
  ".markdown": "markdown",
  ".html": "html",
  ".htm": "html",
};

/** `--format`, or else what the name of `--out` implies. */
export function outputFormat({ format, out }: OutputFlags): OutputFormat {
  return format ?? EXTENSIONS[extname(out ?? "").toLowerCase()] ?? "table";
}

function isStdout(out: string | undefined): out is undefined | "-" {
  return out === undefined || out === "-";
}

export function screenFor(out: string | undefined): Screen {
  if (!isStdout(out) || !process.stdout.isTTY) return { width: Number.POSITIVE_INFINITY, colour: false };
  return { width: process.stdout.columns || 80, colour: !process.env.NO_COLOR && process.env.TERM !== "dumb" };
}

/** Writes to the file or to stdout, no faster than it is taken. */
export async function emit(chunks: Iterable<string> | AsyncIterable<string>, out: string | undefined): Promise<void> {
  if (!isStdout(out)) return writeAtomically(out, (file) => writeFile(file, chunks));
  for await (const chunk of chunks) if (!process.stdout.write(chunk)) await once(process.stdout, "drain");
}

async function render(output: Output, flags: OutputFlags): Promise<string> {
  switch (outputFormat(flags)) {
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
  await emit([await render(output, flags)], flags.out);
}
