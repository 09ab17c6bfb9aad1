// Writes the views as one Parquet file a day, and rewrites only the days that changed.
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import type { Destination } from "./destination.js";
import { withStaging } from "./staging.js";
import { type Day, type Facts, fileOf, stageDays, VIEWS } from "./tables.js";

/** A fixed name lets a new file replace the old one in one step, and tells our files from anybody else's. */
const FILE_NAME = "crawlwatch.parquet";
const OWN_KEY = /^\w+\/day=[\d-]+\/crawlwatch\.parquet$/;

/** It lives with the files, because the database is only read, and may be exported to several places. */
const MANIFEST_KEY = "_crawlwatch-manifest.json";

/** What each file is known to hold, by key. */
type Manifest = Record<string, { fingerprint: string; size: number }>;

interface Changes {
  unchanged: Day[];
  staged: Day[];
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

function keyOf({ view, day }: Day): string {
  return `${view}/day=${day}/${FILE_NAME}`;
}

function summaryOf(view: string, { unchanged, staged, gone }: Changes): ViewSummary {
  const own = (days: Day[]): Day[] => days.filter((day) => day.view === view);
  return {
    view,
    rows: own([...unchanged, ...staged]).reduce((sum, day) => sum + day.rows, 0),
    written: own(staged).length,
    unchanged: own(unchanged).length,
    removed: gone.filter((key) => key.startsWith(`${view}/`)).length,
  };
}

async function publish(destination: Destination, changes: Changes, earlier: Manifest, folder: string): Promise<void> {
  if (changes.staged.length + changes.gone.length === 0) return;
  const unchanged = new Set(changes.unchanged.map(keyOf));
  const manifest = Object.fromEntries(Object.entries(earlier).filter(([key]) => unchanged.has(key)));
  async function saveManifest(): Promise<void> {
    const file = join(folder, "manifest.partial");
    writeFileSync(file, JSON.stringify(manifest));
    await destination.put(MANIFEST_KEY, file);
  }

  // The manifest forgets a file before it is touched, so that after a crash it vouches for nothing uncertain.
  await saveManifest();
  for (const day of changes.staged) {
    const file = fileOf(folder, day);
    const { size } = statSync(file);
    await destination.put(keyOf(day), file);
    manifest[keyOf(day)] = { fingerprint: day.fingerprint, size };
  }
  for (const key of changes.gone) await destination.delete(key);
  await saveManifest();
}

/** `withStore` is left before anything is uploaded, so that a slow network does not keep the nightly run waiting. */
export async function exportViews(
  withStore: <T>(work: (store: Store) => Promise<T>) => Promise<T>,
  destination: Destination,
  factsOf: (store: Store) => Promise<Facts>,
): Promise<ViewSummary[]> {
  const manifest = await readManifest(destination);
  const listings = await Promise.all(VIEWS.map((view) => destination.list(`${view}/`)));
  const sizes = new Map(listings.flatMap((listing) => [...listing]));
  function isChanged(day: Day): boolean {
    const known = manifest[keyOf(day)];
    return known?.fingerprint !== day.fingerprint || known.size !== sizes.get(keyOf(day));
  }

  return withStaging(destination.workspace, async (folder) => {
    const [days, { hasDropped }] = await withStore(
      async (store) =>
        [
          await stageDays(store, await factsOf(store), isChanged, folder),
          await store.one<{ hasDropped: boolean }>(query("alerts/ends")),
        ] as const,
    );
    // What keepDays has dropped may be kept nowhere else.
    const dayOf = (key: string): string => /\d{4}-\d\d-\d\d/.exec(key)?.[0] ?? "";
    const [firstKept = ""] = hasDropped
      ? days
          .map(keyOf)
          .filter((key) => key.startsWith("requests/"))
          .map(dayOf)
          .sort()
      : [];
    const keys = new Set(days.map(keyOf));
    const changes = {
      unchanged: days.filter((day) => !isChanged(day)),
      staged: days.filter(isChanged),
      gone: [...sizes.keys()].filter((key) => OWN_KEY.test(key) && !keys.has(key) && dayOf(key) >= firstKept),
    };
    await publish(destination, changes, manifest, folder);
    for (const view of VIEWS) destination.addFolder?.(view);
    return VIEWS.map((view) => summaryOf(view, changes));
  });
}
