import { statSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { packageFile } from "../../package-files.js";
import { TASK_BYTES } from "../piece.js";

const WORKER_FILE = packageFile("dist/worker.js");

let spare: Worker | undefined;

function mayBeLarge(path: string): boolean {
  try {
    const stats = statSync(path);
    return stats.isDirectory() || stats.size > TASK_BYTES;
  } catch {
    return false;
  }
}

/** Lets a scanning thread start while the database is being opened, if the first input may need one. */
export function startWorkerFor([path = ""]: string[]): void {
  if (spare !== undefined || !mayBeLarge(path)) return;
  spare = new Worker(WORKER_FILE).on("error", () => {
    spare = undefined;
  });
  spare.unref();
}

export function takeWorker(file?: string): Worker {
  if (file !== undefined || spare === undefined) return new Worker(file ?? WORKER_FILE);
  const worker = spare;
  spare = undefined;
  worker.ref();
  return worker;
}
