import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { Failure } from "../errors.js";
import { listInputs } from "../sources/list.js";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { prepareToLoad, settle } from "./load/settle.js";
import { openLog } from "./open-log.js";

export interface Forgotten {
  /** Entries of the ledger: a log counts once for each name that it was read under. */
  logs: number;
  /** Rows that left `requests`. */
  removed: number;
}

interface FileRead {
  read_id: number;
  log_id: number;
  name: string;
  /** Another name, under which only the beginning of the log was read. */
  is_beginning: boolean;
}

/** The logs that a local path holds now. What cannot be read is left to be matched by its name. */
async function logsAt(path: string): Promise<{ log_id: number; name: string }[]> {
  const logs: { log_id: number; name: string }[] = [];
  if (!existsSync(path)) return logs;
  for await (const input of listInputs(path, { now: 0 })) {
    if ("error" in input) continue;
    try {
      for await (const log of input.logs(() => {})) logs.push({ log_id: (await openLog(log)).id, name: log.name });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
    }
  }
  return logs;
}

async function readsOfFile(store: Store, file: string): Promise<number[]> {
  const name = file === "-" || file.includes("://") ? file : resolve(file);
  const find = (logs: unknown[]): Promise<FileRead[]> =>
    store.all<FileRead>(query("forget/by-file"), { name, logs: JSON.stringify(logs) });
  let reads = await find(await logsAt(name));
  if (reads.length === 0) reads = await find([]);
  if (reads.length === 0) {
    throw new Failure(`${file} was never read into ${store.path}; list what was with: crawlwatch sql "FROM logs"`);
  }
  const ids: number[] = [];
  for (const read of reads) {
    // If that file is still there, this one was made from it with cat, and did not grow out of it.
    if (read.is_beginning && (await logsAt(read.name)).some((log) => log.log_id === read.log_id)) continue;
    ids.push(read.read_id);
  }
  return ids;
}

async function readsOfSource(store: Store, source: string): Promise<number[]> {
  const reads = await store.all<{ read_id: number }>(query("forget/by-source"), { source });
  if (reads.length > 0) return reads.map((read) => read.read_id);
  const known = (await store.all<{ source: string }>(query("forget/sources"))).map((row) => row.source);
  throw new Failure(`${store.path} has no source called "${source}"; it has ${known.join(", ") || "none"}`);
}

/** Removes the rows of some files, or of a source, or of those files within that source. They can then be read again. */
export async function forget(
  store: Store,
  { files, source }: { files: string[]; source?: string },
): Promise<Forgotten> {
  const ofSource = source === undefined ? undefined : new Set(await readsOfSource(store, source));
  const ofFiles: number[][] = [];
  for (const file of files) ofFiles.push(await readsOfFile(store, file));
  const ids = files.length === 0 ? ofSource : new Set(ofFiles.flat().filter((id) => ofSource?.has(id) ?? true));

  const count = async (): Promise<number> => (await store.one<{ requests: number }>(query("forget/count"))).requests;
  const before = await count();
  const firstRowId = await prepareToLoad(store);
  await store.transaction(async () => {
    await store.run(query("forget/remove"), { read_ids: JSON.stringify([...(ids ?? [])]) });
    await settle(store, { firstRowId });
  });
  return { logs: ids?.size ?? 0, removed: before - (await count()) };
}
