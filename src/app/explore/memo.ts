// Results that several clicks share. Each holds until the database changes.
import { statSync } from "node:fs";
import { MINUTE } from "../../time.js";

/** Bounds how stale a result can be that rests on the clock, or on a joined file. */
const MAX_AGE_MS = 5 * MINUTE;
/** Typing in a search box leaves one request and starts another, which should find the work still going. */
const GRACE_MS = 150;

interface Entry<T> {
  result: Promise<T>;
  stop: AbortController;
  made: number;
  users: number;
  isDone: boolean;
}

/** Differs once anything was written to the database, or it was replaced. */
export function versionOf(db: string): string {
  const stamps = [db, `${db}.wal`].map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }));
  return stamps.map((stats) => (stats ? `${stats.ino}-${stats.size}-${stats.mtimeNs}` : "")).join("/");
}

function leaving(signal: AbortSignal | undefined): Promise<never> {
  return new Promise((_, reject) => signal?.addEventListener("abort", () => reject(signal.reason), { once: true }));
}

/** Keeps the results that were used last. Work that nobody waits for any more is stopped. */
export class Memo<T> {
  private readonly entries = new Map<string, Entry<T>>();

  constructor(
    private readonly size: number,
    private readonly dispose: (value: T) => void = () => {},
  ) {}

  /** The result is not disposed of while `work` runs. */
  async use<Result>(
    { db, key, signal }: { db: string; key: unknown; signal?: AbortSignal },
    make: (signal: AbortSignal) => Promise<T>,
    work: (value: T) => Result | Promise<Result>,
  ): Promise<Result> {
    signal?.throwIfAborted();
    const name = JSON.stringify([db, versionOf(db), key]);
    this.tidy();
    const entry = this.entries.get(name) ?? this.start(name, make);
    this.entries.delete(name);
    this.entries.set(name, entry);
    entry.users++;
    try {
      return await work(await Promise.race([entry.result, leaving(signal)]));
    } finally {
      entry.users--;
      if (!entry.isDone) setTimeout(() => entry.users === 0 && !entry.isDone && this.drop(name, entry), GRACE_MS);
    }
  }

  get(about: Parameters<Memo<T>["use"]>[0], make: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return this.use(about, make, (value) => value);
  }

  private start(name: string, make: (signal: AbortSignal) => Promise<T>): Entry<T> {
    const stop = new AbortController();
    const entry = { result: make(stop.signal), stop, made: Date.now(), users: 0, isDone: false };
    // An idle server holds nothing.
    setTimeout(() => this.tidy(), 2 * MAX_AGE_MS).unref();
    entry.result.then(
      () => Object.assign(entry, { isDone: true }),
      () => this.drop(name, entry),
    );
    return entry;
  }

  private drop(name: string, entry: Entry<T>): void {
    if (this.entries.get(name) !== entry) return;
    this.entries.delete(name);
    entry.stop.abort();
    entry.result.then(this.dispose, () => {});
  }

  private tidy(): void {
    for (const [name, entry] of this.entries) {
      const isSpare = this.entries.size > this.size || Date.now() - entry.made > MAX_AGE_MS;
      if (isSpare && entry.isDone && entry.users === 0) this.drop(name, entry);
    }
  }
}
