// Every field that the release gave is still there, with its value. `npm run release-record` corrects one record.
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { packageFile } from "../../src/package-files.js";
import { asRecorded } from "./as-recorded.js";
import { RECORD, releaseCases } from "./cases.js";

const cwd = realpathSync(mkdtempSync(join(tmpdir(), "crawlwatch-")));
afterAll(() => rmSync(cwd, { recursive: true }));

test.each(releaseCases(packageFile("dist"), cwd))("%s gives what the release gave", async (name, call) => {
  const recorded = JSON.parse(readFileSync(join(RECORD, `${name}.json`), "utf8"));
  expect(asRecorded(await call(), recorded, name)).toEqual(recorded);
});
