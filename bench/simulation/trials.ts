// Plants incidents in ordinary sites, and runs them through the real loader, SQL and rules.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Dice } from "../../scripts/dice.js";
import type { Episode } from "../../src/alerts/episode.js";
import { findAlerts } from "../../src/alerts/find.js";
import { DEFAULT_CONFIG } from "../../src/config/config.js";
import { openStore } from "../../src/store/open.js";
import { DAY, HOUR } from "../../src/time.js";
import { loadRequests } from "../../test/support/site.js";
import { type Plan, START } from "./arrivals.js";
import type { Planted } from "./incidents.js";
import { ordinarySite, type Request } from "./site.js";

const DAYS_BEFORE_INCIDENTS = 14;
const ROWS_AT_ONCE = 1_500_000;
/** Google halves its rate with each hour of an outage down to this share, and takes a day to come back. */
const LOWEST_RATE = 0.1;

export interface Trial {
  planted: Planted;
  from: number;
  /** Google's requests while it lasted, and the bursts that they came in. */
  requests: number;
  bursts: Set<number>;
  /** The episodes that began while it lasted. */
  episodes: Episode[];
}

export interface Site {
  host: string;
  trials: Trial[];
  episodes: Episode[];
}

export interface Experiment {
  sites: number;
  perDay: number;
  /** Without incidents. */
  days?: number;
  incidents?: Planted[];
  /** After each incident. */
  quietDays?: number;
}

/** Each incident starts at a random time of its first day. */
export function schedule(
  dice: Dice,
  { incidents = [], quietDays = 3, days: least = 0 }: Omit<Experiment, "sites" | "perDay">,
): { trials: Trial[]; days: number } {
  let days = DAYS_BEFORE_INCIDENTS;
  const trials = incidents.map((planted): Trial => {
    const from = START + (days + dice.next()) * DAY;
    days += Math.ceil(planted.length / DAY) + quietDays;
    return { planted, from, requests: 0, bursts: new Set(), episodes: [] };
  });
  return { trials, days: Math.max(days, least) };
}

/** The share of its usual rate at which Google crawls. */
function rateAt(time: number, { from, planted }: Trial): number {
  const lowest = Math.max(LOWEST_RATE, 0.5 ** (Math.min(time - from, planted.length) / HOUR));
  return Math.min(1, lowest + Math.max(0, time - from - planted.length) / DAY);
}

export function* requestsOf(dice: Dice, { host, trials }: Omit<Site, "episodes">, plan: Plan): Generator<Request> {
  let last = { burst: 0, isSkipped: false };
  for (const usual of ordinarySite(dice, plan, trials.length > 0 || dice.next() < 0.7)) {
    const { time, burst } = usual;
    const trial = trials.findLast(({ from }) => time >= from);
    if (burst !== undefined && burst !== last.burst) {
      last = { burst, isSkipped: trial?.planted.backsOff === true && dice.next() > rateAt(time, trial) };
    }
    if (burst !== undefined && last.isSkipped) continue;
    const isHit = trial !== undefined && time < trial.from + trial.planted.length;
    if (isHit && burst !== undefined) {
      trial.requests++;
      trial.bursts.add(burst);
    }
    const request = isHit ? trial.planted.change(usual, dice, time - trial.from) : usual;
    if (request) yield Object.assign(request, { host, source: host });
  }
}

/** A drop in crawling is dated by whole days. */
function beganDuring({ rule, started, ended }: Episode, { from, planted }: Trial): boolean {
  const early = rule === "crawl-drop" ? DAY : 6 * HOUR;
  return (
    Date.parse(started) < from + planted.length &&
    Date.parse(planted.length < HOUR ? (ended ?? "9999") : started) >= from - (planted.length < HOUR ? 0 : early)
  );
}

async function judge(dice: Dice, sites: Site[], plan: Plan): Promise<Episode[]> {
  const folder = mkdtempSync(join(tmpdir(), "crawlwatch-simulation-"));
  const store = await openStore(join(folder, "sites.duckdb"), { access: "write" });
  try {
    await loadRequests(
      store,
      (function* () {
        for (const site of sites) yield* requestsOf(dice, site, plan);
      })(),
    );
    const { alerts } = await findAlerts(store, { config: DEFAULT_CONFIG, at: START + plan.days * DAY });
    for (const { sql, requests } of alerts) {
      const { length } = await store.all(sql);
      if (length !== requests)
        throw new Error(`An episode counts ${requests} requests, and this gives ${length}:\n${sql}`);
    }
    return alerts;
  } finally {
    store.close();
    rmSync(folder, { recursive: true });
  }
}

export async function simulate(dice: Dice, experiment: Experiment): Promise<Site[]> {
  const plan = { perDay: experiment.perDay, days: schedule(dice, experiment).days };
  const sites = Array.from({ length: experiment.sites }, (_, index): Site => {
    return { host: `site${index}.example`, trials: schedule(dice, experiment).trials, episodes: [] };
  });
  const together = Math.ceil(ROWS_AT_ONCE / (plan.perDay + 1000) / plan.days);
  for (let first = 0; first < sites.length; first += together) {
    const batch = sites.slice(first, first + together);
    const episodes = await judge(dice, batch, plan);
    for (const site of batch) {
      site.episodes = episodes.filter(({ host }) => host === site.host);
      for (const trial of site.trials) trial.episodes = site.episodes.filter((episode) => beganDuring(episode, trial));
    }
  }
  return sites;
}
