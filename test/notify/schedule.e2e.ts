// `schedule` as a whole process. timetable.test.ts has the cases that need a fake clock.
import { readFileSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { openStore } from "../../src/store/open.js";
import { cli, cliJson, startCli } from "../support/cli.js";
import { setUp } from "./set-up.js";

const WAIT = { timeout: 90_000, interval: 50 };

describe("schedule", () => {
  function startSchedule(options) {
    const { child, done } = startCli(["schedule"], options);
    onTestFinished(() => void child.kill("SIGKILL"));
    let log = "";
    child.stderr.on("data", (text) => {
      log += text;
    });
    const waits = (count) =>
      vi.waitFor(() => expect(log.split("the next run is at").length).toBeGreaterThan(count), WAIT);
    return { waits, stop: () => child.kill("SIGTERM") && done };
  }

  test("catches up at its start, frees the database while it waits, and stops on SIGTERM", async () => {
    const { smtp, file, options } = await setUp({ schedule: "15 3 1 1 *" });
    for (const _ of ["first start", "restart"]) {
      const { waits, stop } = startSchedule(options);
      await waits(1);
      (await openStore(file("crawlwatch.duckdb"), { access: "write", lockWaitMs: 0 })).close();
      expect(await stop()).toMatchObject({ code: 0, stdout: "" });
    }
    expect(smtp.take()).toHaveLength(1);
    expect((await cliJson(["status"], options)).runs).toHaveLength(1);
  });

  test("outlives a configuration that breaks, and says so once", async () => {
    const { smtp, file, options } = await setUp({ schedule: "* * * * * *", metricsFile: "a.prom" });
    const { waits, stop } = startSchedule(options);
    await waits(1);
    rmSync(file("crawlwatch.yaml"));
    await waits(4);
    expect((await stop()).code).toBe(0);
    expect(smtp.take().slice(1)).toMatchObject([{ text: expect.stringContaining("cannot read the configuration") }]);
    expect(readFileSync(file("a.prom"), "utf8")).toMatch(/^crawlwatch_last_run_success 0$.*server-errors\S* 1$/ms);
  });

  test("on SIGTERM in mid-run, finishes the message in hand and leaves the next one due", async () => {
    const { smtp, options } = await setUp({ to: ["a@example.com", "b@example.com"] });
    const { stop } = startSchedule(options);
    const stopped = new Promise((resolve) => {
      smtp.onMessage = async () => {
        resolve(stop());
        await sleep(2000);
      };
    });
    expect((await stopped).code).toBe(0);
    smtp.onMessage = async () => {};
    await cli(["alerts", "--send"], options);
    expect(smtp.take().map(({ to }) => to)).toEqual(["a@example.com", "b@example.com"]);
  });

  test("refuses to start without its mail server", async () => {
    const { options } = await setUp();
    const result = await cli(["schedule"], { ...options, env: { CRAWLWATCH_SMTP_URL: "" } });
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("CRAWLWATCH_SMTP_URL is not set") });
  });
});
