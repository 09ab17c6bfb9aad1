import { expect, test } from "vitest";
import { START } from "../../bench/simulation/arrivals.js";
import { INCIDENTS, SMALL_SECTIONS } from "../../bench/simulation/incidents.js";
import { requestsOf, schedule } from "../../bench/simulation/trials.js";
import { Dice } from "../../scripts/dice.js";
import { findAlerts } from "../../src/alerts/find.js";
import { DEFAULT_CONFIG } from "../../src/config/config.js";
import { DAY } from "../../src/time.js";
import { loadRequests, openSite } from "../support/site.js";
import { crawl, watch } from "./timeline.js";

/** STORED_SEEDS=20 STORED_STEP=2 tries many more nights. */
const SEEDS = Array.from({ length: Number(process.env.STORED_SEEDS ?? 1) }, (_, index) => index + 1);
const STEP = Number(process.env.STORED_STEP ?? 16) * DAY;

test.each(SEEDS)(
  "runs that judge only what is new find what a replay finds, with late logs too (seed %i)",
  { timeout: 900_000 },
  async (seed) => {
    const dice = new Dice(seed);
    const incidents = [...INCIDENTS, ...SMALL_SECTIONS]
      .map((one) => ({ one, place: dice.next() }))
      .sort((a, b) => a.place - b.place);
    const { trials, days } = schedule(dice, { incidents: incidents.map(({ one }) => one), quietDays: 4 });
    const requests = [...requestsOf(dice, { host: "www.example.com", trials }, { perDay: 200, days })];
    const lateDay = START + dice.between(45, 60) * DAY;
    const arrives = ({ time }) => (time >= lateDay && time < lateDay + DAY ? time + 25 * DAY : time);
    const store = await openSite();
    const rules = new Set();
    for (let [from, at] = [0, START + 45.3 * DAY]; at < START + days * DAY + STEP; [from, at] = [at, at + STEP]) {
      await loadRequests(
        store,
        requests.filter((request) => arrives(request) >= from && arrives(request) < at),
      );
      const resumed = await findAlerts(store, { config: DEFAULT_CONFIG, at, saves: true });
      // Other settings make the stored detections void.
      const replayed = await findAlerts(store, { config: { ...DEFAULT_CONFIG, segments: { none: ["/none"] } }, at });
      expect(resumed).toEqual(replayed);
      for (const { rule } of resumed.alerts) rules.add(rule);
    }
    expect(rules.size).toBeGreaterThan(8);

    // What has settled is read, and not found again.
    await store.run("UPDATE detections SET detection = json_merge_patch(detection, '{\"requests\": 123456}')");
    const { alerts } = await findAlerts(store, { config: DEFAULT_CONFIG, at: START + days * DAY });
    expect(alerts.map((episode) => episode.requests)).toContain(123456);
  },
);

test("an outage each week does not lead judging back through the whole history", async () => {
  const WEEK = 7 * 24;
  const weekly = ({ at }) => at % WEEK >= 100 && at % WEEK < 103 && { status: 503 };
  const site = await watch(crawl(16 * WEEK, weekly, { perHour: 6 }));
  const replayed = await site.judge({ saves: true });
  expect(replayed.alerts).toHaveLength(16);
  expect(await site.judge()).toEqual(replayed);

  await site.store.run("UPDATE detections SET detection = json_merge_patch(detection, '{\"requests\": 123456}')");
  expect((await site.judge()).alerts.filter(({ requests }) => requests !== 123456)).toHaveLength(3);
});
