import type { Stamp } from "./ledger.js";
import type { Intake, LogSet } from "./load/intake.js";
import { type PieceResult, type PieceToScan, TASK_BYTES } from "./piece.js";
import type { Read } from "./read.js";
import type { ScanPool } from "./scan/pool.js";

/** One log on its way to the database. */
export interface LogInFlight {
  read: Read;
  scanned(result: PieceResult): void;
  /** None of its rows will be kept. */
  fail(error: unknown): void;
}

interface Group {
  logs: LogInFlight[];
  pieces: PieceToScan[];
  bytes: number;
  stamps: (() => Stamp[])[];
}

const MAX_LOGS_IN_GROUP = 500;

function emptyGroup(): Group {
  return { logs: [], pieces: [], bytes: 0, stamps: [] };
}

/** A piece that stays in its file costs nothing to send, so the tasks of a long file grow, and fewer answers come back. */
function taskBytesAt({ content, offset, hasNext }: PieceToScan): number {
  if (Array.isArray(content)) return TASK_BYTES;
  // Workers must be done with a file before it is closed, so its last piece cannot wait for a group.
  return hasNext ? Math.min(offset / 16, 3 * TASK_BYTES) : 0;
}

function logSetOf(logs: LogInFlight[]): LogSet {
  return {
    reads: logs.map((log) => log.read),
    fail(error) {
      for (const log of logs) log.fail(error);
    },
  };
}

/** Deals logs out to the scanners in tasks of an even size: many small logs to a task, or many tasks to a large log. */
export class Dispatcher {
  private group = emptyGroup();
  private readonly running = new Set<Promise<void>>();

  constructor(
    private readonly pool: ScanPool,
    private readonly intake: Intake,
  ) {}

  /** Reads a log to its end. If `pieces` throws, none of it is kept and the error is passed on. */
  async add(log: LogInFlight, pieces: AsyncIterable<PieceToScan>): Promise<void> {
    let set: LogSet | undefined;
    let task: PieceToScan[] = [];
    let bytes = 0;
    try {
      for await (const piece of pieces) {
        task.push(piece);
        bytes += piece.length;
        if (bytes < taskBytesAt(piece)) continue;
        if (set === undefined) await this.flush();
        set ??= logSetOf([log]);
        await this.start(set, [log], task);
        task = [];
        bytes = 0;
      }
      if (set !== undefined && task.length > 0) await this.start(set, [log], task);
    } catch (error) {
      await this.idle();
      if (set !== undefined) this.intake.abort(set, error);
      throw error;
    }
    if (set !== undefined) return this.intake.end(set);

    const { group } = this;
    group.logs.push(log);
    group.pieces.push(...task);
    group.bytes += bytes;
    if (group.bytes >= TASK_BYTES || group.logs.length >= MAX_LOGS_IN_GROUP) await this.flush();
  }

  /** Has stamps stored together with, or after, every log added so far. */
  stamp(stamps: () => Stamp[]): void {
    this.group.stamps.push(stamps);
  }

  /** Waits until every piece handed out has been scanned. */
  async idle(): Promise<void> {
    await Promise.all(this.running);
  }

  /** Commits everything. The last commit is the largest, so the scanning threads give up their memory before it. */
  async finish(isLast: boolean): Promise<void> {
    await this.flush();
    if (isLast) await this.idle().then(() => this.pool.close());
    await this.intake.finish();
  }

  private async flush(): Promise<void> {
    const { logs, pieces, stamps } = this.group;
    this.group = emptyGroup();
    if (logs.length > 0) {
      const set = logSetOf(logs);
      if (pieces.length > 0) await this.start(set, logs, pieces);
      this.intake.end(set);
    }
    if (stamps.length > 0) this.intake.stamp(() => stamps.flatMap((list) => list()));
  }

  private async start(set: LogSet, logs: LogInFlight[], pieces: PieceToScan[]): Promise<void> {
    // A few tasks queued on each worker keep it busy while this thread is with DuckDB.
    while (this.running.size >= 4 + 2 * this.pool.size) await Promise.race(this.running);
    await this.intake.room();
    const scanning = this.pool.scan(pieces);
    this.intake.add(set, scanning);
    const logsByRead = new Map(logs.map((log) => [log.read.read_id, log]));
    const done: Promise<void> = scanning
      .then((scanned) => {
        for (const result of scanned.pieces) logsByRead.get(result.readId)?.scanned(result);
      })
      .catch(() => undefined) // The intake reports it.
      .then(() => void this.running.delete(done));
    this.running.add(done);
  }
}
