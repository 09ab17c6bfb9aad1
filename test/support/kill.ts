import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { packageFile } from "../../src/package-files.js";
import { startCli } from "./cli.js";

/** Runs a command up to a step (see kill-at.mjs), and fails unless it was killed there. */
export async function killAt(step: object, args: string[], { cwd, env }: { cwd: string; env?: object }) {
  const NODE_OPTIONS = `--import=${pathToFileURL(packageFile("test/support/kill-at.mjs"))}`;
  const { child, done } = startCli(args, { cwd, env: { ...env, NODE_OPTIONS, KILL_AT: JSON.stringify(step) } });
  const { stderr } = await done;
  expect(child.signalCode, `${JSON.stringify(step)} was never reached: ${stderr}`).toBe("SIGKILL");
}
