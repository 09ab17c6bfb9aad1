import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../errors.js";
import { MINUTE } from "../../time.js";
import type { Chunks } from "../bytes.js";
import { EndsEarly } from "../input.js";
import type { BucketObject, Driver } from "./driver.js";
import { describeFault, isTransient, statusOf } from "./faults.js";
import { parseBucketUrl } from "./url.js";

type Listed = Pick<BucketObject, "size" | "version">;
type Range = { start: number; end: number };

/** Keys are whole, from the bucket's root. Failures leave out the URL, which the caller adds. */
export interface Bucket {
  /** What followed the bucket's name in its URL, without a leading slash. */
  prefix: string;
  list(prefix: string): AsyncIterable<BucketObject>;
  /**
   * Throws `EndsEarly` when the download cannot be finished from the version that it began with. A range is always
   * of the listed version.
   */
  read(key: string, listed?: Listed, range?: Range): Chunks;
  write(key: string, body: Buffer): Promise<void>;
  /** An object that is already gone is no error. */
  delete(key: string): Promise<void>;
}

export const PATIENCE = {
  /** Tries in a row that bring no progress. */
  attempts: 6,
  /** The wait before the second try, which doubles for each later one. */
  firstWaitMs: 200,
  /** How long a server may say nothing. */
  silenceMs: MINUTE / 2,
};

/** An upload shows no progress, so it is given time for its size at this rate. */
const SLOWEST_UPLOAD_BYTES_PER_MS = 100;

/** After so many downloads in a row got no answer, the server is down, and trying thousands more would take hours. */
const MAX_UNANSWERED = 32;

async function openDriver(scheme: string, name: string): Promise<Driver> {
  if (scheme === "gs") return (await import("./google.js")).openGoogle(name);
  if (scheme === "az") return (await import("./azure.js")).openAzure(name);
  return (await import("./s3.js")).openS3(name);
}

export async function openBucket(url: string): Promise<Bucket> {
  const { scheme, name, prefix } = parseBucketUrl(url);
  const driver = await openDriver(scheme, name);
  let unanswered = 0;

  /** Waits before the next try, or throws when there is to be none. */
  async function backOff(error: unknown, attempt: number, Kind = Failure): Promise<void> {
    if (error instanceof Failure) throw error;
    if (!isTransient(error) || attempt >= PATIENCE.attempts) {
      unanswered = statusOf(error) === undefined ? unanswered + 1 : 0;
      throw new Kind(describeFault(error, driver));
    }
    // Chance keeps the parallel downloads from all returning at the same moment.
    await sleep(PATIENCE.firstWaitMs * 2 ** (attempt - 1) * (0.5 + Math.random()));
  }

  async function retry<T>(request: (signal: AbortSignal) => Promise<T>, limitMs = PATIENCE.silenceMs): Promise<T> {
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

  async function* read(key: string, listed?: Listed, range?: Range): Chunks {
    const { start = 0, end } = range ?? {};
    let version = listed?.version;
    let offset = start;
    for (let attempt = 1; ; attempt++) {
      if (unanswered >= MAX_UNANSWERED) {
        const Kind = offset > start ? EndsEarly : Failure;
        throw new Kind("the server has stopped answering; check the endpoint and the network, and rerun");
      }
      const abort = new AbortController();
      try {
        const download = await within(PATIENCE.silenceMs, driver.download(key, offset, end, abort.signal));
        unanswered = 0;
        const body = download.body.on("error", () => {})[Symbol.asyncIterator]();
        if (offset === 0 && !range) version = download.version;
        else if (differ(version, download.version)) {
          throw new EndsEarly("it changed during the download; the next run reads the rest");
        }
        for (let position = download.isPartial ? offset : 0; position < (end ?? Number.POSITIVE_INFINITY); ) {
          const { done, value } = await within(PATIENCE.silenceMs, body.next());
          if (done) {
            // An answer that states no length looks complete wherever it is cut.
            if (listed && !differ(listed.version, version) && offset < (end ?? listed.size)) throw lost("ECONNRESET");
            return;
          }
          const fresh: Buffer = value.subarray(offset - position, end === undefined ? undefined : end - position);
          position += value.length;
          if (fresh.length === 0) continue;
          offset += fresh.length;
          attempt = 1;
          yield fresh;
        }
        // Reading a ranged answer to its end lets its connection be used again.
        if (download.isPartial) await within(PATIENCE.silenceMs, body.next());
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
        PATIENCE.silenceMs + body.length / SLOWEST_UPLOAD_BYTES_PER_MS,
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
function differ(...versions: (string | undefined)[]): boolean {
  const [a, b] = versions.map((version) => version?.replace(/^W\/|"/g, ""));
  return Boolean(a && b && a !== b);
}

function lost(code: string): Error {
  return Object.assign(new Error("the connection was lost"), { code });
}

function within<T>(limitMs: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(lost("ETIMEDOUT")), limitMs);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
