import { existsSync } from "node:fs";
import { Failure } from "../errors.js";
import { isUrl, withoutCredentials } from "./buckets/url.js";
import { expandDates } from "./dates.js";
import { pipeInput } from "./file.js";
import type { Input, UnlistedInput } from "./input.js";
import { isGlob, listLocal } from "./local.js";

export interface ListOptions {
  /** A day or an ISO time. Files and objects last written or named before it are passed over. */
  since?: string;
  now: number;
  /** How far the source has been read. Date placeholders start a little before it, or without it at `since`. */
  lastRead?: number;
  /** The database and the configuration file, which a folder or glob must not offer as logs. */
  ownFiles?: string[];
}

/** Everything that a path, folder, glob, bucket URL or `-` stands for, in the order of the names. */
export async function* listInputs(spec: string, options: ListOptions): AsyncIterable<Input | UnlistedInput> {
  if (spec === "-" || spec === "/dev/stdin") return yield pipeInput("-");
  const name = isUrl(spec) ? withoutCredentials(spec) : spec;
  const since = options.since ? Date.parse(options.since) : Number.NEGATIVE_INFINITY;
  const paths = existsSync(spec) ? [spec] : expandDates(spec, since, options.now, options.lastRead);
  const isDated = paths[0] !== spec;

  async function* list(): AsyncIterable<Input | UnlistedInput | "older"> {
    if (isUrl(spec)) {
      const [{ openBucket }, { listObjects }] = await Promise.all([
        import("./buckets/bucket.js"),
        import("./buckets/objects.js"),
      ]);
      const bucket = await openBucket(spec);
      for (const url of paths) yield* listObjects(bucket, url, since);
    } else {
      // A day without logs is no error.
      const present = paths.filter((path) => !isDated || isGlob(path) || existsSync(path));
      for (const path of present) yield* listLocal(path, since, options.ownFiles ?? []);
    }
  }

  let isEmpty = true;
  try {
    for await (const input of list()) {
      isEmpty = false;
      if (input !== "older") yield input;
    }
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return yield { name, error: error.message };
  }
  if (!isEmpty) return;
  if (isDated)
    yield { name, error: `nothing is at ${paths[0]} or any later date; check the path, or set an earlier --since` };
  else if (isUrl(spec)) yield { name, error: "no object matches this path; check it" };
  else
    yield {
      name,
      error: `${existsSync(spec) ? "the folder holds no files" : "no file matches this pattern"}; check the path`,
    };
}
