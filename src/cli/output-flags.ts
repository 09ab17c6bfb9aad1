// --format and --out.
import { extname } from "node:path";
import { type Command, Option } from "commander";
import { UsageError } from "../errors.js";
import { OUTPUT_FORMATS, type OutputFormat } from "../render/output.js";
import { listOf } from "../wording.js";

export interface OutputFlags {
  format?: OutputFormat;
  out?: string;
}

const EXTENSIONS: Record<string, OutputFormat> = {
  ".xlsx": "xlsx",
  ".html": "html",
  ".htm": "html",
  ".csv": "csv",
  ".json": "json",
  ".md": "markdown",
  ".markdown": "markdown",
  ".txt": "table",
  ".text": "table",
  ".log": "table",
  ".out": "table",
  ".tmp": "table",
};

/** Names that promise what no text is, so that even --format cannot make them true. */
const BINARY = /^\.(xls[xmb]?|ods|pdf|docx?|pptx?|png)$/;

function extensionOf(out = ""): string {
  const extension = extname(out).toLowerCase();
  // A date at the end of a name is none.
  return /^\.[a-z][a-z\d]*$/.test(extension) ? extension : "";
}

/** `--format`, or else what the name of `--out` implies. */
export function outputFormat({ format, out }: OutputFlags): OutputFormat {
  return format ?? EXTENSIONS[extensionOf(out)] ?? "table";
}

export function isStdout(out: string | undefined): out is undefined | "-" {
  return out === undefined || out === "-";
}

/** The most rows to read: a workbook has all, unless --limit says otherwise. */
export function limitOf(flags: OutputFlags & { limit?: number }): number | undefined {
  return flags.limit ?? (outputFormat(flags) === "xlsx" ? Number.POSITIVE_INFINITY : undefined);
}

function endingOf(format: string): string {
  return { table: ".txt", markdown: ".md", prometheus: ".prom" }[format] ?? `.${format}`;
}

export function checkOutput({ format, out }: OutputFlags, formats: readonly string[]): void {
  const extension = extensionOf(out);
  const implied = EXTENSIONS[extension] ?? formats.find((name) => endingOf(name) === extension) ?? "";
  const isKnown = extension === "" || formats.includes(implied);
  if (!isKnown && (format === undefined || BINARY.test(extension))) {
    throw new UsageError(
      `cannot write ${out}: crawlwatch makes no ${extension} files; it can make ${listOf(formats.map(endingOf))}`,
    );
  }
  if (BINARY.test(extension) && (format ?? implied) !== implied) {
    throw new UsageError(`cannot write ${out} with --format ${format}; leave --format out, or name another file`);
  }
  if (format === "xlsx" && isStdout(out) && process.stdout.isTTY) {
    throw new UsageError("a workbook needs a file; name one with --out, such as --out audit.xlsx");
  }
}

export function addOutputFlags(command: Command, formats: readonly string[] = OUTPUT_FORMATS): Command {
  return command
    .addOption(new Option("--format <name>", "how to print the result (default: by --out, or table)").choices(formats))
    .option("--out <path>", "write the result to this file")
    .hook("preAction", (own) => checkOutput(own.opts(), formats));
}
