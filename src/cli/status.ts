import type { Command } from "commander";
import type { CommonOptions } from "../app/context.js";
import { readStatus } from "../app/status.js";
import { statusOutput } from "../render/status.js";
import { contextOf } from "./context.js";
import { addOutputFlags, type OutputFlags } from "./options.js";
import { print } from "./print.js";

export function define(command: Command): void {
  addOutputFlags(command).action(async (flags: CommonOptions & OutputFlags) => {
    const { config, withStore } = await contextOf(flags);
    const status = await withStore("read", (store) => readStatus(store, config));
    await print(statusOutput(status, Date.now(), config.timezone), flags);
  });
}
