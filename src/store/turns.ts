// Waiting for a database that somebody else has open. One process may write a file, or several may read it.
import { rmSync, statSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure, messageOf } from "../errors.js";
import { SECOND } from "../time.js";
import { formatDuration } from "../wording.js";
import { type EngineOptions, HeldHere, identityOf, openForReading, Writer } from "./engine.js";
import type { OpenFile } from "./store.js";
import { CannotCopy, takeOver } from "./take-over.js";

export interface TurnOptions extends EngineOptions {
  /** How long to wait for another process to let go of the file. */
  lockWaitMs?: number;
  /** Told once of a wait, and of anything unusual that was done to the file. */
  onNotice?: (notice: string) => void;
}

/** Somebody else still had the database when the wait was over. */
export class Locked extends Failure {}

const DEFAULT_LOCK_WAIT_MS = 30 * SECOND;
const RETRY_MS = 50;
/** A writer gives readers about as long to leave as a copy would take. */
const COPIED_BYTES_PER_MS = 200_000;
/** A writer that waits renews its sign. One that was killed holds readers back for no longer than this. */
const SIGN_LIFE_MS = SECOND;

function holderIn(error: unknown): string | undefined {
  if (error instanceof HeldHere) return "another task of this process";
  const message = messageOf(error);
  if (!/Could not set lock|being used by another process/.test(message)) return undefined;
  return /(?:held in|already open in)\s+(.+?\(PID \d+\))/s.exec(message)?.[1] ?? "another process";
}

/** Repeats an attempt for as long as it meets a lock. `advice` is the next step if it never succeeds. */
async function inTurn<T>(
  path: string,
  { lockWaitMs = DEFAULT_LOCK_WAIT_MS, onNotice }: TurnOptions,
  attempt: (leftMs: number) => Promise<T>,
  advice = (): string => "close that program or let it finish, then try again",
): Promise<T> {
  const deadline = Date.now() + lockWaitMs;
  for (let tries = 0; ; tries++) {
    try {
      return await attempt(deadline - Date.now());
    } catch (error) {
      const holder = holderIn(error);
      if (holder === undefined) throw error;
      if (Date.now() >= deadline) {
        const waited = formatDuration(lockWaitMs);
        throw new Locked(`the database ${path} is locked by ${holder}, still after ${waited}; ${advice()}`);
      }
      if (tries === 2) onNotice?.(`waiting for ${holder} to let go of ${path}`);
      await sleep(RETRY_MS);
    }
  }
}

function isWriterWaiting(path: string): boolean {
  const sign = statSync(`${path}.waiting`, { throwIfNoEntry: false });
  return sign !== undefined && Math.abs(Date.now() - sign.mtimeMs) < SIGN_LIFE_MS;
}

/** New readers let a waiting writer go first, or a stream of short queries would keep it out for good. */
export function turnToRead(path: string, options: TurnOptions): Promise<OpenFile> {
  return inTurn(path, options, async (leftMs) => {
    const until = Date.now() + leftMs;
    while (isWriterWaiting(path) && Date.now() < until) await sleep(RETRY_MS);
    for (;;) {
      const identity = identityOf(path);
      const file = await openForReading(path, options);
      if (identityOf(path) === identity) return file;
      // It was replaced meanwhile, and the write-ahead log that was read may be the new file's.
      file.close();
    }
  });
}

function showSign(path: string, isWaiting: boolean): void {
  try {
    if (isWaiting) writeFileSync(`${path}.waiting`, String(process.pid));
    else rmSync(`${path}.waiting`, { force: true });
  } catch {
    // Without the sign the writer only loses its precedence.
  }
}

export async function turnToWrite(path: string, options: TurnOptions): Promise<OpenFile> {
  const writer = await Writer.start(path, options);
  let readersSince: number | undefined;
  let obstacle: string | undefined;

  async function attempt(leftMs: number): Promise<void> {
    try {
      await writer.attach();
    } catch (error) {
      if (holderIn(error) === undefined) throw error;
      showSign(path, true);
      // DuckDB adds this advice when those who hold the file only read it.
      if (obstacle !== undefined || !messageOf(error).includes("in read-only mode")) throw error;
      readersSince ??= Date.now();
      if (Date.now() - readersSince < Math.min(leftMs, statSync(path).size / COPIED_BYTES_PER_MS)) throw error;
      await takeOver(writer, path).catch((cause: unknown) => {
        if (!(cause instanceof CannotCopy)) throw cause;
        obstacle = cause.message;
        throw error;
      });
      options.onNotice?.(`another program was reading ${path}; it keeps what it saw until it opens the file again`);
    }
  }

  const advice = (): string =>
    obstacle === undefined
      ? "close that program or let it finish, then try again"
      : `it only reads, but the file cannot be copied to get past it (${obstacle}); make room or close that program`;
  try {
    await inTurn(path, options, attempt, advice);
    return writer;
  } catch (error) {
    writer.close();
    throw error;
  } finally {
    showSign(path, false);
  }
}
