import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { MAX_HOSTS, MAX_KINDS } from "../../src/ingest/load/kind-ids.js";
import { TASK_BYTES } from "../../src/ingest/piece.js";
import { cli, cliJson } from "../support/cli.js";
import { line, lines, load, START, setUp, storedPaths, visitorLine } from "../support/logs.js";
import { ADDRESSES, AGENTS } from "../support/site.js";

test("bad files are named, the others load, and the exit code is 1", async () => {
  const { folder: cwd, write } = await setUp();
  write("good.log", lines(2));
  write("notes.txt", "not a log\nat all\n");
  write("word", "hello");
  const { code, stdout, stderr } = await cli(
    ["ingest", "missing.log", "notes.txt", "word", "good.log", "--format", "json"],
    { cwd },
  );
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ files: 4, failed: 3, added: 2 });
  expect(stderr).toMatch(/missing\.log: there is no such file/);
  expect(stderr).toMatch(/notes\.txt: its format is not recognised/);
  expect(stderr).not.toMatch(/\bat .*\.js/);
});

test.each([
  [["--trust-proxy", "nonsense"]],
  [["--layer", "edge"]],
  [["--log-format", "nonsense"]],
  [["--crawlers", "nonsense"]],
])("%j is a usage error", async (flags) => {
  const { folder: cwd, write } = await setUp();
  write("a.log", lines(1));
  expect(await cli(["ingest", "a.log", ...flags], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(flags[1]),
  });
});

test("standard input is read, plain or gzipped, and only once", async () => {
  const { folder: cwd } = await setUp();
  expect((await cliJson(["ingest", "-"], { cwd, input: lines(3) })).added).toBe(3);
  expect((await cliJson(["ingest", "-"], { cwd, input: gzipSync(lines(5)) })).added).toBe(2);
});

test("a crawler's line that cannot be parsed is counted once and kept; a visitor's is not", async () => {
  const { write, store } = await setUp();
  const broken = line("/b").slice(20);
  const content = line("/a") + broken + visitorLine().slice(20) + line("/c").replace("2026", "9026");
  expect(await load(store, write("a.log", content))).toMatchObject({
    added: 1,
    rejected: 2,
    warnings: [expect.stringContaining("FROM rejected")],
  });
  expect((await load(store, write("a.log", content + line("/d")))).rejected).toBe(0);
  expect(await store.all("SELECT file, line_offset, reason, line FROM rejected ORDER BY line_offset")).toMatchObject([
    { file: expect.stringContaining("a.log"), line_offset: line("/a").length, line: broken.trimEnd() },
    { reason: "its time cannot be read" },
  ]);
});

test("a log without Googlebot says so, and an empty one too", async () => {
  const { write, store } = await setUp();
  expect(await load(store, [write("a.log", visitorLine(0, "/about-Googlebot/")), write("b.log", "")])).toMatchObject({
    added: 0,
    failed: 0,
    warnings: [
      expect.stringMatching(/a\.log: no requests from Googlebot/),
      expect.stringMatching(/b\.log: no requests at all/),
    ],
  });
});

test("nothing about a visitor reaches the disk", async () => {
  const { folder: cwd, write } = await setUp();
  write("a.log", visitorLine(0, "/private-page") + line("/public-page") + visitorLine(1, "/private-page?q=googlebot"));
  await cliJson(["ingest", "a.log"], { cwd });
  const tables = await cliJson(["sql", "SELECT table_name FROM duckdb_tables() WHERE NOT temporary"], { cwd });
  const dump = tables
    .map(({ table_name }) => `SELECT to_json(t)::VARCHAR AS row FROM ${table_name} AS t`)
    .join(" UNION ALL ");
  const stored =
    JSON.stringify(await cliJson(["sql", dump], { cwd })) + readFileSync(join(cwd, "crawlwatch.duckdb"), "latin1");
  expect(stored).toContain("/public-page");
  expect(stored).not.toMatch(/private-page|198\.51\.100\.77/);
});

test("coverage shows each gap exactly, from visitors' lines alone", async () => {
  const { write, store } = await setUp();
  const visits = (from: number, to: number) =>
    Array.from({ length: (to - from) / 2 + 1 }, (_, index) => visitorLine(from + index * 2)).join("");
  const content = visits(0, 40_000) + visits(41_000, 41_002) + visits(90_000, 100_000);
  for (const [host, file] of [
    ["a.example", write("a", content)],
    ["b.example", write("b.gz", gzipSync(content))],
  ]) {
    await load(store, file, { host });
    const spans = await store.all(
      `SELECT host, epoch(started) - ${START / 1000} AS a, epoch(ended) - ${START / 1000} AS b FROM coverage ORDER BY started`,
    );
    expect(spans.filter((span) => span.host === host).map(({ a, b }) => [a, b])).toEqual([
      [0, 40_000],
      [41_000, 41_002],
      [90_000, 100_000],
    ]);
  }
});

test("masked addresses, and rows that cannot be matched across layers, get warnings", async () => {
  const { write, store } = await setUp();
  await load(store, write("cdn", line("/a")), { layer: "cdn", host: "a.example" });
  const { warnings } = await load(store, write("web", lines(4).replaceAll("66.249.66.1", "66.249.66.0")), {
    source: "web",
  });
  expect(warnings).toEqual([expect.stringContaining("look masked"), expect.stringContaining("--host")]);
});

test("a log without user agents is read by address", async () => {
  const { write, store } = await setUp();
  const common = (text: string) => text.replace(/ "-" ".*"/, "");
  const { warnings } = await load(store, write("a", common(visitorLine()) + common(line("/a"))));
  expect(warnings).toEqual([expect.stringMatching(/user agent/i)]);
  expect(await store.all("SELECT url, crawler FROM crawl")).toEqual([{ url: "/a", crawler: null }]);
});

test("other crawlers are kept on request, also from a log that was read before, and never count as crawl", async () => {
  const { write, store } = await setUp();
  const file = write(
    "a",
    line("/bing", { agent: "Mozilla/5.0 (compatible; bingbot/2.0)", ip: ADDRESSES.impostor }) + line("/a"),
  );
  expect((await load(store, file)).added).toBe(1);
  expect(await load(store, file, { crawlers: ["all"] })).toMatchObject({ added: 1, unknown: 1 });
  const list = write(
    "bingbot.json",
    '{"creationTime":"2026-01-01T00:00:00.000000","prefixes":[{"ipv4Prefix":"203.0.113.0/24"}]}',
  );
  await load(store, file, {}, { ranges: [list] });
  expect(await store.all("SELECT verification FROM requests WHERE path = '/bing'")).toEqual([
    { verification: "verified" },
  ]);
  expect(await store.all("SELECT url FROM crawl")).toEqual([{ url: "/a" }]);
});

test.each([2, 20])("a line of %i MB is rejected by the limit, and the rest of the log is kept", async (megabytes) => {
  const { write, store } = await setUp();
  const content = line("/a") + line("/long", { extra: ` ${"x".repeat(megabytes * 1e6)}` }) + line("/b");
  expect(await load(store, [write("a", content), write("a.gz", gzipSync(content))])).toMatchObject({
    failed: 0,
    rejected: 1,
  });
  expect(await storedPaths(store)).toEqual(["/a", "/b"]);
  expect(await store.all("SELECT reason FROM rejected")).toEqual([
    { reason: "the line is longer than the limit of 1 MiB" },
  ]);
});

test("forged hosts stop at the limit, and do not crowd out a real one", async () => {
  const { write, store } = await setUp();
  const forged = Array.from(
    { length: MAX_HOSTS + 50 },
    (_, index) => `h${index}.example ${line("/", { ip: ADDRESSES.impostor })}`,
  );
  const { added, warnings } = await load(
    store,
    write("a", `${forged.join("")}real.example ${line("/", { agent: AGENTS.smartphone })}`),
  );
  expect(added).toBe(MAX_HOSTS + 51);
  expect(warnings).toContainEqual(expect.stringContaining("limit of 10,000"));
  expect(
    await store.one("SELECT count(DISTINCT host) AS hosts, count_if(host = '(other)') AS other FROM requests"),
  ).toEqual({ hosts: MAX_HOSTS + 2, other: 50 });
  expect(await store.all("SELECT host FROM crawl")).toEqual([{ host: "real.example" }]);
});

test("under a header without the user agent, requests are picked by address", async () => {
  const { write, store } = await setUp();
  const header = "#Fields: date time cs-uri-stem c-ip sc-status";
  const named = `${header} cs(User-Agent)\n2026-11-02 10:00:00 /named 66.249.66.1 200 Googlebot/2.1\n`;
  const unnamed = `${header}\n2026-11-02 10:00:01 /unnamed 66.249.66.1 200\n2026-11-02 10:00:02 /visitor 192.0.2.1 200\n`;
  const { warnings } = await load(store, write("a", named + unnamed));
  expect(await storedPaths(store)).toEqual(["/named", "/unnamed"]);
  expect(warnings).toEqual([expect.stringContaining("no user agent")]);
});

test("a log without hosts is warned of when another layer's arrives after it, until it is given one", async () => {
  const { write, store } = await setUp();
  const origin = write("origin", line("/a"));
  expect((await load(store, origin)).warnings).toEqual([]);
  const edge = await load(store, write("edge", `example.com ${line("/a")}`), { source: "edge", layer: "cdn" });
  expect(edge.warnings).toEqual([expect.stringContaining('source "default": 1 request without a host')]);
  expect((await load(store, origin, { host: "example.com" })).warnings).toEqual([expect.stringContaining("replaced")]);
});

test("the crawlers' records that a format leaves out are counted and named", async () => {
  const { write, store } = await setUp();
  const record = (ClientRequestSource: string, ClientRequestUserAgent = AGENTS.desktop) =>
    `${JSON.stringify({ ClientRequestSource, ClientRequestUserAgent, ClientRequestURI: "/", ClientIP: "66.249.66.1", EdgeStartTimestamp: "2026-11-02T10:00:00Z", EdgeResponseStatus: 200 })}\n`;
  const content = record("eyeball") + record("edgeWorkerFetch").repeat(2) + record("purge", AGENTS.visitor);
  expect(await load(store, write("a.log", content))).toMatchObject({
    added: 1,
    dropped: { edgeWorkerFetch: 2 },
    warnings: [expect.stringMatching(/a\.log: left out .*: 2 edgeWorkerFetch$/)],
  });
});

test("made-up user agents stop at the limit, their requests still count, and Google's keep theirs", async () => {
  const { write, store } = await setUp();
  const forged = Array.from({ length: MAX_KINDS.unverified + 50 }, (_, index) =>
    line("/", { ip: ADDRESSES.impostor, agent: `Googlebot/${index}` }),
  );
  const long = line("/long", { agent: `Googlebot/${"1".repeat(5000)}` });
  const { added, warnings } = await load(store, write("a", forged.join("") + line("/real") + long));
  expect(added).toBe(forged.length + 2);
  expect(warnings).toContainEqual(expect.stringContaining("more different user agents"));
  expect(
    await store.all("SELECT crawler, count(*) AS n FROM requests WHERE user_agent = '(other)' GROUP BY ALL"),
  ).toEqual([{ crawler: "Googlebot Desktop", n: 50 }]);
  expect(await store.all("SELECT length(user_agent) AS n FROM crawl ORDER BY n")).toEqual([
    { n: AGENTS.desktop.length },
    { n: 1000 },
  ]);
});

test("a URL that is longer than servers take is cut", async () => {
  const { write, store } = await setUp();
  await load(store, write("a", line("/a?b") + line(`/${"a".repeat(9000)}?${"b".repeat(9000)}`)));
  expect(await store.one("SELECT max(length(path)) AS path, max(length(query)) AS query FROM requests")).toEqual({
    path: 8192,
    query: 8192,
  });
});

test("gzip files give each request once, whether a worker is handed their memory or a copy", async () => {
  const { folder, write, store } = await setUp();
  const fitting = Math.floor(TASK_BYTES / line("/c10000").length);
  const logs = {
    a: lines(2000, "a"),
    b: lines(2000, "b").trimEnd(),
    c: lines(fitting + 100, "c", 10_000),
    d: lines(2 * fitting, "d"),
    e: lines(3, "e"),
  };
  for (const [name, text] of Object.entries(logs)) write(`${name}.gz`, gzipSync(text, { level: 1 }));
  write("f.gz", Buffer.concat([gzipSync(lines(2000, "f")), gzipSync(lines(2000, "f", 2000))]));
  await load(store, join(folder, "*.gz"));
  const counts = await store.all(
    "SELECT count(*) AS n, count(DISTINCT path) AS paths FROM requests GROUP BY path[2] ORDER BY path[2]",
  );
  expect(counts).toEqual([2000, 2000, fitting + 100, 2 * fitting, 3, 4000].map((n) => ({ n, paths: n })));
});
