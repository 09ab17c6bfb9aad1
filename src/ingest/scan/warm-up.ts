import { closeSync, openSync, readSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { ReadOptions } from "../../config/config.js";
import { detectLayout } from "../../formats/detect.js";
import { type ReadSettings, TASK_BYTES } from "../piece.js";
import type { Scanner } from "./scanner.js";

const PIECE_BYTES = TASK_BYTES / 4;
const HEAD_BYTES = 16 << 10;
/** By then V8 has compiled the hot code. */
const MOST_BYTES = 128e6;

export interface WarmUp {
  path: string;
  size: number;
  options: Pick<ReadOptions, "visits" | "logFormat">;
}

/**
 * Scans the start of a plain file and throws the result away, so that V8 compiles the hot code while the database is
 * being opened and a core is idle. Throws if the file is anything but a plain log.
 */
export async function warmUp(
  scanner: Scanner,
  { path, size, options }: WarmUp,
  isWanted: () => boolean,
): Promise<void> {
  const fd = openSync(path, "r");
  try {
    const head = Buffer.alloc(HEAD_BYTES);
    readSync(fd, head);
    const layout = detectLayout(head.toString("latin1").split(/\r?\n/).slice(0, -1), options);
    if (layout === null) return;
    const settings = JSON.stringify({ options, layout } satisfies ReadSettings);
    const piece = { length: PIECE_BYTES, readId: 0, settings, listUnkept: false, countFrom: 0 };
    for (let offset = 0; offset + PIECE_BYTES <= Math.min(size, MOST_BYTES); offset += PIECE_BYTES) {
      await nextTurn();
      if (!isWanted()) return;
      scanner.scan([{ ...piece, offset, content: { fd, position: offset } }], "sparse");
    }
  } finally {
    closeSync(fd);
  }
}
