import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ingest } from "../../src/ingest/ingest.js";
import { line, START, setUp, storedPaths } from "../support/logs.js";

const DAY_SECONDS = 86_400;

/** A folder for each day of November 2026, and runs over them on a day of choice. */
async function datedFolders() {
  const { folder, write, store } = await setUp();
  function deliver(...days: number[]) {
    for (const day of days) {
      const path = `2026-11-${String(day).padStart(2, "0")}`;
      mkdirSync(join(folder, path));
      write(join(path, "a.log"), line(`/${day}`, { second: (day - 2) * DAY_SECONDS }));
    }
  }
  const runOn = (day: number, job = {}) =>
    ingest(store, [{ inputs: [join(folder, "{yyyy}-{MM}-{dd}")], options: {}, ...job }], {
      now: START + (day - 2) * DAY_SECONDS * 1000,
      offline: true,
      ranges: [],
    });
  const stored = async () => (await storedPaths(store)).map((path) => Number(path.slice(1))).sort((a, b) => a - b);
  return { deliver, runOn, stored };
}

test("date placeholders reach back over downtime, also when catching up was itself cut short", async () => {
  const { deliver, runOn, stored } = await datedFolders();
  deliver(2);
  await runOn(2);
  deliver(3, 4);
  await runOn(20);
  deliver(5, 12, 20);
  await runOn(20);
  expect(await stored()).toEqual([2, 3, 4, 5, 12, 20]);
});

test("a source's since bounds its first run, later listings are short, and --since goes back", async () => {
  const { deliver, runOn, stored } = await datedFolders();
  const since = "2026-11-05";
  deliver(2, 5, 12, 20);
  expect(await runOn(20, { since })).toMatchObject({ files: 3 });
  deliver(6, 18);
  expect(await runOn(21, { since })).toMatchObject({ files: 2, added: 1 });
  await runOn(21, { since, isBackfill: true });
  expect(await stored()).toEqual([5, 6, 12, 18, 20]);
});
