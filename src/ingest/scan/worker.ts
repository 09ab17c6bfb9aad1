// A scanning thread. It is sent the ranges, then answers each task in turn. It dies on any error, which the pool reports.
import { parentPort } from "node:worker_threads";
import type { Ranges } from "../../crawlers/ranges.js";
import { columnsOf, type Detail, type PieceToScan, type Scanned } from "../piece.js";
import { Scanner } from "./scanner.js";

export interface Task {
  pieces: PieceToScan[];
  detail: Detail;
  /** Holds the pieces that were copied. It goes back with the answer, to be used again. */
  buffer?: ArrayBuffer;
}

export interface Answer {
  scanned: Scanned;
  buffer?: ArrayBuffer;
}

function answerTask(scanner: Scanner, { pieces, detail, buffer }: Task): void {
  const scanned = scanner.scan(pieces, detail);
  const answer: Answer = { scanned, buffer };
  const columns = columnsOf(scanned).flatMap((values) =>
    "marks" in values ? [values.bytes.buffer, values.marks.buffer] : [values.buffer],
  );
  parentPort?.postMessage(answer, buffer === undefined ? columns : [...columns, buffer]);
}

let scanner: Scanner | undefined;

parentPort?.on("message", (message: Ranges | Task) => {
  if (scanner === undefined) scanner = new Scanner(message as Ranges);
  else answerTask(scanner, message as Task);
});
