// The table of every URL, and its tree of folders. Summing millions of requests takes seconds, so the table is kept in a
// temporary file, from which a search, a sort, a path or the next page is quick.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { emptyNotes } from "../../reports/notes.js";
import { type Scope, type Scoped, withScope } from "../../reports/scope.js";
import { type RowStream, streamScript } from "../../reports/statements.js";
import { sqlLiteral } from "../../store/queries.js";
import type { Context } from "../context.js";
import type { ScopeOptions } from "../scope.js";
import { Memo } from "./memo.js";
import { compose, type Page, Question } from "./question.js";
import { headFor, withFilter } from "./screen.js";
import type { Order, Purpose, UrlChoice, UrlGroup, UrlSort } from "./terms.js";

const TABLES_KEPT = 6;
const FOLDERS = 200;

export interface UrlOptions extends ScopeOptions, UrlChoice {
  purpose?: Purpose;
  show?: UrlGroup;
  sort?: UrlSort;
  order?: Order;
}

type Unknown<Names extends string, T> = Record<Names, T | null>;

export interface UrlRow
  extends Unknown<"host" | "last_answer" | "last_crawl" | "indexability", string>,
    Unknown<"last_status" | "avg_response_ms" | "visits" | "clicks" | "depth" | "inlinks", number> {
  url: string;
  requests: number;
  errors: number;
}

interface UrlTotals extends Record<"urls" | "requests" | "hosts", number> {
  /** Of the columns that logs or joined files may lack, those that have a value. */
  known: string[];
}

export interface Folder extends Record<"urls" | "requests" | "errors" | "overall_rows", number> {
  name: string;
  last_crawl: string | null;
  avg_response_ms: number | null;
  visits: number | null;
  has_folders: boolean;
}

interface KeptTable {
  folder: string;
  notes: string[];
}

const folders = new Set<string>();
const tables = new Memo<KeptTable>(TABLES_KEPT, ({ folder }) => remove(folder));

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  folders.delete(folder);
}

process.once("exit", () => folders.forEach(remove));

function fileIn(folder: string): { file: string } {
  return { file: sqlLiteral(join(folder, "urls.parquet")) };
}

function keepTable(context: Context, scope: Scope, purpose: Purpose | undefined): Promise<KeptTable> {
  const needs = { joins: { only: ["site_crawl?", "search_performance?"] }, keeps: ["scoped_kinds" as const] };
  return context.withStore("read", (store) =>
    withScope(store, scope, needs, async (db) => {
      const folder = mkdtempSync(join(tmpdir(), "crawlwatch-urls-"));
      folders.add(folder);
      try {
        const sql = compose("keep-url-table", { statement: compose("url-table"), ...fileIn(folder) });
        await new Question(sql, { purpose }).rows(db);
        return { folder, notes: db.joinNotes };
      } catch (error) {
        remove(folder);
        throw error;
      }
    }),
  );
}

interface Chosen {
  db: Scoped;
  notes: string[];
  /** A query over the chosen URLs, as it is run and as it reads without the kept file. */
  ask(statement: string): { kept: Question; sql: string };
}

function withChosen<T>(context: Context, options: UrlOptions, work: (chosen: Chosen) => Promise<T>): Promise<T> {
  const { purpose, show = "requested", folder, directlyIn, search } = options;
  const values = { purpose, show, folder, directlyIn, search, parent: folder ?? "/" };
  return withFilter(context, options, {}, (db) => {
    // A path or a segment chooses whole URLs, so one table serves them all.
    const { path, segment, signal, ...wider } = db.scope;
    const scope = { ...wider, from: db.period.from ?? undefined, to: db.period.to ?? undefined };
    return tables.use(
      { db: context.config.db, key: [scope, purpose], signal },
      (own) => keepTable(context, { ...scope, signal: own }, purpose),
      (kept) => {
        const over = (table: string, statement: string): Question =>
          new Question(compose("chosen-urls", { table, statement, conditions: compose("url-conditions") }), values);
        const ask: Chosen["ask"] = (statement) => ({
          kept: over(compose("kept-url-table", fileIn(kept.folder)), statement),
          sql: over(compose("url-table"), statement).shown,
        });
        return work({ db, notes: kept.notes, ask });
      },
    );
  });
}

function inOrder({ sort = "requests", order = "desc" }: UrlOptions): string {
  return compose("urls", { order: `${sort} ${order.toUpperCase()}` });
}

export function urls(context: Context, options: UrlOptions & Page) {
  return withChosen(context, options, async ({ db, notes, ask }) => {
    const [totals] = (await ask(compose("url-totals")).kept.rows<UrlTotals>(db)) as [UrlTotals];
    const { kept, sql } = ask(inOrder(options));
    return {
      head: headFor(db),
      notes: [...notes, ...(totals.urls === 0 ? await emptyNotes(db) : [])],
      totals,
      rows: await kept.rows<UrlRow>(db, options),
      sql,
    };
  });
}

/** What lies in `folder`, or at the top. */
export function urlFolders(context: Context, options: UrlOptions) {
  return withChosen(context, options, async ({ db, ask }) => {
    const { kept, sql } = ask(compose("folders"));
    return { rows: await kept.rows<Folder>(db, { limit: FOLDERS }), sql };
  });
}

/** All the rows, which are made while `take` reads them. */
export function withAllUrls(context: Context, options: UrlOptions, take: (rows: RowStream) => Promise<void>) {
  return withChosen(context, options, async ({ db, ask }) =>
    take(await streamScript(db, ask(inOrder(options)).kept.shown)),
  );
}
