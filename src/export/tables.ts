// The exported tables: which days they have, and writing some of those days as Parquet.
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Connection, Parameters } from "../store/connection.js";
import { onOwnThread } from "../store/own-thread.js";
import { fillIn, query } from "../store/queries.js";
import type { Store } from "../store/store.js";

/** Those with a row for each request, which take nearly all of the time. */
const LARGE = ["crawl", "requests"];
const SMALL = ["covered_days", "visits", "other_crawlers", "episodes"];
export const VIEWS = [...LARGE, ...SMALL];

/** One statement writes neighbouring days up to these sizes, which bounds the open files and their buffers. */
const BATCH_DAYS = 50;
const BATCH_ROWS = 40_000;
/** Fewer rows are written sooner than a connection is readied for many. */
const MANY_ROWS = 200_000;
/** As many as Node runs native calls at once. */
const MAX_CONNECTIONS = 4;

export interface Day {
  view: string;
  day: string;
  rows: number;
  fingerprint: string;
}

/** What the tables rest on besides the database. */
export interface Facts {
  /** The `crawler_facts` of queries/scope/bind.sql. */
  crawlers: string;
  episodes: object[];
}

export function fileOf(folder: string, { view, day }: Day): string {
  return join(folder, view, `day=${day}`, "0.partial");
}

async function prepare(db: Connection): Promise<void> {
  const kinds: Parameters = { name: "scoped_kinds", view: "labelled_kinds" };
  await db.run(fillIn("scope/keep", "scoped_kinds") + query("scope/mark-kept") + query("export/prepare"), kinds);
}

async function useEnums(db: Connection): Promise<void> {
  for (const { label } of await db.all<{ label: string }>(query("export/labels"))) {
    await db.run(fillIn("export/to-enum", label));
  }
}

/** Runs of neighbouring days that changed. Logs are loaded roughly in order, so together they cost about one scan. */
function batchesOf(days: Day[], isChanged: (day: Day) => boolean): Day[][] {
  const batches: Day[][] = [];
  let batch: Day[] = [];
  for (const day of days) {
    const rows = batch.reduce((sum, { rows }) => sum + rows, day.rows);
    if (!isChanged(day) || batch[0]?.view !== day.view || batch.length === BATCH_DAYS || rows > BATCH_ROWS) batch = [];
    if (isChanged(day) && batch.push(day) === 1) batches.push(batch);
  }
  return batches;
}

/** Takes batches from the queue until it is empty. A failure empties it, so that the other connections stop too. */
async function write(db: Connection, queue: Day[][], folder: string): Promise<void> {
  try {
    for (let batch = queue.shift(); batch?.[0]; batch = queue.shift()) {
      const [first] = batch;
      const isAlone = batch.length === 1;
      const target = isAlone ? fileOf(folder, first) : join(folder, first.view);
      mkdirSync(isAlone ? dirname(target) : target, { recursive: true });
      await db.run(query("export/select") + query(isAlone ? "export/write-day" : "export/write"), {
        ...{ view: first.view, target },
        ...{ first: first.day, last: batch.at(-1)?.day ?? null },
      });
    }
  } finally {
    queue.length = 0;
  }
}

/** A day is often one row group, which DuckDB reads on one thread. So each thread gets a connection and days of its own. */
async function writeLarge(store: Store, db: Connection, queue: Day[][], folder: string): Promise<void> {
  if (queue.flat().reduce((sum, { rows }) => sum + rows, 0) < MANY_ROWS) return write(db, queue, folder);
  const { threads } = await db.one<{ threads: number }>(query("export/threads"));
  await onOwnThread(db, async () => {
    const writers = Array.from({ length: Math.min(threads, MAX_CONNECTIONS) }, () =>
      store.connect(async (own) => {
        await prepare(own);
        await useEnums(own);
        await write(own, queue, folder);
      }),
    );
    // All must have ended before the database is closed.
    await Promise.allSettled(writers);
    await Promise.all(writers);
  });
}

/** Gives every day of every table, and writes those that changed to `fileOf(folder, day)`. */
export function stageDays(
  store: Store,
  facts: Facts,
  isChanged: (day: Day) => boolean,
  folder: string,
): Promise<Day[]> {
  return store.connect(async (db) => {
    await prepare(db);
    await db.run(query("export/derive"), { crawlers: facts.crawlers, episodes: JSON.stringify(facts.episodes) });
    const found = await db.all<Day>(query("export/request-days"));
    const large = LARGE.flatMap((name) => found.filter(({ view }) => view === name));
    const small: Day[] = [];
    for (const view of SMALL) small.push(...(await db.all<Day>(query("export/days"), { view })));
    await write(db, batchesOf(small, isChanged), folder);
    await writeLarge(store, db, batchesOf(large, isChanged), folder);
    return [...large, ...small];
  });
}
