// The alerts on two long real logs. What happened in them is model-labelled, in the SOURCES.md beside them.
import { expect, test } from "vitest";
import { findAlerts } from "../../src/alerts/find.js";
import { DEFAULT_CONFIG } from "../../src/config/config.js";
import { load, setUp } from "../support/logs.js";
import { SHARED } from "../support/shared.js";

async function alertsOf(name) {
  const { store } = await setUp();
  await load(store, `${SHARED}/public/long-logs/${name}.log.gz`);
  const at = async (time?) =>
    (await findAlerts(store, { config: DEFAULT_CONFIG, at: time && Date.parse(time) })).alerts;
  return { store, at };
}

test("a site with six outages has an episode for each, few besides, and a critical one on day 15", async () => {
  const { store, at } = await alertsOf("outages-2021");
  const episodes = await at();
  const outages = episodes.filter(({ rule }) => rule === "server-errors" || rule === "robots-unavailable");
  expect(outages.map(({ started }) => started.slice(0, 10))).toEqual(
    expect.arrayContaining(["2020-10-21", "2020-11-07", "2021-03-06", "2021-03-25", "2021-05-05", "2021-08-10"]),
  );
  expect(episodes.length).toBeLessThanOrEqual(18);
  // The stray lines in May's gap do not show that the logs kept coming.
  expect(episodes.filter(({ rule }) => rule === "crawl-drop")).toEqual([]);
  for (const { sql, requests } of episodes) expect(await store.all(sql), sql).toHaveLength(requests);

  const open = (await at("2021-05-20T00:00Z")).filter(({ state }) => state === "open");
  expect(open.find(({ rule }) => rule === "server-errors")).toMatchObject({
    severity: "critical",
    risks: expect.arrayContaining(["deindex"]),
  });
});

test("a site whose requests are logged twice has nothing but a gap in its logs", async () => {
  const { at } = await alertsOf("logged-twice-2021");
  expect(await at()).toMatchObject([{ rule: "logs-missing", state: "recovered" }]);
});
