// Whatever goes wrong, no request is lost or doubled.
import { spawnSync } from "node:child_process";
import { renameSync, truncateSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-files.js";
import { CLI, cli, cliJson } from "../support/cli.js";
import { killAt } from "../support/kill.js";
import { line, lines, load, setUp, storedPaths } from "../support/logs.js";

const FINGERPRINT = `SELECT count(*) AS requests, count(DISTINCT url) AS urls, count_if(purpose = 'Discovery') AS firsts,
  sum(hash(ts, url, purpose) % 1000003) AS hash, (SELECT count(*) FROM rejected) AS rejected FROM crawl`;

/** More rows than one insert takes, so that some are in the open transaction before the log ends. */
const LARGE = 300_000;
let largeLog: string | undefined;
const large = () => (largeLog ??= lines(LARGE));

async function count(store) {
  return (await store.one("SELECT count(*) AS n FROM crawl")).n;
}

test("after kill -9 in mid-transaction and in mid-commit, running again gives the result of one clean run", async () => {
  const { folder: cwd, write } = await setUp();
  const inputs = [
    write("large.log", `${large()}cut Googlebot/2.1\n`),
    ...Array.from({ length: 30 }, (_, index) =>
      write(`${index}.gz`, gzipSync(lines(50, `p`, LARGE - 25 + index * 50).replaceAll("200", "404"))),
    ),
    write("other.log.gz", gzipSync(lines(40_000, "q"), { level: 1 })),
  ];
  await cliJson(["ingest", ...inputs, "--db", "clean.duckdb"], { cwd });
  const clean = await cliJson(["sql", FINGERPRINT, "--db", "clean.duckdb"], { cwd });
  expect(clean[0]).toMatchObject({ requests: LARGE + 41_500, rejected: 1 });

  const steps = [
    { match: "INSERT INTO request_rows", skip: 1 },
    { match: "INSERT INTO slot_counts" },
    { match: "^COMMIT", skip: 1, when: "writing" },
    { match: "^COMMIT", when: "writing" },
  ];
  for (const step of steps) await killAt({ call: "sql", ...step }, ["ingest", ...inputs], { cwd });
  await cliJson(["ingest", ...inputs], { cwd });
  expect(await cliJson(["sql", FINGERPRINT], { cwd })).toEqual(clean);
});

test("after kill -9 while the database is created, the next run works", async () => {
  const { folder: cwd, write } = await setUp();
  write("a.log", lines(3));
  write("crawlwatch.duckdb.wal", "of a database that was deleted");
  for (const when of ["before", "after"]) await killAt({ call: "linkSync", when }, ["ingest", "a.log"], { cwd });
  expect(await cliJson(["ingest", "a.log"], { cwd })).toMatchObject({ added: 3 });
});

test("a full disk is named, and the next run completes the load", async () => {
  const { folder: cwd, write } = await setUp();
  write("first.log", lines(3, "first"));
  write("large.log", large());
  await cliJson(["ingest", "first.log"], { cwd });
  // A limit on file size makes writes fail as a full disk does, and needs no privileges.
  const full = spawnSync(
    "sh",
    ["-c", 'ulimit -f 6000; exec "$@"', "sh", process.execPath, CLI, "ingest", "large.log"],
    { cwd, encoding: "utf8" },
  );
  expect(full.status).toBe(1);
  expect(full.stderr).toMatch(/cannot write to crawlwatch\.duckdb.*free space/);
  await cliJson(["ingest", "first.log", "large.log"], { cwd });
  expect((await cliJson(["sql", FINGERPRINT], { cwd }))[0]).toMatchObject({ requests: LARGE + 3, urls: LARGE + 3 });
});

test("of several runs at once, one loads the rows and the others wait and add nothing", async () => {
  const { folder: cwd, write } = await setUp();
  write("a.log", lines(20_000));
  const runs = await Promise.all([1, 2, 3].map(() => cliJson(["ingest", "a.log"], { cwd })));
  expect(runs.map((run) => run.added).sort()).toEqual([0, 0, 20_000]);
  expect((await cliJson(["sql", FINGERPRINT], { cwd }))[0].requests).toBe(20_000);
});

test.each([
  ["renamed", (file: string) => renameSync(file, `${file}.1`)],
  [
    "copied and truncated",
    (file: string) => {
      writeFileSync(`${file}.1`, large());
      truncateSync(file);
    },
  ],
])("a log that is %s while it is read", async (_, rotate) => {
  const { folder, write, store } = await setUp();
  const file = write("access.log", large());
  let rotated = false;
  const onProgress = ({ done }) => {
    if (rotated || done < large().length * 0.9) return;
    rotated = true;
    rotate(file);
    write("access.log", lines(LARGE + 10, "n"));
  };
  expect((await load(store, file, {}, { onProgress })).failed).toBe(0);
  await load(store, folder);
  expect(await store.one("SELECT count(*) AS n, count(DISTINCT url) AS urls FROM crawl")).toEqual({
    n: 2 * LARGE + 10,
    urls: 2 * LARGE + 10,
  });
});

test.each([200, LARGE])(
  "a gzip file of %i lines with a flipped bit gives nothing, and its neighbours load",
  async (size) => {
    const { write, store } = await setUp();
    const good = gzipSync(size === LARGE ? large() : lines(size), { level: 1 });
    const bad = Buffer.from(good);
    bad[Math.floor(bad.length * 0.98) - 12] ^= 4;
    const summary = await load(store, [write("a", line("/a")), write("b.gz", bad), write("c", line("/c"))]);
    expect(summary).toMatchObject({
      files: 3,
      failed: 1,
      added: 2,
      failures: [{ file: expect.stringContaining("b.gz") }],
    });
    expect(await storedPaths(store)).toEqual(["/a", "/c"]);
    expect((await load(store, write("b.gz", good))).added).toBe(size);
  },
);

test("a gzip file that ends early gives its complete lines, and the whole file the rest", async () => {
  const { write, store } = await setUp();
  const whole = gzipSync(lines(5000));
  const cut = await load(store, write("a.gz", whole.subarray(0, whole.length >> 1)));
  expect(cut).toMatchObject({ failed: 1, rejected: 0 });
  expect(cut.added).toBeGreaterThan(2000);
  expect((await load(store, write("a.gz", whole))).added).toBe(5000 - cut.added);
});

test("gzip files that are inflated ahead load once, and a damaged or cut one fails alone", async () => {
  const { write, store } = await setUp();
  const packed = (index: number) => gzipSync(lines(2000, `p${index}-`, 2000 * index));
  const [flipped, cut] = [packed(1), packed(2)];
  flipped[flipped.length - 6] ^= 1;
  const contents = [packed(0), flipped, cut.subarray(0, -20), Buffer.concat([packed(3), packed(4)]), packed(5)];
  const inputs = contents.map((content, index) => write(`${index}.gz`, content));
  const { failures, added } = await load(store, inputs);
  expect(failures.map(({ file }) => file)).toEqual([inputs[1], inputs[2]]);
  expect(added).toBeGreaterThan(9000);
  for (const index of [1, 2]) write(`${index}.gz`, packed(index));
  expect(await load(store, inputs)).toMatchObject({ added: 12_000 - added, unchanged: 3, failed: 0 });
});

test("a worker that dies fails its log, and the next run loads it", async () => {
  const { write, store } = await setUp();
  const workerFile = write(
    "dying.mjs",
    `import { parentPort } from "node:worker_threads";
    import ${JSON.stringify(pathToFileURL(packageFile("dist/worker.js")))};
    const answer = parentPort.postMessage.bind(parentPort);
    const isDoomed = ({ scanned }) => scanned.batch.blocks[0].columns.line_offset[0] > ${large().length * 0.88};
    parentPort.postMessage = (...parts) => (isDoomed(parts[0]) ? process.exit(1) : answer(...parts));`,
  );
  const inputs = [write("large.log", large()), write("next.log", line("/next"))];
  const summary = await load(store, inputs, {}, { workerFile });
  expect(summary).toMatchObject({ added: 1, failures: [{ error: expect.stringContaining("worker thread stopped") }] });
  expect((await load(store, inputs)).added).toBe(LARGE);
  expect(await count(store)).toBe(LARGE + 1);
});

test("stopping an ingest keeps the logs that it finished", async () => {
  const { write, store } = await setUp();
  const inputs = [write("first.log", line("/first")), write("large.log", large())];
  const stop = new AbortController();
  const onProgress = ({ done }) => done > large().length * 0.9 && stop.abort();
  await expect(load(store, inputs, {}, { signal: stop.signal, onProgress })).rejects.toThrow(/abort/i);
  expect(await storedPaths(store)).toEqual(["/first"]);
  expect((await load(store, inputs)).added).toBe(LARGE);
});

test("the hour that summer time's end repeats keeps both its requests", async () => {
  const { folder: cwd, write } = await setUp();
  const at = (offset: string) => line("/a").replace(/\[.*\]/, `[25/Oct/2026:02:30:00 ${offset}]`);
  write("a.log", at("+0200") + at("+0100"));
  expect((await cli(["ingest", "a.log"], { cwd, env: { TZ: "Europe/Berlin" } })).code).toBe(0);
  expect(await cliJson(["sql", "SELECT ts FROM crawl ORDER BY ts"], { cwd, env: { TZ: "America/New_York" } })).toEqual([
    { ts: "2026-10-25T00:30:00.000Z" },
    { ts: "2026-10-25T01:30:00.000Z" },
  ]);
});
