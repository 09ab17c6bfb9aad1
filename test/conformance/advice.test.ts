// What the checks tell the owners of real sites.
import { expect, test } from "vitest";
import { createContext } from "../../src/app/context.js";
import { pageOf } from "../../src/app/page.js";
import { findingsIn } from "../diagnosis/site.js";
import { load, setUp } from "../support/logs.js";
import { SHARED } from "../support/shared.js";

test.each([
  ["real-logs/elastic-2015", { "oversize-files": "/misc/sample.log at 54.3 MB" }],
  ["real-logs/ployt0-2022", { "dead-urls": "/feed/ with 467 requests" }],
  ["real-logs/advertools-dreamhost-2023", {}],
  ["long-logs/logged-twice-2021", { "resource-failures": "/all.css", "dead-urls": "/favicon.ico" }],
  ["long-logs/outages-2021", { "resource-failures": "jquery.prettyPhoto.js" }],
])("%s", async (name, expected) => {
  const { store } = await setUp();
  await load(store, `${SHARED}/public/${name}.log.gz`);
  const found = (await findingsIn(store)).filter(({ state }) => state === "found");
  expect(Object.fromEntries(found.map(({ check, summary }) => [check, summary]))).toEqual(
    Object.fromEntries(Object.entries(expected).map(([check, words]) => [check, expect.stringContaining(words)])),
  );
  const context = await createContext(
    { offline: true },
    { log: { info() {}, warn() {}, error() {} }, fail: expect.fail },
  );
  const page = await pageOf(context, store, {});
  for (const words of Object.values(expected)) expect(page).toContain(words);
});
