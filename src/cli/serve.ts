import { once } from "node:events";
import { type Command, InvalidArgumentError } from "commander";
import { type CommonOptions, createContext } from "../app/context.js";
import { messageOf } from "../errors.js";
import { LOCK_WAIT_MS } from "../server/errors.js";
import { type ListenOptions, listen } from "../server/listen.js";
import { log } from "./log.js";
import { stopSignal } from "./stop-signal.js";

const DEFAULT_PORT = 8470;

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

async function run(flags: CommonOptions & ListenOptions): Promise<void> {
  const fail = (problems: string[]): void => {
    for (const problem of problems) log.error(problem);
  };
  const context = await createContext({ ...flags, lockWaitMs: LOCK_WAIT_MS }, { log, fail });
  const stopped = once(stopSignal(), "abort");
  const server = await listen(context, { ...flags, token: process.env.CRAWLWATCH_TOKEN?.trim() || undefined });
  process.stdout.write(`${server.url}\n`);
  // Opening it now upgrades an older file before the first page needs it, and tells of a missing or damaged one.
  await context.withStore("read", async () => {}).catch((error: unknown) => log.warn(messageOf(error)));
  await stopped;
  await server.close();
}

export function define(command: Command): void {
  command
    .option("--port <number>", "the port; 0 picks a free one", parsePort, DEFAULT_PORT)
    .option("--listen <address>", "the address; any but loopback needs CRAWLWATCH_TOKEN", "127.0.0.1")
    .action(run);
}
