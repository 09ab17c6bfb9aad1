import { existsSync, readdirSync, rmSync, statSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { seeded } from "../../scripts/dice.js";
import { factsOf } from "../../src/app/export.js";
import { DEFAULT_CONFIG } from "../../src/config/config.js";
import { openDestination } from "../../src/export/destination.js";
import { exportViews } from "../../src/export/export.js";
import { VIEWS } from "../../src/export/tables.js";
import { forget } from "../../src/ingest/forget.js";
import { dropExpired } from "../../src/ingest/retention.js";
import { openStore } from "../../src/store/open.js";
import { DAY } from "../../src/time.js";
import { cli, cliJson, scratch, startCli } from "../support/cli.js";
import { largeDays } from "../support/export.js";
import { line, load, START, setUp } from "../support/logs.js";
import { builtInPrefixes, listJson } from "../support/ranges.js";
import { ADDRESSES, AGENTS, loadRequests, openSite } from "../support/site.js";
import { addVisits } from "../support/visits.js";

const onDay = (day, url, more = {}) => ({ time: START + day * DAY, url, ...more });

const noEpisodes = async () => ({ crawlers: "[]", episodes: [] });

async function exportTo(store, folder, wrap = (destination) => destination, factsOf = noEpisodes) {
  return exportViews((work) => work(store), wrap(await openDestination(folder)), factsOf);
}

/** How many rows are in only one of a view and its files, or in the wrong day's. */
async function differences(store, folder, view) {
  const files = `read_parquet('${folder}/${view}/*/*')`;
  const expected = `SELECT *, ts::DATE FROM ${view}`;
  const sql = `SELECT count(*) AS n FROM ((${expected} EXCEPT ALL FROM ${files}) UNION ALL (FROM ${files} EXCEPT ALL ${expected}))`;
  return (await store.one(sql)).n;
}

async function expectExported(store, folder) {
  expect([await differences(store, folder, "crawl"), await differences(store, folder, "requests")]).toEqual([0, 0]);
}

/** The folders of `crawl` and `requests` whose files an export wrote. */
async function rewritten(store, folder) {
  const keys = [];
  await exportTo(store, folder, (destination) => ({
    ...destination,
    put: (key, file) => keys.push(key) && destination.put(key, file),
  }));
  await expectExported(store, folder);
  return keys.flatMap((key) => /^(?:crawl|requests)\/day=[\d-]+/.exec(key) ?? []);
}

test("writes one file a day with exactly the views' rows, over many days and with repeated lines", async () => {
  const requests = Array.from({ length: 130 }, (_, day) => onDay((day * 37) % 130, `/p?q='${day % 7}`));
  const store = await openSite([...requests, ...requests, onDay(0, "/", { ip: ADDRESSES.impostor, host: null })]);
  const folder = join(scratch(), "my export");
  expect((await exportTo(store, folder)).slice(0, 2)).toEqual([
    { view: "crawl", rows: 260, written: 130, unchanged: 0, removed: 0 },
    { view: "requests", rows: 261, written: 130, unchanged: 0, removed: 0 },
  ]);
  await expectExported(store, folder);
  expect(readdirSync(folder)).toEqual(["_crawlwatch-manifest.json", ...VIEWS.toSorted()]);
});

test("rewrites only the days whose rows, purpose or verdicts changed", async () => {
  const store = await openSite([onDay(1, "/a"), onDay(2, "/b"), onDay(3, "/c", { ip: ADDRESSES.impostor })]);
  const folder = scratch();
  await exportTo(store, folder);
  const before = statSync(join(folder, "_crawlwatch-manifest.json")).mtimeMs;
  expect(await rewritten(store, folder)).toEqual([]);
  expect(statSync(join(folder, "_crawlwatch-manifest.json")).mtimeMs).toBe(before);

  await loadRequests(store, [onDay(0, "/b")]);
  expect(await rewritten(store, folder)).toEqual([
    "crawl/day=2026-11-02",
    "crawl/day=2026-11-04",
    "requests/day=2026-11-02",
  ]);

  const list = join(scratch(), "common-crawlers.json");
  writeFileSync(list, listJson("2026-12-01", [...builtInPrefixes(), "203.0.113.0/24"]));
  await load(store, [], {}, { ranges: [list] });
  expect(await rewritten(store, folder)).toEqual(["crawl/day=2026-11-05", "requests/day=2026-11-05"]);
});

test("a change to any one stored value is seen", async () => {
  const store = await openSite([onDay(0, "/a"), onDay(1, "/b", { status: 301 })]);
  const folder = scratch();
  await exportTo(store, folder);
  for (const change of ["ip = '66.249.66.2'", "query = ''", "referer = '/'", "location = '/'", "duration_ms = 1"]) {
    await store.run(`UPDATE request_rows SET ${change} WHERE path = '/b'`);
    expect(await rewritten(store, folder), change).toEqual(["crawl/day=2026-11-03", "requests/day=2026-11-03"]);
  }
  await store.run("UPDATE kinds SET cache_status = 'HIT' WHERE status = 200");
  expect(await rewritten(store, folder)).toEqual(["crawl/day=2026-11-02", "requests/day=2026-11-02"]);
});

test("large days, which are written side by side, have the views' rows and types", async () => {
  const store = await openSite(largeDays());
  const folder = scratch();
  await exportTo(store, folder);
  await expectExported(store, folder);
  const types = (source) => store.all(`SELECT column_name, column_type FROM (DESCRIBE FROM ${source})`);
  expect(await types(`read_parquet('${folder}/crawl/*/*', hive_partitioning = false)`)).toEqual(await types("crawl"));
});

test("writes the visits, the other crawlers' counts and the episodes", async () => {
  const minutes = Array.from({ length: 300 }, (_, minute) => ({
    time: START + minute * 60_000,
    url: `/${minute}`,
    status: minute < 240 ? 200 : 503,
  }));
  const bing = { userAgent: AGENTS.bingbot, ip: "192.0.2.1" };
  const store = await openSite(
    [
      ...minutes,
      onDay(0, "/a", { ...bing, layer: "cdn", source: "cdn" }),
      // The same request at the origin, and an impostor.
      onDay(0, "/a", bing),
      onDay(0, "/b", { ...bing, ip: ADDRESSES.impostor }),
    ],
    { crawlers: ["bingbot"], ranges: { bingbot: ["192.0.2.0/24"] } },
  );
  await addVisits(store, [{ time: START, path: "/a", count: 3 }]);
  const folder = scratch();
  await exportTo(store, folder, undefined, (opened) => factsOf(opened, DEFAULT_CONFIG));
  const rows = (view) => store.all(`FROM '${folder}/${view}/*/*.parquet'`);
  const day = "2026-11-02";
  expect(await rows("visits")).toEqual([{ ...(await store.one("FROM visits")), visits: 3, day }]);
  expect(await rows("other_crawlers")).toMatchObject([{ crawler: "Bingbot", answer: "good", requests: 1, day }]);
  expect(await rows("episodes")).toMatchObject([
    { rule: "server-errors", state: "open", ended: null, requests: 60, day },
  ]);
});

test("removes the days that were forgotten, and nobody else's files", async () => {
  const store = await openSite([onDay(0, "/a"), onDay(1, "/b", { source: "old" }), onDay(2, "/c", { source: "old" })]);
  const folder = scratch();
  await exportTo(store, folder);
  writeFileSync(join(folder, "crawl/day=2026-11-04/notes.txt"), "mine");
  await forget(store, { files: [], source: "old" });
  expect((await exportTo(store, folder))[0]).toMatchObject({ written: 0, unchanged: 1, removed: 2 });
  expect(readdirSync(join(folder, "requests"))).toEqual(["day=2026-11-02"]);
  expect(readdirSync(join(folder, "crawl/day=2026-11-04"))).toEqual(["notes.txt"]);
});

test("keeps the days that keepDays has dropped", async () => {
  const store = await openSite([onDay(0, "/a"), onDay(8, "/b"), onDay(9, "/c")]);
  const folder = scratch();
  await exportTo(store, folder);
  expect(await dropExpired(store, 3, START + 10 * DAY)).toBe(1);
  expect((await exportTo(store, folder))[0]).toMatchObject({ removed: 0 });
  expect(readdirSync(join(folder, "requests"))).toContain("day=2026-11-02");
});

test("repairs missing and damaged files, and a damaged manifest", async () => {
  const store = await openSite([onDay(0, "/a"), onDay(1, "/b")]);
  const folder = scratch();
  await exportTo(store, folder);
  rmSync(join(folder, "crawl/day=2026-11-02"), { recursive: true });
  writeFileSync(join(folder, "requests/day=2026-11-03/crawlwatch.parquet"), "PAR1");
  expect(await rewritten(store, folder)).toEqual(["crawl/day=2026-11-02", "requests/day=2026-11-03"]);
  writeFileSync(join(folder, "_crawlwatch-manifest.json"), "{");
  expect(await rewritten(store, folder)).toHaveLength(4);
});

test("an export inside a folder of logs is not read as a log", async () => {
  const { store, folder, write } = await setUp();
  write("access.log", line("/a"));
  await load(store, folder);
  await exportTo(store, join(folder, "export"));
  expect(await load(store, folder)).toMatchObject({ files: 1, failed: 0, added: 0 });
});

test("a mistyped bucket does not become a folder", async () => {
  await expect(openDestination("s3:/bucket/export")).rejects.toThrow("a bucket is written s3://");
});

test("after a stop at any step, the next export is right even if the data has changed back", async () => {
  // The two differ in one value of the same width, so the files' sizes give nothing away.
  const first = await openSite([onDay(0, "/a", { bytes: 1111 }), onDay(1, "/b")]);
  const second = await openSite([onDay(0, "/a", { bytes: 2222 })]);
  const folder = scratch();
  await exportTo(first, folder);
  let steps = 0;
  for (let finished = false; !finished; steps++) {
    let left = steps;
    const failing =
      (step) =>
      async (...args) =>
        left-- > 0 ? step(...args) : Promise.reject(new Error("stopped"));
    const stopping = (destination) => ({
      ...destination,
      put: failing(destination.put),
      delete: failing(destination.delete),
    });
    finished = await exportTo(second, folder, stopping).then(
      () => true,
      () => false,
    );
    await exportTo(first, folder);
    await expectExported(first, folder);
  }
  expect(steps).toBe(8);
});

test("kill -9 at any moment leaves each day whole, and the next export completes it", async () => {
  const cwd = scratch();
  const out = join(cwd, "out");
  const withStore = async (access, work) => {
    const store = await openStore(join(cwd, "crawlwatch.duckdb"), { access });
    return work(store).finally(() => store.close());
  };
  const addRow = (url) =>
    withStore("write", (store) =>
      loadRequests(
        store,
        Array.from({ length: 60 }, (_, day) => onDay(day, url)),
      ),
    );
  await addRow("/1");
  await cliJson(["export", "out"], { cwd });

  const random = seeded(3);
  let killed = 0;
  for (let rows = 2; rows <= 7; rows++) {
    await addRow(`/${rows}`);
    const { child, done } = startCli(["export", "out"], { cwd });
    // Start-up takes most of the time, so count from when it begins to write, or to move files into place.
    const watcher = watch(out, async (_, name) => {
      if (!name.startsWith(rows % 2 ? ".crawlwatch" : "_crawlwatch")) return;
      await sleep(random(rows % 2 ? 150 : 8));
      child.kill("SIGKILL");
    });
    if ((await done).code === null) killed++;
    watcher.close();
    const days = await withStore("read", (store) =>
      store.all(`SELECT count(*) AS n FROM '${out}/**/*.parquet' WHERE filename LIKE '%/requests/%' GROUP BY day`),
    );
    expect(days).toHaveLength(60);
    for (const { n } of days) expect([rows - 1, rows]).toContain(n);
    await withStore("read", async (store) => {
      await exportTo(store, out);
      await expectExported(store, out);
    });
    expect(readdirSync(out).filter((name) => name.startsWith("."))).toEqual([]);
  }
  expect(killed).toBeGreaterThan(0);
});

test("runs beside another reader, and names what stops it", async () => {
  const cwd = scratch();
  expect(await cli(["export", "out"], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no database"),
  });
  expect(existsSync(join(cwd, "out"))).toBe(false);

  (await openStore(join(cwd, "crawlwatch.duckdb"), { access: "write" })).close();
  const reader = await openStore(join(cwd, "crawlwatch.duckdb"), { access: "read" });
  expect((await cli(["export", "out"], { cwd })).stdout).toContain("holds no requests");
  reader.close();

  writeFileSync(join(cwd, "file"), "");
  expect(await cli(["export", "file"], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("not a folder"),
  });
  expect((await cli(["export", "ftp://me:secret@127.0.0.1/x"], { cwd })).stderr).toMatch(
    /ftp:..127.0.0.1.x: a bucket is/,
  );
});
