import { expect, test } from "vitest";
import { ingestJobs } from "../../src/app/ingest-jobs.js";
import { loadConfig } from "../../src/config/load.js";
import { readLists } from "../../src/crawlers/range-files.js";
import { createRobotsMatcher, parseRobots } from "../../src/crawlers/robots.js";
import { serve } from "../joins/serve.js";
import { line, load, setUp } from "../support/logs.js";
import { listJson } from "../support/ranges.js";
import { ADDRESSES } from "../support/site.js";

test("a custom crawler is kept, from logs read before too, and judged by its ranges", async () => {
  const { store, write } = await setUp();
  const agent = "Mozilla/5.0 (compatible; Example.com Probe/2.0)";
  const log = write("a.log", line("/google") + line("/own", { ip: "192.0.2.1", agent }) + line("/fake", { agent }));
  write("probe.json", listJson("2030-01-01", ["192.0.2.0/24"]));
  const verdicts = async (yaml) => {
    const [job] = ingestJobs([log], {}, loadConfig(write("crawlwatch.yaml", yaml), []));
    await load(store, log, job.options);
    const rows = await store.all("SELECT path, verification FROM requests WHERE crawler = 'Probe' ORDER BY path");
    return rows.map((row) => `${row.path} ${row.verification}`);
  };
  const probe = (more) => `customCrawlers: [{ name: Probe, token: example.com probe, ${more} }]`;

  expect(await verdicts("")).toEqual([]);
  expect(await verdicts(`${probe("")}\nsources: { input: a.log, crawlers: probe }`)).toEqual([
    "/fake unknown",
    "/own unknown",
  ]);
  expect(await verdicts(probe("ranges: [198.51.100.7]"))).toEqual(["/fake spoofed", "/own spoofed"]);
  expect(await verdicts(probe("ranges: [192.0.2.0/25]"))).toEqual(["/fake spoofed", "/own verified"]);
  expect(await verdicts(probe("ranges: probe.json"))).toEqual(["/fake spoofed", "/own verified"]);
  const { origin } = await serve({ "/ips": listJson("2031-01-01", [`${ADDRESSES.googlebot}/32`, "192.0.2.0/24"]) });
  expect(await verdicts(probe(`ranges: "${origin}/ips"`))).toEqual(["/fake verified", "/own verified"]);
  expect(await store.all("SELECT path FROM crawl")).toEqual([{ path: "/google" }]);
});

test.each([
  ["{ name: Googlebot Ours, token: ours }", "name must be a name"],
  ["{ name: ai, token: ours }", "name must be a name"],
  ["{ name: Ours, token: a-b }", "token must be a part of the user agent"],
  ["{ name: Ours, token: ours, ranges: 0.0.0.0/0 }", "ranges must be a range no wider"],
  ["{ name: Ours, token: ours, ranges: [a.json, 192.0.2.1] }", "ranges must be either"],
  ["[{ name: Ours, token: ours }, { name: ours, token: more }]", "repeats a name"],
])("customCrawlers: %s is refused", async (value, message) => {
  const { write } = await setUp();
  expect(() => loadConfig(write("crawlwatch.yaml", `customCrawlers: ${value}`), [])).toThrow(message);
});

test("a list is found in the web page that publishes it", async () => {
  const { write } = await setUp();
  const json = JSON.stringify({
    creationTime: "2026-11-01T00:00:00+00:00",
    prefixes: [{ ipv4Prefix: "192.0.2.1" }, { ip_prefix: "198.51.100.0/24" }],
  });
  const page = `<!doctype html><code>Amazonbot</code><pre><code class="a">${json.replaceAll('"', "&quot;")}</code></pre>`;
  expect(readLists(write("amazonbot.html", page))).toMatchObject([
    { list: "amazonbot", prefixes: ["192.0.2.1/32", "198.51.100.0/24"] },
  ]);
});

test.each([
  ["YandexBot", "Yandex"],
  ["Applebot", "Googlebot"],
  ["MJ12bot", "MJ12bot"],
])("%s obeys the group %s", (token, group) => {
  const robots = parseRobots(Buffer.from(`User-agent: *\nAllow: /\nUser-agent: ${group}\nDisallow: /`));
  expect(createRobotsMatcher(robots, token)("/a")?.allow).toBe(false);
});
