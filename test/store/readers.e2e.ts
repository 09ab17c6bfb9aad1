// A reader never stops a run.
import { spawnSync } from "node:child_process";
import {
  appendFileSync,
  chmodSync,
  lstatSync,
  readdirSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { openStore } from "../../src/store/open.js";
import { HOUR } from "../../src/time.js";
import { NOW, setUp } from "../notify/set-up.js";
import { CLI, cli, cliJson } from "../support/cli.js";
import { keepQuerying, openClient } from "../support/client.js";
import { killAt } from "../support/kill.js";
import { combinedLog } from "../support/traffic.js";

const [HEALTHY, OUTAGE] = [45 * 30, 3 * 30];

/** A database of the healthy hours, and a log that has since gained an outage. */
async function beforeTheOutage() {
  const site = await setUp();
  const log = site.file("access.log");
  writeFileSync(log, combinedLog(NOW - 48 * HOUR, NOW - 3 * HOUR));
  await cliJson(["ingest"], site.options);
  appendFileSync(
    log,
    combinedLog(NOW - 3 * HOUR, NOW, () => 503),
  );
  const db = site.file("crawlwatch.duckdb");
  const stored = async () => {
    const store = await openStore(db, { access: "read" });
    return (await store.one("SELECT count(*) AS n FROM crawl").finally(() => store.close())).n;
  };
  const leftovers = () => readdirSync(site.options.cwd).filter((name) => /\.(copy|tmp|waiting)$/.test(name));
  return { ...site, db, stored, leftovers };
}

test("with a client open, three runs at once load and mail once, and the client keeps its snapshot", async () => {
  const { smtp, options, file, db, stored, leftovers } = await beforeTheOutage();
  renameSync(db, file("real.duckdb"));
  symlinkSync("real.duckdb", db);
  chmodSync(db, 0o640);
  const client = await openClient(db);

  const runs = await Promise.all([1, 2, 3].map(() => cliJson(["run"], options)));
  expect(runs.map(({ ingest }) => ingest.added).sort()).toEqual([0, 0, OUTAGE]);
  expect(smtp.take()).toMatchObject([{ subject: expect.stringContaining("503") }]);
  expect([await client.count(), await stored()]).toEqual([HEALTHY, HEALTHY + OUTAGE]);
  expect([lstatSync(db).isSymbolicLink(), statSync(db).mode & 0o777, leftovers()]).toEqual([true, 0o640, []]);
});

test("kill -9 at each step of getting past a client loses and doubles nothing", async () => {
  const { smtp, options, db, stored, leftovers } = await beforeTheOutage();
  const steps = [
    { call: "linkSync", match: "\\.lock$" },
    { call: "copyFile", when: "after" },
    { call: "renameSync", match: "\\.copy$" },
    { call: "renameSync", match: "\\.copy$", when: "after" },
    // The next two leave a write-ahead log for the next client and the next copy.
    { call: "sql", match: "INSERT INTO request_rows" },
    { call: "sql", match: "^COMMIT", when: "after" },
    { call: "sql", match: "DELETE FROM outbox" },
  ];
  for (const step of steps) {
    const client = await openClient(db);
    const seen = await client.count();
    await killAt(step, ["run"], options);
    expect(await client.count()).toBe(seen);
    expect([HEALTHY, HEALTHY + OUTAGE]).toContain(await stored());
    await client.close();
  }
  await openClient(db);
  await cliJson(["run"], options);
  expect([await stored(), smtp.take().length]).toEqual([HEALTHY + OUTAGE, 1]);
  expect(leftovers()).toEqual([]);
});

test("without room for the copy, a run says so, and goes ahead once the client has left", async () => {
  const { smtp, options, db, stored, leftovers } = await beforeTheOutage();
  const client = await openClient(db);
  // A limit on file size makes the copy fail as a full disk does, and needs no privileges.
  const { status, stderr } = spawnSync(
    "sh",
    ["-c", 'ulimit -f 400; exec "$@"', "sh", process.execPath, CLI, "ingest"],
    {
      cwd: options.cwd,
      env: { ...process.env, CRAWLWATCH_LOCK_WAIT_SECONDS: "0.3" },
      encoding: "utf8",
    },
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(/locked by .*PID.*cannot be copied.*make room/)]);
  expect([await client.count(), await stored(), leftovers()]).toEqual([HEALTHY, HEALTHY, []]);
  await client.close();
  await cliJson(["run"], options);
  expect([await stored(), smtp.take().length]).toEqual([HEALTHY + OUTAGE, 1]);
});

test("a run gets its turn among other clients' short queries", async () => {
  const { smtp, options, db } = await beforeTheOutage();
  await Promise.all([1, 2, 3].map(() => keepQuerying(db)));
  expect((await cli(["run", "--quiet"], options)).code).toBe(0);
  expect(smtp.take()).toHaveLength(1);
});

test("our own readers let a waiting writer go first", async () => {
  const { db } = await beforeTheOutage();
  let isWritten = false;
  async function keepReading(delay: number) {
    for (await sleep(delay); !isWritten; ) {
      const store = await openStore(db, { access: "read" });
      await sleep(150);
      store.close();
    }
  }
  const readers = [0, 50, 100].map(keepReading);
  await sleep(200);
  const { ino } = statSync(db);
  const writing = openStore(db, { access: "write" }).finally(() => {
    isWritten = true;
  });
  (await writing).close();
  await Promise.all(readers);
  expect(statSync(db).ino).toBe(ino);
});
