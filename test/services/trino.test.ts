import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { seeded } from "../../scripts/dice.js";
import { packageFile } from "../../src/package-files.js";
import { openStore } from "../../src/store/open.js";
import { query } from "../../src/store/queries.js";
import { cliJson } from "../support/cli.js";
import { largeDays } from "../support/export.js";
import { line, START, visitorLine } from "../support/logs.js";
import { ADDRESSES, AGENTS, loadRequests } from "../support/site.js";
import { startTrino, trinoScript } from "../support/trino.js";

const cwd = mkdtempSync(join(tmpdir(), "crawlwatch-trino-"));
let trino: Awaited<ReturnType<typeof startTrino>>;

beforeAll(async () => {
  // The quick compiler alone starts the server sooner.
  trino = await startTrino(join(cwd, "server"), ["-XX:TieredStopAtLevel=1"]);
});
afterAll(async () => {
  await trino?.stop();
  rmSync(cwd, { recursive: true, force: true });
});

const crawlwatch = (db, ...args) => cliJson([...args, "--db", db], { cwd });

const script = (name) => trinoScript(name, cwd);

/** Trino's rows in the JSON form that crawlwatch prints. */
async function onTrino(sql: string) {
  const text = JSON.stringify(await trino.run(sql));
  return JSON.parse(text.replace(/"(\d{4}-\d\d-\d\d) ([\d:.]{12})"/g, '"$1T$2Z"'));
}

async function onDuckDb(db: string, sql: string) {
  const store = await openStore(join(cwd, db), { access: "read" });
  return store.all(sql).finally(() => store.close());
}

async function expectSameCrawlStats() {
  const files = readdirSync(packageFile("queries/crawl-stats")).map((file) => file.replace(".sql", ""));
  expect(files).toContain("daily");
  for (const sql of files.map((file) => query(`crawl-stats/${file}`))) {
    const expected = await onDuckDb("site.duckdb", sql);
    expect(expected.length, sql).toBeGreaterThan(0);
    expect(await onTrino(sql), sql).toEqual(expected);
  }
}

test("the Crawl Stats queries give the same rows on an export as on the database", async () => {
  // A log without a host, with a day that only visitors came and a day that it does not cover.
  const day = 86_400;
  const quiet = line("/a") + visitorLine(day) + line("/a", { second: 3 * day, status: 500 });
  writeFileSync(join(cwd, "quiet.log"), quiet);
  await crawlwatch("site.duckdb", "ingest", packageFile("sample-logs/cloudflare"), "--source", "cdn");
  await crawlwatch("site.duckdb", "ingest", packageFile("sample-logs/nginx"), "--source", "web");
  await crawlwatch("site.duckdb", "ingest", "quiet.log");
  await crawlwatch("site.duckdb", "export", "export");
  await trino.run(script("tables") + script("views"));
  await expectSameCrawlStats();

  for (const view of ["requests", "crawl", "urls"]) {
    const expected = await onDuckDb("site.duckdb", `SELECT * FROM ${view}`);
    const found = (await onTrino(`SELECT * FROM ${view}`)).map(({ day, ...row }) => row);
    const texts = (rows) => rows.map((row) => JSON.stringify(row)).sort();
    expect(texts(found), view).toEqual(texts(expected));
  }
});

test("visits, other crawlers and episodes are on Trino what they are here, in tables made while they were empty", async () => {
  expect(await onTrino("SELECT * FROM visits")).toEqual([]);
  const recipes = [packageFile("sample-logs/caddy"), "--source", "recipes", "--visits", "--crawlers", "ai"];
  await crawlwatch("site.duckdb", "ingest", ...recipes);
  await crawlwatch("site.duckdb", "export", "export");
  await trino.run(script("tables"));

  const sql = "SELECT hour, source, host, path, channel, status, visits FROM visits ORDER BY 1, 2, 3, 4, 5, 6";
  const visits = await onDuckDb("site.duckdb", sql);
  expect(visits.length).toBeGreaterThan(1000);
  expect(await onTrino(sql)).toEqual(visits);

  const { tables } = await crawlwatch("site.duckdb", "report", "--crawler", "Bytespider");
  const { requests, bytes } = tables.totals[0];
  expect(requests).toBeGreaterThan(0);
  expect(
    await onTrino(
      "SELECT sum(requests) AS requests, sum(bytes) AS bytes FROM other_crawlers WHERE crawler = 'Bytespider'",
    ),
  ).toEqual([{ requests, bytes }]);

  const { alerts } = await crawlwatch("site.duckdb", "alerts");
  expect(alerts.length).toBeGreaterThan(1);
  expect(await onTrino("SELECT * FROM episodes ORDER BY id")).toEqual(
    alerts
      .toSorted((a, b) => (a.id < b.id ? -1 : 1))
      .map(({ peakShare, cause = null, consequence, timeline, sql, ...episode }) => ({
        ...{ ...episode, cause, peak_share: peakShare, day: episode.started.slice(0, 10) },
      })),
  );
});

test("the files of large days, whose labels are written as enums, read the same", async () => {
  const store = await openStore(join(cwd, "site.duckdb"), { access: "write" });
  await loadRequests(store, largeDays()).finally(() => store.close());
  await crawlwatch("site.duckdb", "export", "export");
  await trino.run(script("tables"));
  const sql = `
    SELECT host, user_agent, content_type, response, answer, purpose, count(*) AS n, sum(length(url)) AS letters
    FROM crawl WHERE host = 'www.example.com' GROUP BY 1, 2, 3, 4, 5, 6 ORDER BY 1, 2, 3, 4, 5, 6`;
  expect(await onTrino(sql)).toEqual(await onDuckDb("site.duckdb", sql));
  await crawlwatch("site.duckdb", "forget", "--source", "large");
});

test("Trino follows a later export in which days came and went", async () => {
  writeFileSync(join(cwd, "later.log"), line("/b", { second: 40 * 86_400, status: 404 }));
  await crawlwatch("site.duckdb", "forget", "--source", "cdn");
  await crawlwatch("site.duckdb", "ingest", "later.log");
  await crawlwatch("site.duckdb", "export", "export");
  await trino.run(script("tables"));
  await expectSameCrawlStats();
});

/** Three days of traffic. Google stays away on the second, and the third has no logs for six hours. */
function* traffic() {
  const random = seeded(7);
  const pick = (choices) => choices[random(choices.length)];
  for (let second = 0; second < 3 * 86_400; second += 1 + random(90)) {
    const hour = second / 3600;
    if (hour > 55 && hour < 61) continue;
    const isVisitor = (hour > 10 && hour < 40) || random(3) > 0;
    yield {
      id: `id${second}`,
      time: new Date(START + second * 1000 + random(1000)),
      ip: isVisitor ? "198.51.100.77" : pick([ADDRESSES.googlebot, "2001:4860:4801:10::1", ADDRESSES.impostor]),
      agent: isVisitor ? AGENTS.visitor : pick([AGENTS.smartphone, AGENTS.desktop, AGENTS.image, '"googlebot" é']),
      path: isVisitor ? "/private/googlebot" : pick(["/", "/robots.txt", "/caf%C3%A9", "/app.js", `/p/${random(99)}`]),
      query: pick(["", "", "a=1&b=%2F"]),
      status: pick([200, 200, 200, 200, 301, 304, 404, 429, 503, 0]),
      bytes: random(90_000),
      ms: random(2000),
    };
  }
}

function cloudfrontLine({ id, time, ip, agent, path, query, status, bytes, ms }): string {
  const [date, clock] = time.toISOString().split(/[T.]/);
  const result = status >= 400 ? "Error" : "Miss";
  return [
    ...[
      date,
      clock,
      "FRA2-C1",
      bytes,
      ip,
      "GET",
      "d1.cloudfront.net",
      encodeURI(path),
      String(status).padStart(3, "0"),
    ],
    ...["https://www.google.com/", encodeURI(agent), encodeURI(query) || "-", "-", result, id, "www.example.com"],
    ...["https", 300, ms / 1000, "-", "TLSv1.3", "TLS_AES_128_GCM_SHA256", result, "HTTP/2.0", "-", "-", 4000, 0.001],
    ...[result, "text/html;%20charset=utf-8", "-", "-", "-"],
  ].join("\t");
}

function cloudflareLine({ id, time, ip, agent, path, query, status, bytes, ms }): string {
  const record = JSON.stringify({
    ...{
      ClientIP: ip,
      ClientRequestHost: "www.example.com",
      ClientRequestMethod: "GET",
      ClientRequestUserAgent: agent,
    },
    ...{ ClientRequestURI: query ? `${path}?${query}` : path, EdgeResponseStatus: status || 499, RayID: id },
    ...{ EdgeResponseBytes: bytes, ClientRequestSource: ms % 20 === 0 ? "earlyHintsCache" : "eyeball" },
  });
  return `${record.slice(0, -1)},"EdgeStartTimestamp":${+time}000000,"EdgeEndTimestamp":${+time + ms}000000}`;
}

const CLOUDFRONT_HEADER =
  "#Version: 1.0\n#Fields: date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status cs(Referer) cs(User-Agent) cs-uri-query cs(Cookie) x-edge-result-type x-edge-request-id x-host-header cs-protocol cs-bytes time-taken x-forwarded-for ssl-protocol ssl-cipher x-edge-response-result-type cs-protocol-version fle-status fle-encrypted-fields c-port time-to-first-byte x-edge-detailed-result-type sc-content-type sc-content-len sc-range-start sc-range-end\n";

test.each([
  ["cloudfront", cloudfrontLine, CLOUDFRONT_HEADER],
  ["cloudflare", cloudflareLine, ""],
])("%s logs that Trino has cut load the same as the raw ones", async (cdn, toLine, header) => {
  const raw = join(cwd, "logs", cdn);
  mkdirSync(raw, { recursive: true });
  const lines = [...traffic()].map((request) => `${toLine(request)}\n`);
  for (let start = 0; start < lines.length; start += 1000) {
    writeFileSync(join(raw, `${start}.log.gz`), gzipSync(header + lines.slice(start, start + 1000).join("")));
  }
  if (cdn === "cloudflare") writeFileSync(join(raw, "test.txt.gz"), gzipSync('{"content":"tests"}'));

  await trino.run(script(`cut-${cdn}`));
  const direct = await crawlwatch(`${cdn}-raw.duckdb`, "ingest", raw);
  const viaTrino = await crawlwatch(`${cdn}-cut.duckdb`, "ingest", join(cwd, "cut", cdn));
  expect(direct.verified).toBeGreaterThan(400);
  const warnings = cdn === "cloudflare" ? [expect.stringMatching(/no client's request: 50 earlyHintsCache$/)] : [];
  expect(viaTrino).toEqual({ ...direct, files: expect.any(Number), warnings });

  const gaps = `
    SELECT round(epoch(started - covered) / 3600) AS hours FROM (
      SELECT started, max(ended) OVER (ORDER BY started ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS covered
      FROM coverage
    ) WHERE started - covered > INTERVAL 15 MINUTE`;
  expect(await onDuckDb(`${cdn}-cut.duckdb`, gaps)).toEqual([{ hours: 6 }]);
  for (const sql of [
    "FROM requests ORDER BY ALL",
    "FROM crawl ORDER BY ALL",
    "SELECT DISTINCT missing FROM logs WHERE format NOT NULL",
    query("crawl-stats/daily"),
  ]) {
    expect(await onDuckDb(`${cdn}-cut.duckdb`, sql)).toEqual(await onDuckDb(`${cdn}-raw.duckdb`, sql));
  }

  const files = `'${join(cwd, "cut", cdn)}/*/[0-9]*'`;
  const kept = JSON.stringify(await onDuckDb(`${cdn}-cut.duckdb`, `FROM read_parquet(${files})`));
  expect(kept).not.toMatch(/198\.51\.100\.77|private/);
});
