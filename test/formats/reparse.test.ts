import { expect, test } from "vitest";
import { load, setUp } from "../support/logs.js";
import { ADDRESSES } from "../support/site.js";

const record = (reqPath, isMidgress) =>
  `${JSON.stringify({ reqTimeSec: "1793613600", cliIP: ADDRESSES.googlebot, reqPath, statusCode: "200", UA: "Googlebot", isMidgress })}\n`;

test("an earlier release's rows stay until --reparse, which replaces or removes them once", async () => {
  const { store, write } = await setUp();
  const log = write("a.log", record("a", "0") + record("b", "1"));
  // Read as plain columns, the midgress record gives a row, as it once did.
  await load(store, log, { logFormat: "columns", columns: { ts: "reqTimeSec", path: "reqPath" } });
  const { options } = await store.one("SELECT options FROM reads");
  const earlier = { ...JSON.parse(options), logFormat: undefined, columns: undefined, parsers: 1 };
  await store.run("UPDATE reads SET options = $options", { options: JSON.stringify(earlier) });
  const paths = async () => (await store.all("SELECT path FROM requests ORDER BY path")).map(({ path }) => path);

  expect(await load(store, log)).toMatchObject({ unchanged: 1 });
  expect(await paths()).toEqual(["a", "b"]);
  expect(await load(store, log, { reparse: true })).toMatchObject({ added: 0, replaced: 1, dropped: { midgress: 1 } });
  expect(await paths()).toEqual(["/a"]);
  expect(await load(store, log, { reparse: true })).toMatchObject({ added: 0, replaced: 0 });
  expect(await load(store, log)).toMatchObject({ unchanged: 1 });
});
