// A rising rate of slow answers. The summary's geometric means point to the days on which to count them.
import { DAY, HOUR, MINUTE } from "../../time.js";
import type { Thresholds } from "../catalogue.js";
import type { Host, Signal, Slots } from "../host.js";
import type { Detector, Found } from "../rule.js";
import { BASELINE, floorTo, Series, SLOT } from "../series.js";
import { median, quantile, remembered, stepsOf } from "../statistics.js";
import { Crawl } from "./crawl.js";
import { joinRelapses, RELAPSE_REACH } from "./recovery.js";
import { findSpikes } from "./spikes.js";

/** Fewer do not show what is usual: a first hour may hold nothing but images. */
const PERIODS_TO_KNOW = 3;
const ANSWERS_IN_PERIOD = 20;
/** Over half of an hour. One burst of heavy files is shorter. */
const SHORTEST = 30 * MINUTE;
/** Where cached and uncached pages mix, a fifth of the answers take three times the median on any day. */
const USUALLY_SLOW = 0.2;

type Limits = Thresholds<"slow-responses">;

export interface SlowFacts {
  typicalMs: number;
  usualMs: number;
  limitMs: number;
}

function typicalMs(slots: Slots, from: number, until: number): number {
  return Math.exp(slots.sum("logMs", from, until) / slots.sum("timed", from, until) / 100);
}

/** The usual time before a moment, if it is known. It is learnt hour by hour on the first day, and daily after that. */
function usualTimes(
  slots: Slots,
  first: number,
  { factor, milliseconds }: Limits,
): (time: number) => number | undefined {
  const youngUntil = floorTo(first, DAY) + 2 * DAY;
  const usualAt = remembered((until: number) => {
    const periods: number[] = [];
    for (let from = Math.max(until - BASELINE, floorTo(first, HOUR)), end = from; end < until; ) {
      end = end < youngUntil ? end + HOUR : floorTo(end, DAY) + DAY;
      if (slots.sum("timed", from, end) < ANSWERS_IN_PERIOD) continue;
      periods.push(typicalMs(slots, from, end));
      from = end;
    }
    // A slow period stays out, or a long slowdown would pass for recovery.
    const limit = Math.max(milliseconds, factor * quantile(periods, periods.length < 5 ? 0.5 : 0.25));
    return periods.length < PERIODS_TO_KNOW ? undefined : median(periods.filter((ms) => ms < limit));
  });
  return (time) => usualAt(floorTo(time, time < youngUntil ? HOUR : DAY));
}

async function slowSignal(
  host: Host,
  slots: Slots,
  limits: Limits,
  usualAt: (time: number) => number | undefined,
  from: number,
): Promise<Signal> {
  const limitAt = (time: number): number =>
    Math.ceil(Math.max(limits.milliseconds, limits.factor * (usualAt(time) ?? Number.POSITIVE_INFINITY)));
  // With the least share slow and the others usual, the mean is this far from the usual towards the limit.
  const isSuspect = (index: number): boolean => {
    const time = slots.time(index);
    const usual = usualAt(time) ?? Number.POSITIVE_INFINITY;
    return typicalMs(slots, time, time + SLOT) >= usual * (limitAt(time) / usual) ** Math.min(0.5, limits.share);
  };
  const suspects = remembered((day: number) => slots.between(day, day + DAY).filter(isSuspect));
  const days = stepsOf(floorTo(Math.max(from - DAY, slots.time(0)), DAY), host.at + 1, DAY).filter(
    (day) =>
      suspects(day).length > 0 &&
      [day - DAY, day + DAY].some((other) => (suspects(day).length + suspects(other).length) * SLOT > SHORTEST),
  );
  const counted = await Promise.all(
    days.map(async (day) => {
      const milliseconds = limitAt(slots.time(suspects(day)[0] ?? 0));
      const slow = await host.series<"slow" | "googlebot">("slow", { from: day, until: day + DAY, milliseconds });
      return slow.between(day, day + DAY).flatMap((index) => {
        const [time, bad] = [slow.time(index), slow.get("slow", index)];
        if (usualAt(time) === undefined || bad <= limits.share * slots.sum("timed", time, time + SLOT)) return [];
        return {
          time,
          last: time + SLOT - 1,
          bad,
          fresh: bad,
          starts: bad,
          googlebot: slow.get("googlebot", index),
          low: 0,
          high: 0,
          status: 0,
        };
      });
    }),
  );
  return Series.of(counted.flat(), ["last", "bad", "fresh", "starts", "googlebot", "low", "high", "status"]);
}

async function find(host: Host, limits: Limits, from: number): Promise<Found<SlowFacts>[]> {
  const slots = await host.slots();
  if (slots.over("timed", 0, slots.length) < PERIODS_TO_KNOW * ANSWERS_IN_PERIOD) return [];
  const usualAt = usualTimes(slots, host.first, limits);
  const signal = await slowSignal(host, slots, limits, usualAt, from);
  const crawl = new Crawl(slots, signal, "timed", host.first);
  // Any stretch up to the window's end will do: a small site's hour holds too few answers, and its six hours too many.
  const confirms = (start: number, until: number): boolean =>
    signal.between(start, until).some((index, place, all) => {
      const slow = signal.sum("bad", signal.time(index), until);
      const isLong = (all.length - place) * SLOT > SHORTEST;
      return isLong && slow >= limits.requests && slow > limits.share * slots.sum("timed", signal.time(index), until);
    });
  const test = { requests: limits.requests, urls: 0, rise: 0, confirms, baseline: USUALLY_SLOW };
  return joinRelapses(crawl, findSpikes(crawl, test, from), host.at).map(({ first, end, overAt }) => {
    const [started, last] = [signal.time(first), signal.get("last", end - 1)];
    const usualMs = usualAt(started) ?? 0;
    const limitMs = Math.ceil(Math.max(limits.milliseconds, limits.factor * usualMs));
    return {
      filter: { view: "crawl", answer: "good", first: started, last: Math.min(last, host.at), milliseconds: limitMs },
      ...{
        overAt,
        share: crawl.shareOf(first, end),
        facts: { typicalMs: typicalMs(slots, started, last), usualMs, limitMs },
      },
    };
  });
}

export const slowness: Detector<Limits, SlowFacts> = { reach: RELAPSE_REACH, find };
