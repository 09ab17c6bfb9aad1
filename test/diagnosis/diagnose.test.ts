import { join } from "node:path";
import { expect, test } from "vitest";
import { diagnosisOutput } from "../../src/render/findings.js";
import { renderTerminal } from "../../src/render/terminal.js";
import { CHECKS } from "../../src/reports/diagnosis/checks.js";
import type { Finding } from "../../src/reports/problem.js";
import { openStore } from "../../src/store/open.js";
import { cli, cliJson, scratch } from "../support/cli.js";
import { ADDRESSES, loadRequests, openSite, type TestRequest } from "../support/site.js";
import { findingsIn, from, healthy, on, openSites } from "./site.js";

const found = (findings: Finding[]) => findings.filter(({ state }) => state === "found");
const emptyPages = (host = "www.example.com") => on(34, 15, (index) => ({ host, url: `/e${index}`, status: 204 }));

function terminal(findings: Finding[]) {
  const { blocks } = diagnosisOutput({ from: null, to: null, timezone: "UTC", notes: [], findings });
  return renderTerminal(blocks, { width: 110, colour: false });
}

async function saveSite(requests: TestRequest[]) {
  const cwd = scratch();
  const store = await openStore(join(cwd, "crawlwatch.duckdb"), { access: "write" });
  await loadRequests(store, requests);
  store.close();
  return { cwd };
}

test("a healthy site gets every check and a short, calm answer", async () => {
  const findings = await findingsIn(await openSites({ a: healthy(1), b: healthy(2), c: healthy(3) }));
  const ofOne = findings.filter(({ host }) => host === "a");
  expect(found(findings)).toEqual([]);
  expect(ofOne.map(({ check }) => check).sort()).toEqual(CHECKS.map(({ name }) => name).sort());
  expect(terminal(ofOne)).toContain("Nothing needs attention.");
  expect(terminal(ofOne).split("\n").length).toBeLessThan(24);
});

test("another crawler gets the checks that hold for it, in its own name", async () => {
  const dead = from(20, 5, () => ({ url: "/Googlebot", status: 404, userAgent: "YandexBot/3.0" }));
  const findings = await findingsIn(await openSite(dead, { crawlers: ["yandexbot"] }), undefined, {
    crawler: "yandex",
  });
  expect(found(findings)).toMatchObject([
    {
      headline: "Dead URLs that YandexBot keeps requesting",
      summary: expect.stringMatching(/YandexBot's.*: \/Googlebot\.$/),
      consequence: null,
    },
  ]);
  expect(findings.map(({ headline, summary, action }) => `${headline} ${summary} ${action}`).join()).not.toMatch(
    / Google/,
  );
});

test("a check that the log cannot support names what is missing", async () => {
  const bare = healthy().map((request) => ({ ...request, bytes: null, durationMs: null, location: null }));
  const blind = (await findingsIn(await openSite(bare))).filter(({ state }) => state === "not-observable");
  expect(Object.fromEntries(blind.map(({ check, summary, action }) => [check, `${summary} ${action}`]))).toMatchObject({
    "oversize-files": expect.stringContaining("(bytes)"),
    "empty-responses": expect.stringContaining("(bytes)"),
    "no-revalidation": expect.stringContaining("(bytes)"),
    "capacity-ceiling": expect.stringContaining("(duration_ms)"),
    "redirect-chains": expect.stringContaining("(location)"),
    "redirects-to-home": expect.stringContaining("(location)"),
    "edge-only-errors": expect.stringContaining("origin_status"),
    "sitemap-coverage": expect.stringContaining("--sitemap"),
    "robots-conflicts": expect.stringContaining("--robots"),
    "dns-failures": expect.stringContaining("Search Console"),
  });
});

test("one day of logs cannot show a trend", async () => {
  const [finding] = await findingsIn(await openSite(on(0, 50, () => ({}))), "crawl-spike");
  expect(finding).toMatchObject({ state: "not-observable", summary: expect.stringContaining("1 day") });
});

test("without a verified request nothing is called clear, and impostors still show", async () => {
  expect(terminal(await findingsIn(await openSite()))).toContain("Nothing could be checked.");
  const findings = await findingsIn(await openSite(on(0, 50, () => ({ ip: ADDRESSES.impostor }))));
  expect(findings.filter(({ state }) => state !== "not-observable")).toMatchObject([{ check: "impostors" }]);
});

test("each host is judged by itself, one without a name too", async () => {
  const hostless = emptyPages().map((request) => ({ ...request, host: null }));
  const findings = await findingsIn(
    await openSite([...healthy(), ...hostless, ...emptyPages("b.example.com")]),
    "empty-responses",
  );
  expect(findings.map(({ host, state }) => [host, state])).toEqual([
    ["b.example.com", "found"],
    [null, "found"],
    ["www.example.com", "clear"],
  ]);
});

test("a second diagnosis follows its own scope", async () => {
  const store = await openSite([...healthy(), ...emptyPages()]);
  expect(found(await findingsIn(store))).toHaveLength(1);
  expect(found(await findingsIn(store, undefined, { to: "2026-06-30" }))).toEqual([]);
});

test("a URL's terminal escapes stay text", async () => {
  const planted = on(34, 1, () => ({ url: "/\x1b[2Jbig", bytes: 9e6 }));
  const text = terminal(await findingsIn(await openSite(planted), "oversize-files"));
  expect(text).toContain("2Jbig");
  expect(text).not.toContain("\x1b");
});

test("a rule's past episodes are explained once and then listed", () => {
  const past = (started: string): Finding => ({
    ...{ check: "timeouts", host: null, state: "found", severity: "notice", episode: "recovered" },
    ...{ summary: "It timed out.", visits: null, consequence: null, action: null, sql: null, evidence: [{ started }] },
  });
  const text = terminal(["2026-06-01", "2026-06-02", "2026-06-03"].map(past));
  expect(text.match(/It timed out/g)).toHaveLength(1);
  expect(text).toMatch(/More episodes that are over.*2026-06-02.*2026-06-03/s);
});

test("episodes and checks are ranked together, and each finding's SQL gives its rows", async () => {
  const outage = (day: number) =>
    on(day, 100, (index) => ({ url: `/guides/item-${1 + 3 * (index % 40)}`, status: 503 }));
  const impostor = from(20, 30, () => ({ ip: ADDRESSES.impostor }));
  const base = healthy().filter(({ time }) => Number(time) < Date.parse("2026-07-04"));
  const early = emptyPages().map((request) => ({ ...request, time: Number(request.time) - 9 * 864e5 }));
  const options = await saveSite([...base, ...early, ...impostor, ...outage(33), ...outage(34)]);
  const flags = ["--timezone", "Asia/Tokyo", "--from", "2026-06-10"];
  const findings = found((await cliJson(["diagnose", ...flags], options)).findings);
  expect(findings[0]).toMatchObject({ check: "server-errors", severity: "critical", episode: "open" });
  expect(findings.slice(-2).map(({ check }) => check)).toEqual(["empty-responses", "impostors"]);

  const [empty, spoofed] = findings.slice(-2);
  expect(empty?.evidence).toHaveLength(10);
  const rows = await cliJson(["sql"], { ...options, input: empty?.sql ?? "" });
  expect(rows).toHaveLength(15);
  expect(rows.slice(0, 10)).toMatchObject(empty?.evidence ?? []);
  expect(await cliJson(["sql"], { ...options, input: spoofed?.sql ?? "" })).toMatchObject(spoofed?.evidence ?? []);

  const before = await cliJson(["diagnose", "server-errors", "--to", "2026-06-30"], options);
  expect(before.findings).toEqual([]);
});

test("an unknown check is wrong usage, and a log's name gets a hint", async () => {
  const { code, stderr } = await cli(["diagnose", "access.log"], { cwd: scratch() });
  expect(code).toBe(2);
  expect(stderr).toContain("crawlwatch ingest access.log");
});
