import type { Progress } from "../ingest/ingest.js";
import { formatBytes } from "../wording.js";

const REDRAW_MS = 100;
const BAR_WIDTH = 24;
const ERASE_LINE = "\r\x1b[K";

export interface ProgressBar {
  update(progress: Progress): void;
  erase(): void;
}

/** A bar on stderr, if that is a terminal. A job that is over in a moment never shows one. */
export function createProgressBar(): ProgressBar {
  const started = performance.now();
  let drawnAt = started;
  return {
    update({ done, total }) {
      const now = performance.now();
      if (!process.stderr.isTTY || now - drawnAt < REDRAW_MS) return;
      drawnAt = now;
      const rate = `${formatBytes((done * 1000) / (now - started))}/s`;
      const filled = Math.round((BAR_WIDTH * done) / total);
      // A pipe has no known size.
      const text =
        filled <= BAR_WIDTH
          ? `${"█".repeat(filled).padEnd(BAR_WIDTH, "░")} ${formatBytes(done)} of ${formatBytes(total)}, ${rate}`
          : `${formatBytes(done)} read, ${rate}`;
      process.stderr.write(ERASE_LINE + text.slice(0, (process.stderr.columns || 80) - 1));
    },
    erase() {
      if (drawnAt !== started) process.stderr.write(ERASE_LINE);
    },
  };
}
