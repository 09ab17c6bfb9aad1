import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { expect, test } from "vitest";
import { openStore } from "../../src/store/open.js";
import { TEMPLATE } from "../../src/store/template.js";
import { cli, scratch } from "../support/cli.js";

test("a file from a newer version is refused and left as it is", async () => {
  const path = join(scratch(), "new.duckdb");
  const store = await openStore(path, { access: "write" });
  await store.run("INSERT INTO crawlwatch_migrations VALUES (999)");
  store.close();
  const before = readFileSync(path);
  for (const access of ["read", "write"] as const) {
    await expect(openStore(path, { access })).rejects.toThrow(/written by a newer crawlwatch \(format 999.*upgrade/);
  }
  expect(readFileSync(path).equals(before)).toBe(true);
});

test("somebody else's file is never written to", async () => {
  const folder = scratch();
  const instance = await DuckDBInstance.create(join(folder, "theirs.duckdb"));
  const connection = await instance.connect();
  await connection.run("CREATE TABLE orders (id INTEGER)");
  connection.closeSync();
  instance.closeSync();
  await expect(openStore(join(folder, "theirs.duckdb"), { access: "write" })).rejects.toThrow(/did not write/);

  for (const name of ["notes.txt", "data.csv"]) {
    writeFileSync(join(folder, name), "a,b\n1,2\n");
    await expect(openStore(join(folder, name), { access: "write" })).rejects.toThrow(name);
    expect(readFileSync(join(folder, name), "utf8")).toBe("a,b\n1,2\n");
  }
});

test("reading never creates a database", async () => {
  await expect(openStore(join(scratch(), "none.duckdb"), { access: "read" })).rejects.toThrow(/there is no database/);
});

test("a locked database is waited for, and then its holder is named", async () => {
  const cwd = scratch();
  const store = await openStore(join(cwd, "crawlwatch.duckdb"), { access: "write" });
  const { code, stderr } = await cli(["sql", "SELECT 1"], { cwd, env: { CRAWLWATCH_LOCK_WAIT_SECONDS: "0.5" } });
  store.close();
  expect(code).toBe(1);
  expect(stderr).toMatch(new RegExp(`waiting for.*\\n.*locked by .*PID ${process.pid}`));
});

test.each([0, 4096, 8192])("a database that was cut off after %i bytes of its headers is made anew", async (length) => {
  const path = join(scratch(), "cut.duckdb");
  writeFileSync(path, readFileSync(TEMPLATE).subarray(0, length));
  const store = await openStore(path, { access: "write" });
  expect(await store.all("FROM crawl")).toEqual([]);
  store.close();
});
