// An ordinary site, with everything that must stay silent, drawn from a seed.
import type { Dice } from "../../scripts/dice.js";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/time.js";
import { AGENTS, type TestRequest } from "../../test/support/site.js";
import { bursts, type Plan, START, scaled, steadily, within } from "./arrivals.js";

/** It has one page in 50, and so about 2% of the pages' crawl. */
export const SMALL_SECTION = "/guides/";
const SECTIONS = ["/products/", "/blog/", "/products/", "/help/", "/products/", "/brands/"];

export interface Request extends TestRequest {
  time: number;
  url: string;
  /** Which of the site's pages it is for, if any. */
  page?: number;
  /** When its burst began. */
  burst?: number;
}

function crawlerOf(dice: Dice, { perDay }: Plan): (time: number) => Request {
  const pages = Math.round(perDay * within(dice, 1, 5));
  const [usualMs, sizeNoise] = [within(dice, 80, 600), within(dice, 0, 0.3)];
  const [retiredPerDay, refusesOther] = [within(dice, 0, 0.002), dice.next() < 0.5];
  const [broken, dead] = [dice.between(1, 5), scaled(dice, 0.01, 0.33)];
  const oddities: [share: number, request: () => Omit<Request, "time">][] = [
    [0.03, () => ({ url: "/", bytes: 30_000 })],
    [
      0.05,
      () => ({ url: `/products/${dice.between(0, pages)}`, userAgent: AGENTS.other, status: refusesOther ? 403 : 200 }),
    ],
    [dead / 2, () => ({ url: `/never/${dice.between(0, 1e6)}`, status: 404 })],
    [dead / 2, () => ({ url: `/blog/old-${dice.between(0, pages / 10)}`, status: 404 })],
    [0.03, () => ({ url: `/old/${dice.between(0, pages / 10)}`, status: 301 })],
    [within(dice, 0, 0.05), () => ({ url: `/admin/${dice.between(0, 30)}`, status: 403 })],
    [within(dice, 0, 0.008), () => ({ url: `/feeds/${dice.between(1, broken)}`, status: 500 })],
  ];
  const others = oddities.reduce((total, [share]) => total + share, 0);
  const oneIn = Math.round(50 * (1 - others));

  function answer(time: number): Request {
    let kind = dice.next();
    for (const [share, request] of oddities) {
      kind -= share;
      if (kind < 0) return { time, ...request() };
    }
    const page = Math.floor(dice.next() ** 2 * pages);
    const url = `${page % oneIn === oneIn >> 1 ? SMALL_SECTION : SECTIONS[page % SECTIONS.length]}p${page}`;
    // The golden ratio spreads the pages' retirement days evenly.
    if (((page + 1) * 0.618034) % 1 < (retiredPerDay * (time - START)) / DAY) return { time, url, status: 404 };
    const bytes = Math.round((8000 + ((page * 7919) % 60_000)) * (1 + sizeNoise * within(dice, -1, 1)));
    return dice.next() < 0.1 ? { time, url, page, status: 304, bytes: 0 } : { time, url, page, bytes };
  }

  return (time) => {
    const request = answer(time);
    request.durationMs = Math.round(usualMs * Math.exp(within(dice, -0.8, 0.8) + within(dice, -0.8, 0.8)));
    return request;
  };
}

/** Stray failures, and the odd burst that fails whole. */
function* crawl(dice: Dice, plan: Plan): Generator<Request> {
  const [requestAt, trickle] = [crawlerOf(dice, plan), scaled(dice, 0.0002, 0.005)];
  for (const times of bursts(dice, plan)) {
    const hiccups = dice.next() < trickle / 4;
    for (const time of times) {
      const request = requestAt(time);
      request.burst = times[0];
      if (hiccups) request.status = 503;
      else if (dice.next() < trickle) request.status = dice.next() < 0.85 ? 500 : 499;
      yield request;
    }
  }
}

/** Some fetches are compressed, and now and then one fails. */
function* robotsFetches(dice: Dice, { perDay, days }: Plan, hasFile: boolean): Generator<Request> {
  const compressed = dice.next() < 0.5 ? 0 : within(dice, 0.1, 0.9);
  let hasFailed = false;
  for (const time of steadily(dice, 2 + Math.log2(perDay / 25), days * DAY)) {
    hasFailed = !hasFailed && dice.next() < 0.02;
    const bytes = dice.next() < compressed ? 230 : 400;
    yield { time, url: "/robots.txt", status: hasFailed ? 503 : hasFile ? 200 : 404, bytes };
  }
}

function* everyone(dice: Dice, plan: Plan, hasRobotsFile: boolean): Generator<Request> {
  const { perDay, days } = plan;
  yield* crawl(dice, plan);
  yield* robotsFetches(dice, plan, hasRobotsFile);
  for (const from of steadily(dice, 1 / 14, (days - 1) * DAY)) {
    for (let index = 0; index < perDay / 3; index++) {
      yield { time: from + dice.next() * HOUR + MINUTE, url: `/spam/${from}/${index}`, status: 404, durationMs: 20 };
    }
  }
  for (const time of steadily(dice, Math.min(perDay, 1000), days * DAY)) yield { time, url: "/", visitor: true };
}

/** Each day's deploy answers everyone 502 for 30 to 60 seconds. */
export function* ordinarySite(dice: Dice, plan: Plan, hasRobotsFile: boolean): Generator<Request> {
  const usualHour = within(dice, 8, 18);
  const deploys = Array.from({ length: plan.days }, (_, day) => {
    const from = START + day * DAY + (usualHour + within(dice, -0.25, 0.25)) * HOUR;
    return { from, until: from + within(dice, 30, 60) * SECOND };
  });
  for (const request of everyone(dice, plan, hasRobotsFile)) {
    const deploy = deploys[Math.floor((request.time - START) / DAY)];
    if (deploy && request.time >= deploy.from && request.time < deploy.until) request.status = 502;
    yield request;
  }
}
