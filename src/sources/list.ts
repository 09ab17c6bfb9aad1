import { existsSync } from "node:fs";
import { pipeInput } from "./file.js";
import type { Input, UnlistedInput } from "./input.js";
import { listLocal } from "./local.js";

export interface ListOptions {
  /** A day or an ISO time. Files and objects last written before it are passed over. */
  since?: string;
  now: number;
  /** The database and the configuration file, which a folder or glob must not offer as logs. */
  ownFiles?: string[];
}

/** Everything that a path, folder, glob or `-` stands for, in the order of the names. */
export async function* listInputs(spec: string, options: ListOptions): AsyncIterable<Input | UnlistedInput> {
  if (spec === "-" || spec === "/dev/stdin") return yield pipeInput("-");
  const since = options.since ? Date.parse(options.since) : Number.NEGATIVE_INFINITY;
  let isEmpty = true;
  for await (const input of listLocal(spec, since, options.ownFiles ?? [])) {
    isEmpty = false;
    if (input !== "older") yield input;
  }
  if (isEmpty) {
    const cause = existsSync(spec) ? "the folder holds no files" : "no file matches this pattern";
    yield { name: spec, error: `${cause}; check the path` };
  }
}
