import { statSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { packageFile } from "../../package-files.js";
import { TASK_BYTES } from "../piece.js";
import type { WarmUp } from "./warm-up.js";

const WORKER_FILE = packageFile("dist/worker.js");

let spare: Worker | undefined;

function sizeOf(path: string): number {
  try {
    return statSync(path).size;
  } catch {
    return 0;
  }
}

/** Lets a scanning thread start and warm up while the database is being opened, if the first input may need one. */
export function startWorkerFor([path = ""]: string[], { visits, logFormat }: WarmUp["options"]): void {
  const size = sizeOf(path);
  if (spare !== undefined || size <= TASK_BYTES) return;
  const workerData: WarmUp = { path, size, options: { visits, logFormat } };
  spare = new Worker(WORKER_FILE, { workerData }).on("error", () => {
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
