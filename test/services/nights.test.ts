// A week of nightly runs over a real S3 server and a real mail server.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { DAY, HOUR, isoTime, MINUTE } from "../../src/time.js";
import { cli, cliJson, scratch } from "../support/cli.js";
import { startMailpit } from "../support/mailpit.js";
import { startSeaweedFs } from "../support/seaweedfs.js";
import { combinedLog } from "../support/traffic.js";

const START = Date.parse("2026-11-01T00:00Z");
const OBJECT_SPAN = 10 * MINUTE;
const night = (day: number) => START + day * DAY + 3 * HOUR;
const OUTAGE = { from: night(9) - 2 * HOUR, until: night(12) - 10 * HOUR };
const statusAt = (time: number) => (time >= OUTAGE.from && time < OUTAGE.until ? 503 : 200);

const CONFIG = `sources:
  - name: cdn
    input: s3://logs/www/
    host: www.example.com
email:
  from: crawlwatch@example.com
  to: [seo@example.com]
  critical: [oncall@example.com]
`;

test("an outage, a night without the mail server and the recovery are each told once", async () => {
  const s3 = await startSeaweedFs();
  onTestFinished(s3.stop);
  const mail = await startMailpit();
  const options = { cwd: scratch(), env: { ...s3.env, CRAWLWATCH_SMTP_URL: mail.url } };
  writeFileSync(join(options.cwd, "crawlwatch.yaml"), CONFIG);

  let uploadedUntil = START;
  async function run(at: number) {
    const objects = [];
    for (; uploadedUntil < at; uploadedUntil += OBJECT_SPAN) {
      const log = combinedLog(uploadedUntil, uploadedUntil + OBJECT_SPAN, statusAt);
      objects.push([`www/${isoTime(uploadedUntil).replaceAll(":", "")}.log.gz`, gzipSync(log)]);
    }
    await s3.putAll(objects);
    const { code, stdout, stderr } = await cli(["run", "--at", isoTime(at), "--format", "json"], options);
    expect(stdout + stderr).not.toContain(s3.env.AWS_SECRET_ACCESS_KEY);
    const { ingest } = JSON.parse(stdout);
    expect(ingest).toMatchObject({ failed: 0, added: objects.length * 5 });
    return { code, files: ingest.files };
  }
  const ids = [];
  async function inbox() {
    const messages = await mail.take();
    ids.push(...messages.map(({ id }) => id));
    return messages.map(({ to, subject }) => `${to.split("@")[0]} ${subject}`).sort();
  }

  const first = await run(night(8));
  expect(first.code).toBe(0);
  expect(first.files).toBeGreaterThan(1000);
  expect(await inbox()).toEqual([]);

  await run(night(9));
  await run(night(9));
  expect(await inbox()).toEqual([expect.stringMatching(/^seo www\.example\.com: .*503/)]);

  await mail.stop();
  expect((await run(night(10))).code).toBe(1);
  const { waiting } = await cliJson(["status"], options);
  expect(waiting).toMatchObject([{ to: "oncall@example.com", attempts: 1 }, { to: "seo@example.com" }]);
  await mail.start();

  expect((await run(night(11))).code).toBe(0);
  expect(await inbox()).toEqual([
    expect.stringMatching(/^oncall www\.example\.com: .*503.*drop out/),
    expect.stringMatching(/^seo www\.example\.com: worse: .*503.*drop out/),
  ]);

  await run(night(12));
  expect(await inbox()).toEqual([
    expect.stringMatching(/^oncall www\.example\.com: recovered/),
    expect.stringMatching(/^seo www\.example\.com: recovered/),
  ]);

  expect((await run(night(13))).code).toBe(0);
  expect(await inbox()).toEqual([]);
  expect(new Set(ids).size).toBe(5);
  expect((await cliJson(["status"], options)).waiting).toEqual([]);
});
