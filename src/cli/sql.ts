import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Command } from "commander";
import { messageOf, UsageError } from "../errors.js";
import { OUTPUT_FORMATS, type OutputFormat } from "../render/output.js";
import { renderStream } from "../render/stream.js";
import { giveHost, select } from "../reports/selection.js";
import { fillIn, runUpToLast, streamScript } from "../reports/statements.js";
import { decodeText } from "../sources/text.js";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { writeAtomically } from "../write-atomically.js";
import { type Context, createContext } from "./context.js";
import { addJoinFlags, createJoin, type JoinFlags } from "./joins.js";
import { addOutputFlags, type CommonFlags } from "./options.js";
import { emit, outputFormat, screenFor } from "./print.js";
import { addSelectionFlags, type SelectionFlags, toSelection } from "./selection.js";

interface SqlFlags extends CommonFlags, SelectionFlags, JoinFlags {
  file?: string;
  format?: OutputFormat | "parquet";
  out?: string;
}

/** Opens the database for the user's SQL, with the views narrowed as the flags say. */
function withSession<T>(
  context: Context,
  flags: SqlFlags,
  work: (store: Store) => Promise<T>,
  script = "",
): Promise<T> {
  return context.withStore("read", async (store) => {
    const selection = toSelection(flags, context.config);
    for (const note of await giveHost(store, selection.host)) context.log.warn(note);
    await select(store, { ...selection, allDays: true }, context.config);
    await store.run(query("sql/session"));
    const notes = await createJoin(context, flags)(store, { host: selection.host, sql: script });
    for (const note of notes) context.log.warn(note);
    const { timezone, ...filters } = selection;
    if (Object.values(filters).some((value) => value !== undefined)) await store.run(query("sql/narrow-views"));
    return work(store);
  });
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

async function writeResult(store: Store, script: string, { format, out }: SqlFlags): Promise<void> {
  if (format !== "parquet" && (format !== undefined || !/\.parquet$/i.test(out ?? ""))) {
    return emit(renderStream(await streamScript(store, script), outputFormat({ format, out }), screenFor(out)), out);
  }
  if (out === undefined || out === "-") throw new UsageError("Parquet needs a file; name one with --out");
  const copy = fillIn("sql/to-parquet", await runUpToLast(store, script));
  await writeAtomically(out, (file) => store.run(copy, { file }));
}

async function sql(argument: string | undefined, flags: SqlFlags): Promise<void> {
  const context = await createContext(flags);
  if (argument === undefined && flags.file === undefined && process.stdin.isTTY) {
    if (flags.out ?? flags.format) throw new UsageError("--format and --out need a query, as an argument or --file");
    const { prompt } = await import("./sql-prompt.js");
    return prompt({
      input: process.stdin,
      output: process.stdout,
      screen: () => screenFor(undefined),
      historyFile: process.env.CRAWLWATCH_HISTORY ?? join(homedir(), ".crawlwatch_history"),
      log: context.log,
      withStore: (work, script) => withSession(context, flags, work, script),
    });
  }
  const script = await readScript(argument, flags.file);
  await withSession(context, flags, (store) => writeResult(store, script, flags), script);
}

export function define(command: Command): void {
  command
    .argument("[query]", "the SQL; without it, standard input or a prompt")
    .option("--file <path>", "read the SQL from this file");
  addOutputFlags(addJoinFlags(addSelectionFlags(command)), [...OUTPUT_FORMATS, "parquet"]).action(sql);
  command.addHelpText("after", "\nHere the default is all the data. The filters narrow requests, crawl and urls.");
}
