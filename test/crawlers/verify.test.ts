import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseAddress } from "../../src/crawlers/address.js";
import { lookUp } from "../../src/crawlers/dns.js";
import { explainAddress } from "../../src/crawlers/explain.js";
import { updateRanges } from "../../src/crawlers/refresh.js";
import { openStore } from "../../src/store/open.js";
import { cli, cliJson, scratch } from "../support/cli.js";
import { builtInPrefixes, listJson, serveLists } from "../support/ranges.js";
import { serveDns } from "./dns-server.js";

const GROWN = listJson("2026-12-01", [...builtInPrefixes(), "203.0.113.0/24"]);

test.each([
  [
    "66.249.66.1",
    { verification: "verified", googlebot: "verified", list: "common-crawlers", prefix: "66.249.66.0/24" },
  ],
  ["66.249.90.1", { verification: "verified", googlebot: "spoofed", class: "special" }],
  ["66.249.79.100", { verification: "spoofed", dropped: "2025-09-24T00:00:00.000Z" }],
  ["203.0.113.9", { verification: "spoofed", list: null }],
  ["172.70.1.1", { verification: "spoofed", summary: expect.stringContaining("--trust-proxy cloudflare") }],
  ["10.0.0.1", { verification: "unknown", googlebot: "unknown" }],
])("explains %s", (ip, expected) => {
  expect(explainAddress(parseAddress(ip), [], [], Date.parse("2026-12-01"))).toMatchObject(expected);
});

const CRAWL = "crawl-192-0-2-1.googlebot.com";
const REVERSE = "1.2.0.192.in-addr.arpa";
const named = (name) => ({ [REVERSE]: name, [name]: "192.0.2.1" });

test.each([
  ["leads back", named(CRAWL), "confirmed", "common"],
  ["is a special crawler's", named("rate-limited-proxy-192-0-2-1.google.com"), "confirmed", "special"],
  ["leads elsewhere", { [REVERSE]: CRAWL, [CRAWL]: "66.249.66.1" }, "not-confirmed", null],
  ["leads nowhere", { [REVERSE]: CRAWL }, "not-confirmed", null],
  ["only looks like Google's", named("crawl.googlebot.com.example.com"), "not-confirmed", null],
  ["only ends like Google's", named("crawl.notgooglebot.com"), "not-confirmed", null],
  ["is a rented machine's", named("1.2.0.192.bc.googleusercontent.com"), "not-confirmed", null],
  ["is missing", {}, "not-confirmed", null],
  ["fails to resolve", { [REVERSE]: CRAWL, [CRAWL]: "SERVFAIL" }, "unknown", null],
  ["never comes", { [REVERSE]: "silence" }, "unknown", null],
])("a name that %s", async (_, zone, state, crawlerClass) => {
  expect(await lookUp(parseAddress("192.0.2.1"), await serveDns(zone))).toMatchObject({ state, class: crawlerClass });
});

test("looks up IPv6", async () => {
  const reverse = `1.${"0.".repeat(23)}8.b.d.0.1.0.0.2.ip6.arpa`;
  const server = await serveDns({ [reverse]: CRAWL, [CRAWL]: "2001:db8::1" });
  expect(await lookUp(parseAddress("2001:DB8:0::1"), server)).toMatchObject({ state: "confirmed", name: CRAWL });
});

test("online, verify uses fresh lists and DNS, and stores nothing", async () => {
  const cwd = scratch();
  const env = {
    CRAWLWATCH_OFFLINE: "0",
    CRAWLWATCH_RANGES_URL: (await serveLists({ "common-crawlers.json": GROWN })).url,
    CRAWLWATCH_DNS_SERVER: await serveDns({ "9.113.0.203.in-addr.arpa": CRAWL, [CRAWL]: "203.0.113.9" }),
  };
  expect(await cliJson(["verify", "203.0.113.9", "--dns"], { cwd, env })).toMatchObject({
    verification: "verified",
    dns: { state: "confirmed", name: CRAWL },
  });
  expect(readdirSync(cwd)).toEqual([]);
});

test("verify uses the database's lists", async () => {
  const cwd = scratch();
  const { url } = await serveLists({ "googlebot.json": GROWN });
  const store = await openStore(join(cwd, "crawlwatch.duckdb"), { access: "write" });
  await updateRanges(store, { sources: [`${url}/googlebot.json`], others: [], offline: true, now: 0 });
  store.close();
  expect((await cli(["verify", "203.0.113.9"], { cwd })).stdout).toContain("203.0.113.9: verified");
});

test("verify refuses what is no address, and DNS when offline", async () => {
  const cwd = scratch();
  expect(await cli(["verify", "66.249.66"], { cwd })).toMatchObject({ code: 2, stdout: "" });
  const offline = await cli(["verify", "192.0.2.1", "--dns", "--dns-server", await serveDns({}), "--offline"], { cwd });
  expect(offline).toMatchObject({ code: 2, stderr: expect.stringContaining("offline") });
});
