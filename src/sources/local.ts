import { type BigIntStats, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { isNamedBefore } from "./dates.js";
import { fileInput, fileProblem, pipeInput } from "./file.js";
import type { Input, UnlistedInput } from "./input.js";
import { isLitter } from "./litter.js";

/** A database with its write-ahead log, and what a writer keeps beside it. */
const OWN_SUFFIXES = ["", ".wal", ".tmp", ".spill", ".lock", ".copy", ".waiting", ".outbox.json"];

export function isGlob(path: string): boolean {
  return /[*?[{]/.test(path);
}

/** The inputs at a path or glob. `older` stands for each file from before `since`, in epoch milliseconds. */
export async function* listLocal(
  spec: string,
  since: number,
  ownFiles: string[],
): AsyncIterable<Input | UnlistedInput | "older"> {
  // Closing any handle on the database would release this process's lock on it, so it must not even be opened.
  const own = new Set(ownFiles.flatMap((path) => OWN_SUFFIXES.map((suffix) => resolve(path) + suffix)));
  const seen = new Set<string>();
  const isWanted = (path: string): boolean => !isLitter(basename(path)) && !own.has(path);

  function* visit(path: string, isNamed: boolean): Iterable<Input | UnlistedInput | "older"> {
    try {
      const stats = statSync(path, { bigint: true });
      if (!isFirstVisit(path, stats)) return;
      if (stats.isDirectory()) {
        const children = readdirSync(path).map((name) => join(path, name));
        for (const child of children.sort().filter(isWanted)) yield* visit(child, false);
      } else if (stats.isFile())
        yield stats.mtimeMs < since || isNamedBefore(basename(path), since) ? "older" : fileInput(path, stats);
      // A pipe that merely lies in a folder might never be written to.
      else if (isNamed) yield pipeInput(path);
    } catch (error) {
      yield { name: path, error: fileProblem(error) };
    }
  }

  /** Links can lead in a circle, and a glob can match both a folder and what is in it. */
  function isFirstVisit(path: string, stats: BigIntStats): boolean {
    const key = stats.isDirectory() ? realpathSync(path) : path;
    return !seen.has(key) && Boolean(seen.add(key));
  }

  if (existsSync(spec) || !isGlob(spec)) return yield* visit(resolve(spec), true);
  const { glob } = await import("tinyglobby");
  // The folders that exist are taken as they are written, even if called "logs (1)" or "[old]".
  let cwd = dirname(resolve(spec));
  while (!existsSync(cwd) && cwd !== dirname(cwd)) cwd = dirname(cwd);
  const pattern = relative(cwd, spec).split(sep).join("/");
  const matches = await glob(pattern, { cwd, absolute: true, onlyFiles: false, expandDirectories: false });
  for (const path of matches
    .map((match) => resolve(match))
    .sort()
    .filter(isWanted))
    yield* visit(path, false);
}
