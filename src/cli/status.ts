import type { Command } from "commander";
import type { CommonOptions } from "../app/context.js";
import { readStatus } from "../app/status.js";
import { OUTPUT_FORMATS } from "../render/output.js";
import { statusOutput } from "../render/status.js";
import { contextOf } from "./context.js";
import { addOutputFlags, type OutputFlags } from "./output-flags.js";
import { emit, print } from "./print.js";

type StatusFlags = CommonOptions & (OutputFlags | { format: "prometheus"; out?: string });

async function run(flags: StatusFlags): Promise<void> {
  const context = await contextOf(flags);
  if (flags.format === "prometheus" || (flags.format === undefined && flags.out?.endsWith(".prom"))) {
    const { metrics } = await import("../app/metrics.js");
    return emit([await metrics(context)], flags.out);
  }
  const { config, withStore } = context;
  const status = await withStore("read", (store) => readStatus(store, config));
  await print(statusOutput(status, Date.now(), config.timezone), flags);
}

export function define(command: Command): void {
  addOutputFlags(command, [...OUTPUT_FORMATS, "prometheus"]).action(run);
}
