import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../errors.js";
import { MINUTE } from "../../time.js";
import type { Chunks } from "../bytes.js";
import { EndsEarly } from "../input.js";
import type { BucketObject, Driver } from "./driver.js";
import { describeFault, isTransient, statusOf } from "./faults.js";
import { parseBucketUrl } from "./url.js";

/** Keys are whole, from the bucket's root. Failures leave out the URL, which the caller adds. */
export interface Bucket {
  /** What followed the bucket's name in its URL, without a leading slash. */
  prefix: string;
  list(prefix: string): AsyncIterable<BucketObject>;
  /** Throws `EndsEarly` when the download cannot be finished from the version that it began with. */
  read(key: string, range?: { start: number; end: number; version: string }): Chunks;
  write(key: string, body: Buffer): Promise<void>;
  /** An object that is already gone is no error. */
  delete(key: string): Promise<void>;
}

export interface Patience {
  /** Tries in a row that bring no progress. */
  attempts: number;
  /** The wait before the second try, which doubles for each later one. */
  firstWaitMs: number;
  /** How long a server may say nothing. */
  silenceMs: number;
}

const PATIENCE: Patience = { attempts: 6, firstWaitMs: 200, silenceMs: MINUTE / 2 };

/** An upload shows no progress, so it is given time for its size at this rate. */
const SLOWEST_UPLOAD_BYTES_PER_MS = 100;

async function openDriver(scheme: string, name: string): Promise<Driver> {
  if (scheme === "gs") return (await import("./google.js")).openGoogle(name);
  if (scheme === "az") return (await import("./azure.js")).openAzure(name);
  return (await import("./s3.js")).openS3(name);
}

export async function openBucket(url: string, patience = PATIENCE): Promise<Bucket> {
  const { scheme, name, prefix } = parseBucketUrl(url);
  const driver = await openDriver(scheme, name);

  /** Waits before the next try, or throws when there is to be none. */
  async function backOff(error: unknown, attempt: number, Kind = Failure): Promise<void> {
    if (error instanceof Failure) throw error;
    if (!isTransient(error) || attempt >= patience.attempts) {
      throw new Kind(describeFault(error, driver.credentialsAdvice));
    }
    // Chance keeps the parallel downloads from all returning at the same moment.
    await sleep(patience.firstWaitMs * 2 ** (attempt - 1) * (0.5 + Math.random()));
  }

  async function retry<T>(request: (signal: AbortSignal) => Promise<T>, limitMs = patience.silenceMs): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const abort = new AbortController();
      try {
        return await within(limitMs, request(abort.signal));
      } catch (error) {
        abort.abort();
        await backOff(error, attempt);
      }
    }
  }

  async function* list(prefix: string): AsyncIterable<BucketObject> {
    let token: string | undefined;
    do {
      const page = await retry((signal) => driver.page(prefix, token, signal));
      yield* page.objects;
      token = page.next;
    } while (token);
  }

  async function* read(key: string, range?: { start: number; end: number; version: string }): Chunks {
    const { start = 0, end } = range ?? {};
    let version = range?.version;
    let offset = start;
    for (let attempt = 1; ; attempt++) {
      const abort = new AbortController();
      try {
        const download = await within(patience.silenceMs, driver.download(key, offset, end, abort.signal));
        const body = download.body.on("error", () => {})[Symbol.asyncIterator]();
        if (offset === 0 && !range) version = download.version;
        else if (version && download.version && unquoted(version) !== unquoted(download.version)) {
          throw new EndsEarly("it changed during the download; the next run reads the rest");
        }
        for (let position = download.isPartial ? offset : 0; position < (end ?? Number.POSITIVE_INFINITY); ) {
          const { done, value } = await within(patience.silenceMs, body.next());
          if (done) return;
          const fresh: Buffer = value.subarray(offset - position, end === undefined ? undefined : end - position);
          position += value.length;
          if (fresh.length === 0) continue;
          offset += fresh.length;
          attempt = 1;
          yield fresh;
        }
        // Reading a ranged answer to its end lets its connection be used again.
        if (download.isPartial) await within(patience.silenceMs, body.next());
        return;
      } catch (error) {
        await backOff(error, attempt, offset > start ? EndsEarly : Failure);
      } finally {
        abort.abort();
      }
    }
  }

  return {
    prefix,
    list,
    read,
    async write(key, body) {
      await retry(
        (signal) => driver.upload(key, body, signal),
        patience.silenceMs + body.length / SLOWEST_UPLOAD_BYTES_PER_MS,
      );
    },
    async delete(key) {
      await retry((signal) =>
        driver.delete(key, signal).catch((error: unknown) => {
          if (statusOf(error) !== 404) throw error;
        }),
      );
    },
  };
}

/** Listings and headers differ on whether an ETag has quotes. */
function unquoted(version: string): string {
  return version.replace(/^W\/|"/g, "");
}

function within<T>(limitMs: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(Object.assign(new Error("no answer"), { code: "ETIMEDOUT" })), limitMs);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
