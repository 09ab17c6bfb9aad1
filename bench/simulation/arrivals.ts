// When Google comes. The ranges are those measured on seven public logs; docs/alerts.md gives them.
import type { Dice } from "../../scripts/dice.js";
import { DAY, HOUR, SECOND } from "../../src/time.js";

/** A Monday. */
export const START = Date.parse("2026-01-05");

/** The variance of five minutes' count over its mean. */
const DISPERSION = [4, 15] as const;
/** The standard deviation of the logarithm of a day's count. */
const SWING = [0.24, 1.5] as const;
/** The busiest day over the median. */
const BUSIEST = 11;
/** How much of a day's level the next one keeps. */
const PERSISTENCE = 0.4;
/** The longest silence that was seen, 72 hours at 30 requests a day, stood for this many requests. */
const LONGEST_SILENCE = 90;

export interface Plan {
  perDay: number;
  days: number;
}

export function within(dice: Dice, low: number, high: number): number {
  return low + dice.next() * (high - low);
}

/** Evenly on a logarithmic scale. */
export function scaled(dice: Dice, low: number, high: number): number {
  return low * (high / low) ** dice.next();
}

export function normal(dice: Dice): number {
  return Math.sqrt(-2 * Math.log(1 - dice.next())) * Math.cos(2 * Math.PI * dice.next());
}

/** The times of independent events. */
export function* steadily(dice: Dice, perDay: number, length: number, from = START): Generator<number> {
  const wait = (): number => (-Math.log(1 - dice.next()) * DAY) / perDay;
  for (let time = from + wait(); time < from + length; time += wait()) yield time;
}

/** Each burst as the times of its requests. Days swing, hours swing, and there are surges and silences. */
export function* bursts(dice: Dice, { perDay, days }: Plan): Generator<number[]> {
  // Bursts of a geometric size with the mean m have the dispersion 2m - 1.
  const size = (within(dice, ...DISPERSION) + 1) / 2;
  const [swing, weekend, pace] = [scaled(dice, ...SWING), within(dice, 0.94, 1.32), within(dice, 2, 12) * SECOND];
  const stretches = (daysApart: number, length: () => number): [number, number][] =>
    [...steadily(dice, 1 / daysApart, days * DAY)].map((from) => [from, from + length()]);
  const surges = stretches(30, () => within(dice, 2, 12) * HOUR);
  const silences = stretches(30, () => (within(dice, 0, LONGEST_SILENCE) * DAY) / perDay);
  const holds = (all: [number, number][], time: number): boolean =>
    all.some(([from, until]) => time >= from && time < until);

  let level = normal(dice);
  for (let day = 0; day < days; day++) {
    level = PERSISTENCE * level + Math.sqrt(1 - PERSISTENCE ** 2) * normal(dice);
    const rate = perDay * Math.min(BUSIEST, Math.exp(swing * level)) * (day % 7 >= 5 ? weekend : 1);
    for (let hour = START + day * DAY; hour < START + (day + 1) * DAY; hour += HOUR) {
      const factor = within(dice, 0.6, 1.4) * (holds(surges, hour) ? 6 : 1);
      for (const time of steadily(dice, (rate * factor) / size, HOUR, hour)) {
        const times = [time];
        while (dice.next() > 1 / size) times.push((times.at(-1) ?? time) + within(dice, 0, 2 * pace));
        if (!holds(silences, time)) yield times;
      }
    }
  }
}
