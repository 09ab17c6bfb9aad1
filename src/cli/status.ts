import type { Command } from "commander";
import { readStatus } from "../notify/status.js";
import { statusOutput } from "../render/status.js";
import { createContext } from "./context.js";
import { addOutputFlags, type CommonFlags, type OutputFlags } from "./options.js";
import { print } from "./print.js";

export function define(command: Command): void {
  addOutputFlags(command).action(async (flags: CommonFlags & OutputFlags) => {
    const { config, withStore } = await createContext(flags);
    const status = await withStore("read", (store) => readStatus(store, config));
    await print(statusOutput(status, Date.now(), config.timezone), flags);
  });
}
