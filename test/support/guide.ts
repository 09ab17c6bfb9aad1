import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { packageFile } from "../../src/package-files.js";
import { CLI, scratch } from "./cli.js";

/**
 * Does what a guide in docs/ says, in a new folder that has the samples. It runs each line of an `sh` block, which must
 * exit with 0, and saves any other block whose first line is a comment with a file's name. Gives the folder, and what
 * the command that starts with some words printed.
 */
export async function followGuide(name: string, env: Record<string, string> = {}) {
  const cwd = scratch();
  const bin = join(scratch(), "bin");
  mkdirSync(bin);
  writeFileSync(join(bin, "crawlwatch"), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, { mode: 0o755 });
  for (const folder of ["sample-logs", "sample-exports"]) symlinkSync(packageFile(folder), join(cwd, folder));
  const options = { cwd, env: { ...process.env, PATH: bin + delimiter + process.env.PATH, ...env }, maxBuffer: 1e8 };

  const printed: [command: string, stdout: string][] = [];
  const guide = readFileSync(packageFile(`docs/${name}`), "utf8");
  for (const [, language, text] of guide.matchAll(/^```(\w*)\n(.*?)^```$/gms)) {
    const file = /^(?:#|--|\/\/) ([\w.-]+\.\w+)\n/.exec(text)?.[1];
    if (language === "sh") {
      for (const command of text.split(/(?<!\\)\n/).filter(Boolean)) {
        printed.push([command, (await promisify(execFile)("sh", ["-c", command], options)).stdout]);
      }
    } else if (file) writeFileSync(join(cwd, file), text);
  }
  function outputOf(start: string) {
    const found = printed.find(([command]) => command.startsWith(start));
    if (!found) throw new Error(`${name} has no command that starts with ${start}`);
    return found[1];
  }
  return { cwd, outputOf };
}
