// The command line and the scanning threads each run from one bundle, with the bytecode that the build made of it.
// Finding and compiling them as modules would take longer than most commands' own work.
import { createRequire } from "node:module";
import type { Script } from "node:vm";

// An import of a built-in module would also load all that its getters give.
const require = createRequire(import.meta.url);
const fs: typeof import("node:fs") = require("node:fs");
const vm: typeof import("node:vm") = require("node:vm");

/** Bytecode fits only the Node that made it. Any other compiles the source. */
export function bytecodeFile(bundle: string): string {
  return `${bundle}.${process.platform}-${process.arch}-${process.version}.bytecode`;
}

export function compileBundle(bundle: string): Script {
  const cachedData = fs.existsSync(bytecodeFile(bundle)) ? fs.readFileSync(bytecodeFile(bundle)) : undefined;
  return new vm.Script(fs.readFileSync(bundle, "utf8"), { filename: bundle, cachedData });
}

export function runBundle(name: string): Script {
  const script = compileBundle(require.resolve(`./${name}.bundle`));
  script.runInThisContext()(require, import.meta.url);
  return script;
}
