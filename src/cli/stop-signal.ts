import { Failure } from "../errors.js";

/** Aborts on SIGTERM or Ctrl-C, so that work can end tidily. A second Ctrl-C ends the process at once. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  const stop = (name: string): void => controller.abort(new Failure(`stopped by ${name}; what was loaded is kept`));
  process.on("SIGTERM", stop).once("SIGINT", stop);
  return controller.signal;
}
