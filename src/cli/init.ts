import { existsSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Command } from "commander";
import { CONFIG_FILES, type CommonOptions } from "../app/context.js";
import { CONFIG_TEMPLATE } from "../config/template.js";
import { Failure } from "../errors.js";
import { makeFolder } from "../make-folder.js";

export function define(command: Command): void {
  command.action((flags: CommonOptions) => {
    const file = flags.config ?? CONFIG_FILES.find((name) => existsSync(name)) ?? CONFIG_FILES[0];
    if (existsSync(file)) throw new Failure(`${file} already exists; edit it, or name another file with --config`);
    makeFolder(dirname(file));
    writeFileSync(file, CONFIG_TEMPLATE, { flag: "wx" });
    process.stdout.write(`Wrote ${file}. Name your logs under "sources", then try "crawlwatch run".\n`);
  });
}
