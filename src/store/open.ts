import {
  accessSync,
  constants,
  createReadStream,
  createWriteStream,
  existsSync,
  mkdtempSync,
  rmSync,
  statSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { Failure, messageOf } from "../errors.js";
import { makeFolder } from "../make-folder.js";
import { checkLength, explainDamage } from "./damage.js";
import { IN_MEMORY } from "./engine.js";
import { isUpToDate, migrate } from "./migrations.js";
import { Store } from "./store.js";
import { removeLeftCopy } from "./take-over.js";
import { copyTemplate } from "./template.js";
import { type TurnOptions, turnToRead, turnToWrite } from "./turns.js";

export interface StoreOptions extends TurnOptions {
  /** `update` writes, but only `write` creates the file. */
  access: "read" | "update" | "write";
}

/** There is no database yet. */
export class NoDatabase extends Failure {}

function cannotOpen(path: string, cause: unknown): unknown {
  const error = explainDamage(path, cause);
  if (error instanceof Failure) return error;
  return new Failure(
    `cannot open the database ${path}: ${messageOf(error)}; check the file, or name another with --db`,
  );
}

function create(path: string, { onNotice }: StoreOptions): void {
  makeFolder(dirname(path));
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile() && stats.size === 0 && !existsSync(`${path}.wal`)) {
    onNotice?.(`${path} was an empty file, so a new database takes its place`);
    rmSync(path, { force: true });
  }
  copyTemplate(path);
}

async function openToWrite(path: string, options: StoreOptions): Promise<Store> {
  const store = await Store.on(path, await turnToWrite(path, options));
  try {
    if (path !== IN_MEMORY) {
      await checkLength(store);
      removeLeftCopy(path);
    }
    await migrate(store, options.onNotice);
    return store;
  } catch (error) {
    store.close();
    throw error;
  }
}

function canWrite(path: string): boolean {
  try {
    for (const each of [path, dirname(path)]) accessSync(each, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** For a file from an earlier release that this user may only read. */
async function openMigratedCopy(path: string, options: StoreOptions): Promise<Store> {
  options.onNotice?.(`${path} is of an earlier format and cannot be written, so a temporary copy is upgraded`);
  const folder = mkdtempSync(join(tmpdir(), "crawlwatch-"));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  try {
    const copy = join(folder, "copy.duckdb");
    for (const suffix of ["", ".wal"].filter((suffix) => existsSync(path + suffix))) {
      await pipeline(createReadStream(path + suffix), createWriteStream(copy + suffix));
    }
    (await openToWrite(copy, options)).close();
    const { connect, close } = await turnToRead(copy, options);
    return await Store.on(path, {
      connect,
      close() {
        close();
        remove();
      },
    });
  } catch (error) {
    remove();
    throw error;
  }
}

async function openToRead(path: string, options: StoreOptions): Promise<Store> {
  for (;;) {
    const store = await Store.on(path, await turnToRead(path, options));
    let isReady = false;
    try {
      await checkLength(store);
      isReady = await isUpToDate(store);
      if (isReady) return store;
    } finally {
      if (!isReady) store.close();
    }
    if (!canWrite(path)) return openMigratedCopy(path, options);
    await upgrade(path, options);
  }
}

const upgrades = new Map<string, Promise<void>>();

/** Readers that start together share one upgrade. */
function upgrade(path: string, options: StoreOptions): Promise<void> {
  const running =
    upgrades.get(path) ??
    openToWrite(path, options)
      .then((store) => store.close())
      .finally(() => upgrades.delete(path));
  upgrades.set(path, running);
  return running;
}

/** Opens the database, migrating it first if an earlier version wrote it. */
export async function openStore(path: string, options: StoreOptions): Promise<Store> {
  if (options.access !== "write" && !existsSync(path)) {
    throw new NoDatabase(
      `there is no database at ${path}; load a log with "crawlwatch run FILE", or name one with --db`,
    );
  }
  try {
    if (options.access === "write" && path !== IN_MEMORY) create(path, options);
    return await (options.access === "read" ? openToRead : openToWrite)(path, options);
  } catch (error) {
    throw cannotOpen(path, error);
  }
}

/** Holds the database only while `work` runs. */
export async function withStore<T>(
  path: string,
  options: StoreOptions,
  work: (store: Store) => Promise<T>,
): Promise<T> {
  const store = await openStore(path, options);
  try {
    return await work(store);
  } catch (error) {
    if (!messageOf(error).startsWith("Out of Memory Error")) throw explainDamage(path, error);
    throw new Failure(
      `a query on ${path} needs more memory than memoryLimit allows; raise it in the configuration or with ` +
        "CRAWLWATCH_MEMORY_LIMIT, such as to 2GB, or ask about a shorter period",
    );
  } finally {
    store.close();
  }
}
