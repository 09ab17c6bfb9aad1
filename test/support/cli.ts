import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { packageFile } from "../../src/package-files.js";

export const CLI = packageFile("dist/cli.js");

/** A folder that is removed when the test ends. */
export function scratch(): string {
  const folder = mkdtempSync(join(tmpdir(), "crawlwatch-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

interface CliOptions {
  cwd: string;
  env?: Record<string, string | undefined>;
  input?: string | Buffer;
}

/** Starts the built command. `done` gives its exit code and output. */
export function startCli(args: string[], { cwd, env, input }: CliOptions) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...process.env, ...env } });
  let stdout = "";
  let stderr = "";
  child.stdout.setEncoding("utf8").on("data", (text) => {
    stdout += text;
  });
  child.stderr.setEncoding("utf8").on("data", (text) => {
    stderr += text;
  });
  child.stdin.on("error", () => {}).end(input);
  const done = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) =>
    child.on("close", (code) => resolve({ code, stdout, stderr })),
  );
  return { child, done };
}

export function cli(args: string[], options: CliOptions) {
  return startCli(args, options).done;
}

/** The JSON result of a command that must succeed. */
export async function cliJson(args: string[], options: CliOptions) {
  const { code, stdout, stderr } = await cli([...args, "--format", "json"], options);
  if (code !== 0) throw new Error(`crawlwatch ${args.join(" ")} exited with ${code}: ${stderr}`);
  return JSON.parse(stdout);
}
