import { createRequire } from "node:module";
import type { Logger } from "pino";
import type { Log } from "../app/context.js";
import { printable } from "../render/text.js";

type Level = keyof Log;

const PREFIXES: Record<Level, string> = { info: "", warn: "warning: ", error: "error: " };

let logger: Logger | undefined;

function write(level: Level, message: string): void {
  if (process.stderr.isTTY) {
    // Erasing the line first removes a progress bar.
    process.stderr.write(`\r\x1b[K${PREFIXES[level]}${message.split("\n").map(printable).join("\n")}\n`);
    return;
  }
  if (logger === undefined) {
    // Loaded on first use, since most commands log nothing.
    const pino: typeof import("pino") = createRequire(import.meta.url)("pino");
    logger = pino(
      {
        base: undefined,
        timestamp: pino.stdTimeFunctions.isoTime,
        formatters: { level: (label) => ({ level: label }) },
      },
      process.stderr,
    );
  }
  logger[level](printable(message.replaceAll("\n", " ")));
}

/** Writes to stderr: sentences on a terminal, JSON lines anywhere else. */
export const log: Log = {
  info: (message) => write("info", message),
  warn: (message) => write("warn", message),
  error: (message) => write("error", message),
};
