// Every field that the release gave is still there, with its value. `npm run release-record` corrects one record.
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { packageFile } from "../../src/package-files.js";
import { RECORD, releaseCases } from "./cases.js";

const cwd = realpathSync(mkdtempSync(join(tmpdir(), "crawlwatch-")));
afterAll(() => rmSync(cwd, { recursive: true }));

/** The lists that may gain entries, with what tells one entry from another. */
const OPEN_LISTS = {
  findings: ({ check, host }) => `${check} ${host}`,
  notes: String,
  columns: String,
  "report-list": ({ name }) => name,
};

/** The result without what was added since the record, and with sums that differ in their last digits made equal. */
function asRecorded(now, then, key: string) {
  if (typeof now === "number" && Math.abs(now - then) <= 1e-9 * Math.abs(now)) return then;
  if (now === null || then === null || typeof now !== "object" || typeof then !== "object") return now;
  if (!Array.isArray(now)) {
    return Object.fromEntries(Object.keys(then).map((name) => [name, asRecorded(now[name], then[name], name)]));
  }
  const idOf = OPEN_LISTS[key];
  const kept = idOf ? now.filter((entry) => then.some((earlier) => idOf(earlier) === idOf(entry))) : now;
  return kept.map((entry, index) => asRecorded(entry, then[index], ""));
}

test.each(releaseCases(packageFile("dist"), cwd))("%s gives what the release gave", async (name, call) => {
  const recorded = JSON.parse(readFileSync(join(RECORD, `${name}.json`), "utf8"));
  expect(asRecorded(await call(), recorded, name)).toEqual(recorded);
});
