import { appendFileSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { seeded } from "../../scripts/dice.js";
import { forget } from "../../src/ingest/forget.js";
import { flagStoredCopies } from "../../src/store/copies.js";
import { rebuildSummaries } from "../../src/store/summaries.js";
import { line, lines, load, START, setUp, visitLine, visitorLine } from "../support/logs.js";
import { ADDRESSES, AGENTS } from "../support/site.js";

/** A server's lines: every ten seconds a crawler's, a visitor's and a visit. One in ten of the crawler's comes twice. */
function traffic(count: number, prefix = "p", from = 0): string[] {
  return Array.from({ length: count }, (_, index) => {
    const [number, second] = [from + index, 10 * (from + index)];
    const crawled = line(`/${prefix}${number}`, { second, ip: `66.249.66.${1 + (number % 20)}` });
    return [
      visitorLine(second),
      crawled,
      ...(number % 10 === 5 ? [crawled] : []),
      visitLine(`/${prefix}${number}`, second + 1),
    ];
  }).flat();
}

const A = traffic(60);
const mask = (all: string[], to = "$1.0") => all.map((text) => text.replace(/^(\d+\.\d+\.\d+)\.\d+/, to));
const grep = (all: string[], pattern: RegExp) => all.filter((text) => pattern.test(text));
const asJson = (text: string) => {
  const [, ip, time, request, status, size, referer, agent] =
    /^(\S+) - - \[(.*?)\] "(.*?)" (\d+) (\d+) "(.*?)" "(.*?)"/.exec(text);
  return `${JSON.stringify({ remote_addr: ip, time_local: time, request, status, body_bytes_sent: size, http_referer: referer, http_user_agent: agent })}\n`;
};

const held = (store) =>
  store.one(`
    SELECT count(*) AS requests, (SELECT count(*) FROM crawl) AS crawl, count(*) FILTER (ip LIKE '66.249.66._%' AND ip NOT LIKE '%.0') AS whole,
      (SELECT coalesce(sum(visits), 0) FROM visits) AS visits, (SELECT coalesce(sum(estimated), 0) FROM visitor_answers) AS visitors
    FROM requests`);
const ALL_OF_A = { requests: 66, crawl: 66, whole: 66, visits: 60, visitors: 120 };
const COPY = expect.stringContaining("a copy, in whole or in part");

const COPIES: [string, string, string[]][] = [
  ["masked in place", "a.log", mask(A)],
  ["masked in place, out of Google's range", "a.log", mask(A).map((text) => text.replace(/\.\d+\.0 /, ".0.0 "))],
  ["masked in place from the middle on", "a.log", [...A.slice(0, 90), ...mask(A.slice(90))]],
  ["given made-up addresses", "b.log", mask(A, ADDRESSES.impostor)],
  ["given no addresses", "b.log", mask(A, "0.0.0.0")],
  ["turned into JSON", "b.log", A.map(asJson)],
  ["saved with CRLF", "b.log", A.map((text) => text.replace("\n", "\r\n"))],
  ["sorted", "b.log", A.toSorted()],
  ["cut with grep", "b.log", grep(A, /Googlebot/)],
  ["cut with grep to a few lines", "b.log", grep(A, /p[234]7 .*Googlebot/)],
  [
    "appended to by grep, again and again",
    "b.log",
    [40, 100, 200].flatMap((end) => grep(A.slice(0, end), /Googlebot/)),
  ],
  ["cut with tail", "b.log", A.slice(-30)],
];

describe.each(COPIES)("a log that is %s", (_, name, copy) => {
  test("adds nothing to the original, which says so, and can be forgotten", async () => {
    const { write, store } = await setUp();
    await load(store, write("a.log", A.join("")), { visits: true });
    const summary = await load(store, write(name, copy.join("")), { visits: true });
    expect(summary).toMatchObject({ added: 0, visits: 0, warnings: [COPY] });
    expect(await held(store)).toEqual(ALL_OF_A);
    if (name === "a.log") return;
    await forget(store, { files: [write("a.log", A.join(""))] });
    expect((await held(store)).requests).toBe(grep(copy, /Googlebot/).length);
  });
});

test.each(COPIES.filter(([how]) => /^masked in place$|made-up|grep$/.test(how)))(
  "the original of a log that is %s gives the better addresses when it comes later",
  async (_, name, copy) => {
    const { write, store } = await setUp();
    await load(store, write(name, copy.join("")), { visits: true });
    expect(await load(store, write("a.log", A.join("")), { visits: true })).toMatchObject({ added: 0, copied: 66 });
    expect(await held(store)).toEqual(ALL_OF_A);
    expect(await store.all("SELECT count(*) AS n FROM crawl WHERE purpose = 'Discovery'")).toEqual([{ n: 60 }]);
  },
);

test("an impostor stays one when masking moves it into Google's range", async () => {
  const { write, store } = await setUp();
  const log = lines(5).replaceAll("66.249.66.1", "66.249.79.250");
  await load(store, [write("masked", log.replaceAll("79.250", "79.0")), write("whole", log)]);
  expect(await store.all("SELECT DISTINCT ip FROM requests")).toEqual([{ ip: "66.249.79.250" }]);
});

test.each([0, 1, 20, 100, A.length - 3])("a log with line %i erased adds only what it gained since", async (erased) => {
  const { write, store } = await setUp();
  const file = write("a.log", A.join(""));
  await load(store, file, { visits: true });
  write("a.log", A.toSpliced(erased, 1).join(""));
  expect(await load(store, file, { visits: true })).toMatchObject({ added: 0, visits: 0 });
  appendFileSync(file, traffic(3, "p", 60).join(""));
  expect(await load(store, file)).toMatchObject({ added: 3, visits: 3 });
  expect(await load(store, write("a.log.1.gz", gzipSync(readFileSync(file))))).toMatchObject({ added: 0, visits: 0 });
  const { visitors, ...counts } = await held(store);
  expect(counts).toEqual({ requests: 69, crawl: 69, whole: 69, visits: 63 });
  expect(126 - visitors).toBeOneOf([0, 1]);
});

describe("two replicas", () => {
  const shared = line("/robots.txt", { second: 305 });
  const [one, other] = [A.toSpliced(90, 0, shared), traffic(60, "q").toSpliced(90, 0, shared).slice(1)];

  test.each([
    ["joined with cat", [[...one, ...other]]],
    ["joined and sorted", [[...one, ...other].toSorted()]],
    ["each masked", [mask(one), mask(other)]],
  ])("that share a request keep it twice when they are %s", async (_, copies) => {
    const { write, store } = await setUp();
    const first = await load(store, [write("one", one.join("")), write("other", other.join(""))]);
    expect(first).toMatchObject({ added: 134, warnings: [] });
    const files = copies.map((copy, index) => write(`copy-${index}`, copy.join("")));
    expect(await load(store, files)).toMatchObject({ added: 0, warnings: [COPY] });
    expect((await held(store)).crawl).toBe(134);
  });

  const random = seeded(7);
  const third = Array.from({ length: 600 }, (_, second) => (random(3) === 0 ? second : -1));
  const hot = (seconds: number) => Array.from({ length: seconds }, (_, second) => line("/", { second }));
  const burst = [0, 1, 2, 3, 4].map((index) => line(`/asset-${index}`, { second: 36_000 }));
  const hourly = (prefix: string, offset: number) =>
    Array.from({ length: 20 }, (_, hour) => line(`/${prefix}${hour}`, { second: hour * 3600 + offset }));

  test.each([
    [
      "a third of their requests",
      (prefix) => third.map((at, second) => line(at < 0 ? `/${prefix}${second}` : `/${at}`, { second })),
    ],
    ["their only request", () => [shared]],
    ["a URL that is asked for every second", (prefix) => [...hot(20), line(`/${prefix}`, { second: 9 })]],
    ["one burst in a quiet day", (prefix) => hourly(prefix, prefix === "a" ? 1200 : 2400).toSpliced(10, 0, ...burst)],
    [
      "every request, but for its duration",
      (prefix) => grep(A, /Googlebot/).map((text) => text.replace("\n", ` rt=0.00${prefix === "a" ? 1 : 2}\n`)),
    ],
  ])("that share %s are no copies", async (_, make) => {
    const { write, store } = await setUp();
    const logs = ["a", "b"].map((prefix) => visitorLine(0, `/${prefix}`) + make(prefix).join(""));
    await load(store, write("a", logs[0]));
    expect(await load(store, write("b", logs[1]))).toMatchObject({ added: make("b").length, warnings: [] });
  });

  test("one of which was given a stretch of the other count that stretch once", async () => {
    const { write, store } = await setUp();
    await load(store, write("a", lines(300, "a")));
    expect((await load(store, write("b", lines(100, "b") + lines(30, "a", 100) + lines(200, "b", 100)))).added).toBe(
      300,
    );
  });
});

test.each([
  ["another source", { source: "other" }, 132],
  ["another host", { host: "b.example" }, 132],
  ["a CDN", { host: "a.example", layer: "cdn" }, 132],
  ["no host", {}, 66],
] as const)("the same requests in a log of %s", async (_, options, requests) => {
  const { write, store } = await setUp();
  await load(store, write("b", A.slice(1).join("")), options);
  await load(store, write("a", A.join("")), { host: "a.example" });
  expect((await held(store)).requests).toBe(requests);
  expect(await store.all("SELECT count(*) AS n FROM requests WHERE host = 'a.example' AND layer = 'origin'")).toEqual([
    { n: 66 },
  ]);
});

test("downloads that overlap, and a copy that grows a line at a time, count once", async () => {
  const { write, store } = await setUp();
  for (let from = 0; from < 120; from += 10) await load(store, write("tail.log", lines(100, "p", from)));
  for (let count = 1; count <= 3; count++) {
    await load(store, [write("a", visitorLine(500) + lines(count, "q", 500)), write("grep", lines(count, "q", 500))]);
  }
  expect((await held(store)).requests).toBe(213);
});

test("a CDN's log whose addresses were masked gives way to the whole one", async () => {
  const { write, store } = await setUp();
  const records = (ClientIP: string) =>
    [1, 2, 3, 4]
      .map((id) => ({
        RayID: `ray-${id}`,
        ClientIP,
        ClientRequestURI: "/",
        EdgeStartTimestamp: new Date(START + id * 60_000),
      }))
      .map(
        (record) =>
          `${JSON.stringify({ ...record, EdgeResponseStatus: 200, ClientRequestUserAgent: AGENTS.desktop })}\n`,
      )
      .join("");
  await load(store, write("masked", records("66.249.0.0")));
  expect(await load(store, write("whole", records("66.249.66.1")))).toMatchObject({
    added: 0,
    warnings: expect.arrayContaining([COPY]),
  });
  expect(await held(store)).toMatchObject({ requests: 4, crawl: 4 });
});

test("the doubles that an earlier release stored are flagged, and nothing is deleted", async () => {
  const { write, store } = await setUp();
  for (const edition of [A, A.toSpliced(99, 1), mask(A)]) await load(store, write("a.log", edition.join("")));
  await load(store, [
    write("grep", grep(A, /Googlebot/).join("")),
    write("replica", traffic(60, "q").slice(1).join("")),
  ]);
  const rows = await store.all("SELECT row_id, duplicate FROM request_rows ORDER BY row_id");
  await store.run(
    "TRUNCATE copies; TRUNCATE rewrites; UPDATE request_rows SET duplicate = false; UPDATE reads SET marks = NULL",
  );
  await rebuildSummaries(store);
  await flagStoredCopies(store);
  expect(await store.one("SELECT sum(requests) AS n FROM day_counts")).toEqual({ n: 132 });
  expect(await store.all("SELECT row_id, duplicate FROM request_rows ORDER BY row_id")).toEqual(rows);
  expect(rows.filter((row) => !row.duplicate)).toHaveLength(132);
});
