import { expect, test } from "vitest";
import { findingsIn } from "../diagnosis/site.js";
import { daily, nov, report, values } from "../reports/support.js";
import { openSite, type TestRequest } from "../support/site.js";
import { addVisits } from "../support/visits.js";
import { csv, ORIGIN, save, scopeWith } from "./support.js";

const NEW = "https://new.example.com";
const got = (url: string, status: number | null, location?: string, more = {}) => ({
  time: nov(10),
  url,
  status,
  location,
  ...more,
});
const mapScope = (rows: string[][]) => scopeWith({ redirectMap: [save(csv([["old", "new"], ...rows]))] });

type Case = [verdict: string, old: string, planned: string, ...requests: TestRequest[]];

async function verdictsOf(cases: Case[], shared = {}, scope = {}) {
  const store = await openSite(
    cases.flatMap(([, , , ...requests]) => requests.map((request) => ({ ...request, ...shared }))),
  );
  const { tables } = await report(store, "migration", {
    ...mapScope(cases.map(([, old, planned]) => [old, planned])),
    ...scope,
  });
  const found = Object.fromEntries(tables.migration.map(({ url, verdict }) => [url, verdict]));
  expect(found).toEqual(Object.fromEntries(cases.map(([verdict, old]) => [old.replace(/^http.*\.com/, ""), verdict])));
  return tables;
}

test("each verdict is the first that applies, and the worst come first", async () => {
  const { migration, migration_summary } = await verdictsOf([
    ["correct", "/ok", "/p/ok", got("/ok", 301, "/p/ok"), got("/p/ok", 200)],
    ["correct", "/unseen", "/p/café", got("/unseen", 308, `${ORIGIN}/p/caf%c3%a9#top`)],
    ["correct", "/retired", "/", got("/retired", 301, ORIGIN)],
    ["correct", "/stays", "/stays", got("/stays", 200)],
    ["correct", "/mended", "/p/ok", got("/mended", 404), got("/mended", 301, "p/ok")],
    ["correct", "/twin", "/p/ok", got("/twin", 301, "/p/ok"), got("/twin", 301, `${ORIGIN}/twin`, { scheme: "http" })],
    ["not-revisited", "/waiting", "/p/waiting"],
    ["error", "/lost", "/p/lost", got("/lost", 404)],
    ["error", "/slow", "/p/slow", got("/slow", null)],
    ["not-redirected", "/still", "/p/still", got("/still", 200)],
    ["unknown-target", "/blind", "/p/blind", got("/blind", 302)],
    ["broken-target", "/dead", "/p/dead", got("/dead", 302, "/via"), got("/via", 301, "/p/dead"), got("/p/dead", 404)],
    ["broken-target", "/loop", "/p/loop", got("/loop", 301, "/p/loop"), got("/p/loop", 301, "/loop")],
    ["broken-target", "/self", "/p/self", got("/self", 301, `${ORIGIN}/self`)],
    ["to-home", "/home", "/p/home", got("/home", 302, "/retired")],
    ["wrong-target", "/wrong", "/p/wrong", got("/wrong", 302, "/p/ok")],
    ["wrong-target", "/host", `${NEW}/p/ok`, got("/host", 301, "/p/ok")],
    ["wrong-target", "/leak", "/p/leak", got("/leak", 301, "https://staging.example.com/p/leak")],
    ["temporary", "/soft", "/p/ok", got("/soft", 307, "/ok")],
    ["chain", "/long", "/p/ok", got("/long", 301, "/ok")],
    ["chain", "/older", "/ok", got("/older", 301, "/ok")],
    [
      "chain",
      "/plain",
      "/p/s",
      got("/plain", 301, "http://www.example.com/p/s"),
      got("/p/s", 301, `${ORIGIN}/p/s`, { scheme: "http" }),
    ],
  ]);
  const order =
    "error broken-target to-home wrong-target not-redirected temporary chain unknown-target not-revisited correct";
  expect([...new Set(migration.map(({ verdict }) => verdict))]).toEqual(order.split(" "));
  expect(migration_summary.map(({ verdict }) => verdict)).toEqual(order.split(" "));
  expect(migration.find(({ url }) => url === "/dead")).toMatchObject({
    location: "/via",
    target_status: 301,
    final_url: "/p/dead",
    final_status: 404,
    hops: 2,
  });
});

const MOVE: Case[] = [
  [
    "correct",
    `${ORIGIN}/a`,
    `${NEW}/a`,
    got("/a", 301, `${NEW}/a`),
    got("/a", 200, undefined, { host: "new.example.com" }),
  ],
  [
    "broken-target",
    `${ORIGIN}/b`,
    `${NEW}/b`,
    got("/b", 301, `${NEW}/b`),
    got("/b", 404, undefined, { host: "new.example.com" }),
  ],
  ["not-redirected", `${ORIGIN}/c`, `${NEW}/c`, got("/c", 200)],
];

test("a move to another host is judged by that host's logs, whatever the selection, and in logs without hosts", async () => {
  await verdictsOf(MOVE, {}, { host: "www.example.com" });
  await verdictsOf(MOVE, { host: null });
  const busier = daily("/", Array(9).fill(200), { host: "new.example.com" });
  await verdictsOf(MOVE.map(([verdict, old, ...rest]) => [verdict, old.replace(ORIGIN, ""), ...rest, ...busier]));
});

test("a move from http to https", async () => {
  const http = { scheme: "http" };
  await verdictsOf([
    ["correct", "http://www.example.com/a", `${ORIGIN}/a`, got("/a", 301, `${ORIGIN}/a`, http), got("/a", 200)],
    ["not-redirected", "http://www.example.com/b", `${ORIGIN}/b`, got("/b", 200, undefined, http), got("/b", 200)],
    ["not-revisited", "http://www.example.com/c", `${ORIGIN}/c`, got("/c", 200)],
  ]);
});

test("answers from before the move do not count, the most visited come first, and the summary ignores the limit", async () => {
  const on = (day: number) => ({ time: nov(day) });
  const store = await openSite([
    ...["/a", "/b", "/c", "/d"].map((url) => got(url, 200, undefined, on(1))),
    ...[got("/p/a", 404, undefined, on(2)), got("/a", 301, "/p/a", on(5)), got("/b", 404, undefined, on(5))],
    ...[got("/c", 404, undefined, on(7)), got("/p/c", 200, undefined, on(8))],
  ]);
  await addVisits(store, [
    { time: nov(2), path: "/c", count: 7 },
    { time: nov(2), path: "/b", count: 2 },
  ]);
  const scope = mapScope([
    ...["/a", "/b", "/c", "/d"].map((url) => [url, `/p${url}`]),
    ["https://other.example/x", "/x"],
  ]);
  const { tables } = await report(store, "migration", { ...scope, limit: 1 });
  expect(tables.migration).toMatchObject([{ url: "/c", verdict: "error", visits: 7 }]);
  expect(values(tables.migration_summary)).toEqual([
    [null, 1, 1, null],
    ["error", 2, 0.5, 9],
    ["not-revisited", 1, 0.25, 0],
    ["correct", 1, 0.25, 0],
  ]);
  expect(values(tables.migration_progress)).toEqual([
    ["2026-11-05", 2, 2, 0.5, 0],
    ["2026-11-07", 1, 3, 0.75, 0],
    ["2026-11-08", 0, 3, 0.75, 0.25],
  ]);
});

test("a site crawl of the old URLs, given as a sitemap, counts whole", async () => {
  const sitemap = [
    save(
      csv([
        ["Address", "Status Code", "Indexability"],
        [`${ORIGIN}/a`, 301, "Non-Indexable"],
      ]),
    ),
  ];
  const { tables, notes } = await report(await openSite([got("/a", 301, "/")]), "migration", scopeWith({ sitemap }));
  expect(tables.migration).toMatchObject([{ url: "/a", result: "moved permanently", verdict: "to-home" }]);
  expect(notes.join()).not.toContain("was given");
});

test.each([
  ["URL,Current Redirect,New URL", "/a-1,/x,/b"],
  ["URL,Redirected from", "/b,/a-1"],
  ["id,source,matching,destination", `7,a-1,exact,${ORIGIN}/b`],
])("the columns of %s are told apart", async (header, row) => {
  const store = await openSite([got("/a-1", 301, "/b")]);
  const { tables } = await report(store, "migration", scopeWith({ redirectMap: [save(`${header}\n${row}\n`)] }));
  expect(tables.migration).toMatchObject([{ url: "/a-1", new_url: "/b", verdict: "correct" }]);
});

test("a map of bare paths follows its redirects to the new host", async () => {
  const store = await openSite([got("/a", 301, `${NEW}/b`), got("/b", 200, undefined, { host: "new.example.com" })]);
  const { tables } = await report(store, "migration", mapScope([["/a", "/b"]]));
  expect(tables.migration_progress).toMatchObject([{ new_crawled_share: 1 }]);
});

test.each([
  ["a planned 410", [got("/a", 301, "/b"), got("/gone", 410)], "clear"],
  ["a log without targets", [got("/a", 301)], "not-observable"],
  ["a new URL that fails in such a log", [got("/a", 301), got("/b", 404)], "found"],
])("broken-migration on %s", async (_, requests, state) => {
  const scope = mapScope([
    ["/a", "/b"],
    ["/gone", ""],
  ]);
  expect(await findingsIn(await openSite(requests), "broken-migration", scope)).toMatchObject([{ state }]);
});

test("robots.txt must not forbid the new URLs, which inherit the old ones' visits", async () => {
  const store = await addVisits(await openSite([got("/a", 301, "/p/b")]), [{ time: nov(9), path: "/a", count: 6 }]);
  const scope = scopeWith({
    redirectMap: [save("/a,/p/b\n")],
    robots: save("User-agent: *\nDisallow: /p/\n", "robots.txt"),
  });
  expect(await findingsIn(store, "robots-conflicts", scope)).toMatchObject([
    { severity: "warning", visits: 6, evidence: [{ conflict: "in the redirect map", url: "/p/b" }] },
  ]);
});
