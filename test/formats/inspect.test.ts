import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cli, cliJson } from "../support/cli.js";
import { line, load, setUp, visitorLine } from "../support/logs.js";
import { ADDRESSES } from "../support/site.js";

const withoutAgent = (text) => text.replace(/ "-" ".*"/, "");

describe("inspect", () => {
  test("counts every request, shows the first rows and the bad lines, and stores nothing", async () => {
    const { folder, write } = await setUp();
    const chained = line("/a?x", { ip: "198.51.100.1", extra: ` "${ADDRESSES.googlebot}"` });
    write("a.log", `${chained}\nhalf a line\n${visitorLine()}`);
    const args = ["inspect", "a.log", "--host", "example.com", "--trust-proxy", "198.51.100.1"];
    const found = await cliJson(args, { cwd: folder });
    expect(found).toMatchObject({
      format: "combined",
      requests: 2,
      crawler_requests: 1,
      unparsed: 1,
      sample: [{ host: "example.com", ip: ADDRESSES.googlebot, path: "/a", query: "x" }, { crawler: null }],
      unparsed_sample: [{ line: 3, text: "half a line" }],
    });
    expect(found.missing).toContain("duration_ms");
    expect(found.missing).not.toContain("host");
    expect(readdirSync(folder)).toEqual(["a.log"]);
  });

  test("counts and names the records that a format drops", async () => {
    const { folder } = await setUp();
    const record = {
      ClientIP: "192.0.2.1",
      ClientRequestURI: "/",
      EdgeResponseStatus: 200,
      EdgeStartTimestamp: 1793613600,
    };
    const input = ["eyeball", "orangeToOrange", "orangeToOrange", "<b>"]
      .map((source) => JSON.stringify({ ...record, ClientRequestSource: source }))
      .join("\n");
    const found = await cliJson(["inspect", "-"], { cwd: folder, input });
    expect(found).toMatchObject({ requests: 1, unparsed: 0, dropped: { orangeToOrange: 2, other: 1 } });
  });

  test("says what a missing column costs and which setting adds it", async () => {
    const { folder } = await setUp();
    const { stdout } = await cli(["inspect", "-"], { cwd: folder, input: withoutAgent(line("/a")) });
    expect(stdout).toMatch(/Naming a crawler +unknown/);
    expect(stdout).toMatch(/duration_ms +No response times.*\n.*rt=\$request_time/);
  });

  test("names a file that it cannot read, and still shows the others", async () => {
    const { folder, write } = await setUp();
    write("a.log", line("/a"));
    write("notes.txt", "Dear client,\nplease find the logs attached.\n");
    const { code, stdout, stderr } = await cli(["inspect", ".", "--format", "json"], { cwd: folder });
    expect(code).toBe(1);
    expect(JSON.parse(stdout).requests).toBe(1);
    expect(stderr).toMatch(/notes\.txt: its format is not recognised.*--log-format/);
  });
});

describe("what a log lacks", () => {
  test("without user agents, it is read by address, with a warning", async () => {
    const { store, write } = await setUp();
    const { warnings } = await load(store, write("a.log", [line("/a"), visitorLine()].map(withoutAgent).join("")));
    expect(warnings).toEqual([expect.stringMatching(/a\.log: it logs no user agent.*combined/)]);
    expect(await store.all("SELECT path, verification, crawler, user_agent FROM crawl")).toEqual([
      { path: "/a", verification: "verified", crawler: null, user_agent: null },
    ]);
  });

  test("without user agents or Google's addresses, it does not claim that Googlebot stayed away", async () => {
    const { store, write } = await setUp();
    const { warnings } = await load(store, write("a.log", withoutAgent(line("/a", { ip: "10.0.0.1" }))));
    expect(warnings.join()).toMatch(/user agent.*none of its client addresses/);
    expect(warnings.join()).not.toMatch(/no requests from Googlebot/);
  });

  test("without a status, it is refused by that name", async () => {
    const { store, write } = await setUp();
    const log = write("a.log", "#Fields: date time c-ip cs-uri-stem\n2026-11-02 10:00:00 66.249.66.1 /a\n");
    expect((await load(store, log)).failures).toMatchObject([{ error: expect.stringMatching(/no status.*sc-status/) }]);
  });

  test.each(["66.249.66.0", "2001:4860:4801:10::", "0.0.0.0"])("addresses like %s look masked", async (ip) => {
    const { store, write } = await setUp();
    const log = write("a.log", ["/a", "/b", "/c"].map((path) => line(path, { ip })).join(""));
    expect((await load(store, log)).warnings).toEqual([expect.stringMatching(/^(?!.*proxy).*look masked/)]);
  });

  test("host names in place of addresses are blamed on HostnameLookups, not on a proxy", async () => {
    const { store, write } = await setUp();
    const log = [1, 2, 3].map((last) => line("/a", { ip: `crawl-66-249-66-${last}.googlebot.com` })).join("");
    const { unknown, warnings } = await load(store, write("a.log", log));
    expect([unknown, warnings]).toEqual([3, [expect.stringMatching(/^(?!.*proxy).*HostnameLookups Off.*%a/)]]);
  });

  test("a source that is declared sampled says so in reports", async () => {
    const { folder, write } = await setUp();
    await cliJson(["ingest", write("a.log", line("/a")), "--sample-rate", "0.1"], { cwd: folder });
    expect((await cliJson(["report"], { cwd: folder })).notes.join()).toMatch(/sampled: it holds 10%/);
  });
});
