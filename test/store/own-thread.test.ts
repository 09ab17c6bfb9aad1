import { expect, test } from "vitest";
import { onOwnThread } from "../../src/store/own-thread.js";
import { openSite } from "../support/site.js";

test("DuckDB's threads are idle during the work, and back after it, also when it fails", async () => {
  const store = await openSite();
  const count = () => store.one("SELECT current_setting('threads') - current_setting('external_threads') AS working");
  const before = await count();
  expect(await onOwnThread(store, count)).toEqual({ working: 0 });
  expect(await count()).toEqual(before);
  await expect(onOwnThread(store, () => store.run("SELECT error('broken')"))).rejects.toThrow("broken");
  expect(await count()).toEqual(before);
  const inTransaction = store.transaction(() => onOwnThread(store, () => store.run("SELECT error('broken')")));
  await expect(inTransaction).rejects.toThrow("broken");
});
