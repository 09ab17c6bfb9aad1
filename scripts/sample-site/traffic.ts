// Who asks for pages, and when: the part of the sample logs that the hosts share.
import { DAY, HOUR, MINUTE } from "../../src/time.js";
import type { Dice } from "../dice.js";

export const FIRST_DAY = Date.parse("2026-10-19");
export const DAYS = 42;

export interface Client {
  ip: string;
  agent: string;
}

export interface Resource {
  url: string;
  status: number;
  bytes: number;
  type: string;
  location?: string;
  /** The usual time to answer. */
  ms: number;
}

export interface Hit extends Client, Resource {
  time: number;
  referer?: string;
  /** The firewall refused it. */
  blocked?: boolean;
}

const BOT = "Googlebot/2.1; +http://www.google.com/bot.html";
const CHROME = "Chrome/141.0.7390.122";
const NEXUS = `Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X Build/MMB29P) AppleWebKit/537.36 (KHTML, like Gecko) ${CHROME} Mobile Safari/537.36`;

export const AGENTS = {
  smartphone: `${NEXUS} (compatible; ${BOT})`,
  desktop: `Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; ${BOT}) ${CHROME} Safari/537.36`,
  plain: `Mozilla/5.0 (compatible; ${BOT})`,
  image: "Googlebot-Image/1.0",
  store: `Mozilla/5.0 (X11; Linux x86_64; Storebot-Google/1.0) AppleWebKit/537.36 (KHTML, like Gecko) ${CHROME} Safari/537.36`,
  other: `${NEXUS} (compatible; GoogleOther)`,
  ads: "AdsBot-Google (+http://www.google.com/adsbot.html)",
};

const BROWSERS = [
  "Mozilla/5.0 (X11; Linux x86_64; rv:144.0) Gecko/20100101 Firefox/144.0",
  "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/141.0.0.0 Safari/537.36",
  "Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/26.0 Mobile/15E148 Safari/604.1",
];

export function google(dice: Dice, agent: string): Client {
  if (agent === AGENTS.ads) return { agent, ip: "66.249.90.77" };
  return { agent, ip: dice.pick(["66.249.66.1", "66.249.66.2", "66.249.66.3", "2001:4860:4801:10::1"]) };
}

/** Googlebot as it fetches pages: mostly as a phone. */
export function googlebot(dice: Dice): Client {
  return google(dice, dice.next() < 0.85 ? AGENTS.smartphone : AGENTS.desktop);
}

export function visitor(dice: Dice): Client {
  return { agent: dice.pick(BROWSERS), ip: `${dice.pick(["192.0.2", "198.51.100"])}.${dice.between(1, 254)}` };
}

/** Times of arrival, about `perDay` a day. `swing` is how much quieter nights and weekends are. */
export function* arrivals(dice: Dice, perDay: number, swing: number): Generator<number> {
  for (let day = 0; day < DAYS; day++) {
    const weekend = day % 7 >= 5;
    const count = perDay * (weekend ? 1 - swing / 2 : 1) * (0.88 + 0.24 * dice.next());
    for (let made = 0; made < count; ) {
      const offset = dice.between(0, DAY - MINUTE);
      const fromNoon = Math.abs(offset - 12 * HOUR) / (12 * HOUR);
      if (dice.next() < swing * fromNoon) continue;
      made++;
      yield FIRST_DAY + day * DAY + offset;
    }
  }
}

/** A URL that answers 200, with a size of its own near `kB`. */
export function served(dice: Dice, url: string, type: string, kB: number, ms: number): Resource {
  return { url, status: 200, type, bytes: dice.between(kB * 600, kB * 1400), ms };
}

export function hit(dice: Dice, time: number, client: Client, resource: Resource, referer?: string): Hit {
  // Most answers are near the usual time and a few are far slower.
  const ms = Math.ceil(resource.ms * (0.7 + 0.5 * dice.next() + (dice.next() < 0.04 ? 3 * dice.next() : 0)));
  return { ...client, ...resource, time, referer, ms };
}

/** The answer to a conditional request, for the given share of them. */
export function revalidated(dice: Dice, resource: Resource, share: number): Resource {
  if (resource.status !== 200 || dice.next() >= share) return resource;
  return { ...resource, status: 304, bytes: 0, ms: resource.ms / 3 };
}

export function within(time: number, period: { from: string; to: string }): boolean {
  return time >= Date.parse(period.from) && time < Date.parse(period.to);
}
