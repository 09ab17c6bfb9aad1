// A scanning thread. It answers each task in turn, and dies on any error, which the pool reports.
import { parentPort, workerData } from "node:worker_threads";
import type { Ranges } from "../../crawlers/ranges.js";
import type { PieceToScan, Scanned } from "../piece.js";
import { Scanner } from "./scanner.js";

export interface Task {
  pieces: PieceToScan[];
  /** Holds the pieces that are in memory. It goes back with the answer, to be used again. */
  buffer?: ArrayBuffer;
}

export interface Answer {
  scanned: Scanned;
  buffer?: ArrayBuffer;
}

const scanner = new Scanner(workerData as Ranges);

parentPort?.on("message", ({ pieces, buffer }: Task) => {
  const scanned = scanner.scan(pieces);
  const answer: Answer = { scanned, buffer };
  const columns = scanned.batch.blocks
    .flatMap((block) => Object.values(block.columns))
    .flatMap((values) => ("marks" in values ? [values.bytes.buffer, values.marks.buffer] : [values.buffer]));
  parentPort?.postMessage(answer, buffer === undefined ? columns : [...columns, buffer]);
});
