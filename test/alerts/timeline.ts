import { expect } from "vitest";
import { findAlerts } from "../../src/alerts/find.js";
import { DEFAULT_CONFIG } from "../../src/config/config.js";
import { HOUR, isoTime, MINUTE } from "../../src/time.js";
import { openSite } from "../support/site.js";

/** A Monday. Times in these tests are hours from it. */
const START = Date.parse("2026-11-02T00:00Z");
export const hour = (hours: number) => START + Math.round(hours * HOUR);
export const iso = (hours: number) => isoTime(hour(hours));

interface Shape {
  perHour?: number;
  pages?: number;
}

/** Googlebot going round the pages at a steady pace. `answer` changes a request, or drops it by giving null. */
export function crawl(
  hours: number,
  answer = (_: { at: number; page: number; index: number }): object | null | undefined | false => undefined,
  { perHour = 60, pages = 200 }: Shape = {},
) {
  return Array.from({ length: Math.round(hours * perHour) }).flatMap((_, index) => {
    const [at, page] = [index / perHour, index % pages];
    const change = answer({ at, page, index });
    return change === null
      ? []
      : [{ time: hour(at), url: `/p/${page}`, bytes: 9000 + 150 * page, durationMs: 200, ...change }];
  });
}

export const during = (at: number, from: number, until = Number.POSITIVE_INFINITY) => at >= from && at < until;

/** One URL's answers, by hour. */
export function fetches(url: string, answers: [at: number, status: number, bytes?: number][]) {
  return answers.map(([at, status, bytes = 400]) => ({ time: hour(at), url, status, bytes }));
}

export function every(step: number, until: number, from = 0) {
  return Array.from({ length: Math.ceil((until - from) / step) }, (_, index) => from + index * step);
}

export function visitors(hours: number, fields = {}) {
  return every((10 * MINUTE) / HOUR, hours).map((at) => ({ time: hour(at), visitor: true, ...fields }));
}

export async function watch(requests, settings = {}, config = {}) {
  const store = await openSite(requests);
  const judge = (options = {}) =>
    findAlerts(store, { config: { ...DEFAULT_CONFIG, hosts: { "*": settings }, ...config }, ...options });
  const episodes = async (at?: number, host?: string) => {
    const { alerts } = await judge({ host, at: at === undefined ? undefined : hour(at) });
    for (const { sql, requests } of alerts) expect((await store.all(sql)).length, sql).toBe(requests);
    return alerts;
  };
  /** Such as "server-errors open", for each episode. */
  const states = async (at?: number) => (await episodes(at)).map(({ rule, state }) => `${rule} ${state}`);
  /** The only episode, with the rows that its SQL selects. */
  const only = async (at?: number) => {
    const all = await episodes(at);
    if (all.length !== 1)
      throw new Error(`expected one episode, found: ${all.map(({ summary }) => summary).join("\n")}`);
    return { ...all[0], selected: await store.all(all[0].sql) };
  };
  return { store, judge, episodes, states, only };
}

export async function statesOf(requests, settings = {}, config = {}) {
  return (await watch(requests, settings, config)).states();
}
