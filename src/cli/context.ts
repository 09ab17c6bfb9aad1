import { type CommonOptions, type Context, createContext } from "../app/context.js";
import { log } from "./log.js";

/** A failure that does not stop a command is logged, and makes its exit code 1. */
export function contextOf(flags: CommonOptions): Promise<Context> {
  return createContext(flags, {
    log,
    fail(problems) {
      for (const problem of problems) log.error(problem);
      process.exitCode = 1;
    },
  });
}
