// Rewrites records of test/release after a deliberate correction. Commit each with its reason.
// Usage: npm run release-record -- NAME…   (CRAWLWATCH_DIST names another build to record)
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageFile } from "../src/package-files.js";
import { asRecorded } from "../test/release/as-recorded.js";
import { RECORD, releaseCases } from "../test/release/cases.js";

/** JSON with a row to a line, so that a correction is a small diff. */
function layOut(value: unknown, indent = ""): string {
  const line = JSON.stringify(value);
  if (value === null || typeof value !== "object" || line.length < 300) return line;
  const isList = Array.isArray(value);
  const parts = Object.entries(value).map(
    ([key, part]) => `${indent} ${isList ? "" : `${JSON.stringify(key)}: `}${layOut(part, `${indent} `)}`,
  );
  return `${isList ? "[" : "{"}\n${parts.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}

process.env.CRAWLWATCH_OFFLINE = "1";
const cwd = realpathSync(mkdtempSync(join(tmpdir(), "crawlwatch-")));
const chosen = process.argv.slice(2);
for (const [name, call] of releaseCases(process.env.CRAWLWATCH_DIST ?? packageFile("dist"), cwd)) {
  const result = await call();
  if (!chosen.includes(name) && !chosen.includes("all")) continue;
  const path = join(RECORD, `${name}.json`);
  // A correction leaves out what has been added since. Delete a record to take that in.
  const corrected = existsSync(path) ? asRecorded(result, JSON.parse(readFileSync(path, "utf8")), name) : result;
  writeFileSync(path, `${layOut(corrected)}\n`);
}
rmSync(cwd, { recursive: true });
