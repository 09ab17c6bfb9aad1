import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Command } from "commander";
import { CONFIG_TEMPLATE } from "../config/template.js";
import { Failure } from "../errors.js";
import { CONFIG_FILES } from "./context.js";
import type { CommonFlags } from "./options.js";

export function define(command: Command): void {
  command.action((flags: CommonFlags) => {
    const file = flags.config ?? CONFIG_FILES.find((name) => existsSync(name)) ?? CONFIG_FILES[0];
    if (existsSync(file)) throw new Failure(`${file} already exists; edit it, or name another file with --config`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, CONFIG_TEMPLATE, { flag: "wx" });
    process.stdout.write(`Wrote ${file}. Name your logs under "sources", then try "crawlwatch run".\n`);
  });
}
