import type { ReadOptions } from "../config/config.js";
import { Failure, UsageError } from "../errors.js";
import { layoutUnder } from "../formats/detect.js";
import { EndsEarly, type Input, type Log } from "../sources/input.js";
import type { Dispatcher, LogInFlight } from "./dispatch.js";
import { keyOf } from "./keys.js";
import type { Ledger } from "./ledger.js";
import { DatabaseFault } from "./load/intake.js";
import { beginningOf } from "./marks.js";
import { type OpenLog, openLog } from "./open-log.js";
import { sourceOf } from "./options.js";
import { refuseOverlap, type Sources, Undecided } from "./overlap.js";
import type { Piece, PieceToScan, ReadSettings } from "./piece.js";
import { beginRead, type Plan, type Read } from "./read.js";
import type { Receipt, Receipts } from "./receipts.js";
import { endOfLines, passesThrough, splitFile, wasTruncated } from "./split-file.js";
import { splitStream } from "./split-stream.js";

/** Below this a plain file is read whole each time, and shares a task with others. */
const MIN_BYTES_TO_SPLIT = 2 * 1024 * 1024;

export interface Machinery {
  ledger: Ledger;
  dispatcher: Dispatcher;
  receipts: Receipts;
  sources: Sources;
  now: number;
  signal?: AbortSignal;
}

class Truncated extends Failure {
  constructor() {
    super("it was truncated while it was being read; run again");
  }
}

/** Errors that concern the whole run, or put an input off until its end. */
function rethrowIfFatal(error: unknown, signal: AbortSignal | undefined): void {
  if (signal?.aborted || [UsageError, DatabaseFault, Undecided].some((type) => error instanceof type)) throw error;
}

/** The log's pieces that may be new. Notes in `read` how far they go. */
async function* newPieces(
  log: OpenLog,
  { layout }: ReadSettings,
  plan: Plan,
  read: Read,
  onBytesRead: (count: number) => void,
): AsyncIterable<Piece> {
  const { file } = log;
  // A header line can change the format anywhere, so such a log is always read in order, from its start.
  if (file === undefined || file.size < MIN_BYTES_TO_SPLIT || layout.headerPrefix !== undefined) {
    for await (const piece of splitStream(log.chunks, layout.headerPrefix)) {
      if (!piece.open) read.length = piece.offset + piece.length;
      yield piece;
    }
    return;
  }
  const from = plan.resumePoints.find((point) => passesThrough(file, point))?.length ?? 0;
  Object.assign(read, endOfLines(file));
  read.counted_from = Math.max(from, read.counted_from);
  read.counted_to = Math.max(from, read.counted_to);
  read.isResumed = from > 0;
  onBytesRead(from - log.head.length);
  for (const piece of splitFile(file, from)) {
    yield piece;
    onBytesRead(piece.length);
  }
}

/** Thousands of these wait for the database at once. Made inside `readLog`, each would keep its log's text alive. */
function inFlight(read: Read, receipt: Receipt, receipts: Receipts, signal: AbortSignal | undefined): LogInFlight {
  return {
    read,
    scanned({ rows, rejected, openLine, dropped }) {
      if (dropped !== undefined) receipts.drop(receipt, dropped);
      receipt.rows += rows + rejected.length;
      receipt.waiting ||= openLine === 0;
    },
    fail(error) {
      if (!(error instanceof Truncated || signal?.aborted)) receipts.fail(receipt, error);
    },
  };
}

async function readLog(
  log: Log,
  given: ReadOptions,
  { ledger, dispatcher, receipts, sources, now, signal }: Machinery,
  onBytesRead: (count: number) => void,
): Promise<{ readId: number; receipt: Receipt }> {
  const opened = await openLog(log);
  const nameKey = keyOf(log.name);
  const { marks, lines } = beginningOf(opened.head);
  const identity = { logId: opened.id, name: log.name, nameKey, marks };
  if (sources.all.size > 1) refuseOverlap(ledger.holders(identity, sourceOf(given)), sources, lines, given);
  const plan = ledger.plan(identity, given);
  const options: ReadOptions = { ...JSON.parse(plan.options), visits: plan.visits };
  const layout = opened.detect(options);
  const read = beginRead(identity, plan, { layout, now, namedByOpenLine: opened.namedByOpenLine });
  const receipt = receipts.begin(log.name, layout);
  if (plan.visits) receipts.countVisits(receipt);
  receipt.waiting = layout === null && opened.isHalfWritten;

  async function* pieces(): AsyncIterable<PieceToScan> {
    if (layout === null) return;
    let header: string | undefined;
    let settings = JSON.stringify({ options, layout } satisfies ReadSettings);
    try {
      for await (const piece of newPieces(opened, { options, layout }, plan, read, onBytesRead)) {
        signal?.throwIfAborted();
        if (piece.header !== header) {
          header = piece.header;
          const current = layoutUnder(layout, header);
          settings = JSON.stringify({ options, layout: current } satisfies ReadSettings);
          receipts.warn(receipt, current.warnings);
        }
        read.counted_to = piece.offset + piece.length;
        yield { ...piece, readId: plan.readId, settings, listUnkept: plan.optionsDiffer, countFrom: read.counted_from };
      }
    } catch (error) {
      if (!(error instanceof EndsEarly)) throw error;
      receipts.fail(receipt, error);
    }
    if (opened.file === undefined) return;
    if (read.tail_hash !== 0) await dispatcher.idle();
    if (wasTruncated(opened.file, opened.head)) throw new Truncated();
  }

  try {
    await dispatcher.add(inFlight(read, receipt, receipts, signal), pieces());
    ledger.finish(read);
    receipt.resumed = read.isResumed;
  } catch (error) {
    rethrowIfFatal(error, signal);
    if (error instanceof Truncated) {
      receipts.withdraw(receipt);
      throw error;
    }
    receipts.fail(receipt, error);
  }
  return { readId: plan.readId, receipt };
}

/** Reads every log in an input. What goes wrong with one is noted in the receipts, and the others are still read. */
export async function readInput(
  input: Input,
  options: ReadOptions,
  machinery: Machinery,
  onBytesRead: (count: number) => void,
  mayRetry = true,
): Promise<void> {
  const { dispatcher, receipts, signal } = machinery;
  const logs: { readId: number; receipt: Receipt }[] = [];
  let complete = true;
  const giveUp = (name: string, error: unknown): void => {
    rethrowIfFatal(error, signal);
    receipts.fail(receipts.begin(name, null), error);
    complete = false;
  };
  try {
    for await (const log of input.logs(onBytesRead)) {
      try {
        logs.push(await readLog(log, options, machinery, onBytesRead));
      } catch (error) {
        // Rotation by truncation has made it a new log.
        if (error instanceof Truncated && mayRetry) return await readInput(input, options, machinery, () => {}, false);
        giveUp(log.name, error);
      }
    }
  } catch (error) {
    // A cut archive fails once in the member being read, and again when the next is asked for.
    if (logs.at(-1)?.receipt.error === undefined && complete) giveUp(input.name, error);
    else rethrowIfFatal(error, signal);
    complete = false;
  }
  if (!complete || input.stamp === undefined) return;
  const stamp_key = keyOf(input.stamp);
  dispatcher.stamp(() =>
    logs.some((log) => log.receipt.error !== undefined) ? [] : logs.map((log) => ({ stamp_key, read_id: log.readId })),
  );
}
