import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { listCrawlers } from "../../src/crawlers/catalogue.js";
import { ingest } from "../../src/index.js";
import { CHANNELS } from "../../src/ingest/channels.js";
import { forget } from "../../src/ingest/forget.js";
import { DAY } from "../../src/time.js";
import { cli, cliJson } from "../support/cli.js";
import { line, load, START, setUp, visitLine } from "../support/logs.js";
import { AGENTS } from "../support/site.js";

const ON = { visits: true };
const total = async (store) => (await store.one("SELECT coalesce(sum(visits), 0) AS n FROM visits")).n;
const visits = (count: number, from = 0) =>
  Array.from({ length: count }, (_, index) => visitLine(`/page-${from + index}`, 60 * (from + index))).join("");

const GOOGLE = "https://www.google.com/";
const CASES: [referer: string, rest: string, channel: string | null][] = [
  [GOOGLE, "", "google"],
  ["https://google.co.uk/search?q=private", "?srsltid=1", "google"],
  ["HTTPS://WWW.GOOGLE.COM.BR", ".html", "google"],
  ["android-app://com.google.android.googlequicksearchbox/", "", "google"],
  [GOOGLE, "/booking.com", "google"],
  ["https://cn.bing.com/", "", "bing"],
  ["https://r.duckduckgo.com/", "", "duckduckgo"],
  ["https://uk.search.yahoo.com/", "", "yahoo"],
  ["https://search.yahoo.co.jp/", "", "yahoo"],
  ["https://yandex.com.tr/", "?ysclid=1", "yandex"],
  ["https://ya.ru/", "", "yandex"],
  ["https://m.baidu.com/s", "", "baidu"],
  ["https://www.ecosia.org/", "", "ecosia"],
  ["https://search.brave.com/", "", "brave"],
  ["https://m.search.naver.com/", "", "naver"],
  ["https://search.seznam.cz/", "", "seznam"],
  ["https://chat.openai.com/", "", "chatgpt"],
  ["https://chatgpt.com/", "?utm_source=chatgpt.com", "chatgpt"],
  ["-", "?a=1&utm_source=chatgpt.com", "chatgpt"],
  ["-", "?utm_source=perplexity", "perplexity"],
  ["https://www.perplexity.ai/search/1", "", "perplexity"],
  ["https://gemini.google.com/", "", "gemini"],
  ["https://copilot.microsoft.com/", "", "copilot"],
  ["https://claude.ai/", "", "claude"],
  ["https://chat.mistral.ai/", "", "mistral"],
  ["https://chat.deepseek.com/", "", "deepseek"],
  ["https://grok.com/", "", "grok"],
  ["https://www.meta.ai/", "", "meta"],
  ["https://duck.ai/", "", "duckai"],
  [GOOGLE, "?utm_source=chatgpt.com", "google"],
  ...["mail.google.com", "docs.google.com", "mail.yahoo.com", "mail.yandex.ru", "www.googleadservices.com"]
    .concat(
      "google.com.evil.example",
      "notgoogle.com",
      "example.com/?from=https://www.google.com/",
      "google.com@example.com",
    )
    .map((host): [string, string, null] => [`https://${host}/`, "", null]),
  ["android-app://com.google.android.gm", "", null],
  ["www.bing.com", "", null],
  ["https://example.com/?utm_source=chatgpt.com", "", null],
  ["https://example.com/", "?utm_source=chatgpt.com", null],
  ["-", "?utm_source=google", null],
  ["https://www.google.com/aclk?sa=l", "", null],
  ...["?gclid=1", "?a=1&msclkid=1", "?utm_medium=CPC", ".jpg", ".pdf", ".js", ".docx"].map(
    (rest): [string, string, null] => [GOOGLE, rest, null],
  ),
];

const cloudflare = (referer: string, url: string, RayID: string, more = {}) =>
  `${JSON.stringify({ RayID, ClientIP: "198.51.100.77", ClientRequestHost: "example.com", ClientRequestMethod: "GET", ClientRequestURI: url, ClientRequestReferer: referer, ClientRequestUserAgent: AGENTS.visitor, EdgeStartTimestamp: START * 1e6, EdgeResponseStatus: 200, ...more })}\n`;

test.each([
  ["a combined log", (referer, url) => visitLine(url, 0, referer)],
  ["a Cloudflare log", (referer, url, id) => cloudflare(referer, url, id)],
  ["JSON with escaped slashes", (referer, url, id) => cloudflare(referer, url, id).replaceAll("/", "\\/")],
])("each referer in %s has its channel, and paid clicks and files have none", async (_, make) => {
  const { write, store } = await setUp();
  // The second time, a line is like an earlier one and may skip the parser.
  const content = [0, 1].flatMap((round) =>
    CASES.map(([referer, rest], index) => make(referer, `/${index}${rest}`, `ray-id-${round}`)),
  );
  await load(store, write("a", content.join("")), ON);
  const found = new Map((await store.all("FROM visits")).map((row) => [Number.parseInt(row.path.slice(1), 10), row]));
  expect(CASES.map(([referer, rest], index) => [referer, rest, found.get(index)?.channel ?? null])).toEqual(CASES);
  expect(new Set([...found.values()].map((row) => row.visits))).toEqual(new Set([2]));
});

test("every channel has a case, and an operator with crawlers is spelt as they are", () => {
  expect(new Set(CASES.flatMap(([, , channel]) => channel ?? []))).toEqual(new Set(CHANNELS.map(({ name }) => name)));
  const operators = new Set(listCrawlers().map(({ operator }) => operator));
  const others = CHANNELS.map(({ operator }) => operator).filter((operator) => !operators.has(operator));
  expect(others).toEqual(["Yahoo", "Ecosia", "Brave", "DeepSeek", "xAI"]);
});

test("a visit is a person's GET for a page, whatever it was answered", async () => {
  const { write, store } = await setUp();
  const request = (url: string, more = {}) => cloudflare(GOOGLE, url, `ray-id-${url}`, more);
  const content = [
    request("/page?private=1") + request("/page", { EdgeStartTimestamp: (START + 3_599_000) * 1e6 }),
    request("/page", { EdgeResponseStatus: 404, EdgeStartTimestamp: (START + 3_600_000) * 1e6 }),
    request("/jane.doe", { EdgeResponseContentType: "text/html; charset=utf-8" }),
    request("/photo", { EdgeResponseContentType: "image/webp" }),
    request("/gone.png", { EdgeResponseContentType: "text/html", EdgeResponseStatus: 404 }),
    ...["POST", "HEAD"].map((ClientRequestMethod) => request("/other", { ClientRequestMethod })),
    ...[
      AGENTS.desktop,
      "Mozilla/5.0 (compatible; bingbot/2.0)",
      "python-requests/2.32",
      "",
      "Mozilla/5.0 HeadlessChrome/141",
    ].map((ClientRequestUserAgent) => request("/other", { ClientRequestUserAgent })),
  ];
  expect((await load(store, write("a", content.join("")), { ...ON, source: "edge" })).visits).toBe(4);
  const shared = { source: "edge", host: "example.com", channel: "google" };
  expect(await store.all("FROM visits ORDER BY hour, path")).toEqual([
    { ...shared, hour: "2026-11-02T10:00:00.000Z", path: "/jane.doe", status: 200, visits: 1 },
    { ...shared, hour: "2026-11-02T10:00:00.000Z", path: "/page", status: 200, visits: 2 },
    { ...shared, hour: "2026-11-02T11:00:00.000Z", path: "/page", status: 404, visits: 1 },
  ]);
});

test.each([
  ["a small log", line("/crawled")],
  ["a log that is resumed", line("/crawled", { extra: ` ${"x".repeat(900_000)}` }).repeat(3)],
])("visits can be switched on for %s that was loaded, stay on, and can be switched off", async (_, crawled) => {
  const { write, store } = await setUp();
  const file = write("a", crawled + visits(3));
  expect(await load(store, file)).not.toHaveProperty("visits");
  expect(await total(store)).toBe(0);
  expect(await load(store, file, ON)).toMatchObject({ visits: 3, added: 0, replaced: 0, warnings: [] });
  expect(await load(store, file, ON)).toMatchObject({ visits: 0, unchanged: 1 });
  appendFileSync(file, visits(2, 3));
  expect((await load(store, [file, write("a.gz", gzipSync(readFileSync(file)))])).visits).toBe(2);

  expect((await load(store, file, { host: "a.example" })).visits).toBe(0);
  expect(await store.all("SELECT host, sum(visits) AS n FROM visits GROUP BY host")).toEqual([
    { host: "a.example", n: 5 },
  ]);
  await load(store, file, { visits: false });
  expect(await total(store)).toBe(0);
  expect((await load(store, file, ON)).visits).toBe(5);
  await forget(store, { files: [], source: "default" });
  expect(await total(store)).toBe(0);
});

test("a visit that a CDN delivers twice, and that its origin logs too, counts once", async () => {
  const { write, store } = await setUp();
  const [first, second] = [cloudflare(GOOGLE, "/a", "ray-id-1"), cloudflare(GOOGLE, "/a", "ray-id-2")];
  const origin = visitLine("/a", 1) + visitLine("/a", 2) + visitLine("/later", 600);
  await load(store, write("origin", origin), { ...ON, source: "web", host: "example.com" });
  await load(store, [write("one", first + first), write("two", second + first)], { ...ON, source: "edge" });
  const bySource = () => store.all("SELECT source, sum(visits) AS n FROM visits GROUP BY ALL ORDER BY ALL");
  expect(await bySource()).toEqual([
    { source: "edge", n: 2 },
    { source: "web", n: 1 },
  ]);
  await forget(store, { files: [write("one", first + first)] });
  expect(await total(store)).toBe(3);
  await forget(store, { files: [], source: "edge" });
  expect(await bySource()).toEqual([{ source: "web", n: 3 }]);
});

test("busy replicas' visits to the same pages all count", async () => {
  const { write, store } = await setUp();
  const replica = (step: number) =>
    Array.from({ length: 3000 }, (_, index) => visitLine(`/${((index * step) % 101) % 5}`, index >> 1)).join("");
  expect((await load(store, [write("a", replica(7)), write("b", line("/") + replica(11))], ON)).visits).toBe(6000);
});

test("a log without referers says what it cannot show", async () => {
  const { write, store } = await setUp();
  const { warnings } = await load(store, write("a", line("/").replace(/ "-" ".*"/, "")), ON);
  expect(warnings).toContainEqual(expect.stringContaining("it logs no referer"));
});

test("the flag, the configuration and the API count visits, and nothing personal reaches the disk", async () => {
  const { folder: cwd, write } = await setUp();
  const [file] = ["a", "b", "c"].map((name, index) =>
    write(name, visitLine("/landing?token=secret", index * 600, "https://www.google.com/search?q=secret")),
  );
  expect((await ingest(file, { db: join(cwd, "crawlwatch.duckdb"), offline: true, visits: true })).visits).toBe(1);
  expect((await cli(["ingest", "b", "--visits"], { cwd })).stdout).toContain("1 new visit");
  write("crawlwatch.yaml", "sources:\n  - {name: web, input: c, visits: true}\n");
  expect((await cliJson(["ingest"], { cwd })).visits).toBe(1);
  const stored =
    JSON.stringify(await cliJson(["sql", "FROM visit_rows"], { cwd })) +
    readFileSync(join(cwd, "crawlwatch.duckdb"), "latin1");
  expect(stored).toContain("/landing");
  expect(stored).not.toMatch(/secret|198\.51\.100\.77|Windows NT/);
});

test("visits that keepDays dropped are not loaded again", async () => {
  const { write, store } = await setUp();
  const settings = { keepDays: 2, now: START + 20 * DAY };
  const daily = (days: number) => Array.from({ length: days }, (_, day) => visitLine("/", (day * DAY) / 1000)).join("");
  await load(store, write("a", daily(10)), ON, settings);
  expect((await load(store, write("a", daily(11)), ON, settings)).visits).toBe(1);
  expect(await total(store)).toBe(3);
});

test("a session id in the path is not stored, and the visit still counts once", async () => {
  const { store, write } = await setUp();
  const text = visitLine("/a;jsessionid=9F3A", 1) + visitLine("/(S(lit3py55))/a", 2);
  await load(store, write("access.log", text), ON);
  await load(store, write("access.log", text + visitLine("/a", 3)), ON);
  expect(await store.all("SELECT path, sum(visits) AS visits FROM visits GROUP BY path")).toEqual([
    { path: "/a", visits: 3 },
  ]);
});
