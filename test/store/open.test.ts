import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { describe, expect, test } from "vitest";
import { packageFile } from "../../src/package-files.js";
import { threadsFor } from "../../src/store/engine.js";
import { openStore, withStore } from "../../src/store/open.js";
import { TEMPLATE } from "../../src/store/template.js";
import { setUp } from "../notify/set-up.js";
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

test("a query that does not fit in memory is told how to get more", async () => {
  const path = join(scratch(), "small.duckdb");
  const tooMuch = (store) => store.run("SELECT list(range) FROM range(100000000)");
  await expect(withStore(path, { access: "write", memoryLimit: "50MB" }, tooMuch)).rejects.toThrow(
    /a query on .*small.duckdb needs more memory than memoryLimit allows; raise it/,
  );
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

test("an empty file is made anew, with a notice", async () => {
  const path = join(scratch(), "empty.duckdb");
  writeFileSync(path, "");
  const notices = [];
  const store = await openStore(path, { access: "write", onNotice: (notice) => notices.push(notice) });
  expect(await store.all("FROM crawl")).toEqual([]);
  expect(notices).toEqual([expect.stringContaining("was an empty file")]);
  store.close();
});

describe("a damaged database is never overwritten", () => {
  async function filled() {
    const path = join(scratch(), "site.duckdb");
    await withStore(path, { access: "write" }, (store) =>
      store.run("CREATE TABLE filler AS SELECT random() FROM range(500000)"),
    );
    return path;
  }

  async function expectRefused(path: string, message: RegExp) {
    const before = readFileSync(path);
    for (const access of ["read", "write"] as const) await expect(openStore(path, { access })).rejects.toThrow(message);
    expect(readFileSync(path).equals(before)).toBe(true);
  }

  test.each([5000, 12_288, 0.5, 0.9])("when it is cut to %d", async (length) => {
    const path = await filled();
    // A second checkpoint moves the catalogue forward, into the blocks that the first one freed.
    await withStore(path, { access: "write" }, (store) => store.run("INSERT INTO filler VALUES (1)"));
    truncateSync(path, length < 1 ? Math.floor(statSync(path).size * length) : length);
    await expectRefused(path, /site\.duckdb is damaged.*restore it from a backup/);
  });

  test("when a backup lies beside a later write-ahead log", async () => {
    const path = await filled();
    const backup = readFileSync(path);
    const log = await withStore(path, { access: "write" }, async (store) => {
      await store.run("INSERT INTO filler VALUES (1); CHECKPOINT; INSERT INTO filler VALUES (2)");
      return readFileSync(`${path}.wal`);
    });
    writeFileSync(path, backup);
    writeFileSync(`${path}.wal`, log);
    await expectRefused(path, /site\.duckdb\.wal does not belong.*delete/);
  });

  test("and a run fails and mails that", async () => {
    const { smtp, file, options } = await setUp();
    writeFileSync(file("crawlwatch.duckdb"), readFileSync(TEMPLATE).subarray(0, 5000));
    expect((await cli(["run", "--quiet"], options)).code).toBe(1);
    expect(smtp.take()).toMatchObject([{ text: expect.stringContaining("restore it from a backup") }]);
    expect(statSync(file("crawlwatch.duckdb")).size).toBe(5000);
  });
});

test("a definition that differs is replaced, and an analyst's own view stays", async () => {
  const path = join(scratch(), "site.duckdb");
  await withStore(path, { access: "write" }, (store) =>
    store.run(`CREATE VIEW mine AS SELECT count(*) AS n FROM crawl; CREATE OR REPLACE MACRO is_bad(answer) AS NULL;
      UPDATE crawlwatch_definitions SET hash = 'earlier' WHERE name = 'is_bad'`),
  );
  const row = await withStore(path, { access: "read" }, (store) =>
    store.one("SELECT n, is_bad('gone') AS bad FROM mine"),
  );
  expect(row).toEqual({ n: 0, bad: true });
});

test("threads are bound by the memory limit, and no query sets them", () => {
  expect(["400MB", "2 GB", "1GiB", "64MB", "20GB"].map((limit) => threadsFor(limit, 32))).toEqual([4, 20, 10, 1, 32]);
  const files = readdirSync(packageFile("queries"), { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".sql"),
  );
  expect(
    files.filter((file) => /SET (GLOBAL )?threads/.test(readFileSync(packageFile(`queries/${file}`), "utf8"))),
  ).toEqual([]);
});
