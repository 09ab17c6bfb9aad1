import { availableParallelism } from "node:os";
import type { Worker } from "node:worker_threads";
import type { Ranges } from "../../crawlers/ranges.js";
import { Failure, messageOf } from "../../errors.js";
import { type Detail, type PieceToScan, type Scanned, TASK_BYTES } from "../piece.js";
import { pack } from "./pack.js";
import type { Scanner } from "./scanner.js";
import { takeWorker } from "./threads.js";
import type { Answer, Task } from "./worker.js";

/** More would wait for DuckDB, and each takes about 50 MB. */
const MAX_WORKERS = 4;

/** Below this an ingest is too short to be worth a thread, or to be slowed by parsing every visitor's line. */
const SMALL_BYTES = TASK_BYTES / 2;
/** Past this, a quiet source's visitors are sampled too: parsing all their lines would take most of the time. */
const LARGE_BYTES = 32 * 1024 * 1024;
/** So much of a quiet source's logs is months of history, of which no alert is sent. */
const HUGE_BYTES = 8 * LARGE_BYTES;

/** A new thread takes about as long to compile the hot code as to scan a quarter of a gigabyte. */
const LONG_BYTES = 2e9;
const CORES = availableParallelism();

interface Lane {
  worker: Worker;
  waiting: { resolve(scanned: Scanned): void; reject(error: Error): void }[];
}

/** Scans on worker threads once there is enough to be worth starting them, and on this thread until then. */
export class ScanPool {
  private lanes: Lane[] = [];
  private readonly spareBuffers: ArrayBuffer[] = [];
  private scanner: Promise<Scanner> | undefined;
  private readonly bytes = { expected: 0, scanned: 0 };
  private bytesBeforeJob = { ...this.bytes };

  constructor(
    private readonly ranges: Ranges,
    private readonly workerFile?: string,
    private readonly workers?: number,
  ) {}

  /** The last core is left to DuckDB and to decompression, until a load is long enough to repay another thread's start. */
  get size(): number {
    return this.workers ?? Math.max(1, Math.min(CORES - (this.bytesSince() < LONG_BYTES ? 1 : 0), MAX_WORKERS));
  }

  beginJob(): void {
    this.bytesBeforeJob = { ...this.bytes };
  }

  /** Lets the threads start while the first bytes are being read. */
  expect(bytes: number): void {
    this.bytes.expected += bytes;
    this.startWorkers();
  }

  async scan(pieces: PieceToScan[]): Promise<Scanned> {
    for (const piece of pieces) this.bytes.scanned += piece.length;
    this.startWorkers();
    const detail = this.detail();
    const [lane] = this.lanes.toSorted((a, b) => a.waiting.length - b.waiting.length);
    if (lane === undefined) {
      this.scanner ??= import("./scanner.js").then(({ Scanner }) => new Scanner(this.ranges));
      return (await this.scanner).scan(pieces, detail);
    }
    const { handedOver, ...packed } = pack(pieces, this.spareBuffers);
    lane.worker.postMessage({ ...packed, detail } satisfies Task, handedOver);
    return new Promise((resolve, reject) => lane.waiting.push({ resolve, reject }));
  }

  async close(): Promise<void> {
    await Promise.all(this.lanes.map(({ worker }) => worker.terminate()));
  }

  /** The listed size is too low for what is compressed, and the scanned size for what is yet to come. */
  private bytesSince({ expected, scanned } = { expected: 0, scanned: 0 }): number {
    return Math.max(this.bytes.expected - expected, this.bytes.scanned - scanned);
  }

  private detail(): Detail {
    if (this.bytesSince() < SMALL_BYTES) return "whole";
    const bytes = this.bytesSince(this.bytesBeforeJob);
    return bytes < LARGE_BYTES ? "even" : bytes < HUGE_BYTES ? "sparse" : "scant";
  }

  private startWorkers(): void {
    if (this.bytesSince() < SMALL_BYTES) return;
    if (this.lanes.length < this.size && this.lanes.every(({ waiting }) => waiting.length > 0))
      this.lanes.push(this.startWorker());
  }

  private startWorker(): Lane {
    const lane: Lane = { worker: takeWorker(this.workerFile), waiting: [] };
    lane.worker.postMessage(this.ranges);
    let cause = "it exited";
    lane.worker.on("message", ({ scanned, buffer }: Answer) => {
      if (buffer !== undefined) this.spareBuffers.push(buffer);
      lane.waiting.shift()?.resolve(scanned);
    });
    lane.worker.on("error", (error) => {
      cause = messageOf(error);
    });
    lane.worker.on("exit", () => {
      this.lanes = this.lanes.filter((other) => other !== lane);
      for (const { reject } of lane.waiting) reject(new Failure(`a worker thread stopped (${cause}); run again`));
    });
    return lane;
  }
}
