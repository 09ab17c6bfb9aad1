// Makes the bytecode that src/bundle.ts starts from. V8 compiles a function when it is first called, and saves only those.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import { bytecodeFile, compileBundle } from "../src/bundle.js";
import { packageFile } from "../src/package-files.js";

export function saveAllBytecode(name: string): void {
  const bundle = packageFile(`dist/${name}.bundle`);
  setFlagsFromString("--no-lazy");
  const script = compileBundle(bundle);
  // Bytecode is stamped with the flags, which must be those that it is read under.
  setFlagsFromString("--lazy");
  writeFileSync(bytecodeFile(bundle), script.createCachedData());
}

const LINE = '66.249.66.1 - - [01/Aug/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 9000 "-" "Googlebot/2.1"\n';

/** Saves what a nightly run calls. All of the command line would take four times as long to read. */
export function saveBytecodeOfRun(): void {
  const cwd = mkdtempSync(join(tmpdir(), "crawlwatch-build-"));
  const files = {
    "access.log": LINE,
    "crawlwatch.yaml": "offline: true\nsources:\n  - { name: site, input: access.log, host: www.example.com }\n",
    "run.mjs": `
      import { writeFileSync } from "node:fs";
      import { script } from ${JSON.stringify(pathToFileURL(packageFile("dist/cli.js")))};
      const file = ${JSON.stringify(bytecodeFile(packageFile("dist/cli.bundle")))};
      process.on("exit", () => writeFileSync(file, script.createCachedData()));`,
  };
  // With the user's own variables, the run would call their webhook and heartbeat.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("CRAWLWATCH_")));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    execFileSync(process.execPath, ["run.mjs", "run"], { cwd, env, stdio: "pipe", encoding: "utf8" });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
