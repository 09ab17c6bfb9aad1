import { join } from "node:path";
import { expect, test } from "vitest";
import { seeded } from "../../scripts/dice.js";
import { forget } from "../../src/ingest/forget.js";
import { rebuildSummaries } from "../../src/store/summaries.js";
import { DAY } from "../../src/time.js";
import { line, load, START, setUp } from "../support/logs.js";
import { builtInPrefixes, listJson } from "../support/ranges.js";
import { AGENTS, openSite } from "../support/site.js";

/** Each summary with its rows added up. Which of two equal lines is a first crawl may differ. */
const SUMMARIES = {
  slot_counts: `SELECT slot, kind_id, section, verdict, counted, size_reached, sum(COLUMNS('requests$|bytes|timed|_ms')),
    min(first_request), max(last_request) FROM slot_counts GROUP BY ALL`,
  day_counts: "FROM day_counts",
  size_counts: "FROM size_counts",
  url_states: `SELECT url_key, first_rank, first_good, first_row_id IS NULL,
    CASE WHEN url_key IN (SELECT url_key FROM crawl_rows) THEN path_key END AS path_key FROM url_states`,
  url_answers: "FROM url_answers",
};

async function summariesOf(store) {
  const tables = {};
  for (const [name, sql] of Object.entries(SUMMARIES)) tables[name] = await store.all(`FROM (${sql}) ORDER BY ALL`);
  return tables;
}

test.each([1, 2, 3])("the summaries equal a rebuild after any mix of changes (seed %i)", async (seed) => {
  const random = seeded(seed);
  const pick = (list) => list[random(list.length)];
  const { folder, write, store } = await setUp();
  const logs = new Map<string, string>();
  const settings = { now: START + 100 * DAY, keepDays: undefined };
  const someLines = () => {
    const from = random(12) * 86_400;
    return Array.from({ length: 10 + random(40) }, () =>
      line(pick(["/", "/a/1", "/a/2", "/A/2/", "/b/1?x", "/b/2", "/robots.txt", `/c/${random(30)}`]), {
        second: from + random(400) * 300,
        status: pick([200, 200, 200, 200, 304, 301, 404, 403, 421, 500, 429, 499]),
        ip: pick(["66.249.66.1", "66.249.66.1", "66.249.66.1", "198.18.0.7"]),
        agent: pick([AGENTS.desktop, AGENTS.smartphone, AGENTS.other]),
      }).replace(" 512 ", ` ${pick([512, 9000, 2_100_000])} `),
    ).join("");
  };
  const read = (name, options = {}) => load(store, write(name, logs.get(name)), options, settings);
  const some = () => pick([...logs.keys()]);
  const add = (step) =>
    logs.set(`${step}.log`, someLines()) && read(`${step}.log`, { host: pick(["a.test", "b.test"]) });
  const changes = [
    add,
    add,
    (_, name = some()) => logs.set(name, logs.get(name) + someLines()) && read(name),
    () => read(some(), { host: pick(["a.test", "b.test"]), layer: pick(["cdn", "origin"]) }),
    async (_, name = some()) => (await read(name)) && forget(store, { files: [join(folder, name)] }),
    (step) => {
      const list = listJson(`2026-10-${10 + step}`, [...builtInPrefixes(), ...pick([[], ["198.18.0.0/24"]])]);
      return load(store, [], {}, { ...settings, ranges: [write("common-crawlers.json", list)] });
    },
    () => load(store, [], {}, Object.assign(settings, { keepDays: pick([5, 8, undefined]) })),
  ];

  await add(0);
  for (let step = 1; step <= 16; step++) {
    await pick(changes)(step);
    if (step % 4 > 0) continue;
    const kept = await summariesOf(store);
    await store.run("BEGIN");
    // In several stretches, as a large database is.
    const { rows } = await store.one("SELECT count(*) AS rows FROM request_rows WHERE counted");
    await rebuildSummaries(store, 1 + (rows >> 2));
    expect(kept, `after step ${step}`).toEqual(await summariesOf(store));
    await store.run("ROLLBACK");
  }
  expect((await store.one("SELECT count(*) AS n FROM url_answers")).n).toBeGreaterThan(0);
});

test("a URL's answers are kept with when each began, and the good one that ended them", async () => {
  const statuses = [404, 200, 200, 404, 503, 404, 200, 200, 404];
  const store = await openSite(statuses.map((status, day) => ({ time: START + day * DAY, url: "/a", status })));
  const rows = await store.all(
    `SELECT day(ts) - 2 AS day, answer, day(since) - 2 AS since, used_to_answer FROM url_answers ORDER BY ts`,
  );
  expect(rows.map(Object.values)).toEqual([
    [0, "gone", 0, false],
    [1, "good", 1, false],
    [3, "gone", 3, true],
    [4, "server-error", 4, true],
    [5, "gone", 3, true],
    [6, "good", 6, true],
    [8, "gone", 8, true],
  ]);
});
