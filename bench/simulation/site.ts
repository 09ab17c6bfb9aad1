// An ordinary site, with everything that must stay silent, drawn from a seed.
import type { Dice } from "../../scripts/sample-site/traffic.js";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/time.js";
import { AGENTS, type TestRequest } from "../../test/support/site.js";

/** A Monday. */
export const START = Date.parse("2026-10-05");

export interface Request extends TestRequest {
  time: number;
  url: string;
  /** Which of the site's pages it is for, if any. */
  page?: number;
}

export interface Plan {
  perDay: number;
  days: number;
  /** The same rate at every hour, without bursts. */
  isSteady?: boolean;
}

function within(dice: Dice, low: number, high: number): number {
  return low + dice.next() * (high - low);
}

function wait(dice: Dice, perDay: number): number {
  return (-Math.log(1 - dice.next()) * DAY) / perDay;
}

function* steadily(dice: Dice, perDay: number, days: number): Generator<number> {
  for (let time = START + wait(dice, perDay); time < START + days * DAY; time += wait(dice, perDay)) yield time;
}

/** Days swing by half, weekends are quiet, nights are quieter, and Google comes in bursts. */
function* arrivals(dice: Dice, { perDay, days }: Plan): Generator<number> {
  const [weekend, burst] = [within(dice, 0.4, 1), within(dice, 1, 4)];
  for (let day = 0; day < days; day++) {
    const level = within(dice, 0.5, 1.5) * (day % 7 >= 5 ? weekend : 1);
    for (const time of steadily(dice, (1.3 * level * perDay) / burst, 1)) {
      if (dice.next() * 1.3 > 1 - 0.3 * Math.cos((2 * Math.PI * (time - START)) / DAY)) continue;
      let next = time + day * DAY;
      do {
        yield next;
        next += within(dice, 1, 20) * SECOND;
      } while (dice.next() > 1 / burst);
    }
  }
}

function crawlerOf(dice: Dice, plan: Plan): (time: number) => Request {
  const pages = Math.round(plan.perDay * within(dice, 1, 5));
  const [trickle, usualMs] = [0.001 * 15 ** dice.next(), within(dice, 80, 600)];
  const [retiredPerDay, sizeNoise] = [within(dice, 0, 0.003), within(dice, 0, 0.3)];
  const [admin, refusesOther] = [within(dice, 0, 0.05), dice.next() < 0.5];

  function answer(time: number): Request {
    const kind = dice.next();
    if (kind < 0.03) return { time, url: "/", bytes: 30_000 };
    if (kind < 0.08)
      return { time, url: `/p/${dice.between(0, pages)}`, userAgent: AGENTS.other, status: refusesOther ? 403 : 200 };
    if (kind < 0.1) return { time, url: `/never/${dice.between(0, 1e6)}`, status: 404 };
    if (kind < 0.13) return { time, url: `/old/${dice.between(0, pages / 10)}`, status: 301 };
    if (kind < 0.13 + admin) return { time, url: `/admin/${dice.between(0, 30)}`, status: 403 };
    const page = Math.floor(dice.next() ** 2 * pages);
    const url = `/p/${page}`;
    // The golden ratio spreads the pages' retirement days evenly.
    if (((page + 1) * 0.618034) % 1 < (retiredPerDay * (time - START)) / DAY) return { time, url, status: 404 };
    const bytes = Math.round((8000 + ((page * 7919) % 60_000)) * (1 + sizeNoise * within(dice, -1, 1)));
    return dice.next() < 0.1 ? { time, url, page, status: 304, bytes: 0 } : { time, url, page, bytes };
  }

  return (time) => {
    const request = answer(time);
    request.durationMs = Math.round(usualMs * Math.exp(within(dice, -0.8, 0.8) + within(dice, -0.8, 0.8)));
    if (dice.next() < trickle) request.status = dice.next() < 0.85 ? 500 : 499;
    return request;
  };
}

function* robotsFetches(dice: Dice, { perDay, days }: Plan, hasFile: boolean): Generator<Request> {
  let hasFailed = false;
  for (const time of steadily(dice, 2 + Math.log2(perDay / 25), days)) {
    hasFailed = !hasFailed && dice.next() < 0.02;
    yield { time, url: "/robots.txt", status: hasFailed ? 503 : hasFile ? 200 : 404, bytes: 400 };
  }
}

export function* ordinarySite(dice: Dice, plan: Plan, hasRobotsFile: boolean): Generator<Request> {
  const { perDay, days } = plan;
  const crawl = crawlerOf(dice, plan);
  for (const time of plan.isSteady ? steadily(dice, perDay, days) : arrivals(dice, plan)) yield crawl(time);
  yield* robotsFetches(dice, plan, hasRobotsFile);
  for (const from of steadily(dice, 1 / 14, days - 1)) {
    for (let index = 0; index < perDay / 3; index++) {
      yield { time: from + dice.next() * HOUR + MINUTE, url: `/spam/${from}/${index}`, status: 404, durationMs: 20 };
    }
  }
  for (const time of steadily(dice, Math.min(perDay, 400), days)) yield { time, url: "/", visitor: true };
}
