import { Failure, messageOf } from "../../errors.js";
import type { Stamp } from "../ledger.js";
import { columnsOf, type Scanned } from "../piece.js";
import type { Read } from "../read.js";
import type { Loader } from "./loader.js";

/** How much is gathered for one insert, in rows. One of DuckDB's row groups. */
const INSERT_WEIGHT = 122_880;

/** A long log with few crawlers in it is also inserted as it goes, which keeps DuckDB at work beside the scanners. */
const INSERT_BYTES = 200e6;

/** How much of small logs is gathered for one commit, which has to compress the last row group anew. */
const COMMIT_WEIGHT = 2 * INSERT_WEIGHT;

/** Reads are entered this many at a time at most, so that a killed run over small objects keeps most of its work. */
const READ_WEIGHT = 50;

function bytesOf(scans: Scanned[]): number {
  return scans.reduce((sum, scan) => sum + scan.bytes, 0);
}

function weightOf(scan: Scanned): number {
  const { batch, pieces, unkept, visitorCounts, visits } = scan;
  const textBytes =
    columnsOf(scan).reduce((sum, values) => sum + ("marks" in values ? values.bytes.length : 0), 0) +
    batch.kinds.reduce((sum, kind) => sum + kind.length, 0);
  const rejected = pieces.reduce((sum, piece) => sum + piece.rejected.length, 0);
  const objects =
    10 * rejected + unkept.length + visitorCounts.length + batch.kinds.length + (visits?.kinds.length ?? 0);
  return Math.max(batch.rows + (visits?.rows ?? 0) / 2, textBytes / 150) + objects;
}

/** Logs whose rows are kept or dropped together: one large log, or several small ones that were read to their end. */
export interface LogSet {
  reads: Read[];
  /** Told, in place of the rows being kept, when a scan fails. */
  fail(error: unknown): void;
}

/**
 * Takes scans in the order of the logs and groups them into transactions. Small logs share one. A log too large to
 * hold back gets its own, so that it can be rolled back alone if its end shows that its beginning was damaged.
 * Calls return at once and are carried out in order.
 */
export class Intake {
  private steps: Promise<void> = Promise.resolve();
  private fault: Failure | undefined;
  private queuedWeight = 0;
  private wake: (() => void) | undefined;
  private readonly failed = new WeakSet<LogSet>();

  // The set being read.
  private current: Scanned[] = [];
  private currentWeight = 0;
  private spilled = false;

  // Finished sets.
  private readonly ready: { reads: Read[]; scans: Scanned[]; stamps: Stamp[] } = { reads: [], scans: [], stamps: [] };
  private readyWeight = 0;

  constructor(
    private readonly loader: Loader,
    private readonly databasePath: string,
  ) {}

  add(set: LogSet, scanning: Promise<Scanned>): void {
    const outcome = scanning.then(
      (scan) => {
        const weight = weightOf(scan);
        this.queuedWeight += weight;
        return { scan, weight };
      },
      (error: unknown) => ({ error }),
    );
    this.enqueue(async () => {
      const result = await outcome;
      if ("error" in result) return this.drop(set, result.error);
      this.queuedWeight -= result.weight;
      if (this.failed.has(set)) return;
      this.current.push(result.scan);
      this.currentWeight += result.weight;
      if (this.isWorthInserting()) await this.spill(set);
    });
  }

  end(set: LogSet): void {
    this.enqueue(async () => {
      if (this.failed.has(set)) return;
      if (!this.spilled && this.readyWeight >= COMMIT_WEIGHT) await this.commit();
      this.ready.reads.push(...set.reads);
      this.ready.scans.push(...this.current);
      this.readyWeight += this.currentWeight + READ_WEIGHT * set.reads.length + (this.spilled ? COMMIT_WEIGHT : 0);
      this.startSet();
      if (bytesOf(this.ready.scans) >= INSERT_BYTES) await this.insertReady();
    });
  }

  abort(set: LogSet, error: unknown): void {
    this.enqueue(() => this.drop(set, error));
  }

  /** `stamps` is asked once everything before it is kept or has failed. Call this between sets. */
  stamp(stamps: () => Stamp[]): void {
    this.enqueue(async () => {
      this.ready.stamps.push(...stamps());
    });
  }

  /** Waits while the database is behind the scanning. Throws if it cannot be written. */
  async room(): Promise<void> {
    while (this.queuedWeight > INSERT_WEIGHT && this.fault === undefined) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    if (this.fault !== undefined) throw this.fault;
  }

  /** Commits everything given so far. */
  async finish(): Promise<void> {
    this.enqueue(() => this.commit());
    await this.steps;
    if (this.fault !== undefined) throw this.fault;
  }

  private enqueue(step: () => Promise<void>): void {
    this.steps = this.steps.then(async () => {
      try {
        if (this.fault === undefined) await step();
      } catch (error) {
        this.fault = new DatabaseFault(this.databasePath, error);
        await this.loader.rollback().catch(() => undefined);
      }
      this.wake?.();
    });
  }

  /** Inserting is the slowest stage, so it starts on less when it would otherwise wait and that costs no commit. */
  private isWorthInserting(): boolean {
    const wouldWait = this.queuedWeight === 0 && (this.spilled || this.readyWeight === 0);
    return this.currentWeight >= INSERT_WEIGHT / (wouldWait ? 4 : 1) || bytesOf(this.current) >= INSERT_BYTES;
  }

  private startSet(): void {
    this.current = [];
    this.currentWeight = 0;
    this.spilled = false;
  }

  private async drop(set: LogSet, error: unknown): Promise<void> {
    if (this.failed.has(set)) return;
    this.failed.add(set);
    set.fail(error);
    if (this.spilled) await this.loader.rollback();
    this.startSet();
  }

  private async spill(set: LogSet): Promise<void> {
    if (!this.spilled) await this.commit();
    this.spilled = true;
    const scans = this.current;
    this.current = [];
    this.currentWeight = 0;
    await this.loader.add(set.reads, scans, false);
  }

  private async insertReady(): Promise<void> {
    const { reads, scans } = this.ready;
    if (reads.length > 0) await this.loader.add(reads.splice(0), scans.splice(0), true);
  }

  private async commit(): Promise<void> {
    await this.insertReady();
    this.readyWeight = 0;
    await this.loader.commit(this.ready.stamps.splice(0));
  }
}

function nextStep(reason: string): string {
  if (/out of memory/i.test(reason)) return "raise memoryLimit";
  if (reason.includes("IO Error") || /space|write/i.test(reason)) return "check the disk's free space";
  return "put that right";
}

/** The database cannot be written, so going on to the next log is pointless. */
export class DatabaseFault extends Failure {
  constructor(path: string, cause: unknown) {
    const [reason = ""] = messageOf(cause).split("\n");
    const step = nextStep(reason);
    super(
      `cannot write to ${path}: ${reason}; ${step} and run again, which carries on without losing or doubling a request`,
    );
  }
}
