import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Command } from "commander";
import type { CommonOptions } from "../app/context.js";
import type { ScopeOptions } from "../app/scope.js";
import { withSql } from "../app/sql.js";
import { messageOf, UsageError } from "../errors.js";
import { OUTPUT_FORMATS, type OutputFormat } from "../render/output.js";
import { renderStream } from "../render/stream.js";
import { runUpToLast, streamScript } from "../reports/statements.js";
import { decodeText } from "../sources/text.js";
import type { Connection } from "../store/connection.js";
import { fillIn } from "../store/queries.js";
import { writeAtomically } from "../write-atomically.js";
import { contextOf } from "./context.js";
import { addOutputFlags, outputFormat } from "./output-flags.js";
import { emit, emitWorkbook, screenFor } from "./print.js";
import { addJoinFlags, addScopeFlags } from "./scope.js";

interface SqlFlags extends CommonOptions, ScopeOptions {
  file?: string;
  format?: OutputFormat | "parquet";
  out?: string;
}

async function readScript(argument: string | undefined, file: string | undefined): Promise<string> {
  if (argument !== undefined && file !== undefined) throw new UsageError("give a query or --file, not both");
  if ((argument ?? file ?? "-") === "-") return decodeText(await buffer(process.stdin));
  if (file === undefined) return argument ?? "";
  try {
    return decodeText(await readFile(file));
  } catch (error) {
    throw new UsageError(`cannot read the query in ${file}: ${messageOf(error)}; check --file`);
  }
}

async function writeResult(db: Connection, script: string, { format, out }: SqlFlags): Promise<void> {
  if (format !== "parquet" && (format !== undefined || !/\.parquet$/i.test(out ?? ""))) {
    const [rows, chosen] = [await streamScript(db, script), outputFormat({ format, out })];
    if (chosen !== "xlsx") return emit(renderStream(rows, chosen, screenFor(out)), out);
    return emitWorkbook({ sheets: [{ ...rows, name: "Result", verbatim: true, isKept: true }] }, out);
  }
  if (out === undefined || out === "-") throw new UsageError("Parquet needs a file; name one with --out");
  const copy = fillIn("sql/to-parquet", await runUpToLast(db, script));
  await writeAtomically(out, (file) => db.connection.run(copy, { file }));
}

async function sql(argument: string | undefined, flags: SqlFlags): Promise<void> {
  const context = await contextOf(flags);
  if (argument === undefined && flags.file === undefined && process.stdin.isTTY) {
    if (flags.out ?? flags.format) throw new UsageError("--format and --out need a query, as an argument or --file");
    const { prompt } = await import("./sql-prompt.js");
    return prompt({
      input: process.stdin,
      output: process.stdout,
      screen: () => screenFor(undefined),
      historyFile: process.env.CRAWLWATCH_HISTORY ?? join(homedir(), ".crawlwatch_history"),
      log: context.log,
      withConnection: (work, script = "") => withSql(context, flags, script, work),
    });
  }
  const script = await readScript(argument, flags.file);
  await withSql(context, flags, script, (db) => writeResult(db, script, flags));
}

export function define(command: Command): void {
  command
    .argument("[query]", "the SQL; without it, standard input or a prompt")
    .option("--file <path>", "read the SQL from this file");
  addOutputFlags(addJoinFlags(addScopeFlags(command)), [...OUTPUT_FORMATS, "parquet"]).action(sql);
  command.addHelpText("after", "\nHere the default is all the data. The filters narrow requests, crawl and urls.");
}
