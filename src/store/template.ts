import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { packageFile } from "../package-files.js";

/** An empty database that the build makes. Running the migrations takes longer than loading most logs does. */
export const TEMPLATE = packageFile("dist/empty.duckdb");

/** Starts a new database as a copy of the template. Where that cannot be done, opening it migrates it instead. */
export function copyTemplate(path: string): void {
  if (existsSync(path)) return;
  const copy = `${path}.${process.pid}.tmp`;
  try {
    // A write-ahead log without its database is of no use, and must not be replayed into the new one.
    rmSync(`${path}.wal`, { force: true });
    writeFileSync(copy, readFileSync(TEMPLATE), { flush: true });
    // A link appears whole, and never over a database that another process has just made.
    linkSync(copy, path);
  } catch {
    // Any real obstacle stops DuckDB too, which says what it is.
  } finally {
    if (existsSync(copy)) rmSync(copy);
  }
}
