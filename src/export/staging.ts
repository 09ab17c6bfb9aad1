import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { makeFolder } from "../make-folder.js";

/** Query engines pass over names that start with a dot. */
const PREFIX = ".crawlwatch-export-";

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Runs `work` in a new folder inside `parent`, and clears away what killed exports left there. */
export async function withStaging<T>(parent: string, work: (folder: string) => Promise<T>): Promise<T> {
  makeFolder(parent);
  for (const name of readdirSync(parent).filter((name) => name.startsWith(PREFIX))) {
    const pid = Number.parseInt(name.slice(PREFIX.length), 10);
    // In a container, every run can have the same process id.
    if (pid === process.pid || !isRunning(pid)) rmSync(join(parent, name), { recursive: true, force: true });
  }
  const folder = mkdtempSync(join(parent, `${PREFIX}${process.pid}-`));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
