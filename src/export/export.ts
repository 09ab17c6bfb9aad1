// Writes the views as one Parquet file a day, and rewrites only the days that changed.
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Connection } from "../store/connection.js";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import type { Destination } from "./destination.js";
import { withStaging } from "./staging.js";

const VIEWS = ["crawl", "requests", "covered_days"];

/** A fixed name lets a new file replace the old one in one step, and tells our files from anybody else's. */
const FILE_NAME = "crawlwatch.parquet";
const OWN_KEY = /^\w+\/day=[\d-]+\/crawlwatch\.parquet$/;

/** It lives with the files, because the database is only read, and may be exported to several places. */
const MANIFEST_KEY = "_crawlwatch-manifest.json";

/** One statement writes neighbouring days up to these sizes, which bounds the open files and their buffers. */
const BATCH_DAYS = 50;
const BATCH_ROWS = 100_000;

/** What each file is known to hold, by key. */
type Manifest = Record<string, { fingerprint: string; size: number }>;

interface Day {
  day: string;
  rows: number;
  fingerprint: string;
  key: string;
}

interface Changes {
  summary: ViewSummary;
  unchanged: Day[];
  staged: (Day & { file: string })[];
  /** The keys of days that have no rows any more. */
  gone: string[];
}

export interface ViewSummary {
  view: string;
  rows: number;
  /** These three count days. */
  written: number;
  unchanged: number;
  removed: number;
}

async function readManifest(destination: Destination): Promise<Manifest> {
  if (!(await destination.list(MANIFEST_KEY)).has(MANIFEST_KEY)) return {};
  const text = await destination.read(MANIFEST_KEY);
  try {
    return { ...JSON.parse(text) };
  } catch {
    // The manifest only spares work: without it, every day is written again.
    return {};
  }
}

/** Runs of neighbouring days that changed. Logs are loaded roughly in order, so together they cost about one scan. */
function batchesOf(days: Day[], isChanged: (day: Day) => boolean): Day[][] {
  const batches: Day[][] = [];
  let batch: Day[] = [];
  for (const day of days) {
    const rows = batch.reduce((sum, { rows }) => sum + rows, day.rows);
    if (!isChanged(day) || batch.length === BATCH_DAYS || rows > BATCH_ROWS) batch = [];
    if (isChanged(day) && batch.push(day) === 1) batches.push(batch);
  }
  return batches;
}

async function stageView(
  store: Connection,
  view: string,
  sizes: Map<string, number>,
  manifest: Manifest,
  folder: string,
): Promise<Changes> {
  const days = (await store.all<Omit<Day, "key">>(query("export/days"), { view })).map((day) => ({
    ...day,
    key: `${view}/day=${day.day}/${FILE_NAME}`,
  }));
  const isChanged = ({ key, fingerprint }: Day): boolean =>
    manifest[key]?.fingerprint !== fingerprint || manifest[key].size !== sizes.get(key);

  mkdirSync(folder);
  for (const batch of batchesOf(days, isChanged)) {
    await store.run(query("export/write"), {
      view,
      folder,
      first: batch[0]?.day ?? null,
      last: batch.at(-1)?.day ?? null,
    });
  }

  const staged = days.filter(isChanged).map((day) => ({ ...day, file: join(folder, `day=${day.day}`, "0.partial") }));
  const unchanged = days.filter((day) => !isChanged(day));
  const keys = new Set(days.map(({ key }) => key));
  const gone = [...sizes.keys()].filter((key) => key.startsWith(`${view}/`) && OWN_KEY.test(key) && !keys.has(key));
  const rows = days.reduce((sum, day) => sum + day.rows, 0);
  const summary = { view, rows, written: staged.length, unchanged: unchanged.length, removed: gone.length };
  return { summary, unchanged, staged, gone };
}

async function publish(destination: Destination, changes: Changes[], earlier: Manifest, folder: string): Promise<void> {
  if (changes.every(({ staged, gone }) => staged.length + gone.length === 0)) return;
  const unchanged = new Set(changes.flatMap((change) => change.unchanged.map(({ key }) => key)));
  const manifest = Object.fromEntries(Object.entries(earlier).filter(([key]) => unchanged.has(key)));
  async function saveManifest(): Promise<void> {
    const file = join(folder, "manifest.partial");
    writeFileSync(file, JSON.stringify(manifest));
    await destination.put(MANIFEST_KEY, file);
  }

  // The manifest forgets a file before it is touched, so that after a crash it vouches for nothing uncertain.
  await saveManifest();
  for (const { key, file, fingerprint } of changes.flatMap(({ staged }) => staged)) {
    const { size } = statSync(file);
    await destination.put(key, file);
    manifest[key] = { fingerprint, size };
  }
  for (const key of changes.flatMap(({ gone }) => gone)) await destination.delete(key);
  await saveManifest();
}

/** `withStore` is left before anything is uploaded, so that a slow network does not keep the nightly run waiting. */
export async function exportViews(
  withStore: <T>(work: (store: Store) => Promise<T>) => Promise<T>,
  destination: Destination,
): Promise<ViewSummary[]> {
  const manifest = await readManifest(destination);
  const listings = await Promise.all(VIEWS.map((view) => destination.list(`${view}/`)));
  const sizes = new Map(listings.flatMap((listing) => [...listing]));
  return withStaging(destination.workspace, async (folder) => {
    const changes = await withStore((opened) =>
      opened.connect(async (store) => {
        await store.run(query("export/prepare"));
        const staged: Changes[] = [];
        for (const view of VIEWS) staged.push(await stageView(store, view, sizes, manifest, join(folder, view)));
        return staged;
      }),
    );
    await publish(destination, changes, manifest, folder);
    return changes.map(({ summary }) => summary);
  });
}
