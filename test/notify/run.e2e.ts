// `run` as a whole process, against servers on loopback.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { HOUR, isoTime, MINUTE } from "../../src/time.js";
import { cli, cliJson } from "../support/cli.js";
import { combinedLog } from "../support/traffic.js";
import { startWebhook } from "../support/webhook.js";
import { NOW, setUp } from "./set-up.js";

describe("run", () => {
  test("prints all three results, sends once, and says what the database held", async () => {
    const { smtp, options } = await setUp();
    const preview = await cliJson(["run", "--dry-run"], options);
    expect(preview).toMatchObject({
      database: { requests: 0 },
      ingest: { added: 1440 },
      report: { tables: { totals: [{ host: "www.example.com", requests: 1440 }] } },
      alerts: { alerts: [{ rule: "server-errors", state: "open" }] },
      messages: [{ to: "seo@example.com" }],
    });
    expect(smtp.take()).toEqual([]);

    const { code, stdout } = await cli(["run", "--fail-on", "warning"], options);
    expect(code).toBe(3);
    expect(stdout).toMatch(/crawlwatch\.duckdb, which already held 1,440 crawler requests to www\.example\.com/);
    expect(await cli(["run", "--quiet"], options)).toMatchObject({ code: 0, stdout: "" });
    expect(smtp.take()).toMatchObject([{ subject: preview.messages[0].subject }]);
    expect(await cliJson(["status"], options)).toMatchObject({
      sources: [{ source: "web", logs: 1, newest_line: isoTime(NOW - 120_000) }],
      runs: [{ sent: 0, problem: null }, { sent: 1 }],
      waiting: [],
    });
  });

  test("puts an unreadable log in the same message, exits with 1, and calls the heartbeat only when all is well", async () => {
    const { smtp, file, options } = await setUp();
    const { url, requests: beats } = await startWebhook();
    options.env.CRAWLWATCH_HEARTBEAT_URL = `${url}/T0KEN`;

    expect((await cli(["run", file("access.log"), "gone.log", "--fail-on", "warning"], options)).code).toBe(1);
    expect(smtp.take()).toMatchObject([{ text: expect.stringMatching(/503[\s\S]*gone\.log/) }]);
    expect(beats).toEqual([]);
    expect((await cli(["run", "--quiet"], options)).code).toBe(0);
    expect(beats).toMatchObject([{ path: "/T0KEN" }]);
  });

  test("refuses wrong usage before it loads or sends anything", async () => {
    const { smtp, file, options } = await setUp();
    expect((await cli(["run", "--from", "2026-11-02", "--to", "2026-11-01"], options)).code).toBe(2);
    expect([smtp.take(), existsSync(file("crawlwatch.duckdb"))]).toEqual([[], false]);
  });

  test("says by mail, once, that the database cannot be opened", async () => {
    const { smtp, file, options } = await setUp();
    writeFileSync(file("crawlwatch.duckdb"), "not a database, ".repeat(1000));
    for (const _ of [1, 2]) expect((await cli(["run"], options)).code).toBe(1);
    expect(smtp.take()).toMatchObject([{ text: expect.stringContaining("cannot open the database") }]);
  });

  test("keeps the page up to date, and still sends the alert when the page cannot be written", async () => {
    const { smtp, file, options } = await setUp({ htmlReport: "out/crawl.html" });
    writeFileSync(file("out"), "in the way");
    expect((await cli(["run", "--quiet"], options)).code).toBe(1);
    expect(smtp.take()).toMatchObject([{ text: expect.stringMatching(/503[\s\S]*htmlReport: cannot write/) }]);
    rmSync(file("out"));
    const { code, stdout } = await cli(["run", "--format", "html"], options);
    expect(code).toBe(0);
    expect(stdout).toContain("503 errors");
    expect(readFileSync(file("out/crawl.html"), "utf8")).toBe(stdout);
  });

  test("leaves no secret in its output, the page, the messages or the database, whatever servers quote", async () => {
    const onAuth = ({ password }, _, done) => done(new Error(`wrong: ${password}`));
    const { smtp, file, options } = await setUp({ server: { allowInsecureAuth: true, onAuth }, htmlReport: "a.html" });
    const web = await startWebhook({ status: 500, body: ({ path }) => path });
    options.env = {
      CRAWLWATCH_SMTP_URL: `smtp://me:mail-s3cret@127.0.0.1:${smtp.port}`,
      CRAWLWATCH_WEBHOOK_URL: `${web.url}/hook-s3cret`,
      CRAWLWATCH_HEARTBEAT_URL: `${web.url}/beat-s3cret`,
      CRAWLWATCH_DEBUG: "1",
    };
    const refused = await cli(["run", "--format", "json"], options);
    const status = await cli(["status"], options);
    expect(status.stdout).toMatch(/wrong: \[hidden\][\s\S]*the answer was 500/);
    const stored = ["a.html", "crawlwatch.duckdb"].map((name) => readFileSync(file(name), "latin1"));
    // The database's own bytes could hide a compressed secret, so its tables are read as well.
    const tables = await cliJson(["sql", "SELECT outbox, runs FROM outbox, runs"], options);

    Object.assign(options.env, { CRAWLWATCH_SMTP_URL: smtp.url, CRAWLWATCH_WEBHOOK_URL: "" });
    const unheard = await cli(["run", "--quiet"], options);
    expect(unheard).toMatchObject({ code: 1, stderr: expect.stringContaining("cannot call the heartbeat") });
    expect(web.requests.map(({ path }) => path)).toEqual(["/hook-s3cret", "/beat-s3cret"]);
    expect(JSON.stringify([refused, status, stored, tables, unheard, smtp.take()])).not.toContain("s3cret");
  });

  test.each([
    ["spring", "2026-03-29", "00:30", "01:30"],
    ["autumn", "2026-10-25", "23:30", "02:30"],
  ])("keeps to a maintenance window's clock times on the night that they change in %s", async (_, day, from, to) => {
    const maintenance = { from: `${day} 01:30`, to: `${day} 03:30` };
    const { smtp, file, options } = await setUp({ timezone: "Europe/Berlin", maintenance });
    const end = Date.parse(`${day}T${to}Z`);
    const start = Date.parse(`${day}T${from}Z`) - (from > to ? 24 * HOUR : 0);
    const log = combinedLog(start - 48 * HOUR, end + HOUR, (time) => (time < start ? 200 : 503));
    writeFileSync(file("access.log"), log);
    await cli(["run", "--quiet", "--at", isoTime(end - 5 * MINUTE)], options);
    expect(smtp.take()).toEqual([]);
    await cli(["run", "--quiet", "--at", isoTime(end + HOUR)], options);
    expect(smtp.take()).toMatchObject([{ text: expect.stringContaining(`planned only until ${day} 03:30`) }]);
  });

  test("twice at once sends each message once", async () => {
    const { smtp, options } = await setUp({ to: ["a@example.com", "b@example.com"] });
    smtp.onMessage = () => sleep(300);
    const results = await Promise.all([cli(["run", "--quiet"], options), cli(["run", "--quiet"], options)]);
    expect(results.map(({ code }) => code)).toEqual([0, 0]);
    expect(smtp.take().map(({ to }) => to)).toEqual(["a@example.com", "b@example.com"]);
  });
});
