import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { alerts, Failure, ingest, report, UsageError } from "../src/index.js";
import { packageFile } from "../src/package-files.js";
import { cliJson, scratch } from "./support/cli.js";
import { line, lines } from "./support/logs.js";

function site() {
  const cwd = scratch();
  const log = join(cwd, "access.log");
  const outage = Array.from({ length: 30 }, (_, index) => line(`/down${index}`, { second: 600 + index, status: 503 }));
  writeFileSync(log, lines(200) + outage.join(""));
  return { cwd, log, db: join(cwd, "crawlwatch.duckdb") };
}

test("the functions give what the commands print as JSON", async () => {
  const { cwd, log, db } = site();
  expect(await ingest(log, { db, host: "WWW.Example.com" })).toMatchObject({ files: 1, added: 230, verified: 230 });

  const stats = await report({ db });
  expect(stats.tables.totals).toMatchObject([{ host: "www.example.com", requests: 230 }]);
  expect(stats).toEqual(await cliJson(["report"], { cwd }));

  const found = await alerts({ db });
  expect(found.alerts).toMatchObject([{ rule: "server-errors", state: "open", requests: 30 }]);
  expect(found).toEqual(await cliJson(["alerts"], { cwd }));
  expect((await alerts({ db, at: new Date("2026-11-02T10:05:00Z") })).alerts).toEqual([]);
});

test("calls made at once take turns, and one that fails does not stop the next", async () => {
  const { log, db } = site();
  const [missing, first, second] = await Promise.allSettled([
    report({ db }),
    ingest(log, { db }),
    ingest([log], { db }),
  ]);
  expect(missing).toMatchObject({ reason: expect.any(Failure) });
  expect([first, second]).toMatchObject([{ value: { added: 230 } }, { value: { added: 0 } }]);
});

test("a file that cannot be read is listed, and a wrong option is thrown", async () => {
  const { cwd, log, db } = site();
  expect(await ingest([join(cwd, "absent.log"), log], { db })).toMatchObject({ failed: 1, added: 230 });
  await expect(report({ db, from: "2 Nov" })).rejects.toThrow(UsageError);
  await expect(ingest(log, { db, layer: "edge" })).rejects.toThrow(/layer.*cdn, balancer, origin/);
  await expect(ingest(log, { db, trustproxy: "cloudflare" })).rejects.toThrow(/trustproxy.*did you mean "trustProxy"/);
  for (const call of [
    ingest(5, { db }),
    report({ db, limit: "ten" }),
    alerts({ db, at: new Date("never") }),
    report(null),
  ]) {
    await expect(call).rejects.toThrow(UsageError);
  }
  await expect(ingest(log, { db: "/proc/none/site.duckdb" })).rejects.toThrow(Failure);
  await expect(ingest(log, { db, signal: AbortSignal.abort() })).rejects.toSatisfy(
    (error) => error instanceof Failure && error.name === "AbortError",
  );
});

test("twenty different reports at once each give what they give alone", async () => {
  const cwd = scratch();
  const db = join(cwd, "crawlwatch.duckdb");
  await ingest(packageFile("sample-logs/nginx"), { db });
  const inputs = packageFile("test/fixtures/release/inputs");
  const [config, robots] = [join(inputs, "crawlwatch.yaml"), join(inputs, "robots.txt")];
  const names = ["crawl-stats", "own", "sitemap-coverage", "robots-rules", "at-risk"];
  const scopes = [
    { host: "shop.example.com", segment: "product", robots },
    { from: "2026-11-17", timezone: "Asia/Tokyo" },
    { path: "/*a", to: "2026-11-10" },
    { host: "other.example.com" },
  ];
  const calls = names.flatMap((name) => scopes.map((scope) => () => report({ db, config, name, ...scope })));
  const alone = [];
  for (const call of calls) alone.push(await call());
  expect(new Set(alone.map((result) => JSON.stringify(result))).size).toBe(20);
  expect(await Promise.all(calls.map((call) => call()))).toEqual(alone);
});

test("rows without a host are taken for the host that is asked about", async () => {
  const { cwd, log, db } = site();
  await ingest(log, { db });
  const host = "www.example.com";
  const found = await alerts({ db, host });
  expect(found.alerts).toMatchObject([{ rule: "server-errors", host }]);
  expect(found).toEqual(await cliJson(["alerts", "--host", host], { cwd }));
  expect(await report({ db, host })).toEqual(await cliJson(["report", "--host", host], { cwd }));
});
