import { describe, expect, test } from "vitest";
import { compare } from "../../src/reports/search-console/compare.js";
import { readExports } from "../../src/reports/search-console/read.js";
import { type Scope, saveExports } from "../../src/reports/search-console/stored.js";
import type { Store } from "../../src/store/store.js";
import { DAY, HOUR } from "../../src/time.js";
import { findingsIn } from "../diagnosis/site.js";
import { cli, cliJson, scratch } from "../support/cli.js";
import { ADDRESSES, openSite, type TestRequest } from "../support/site.js";
import { CHART, exportFiles, writeFolder } from "./exports.js";

const FIRST = Date.parse("2026-11-01");

/** So many requests on each day from 1 November, in a log with a line in every hour. Null is a day without logs. */
function traffic(days: (number | null)[], parts: Partial<TestRequest> = {}): TestRequest[] {
  const spread = (count: number, day: number, more: Partial<TestRequest>) =>
    Array.from({ length: count }, (_, index) => ({ ...more, time: FIRST + (day + index / count) * DAY }));
  return days.flatMap((count, day) =>
    count === null ? [] : [...spread(count, day, parts), ...spread(24, day, { ...parts, visitor: true })],
  );
}

async function compareWith(store: Store, parts: Parameters<typeof exportFiles>[0], scope: Scope = {}) {
  const exports = await readExports(writeFolder(exportFiles(parts)));
  await saveExports(store, exports, scope.timezone ?? "UTC");
  const { findings, tables, notes } = await compare(store, exports, scope);
  const [dns, phantom] = findings;
  return { dns, phantom, tables, notes: notes.join("\n"), causes: phantom?.evidence.map(({ cause }) => cause) };
}

test("days, hosts and breakdowns stand side by side", async () => {
  const store = await openSite([
    ...traffic([4, 3], { durationMs: 100 }),
    { time: FIRST + DAY, status: 404, url: "/gone", durationMs: 200 },
    { time: FIRST, host: "other.example.org" },
    { time: FIRST, ip: ADDRESSES.impostor },
  ]);
  const responses = { "OK (200)": 0.8, "Server error (5XX)": 0.1, "DNS error": 0.1 };
  const { tables, phantom, notes } = await compareWith(store, { days: [5, 4, 7], responses });
  expect(tables.daily).toMatchObject([
    { day: "2026-11-01", search_console: 5, logs: 4, gap: 1, search_console_bytes: 25_000, logs_bytes: 20_000 },
    { day: "2026-11-02", search_console: 4, logs: 4, gap: 0, search_console_ms: 120, logs_ms: 125 },
    { day: "2026-11-03", search_console: 7, logs: null, gap: null, logs_bytes: null },
  ]);
  expect(tables.totals).toMatchObject([{ days: 3, requests: 16, shared_days: 2, search_console: 9, logs: 8 }]);
  expect(tables.hosts).toMatchObject([{ host: "www.example.com", search_console: 16, logs: 8 }]);
  expect(tables.by_response).toMatchObject([
    { label: "OK (200)", search_console_share: 0.8, logs_share: 0.875 },
    { label: "Server error (5XX)", search_console_share: 0.1, logs_share: 0 },
    { label: "DNS error", search_console_share: 0.1, logs_share: null },
    { label: "Not found (404)", search_console_share: 0, logs_share: 0.125 },
  ]);
  expect(phantom).toMatchObject({ check: "phantom-crawls", host: "www.example.com", state: "clear" });
  expect(notes).toContain("Only 2 of those 3 days are compared");
});

describe("phantom-crawls", () => {
  test("robots.txt, with SQL that shows the day", async () => {
    const store = await openSite([...traffic([40, 5, 40]), { time: FIRST + DAY, url: "/robots.txt", status: 503 }]);
    const { phantom } = await compareWith(store, { days: [41, 300, 42] });
    expect(phantom).toMatchObject({ state: "found", severity: "warning" });
    expect(phantom?.summary).toMatch(
      /On 1 of 3 days, Search Console counts 300 requests and the logs 6\. .*robots\.txt/,
    );
    expect(await store.all(phantom?.sql ?? "")).toEqual([{ day: "2026-11-02", search_console: 300, logs: 6 }]);
  });

  const steady = { days: [40, 40, 40] };
  const cdn = { layer: "cdn" };
  const morning = traffic([null, 40]).filter(({ time }) => Number(time) < FIRST + DAY + 6 * HOUR);

  test.each<[string, TestRequest[], Parameters<typeof exportFiles>[0]]>([
    ["missing logs", traffic([40, null, 40]), steady],
    ["missing logs", [...traffic([40, null, 40]), ...morning], steady],
    ["missing logs", traffic([40, 0, 40], cdn), steady],
    ["no answer", traffic([40, null, 40]), { days: [40, [40, 0], 40], responses: { "DNS error": 0.33 } }],
    ["robots.txt", traffic([40, 10, 40]), { ...steady, responses: { "robots.txt not available": 0.25 } }],
    ["missing host", traffic([20]), { days: [60], hosts: { "img.example.com": 40, "www.example.com": 20 } }],
    ["unverified requests", traffic([40], { ip: "10.0.0.1" }), { days: [40] }],
    ["CDN cache", traffic([20]), { days: [60] }],
    ["unexplained", traffic([20], cdn), { days: [60] }],
  ])("%s", async (cause, requests, parts) => {
    expect((await compareWith(await openSite(requests), parts)).causes).toEqual([cause]);
  });

  test("sampled logs", async () => {
    const store = await openSite(traffic([10], cdn), { sampleRate: 0.1 });
    expect((await compareWith(store, { days: [110] })).causes).toEqual(["sampled logs"]);
  });

  test("days before the logs, and the part days at their ends, are not judged", async () => {
    const store = await openSite(traffic([null, 48, 48]).filter(({ time }) => Number(time) >= FIRST + 1.75 * DAY));
    const { phantom, tables } = await compareWith(store, { days: [48, 48, 48] });
    expect(phantom?.state).toBe("clear");
    expect(tables.daily.map(({ cause }) => cause)).toEqual([null, "part of a day", null]);
  });

  test("a burst that Search Console dates a day earlier is no gap", async () => {
    const burst = Array.from({ length: 200 }, (_, index) => ({ time: FIRST + 3 * DAY + HOUR + index }));
    const store = await openSite([...traffic([24, 24, 24, 24, 24]), ...burst]);
    const parts = { from: "2026-11-02", days: [24, 224, 24] };
    const inUtc = await compareWith(store, parts);
    expect(inUtc.phantom?.state).toBe("clear");
    expect(inUtc.notes).toContain("--timezone America/Los_Angeles");
    const { tables } = await compareWith(store, parts, { timezone: "America/Los_Angeles" });
    expect(tables.daily.map(({ gap }) => gap)).toEqual([0, 0, 0]);
  });

  test("logs without a host are taken for the site's, and another site's are not", async () => {
    const nameless = await compareWith(await openSite(traffic([40], { host: null })), { days: [40] });
    expect(nameless.tables.hosts).toMatchObject([{ logs: 40 }]);
    expect(nameless.notes).toContain("The logs name no host");
    const foreign = await compareWith(await openSite(traffic([40], { host: "example.org" })), { days: [40] });
    expect(foreign.phantom?.state).toBe("not-observable");
  });
});

test("dns-failures needs no logs, and passes over a stray failure", async () => {
  const store = await openSite();
  const failing = await compareWith(store, { days: [50, [30, 0], [20, 9]], responses: { "DNS error": 0.5 } });
  expect(failing.dns).toMatchObject({ state: "found", severity: "critical", evidence: [{ share: 0.5, requests: 50 }] });
  expect(failing.dns?.summary).toContain("next to nothing on 2026-11-02 to 2026-11-03");
  expect(await store.all(failing.dns?.sql ?? "")).toHaveLength(1);
  expect((await compareWith(store, { days: [5000, 5000], responses: { "DNS error": 0.0001 } })).dns?.state).toBe(
    "clear",
  );
  expect((await compareWith(store, { days: [5000] })).dns?.state).toBe("clear");
});

test("imported days are kept, and the newer export wins whichever came first", async () => {
  const store = await openSite();
  await compareWith(store, { from: "2026-11-02", days: [20, 30] });
  await compareWith(store, { days: [1, 2] });
  await compareWith(store, { days: [10, 15] });
  await saveExports(store, await readExports(writeFolder({ [CHART]: exportFiles({ days: [10, 15] })[CHART] })), "UTC");
  expect(await store.all("SELECT requests FROM search_console ORDER BY day")).toEqual(
    [10, 20, 30].map((requests) => ({ requests })),
  );
  expect(await store.all("FROM search_console_shares WHERE breakdown = 'response'")).toHaveLength(2);
  expect((await compare(store, [], {})).tables.daily).toHaveLength(3);
});

test("diagnose gives both findings from the stored days", async () => {
  const store = await openSite([...traffic([40, null, 40]), { time: FIRST, host: "example.org" }]);
  await compareWith(store, { days: [40, 40, 40], responses: { "DNS error": 0.1 } });
  const findings = await findingsIn(store, ["dns-failures", "phantom-crawls"]);
  expect(findings.map(({ check, host, state }) => `${check} ${host} ${state}`)).toEqual([
    "dns-failures www.example.com found",
    "phantom-crawls www.example.com found",
    "dns-failures example.org not-observable",
    "phantom-crawls example.org not-observable",
  ]);
});

test("the command imports, and then compares without the export", async () => {
  const options = { cwd: scratch() };
  const folder = writeFolder(exportFiles({ days: [50, 50], responses: { "DNS error": 0.5 } }));
  const first = await cliJson(["compare", folder], options);
  expect(first.findings).toMatchObject([{ state: "found" }, { state: "not-observable" }]);
  expect((await cli(["compare"], options)).stdout).toContain("dns-failures on www.example.com (critical)");
  expect(await cli(["compare", "--host", "example.org"], options)).toMatchObject({ code: 1, stdout: "" });
});
