// The prompt of `crawlwatch sql`. It opens the database for each query, so that a prompt left open blocks no ingest.
import { appendFile, readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import type { Log } from "../app/context.js";
import { Failure, messageOf } from "../errors.js";
import type { Block } from "../render/output.js";
import { renderTerminal, type Screen } from "../render/terminal.js";
import { changesSession, firstRows, oneLine, splitScript, streamScript } from "../reports/statements.js";
import type { Connection, Row } from "../store/connection.js";
import { query } from "../store/queries.js";
import { countOf } from "../wording.js";

interface PromptEffects {
  input: NodeJS.ReadableStream;
  output: NodeJS.WritableStream;
  screen(): Screen;
  historyFile: string;
  log: Log;
  /** `script` is the SQL that `work` will run. */
  withConnection<T>(work: (db: Connection) => Promise<T>, script?: string): Promise<T>;
}

const PROMPT_ROWS = 200;
const HISTORY_ENTRIES = 1000;
const HELP =
  "End a query with ; and stop one with Ctrl-C. .views lists the views, .views NAME explains one, .quit leaves.";

function viewBlocks(dictionary: Row[], name?: string): Block[] {
  if (name === undefined) {
    const fields = new Map(dictionary.map(({ view, about }) => [String(view), String(about)]));
    return [
      { kind: "fields", fields: [...fields] },
      { kind: "text", text: HELP, tone: "quiet" },
    ];
  }
  const rows = dictionary.filter(({ view }) => view === name).map((row) => ({ ...row, meaning: row.meaning ?? "" }));
  if (rows.length === 0) throw new Failure(`there is no view "${name}"; .views lists them`);
  return [{ kind: "table", rows, columns: ["name", "type", "meaning"] }];
}

async function resultBlocks(db: Connection, script: string): Promise<Block[]> {
  const stream = await streamScript(db, script);
  const { rows, more } = await firstRows(stream, PROMPT_ROWS);
  const count = countOf(rows.length, "row");
  const text = more ? `The first ${count}. For all, run: crawlwatch sql QUERY --out FILE` : count;
  return [
    { kind: "table", rows, columns: stream.columns, verbatim: true },
    { kind: "text", text, tone: "quiet" },
  ];
}

function completions(line: string, dictionary: Row[]): [string[], string] {
  const word = /\w*$/.exec(line)?.[0] ?? "";
  const names = new Set(dictionary.flatMap(({ view, name }) => [String(view), String(name)]));
  return [[...names].filter((name) => word !== "" && name.startsWith(word)), word];
}

export async function prompt({
  input,
  output,
  screen,
  historyFile,
  log,
  withConnection,
}: PromptEffects): Promise<void> {
  const dictionary = await withConnection((db) => db.all(query("sql/dictionary")));
  const history = (await readFile(historyFile, "utf8").catch(() => "")).split("\n").filter(Boolean);
  const recalled = history.slice(-HISTORY_ENTRIES).reverse();
  const lines = createInterface({
    input,
    output,
    terminal: true,
    history: recalled,
    historySize: HISTORY_ENTRIES,
    completer: (line: string) => completions(line, dictionary),
  });
  /** Variables and temporary objects end with the connection, so they are made again for each query. */
  const session: string[] = [];
  let typed = "";
  let running: Connection | undefined;
  let closed = false;

  /** Left to itself, readline recalls a query of several lines one line at a time. */
  function recallStatements(): void {
    recalled.splice(0, recalled.length, ...history.slice(-HISTORY_ENTRIES).reverse());
  }

  function ask(): void {
    lines.setPrompt(typed === "" ? "sql> " : "...> ");
    if (!closed) lines.prompt();
  }

  async function remember(entry: string): Promise<void> {
    if (entry === history.at(-1)) return;
    history.push(entry);
    recallStatements();
    // A home folder that cannot be written costs only the history.
    await appendFile(historyFile, `${entry}\n`, { mode: 0o600 }).catch(() => undefined);
  }

  async function run(statement: string): Promise<void> {
    await remember(`${oneLine(statement)};`);
    const script = [...session, statement].join(";\n");
    const blocks = await withConnection((db) => {
      running = db;
      return resultBlocks(db, script).finally(() => {
        running = undefined;
      });
    }, script);
    if (changesSession(statement)) session.push(statement);
    else output.write(renderTerminal(blocks, screen()));
  }

  async function take(line: string): Promise<void> {
    const [word, name] = line.replace(/;\s*$/, "").trim().split(/\s+/);
    if (typed === "" && word?.startsWith(".")) {
      return void output.write(renderTerminal(viewBlocks(dictionary, name), screen()));
    }
    typed += `${line}\n`;
    const { statements, complete } = splitScript(typed);
    if (!complete) return;
    typed = "";
    for (const statement of statements) await run(statement);
  }

  lines.on("history", recallStatements);
  lines.on("close", () => {
    closed = true;
  });
  lines.on("SIGINT", () => {
    if (running !== undefined) return running.connection.interrupt();
    typed = "";
    lines.write(null, { ctrl: true, name: "e" });
    lines.write(null, { ctrl: true, name: "u" });
    ask();
  });
  output.write(renderTerminal(viewBlocks(dictionary), screen()));
  ask();
  for await (const line of lines) {
    if (typed === "" && /^\s*(\.?(quit|exit)|\\q);?\s*$/i.test(line)) break;
    await take(line).catch((error: unknown) => log.error(messageOf(error)));
    ask();
  }
  lines.close();
}
