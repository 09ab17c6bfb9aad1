// How much Google crawled in each hour, and whether the logs could have shown it.
import { HOUR } from "../time.js";
import { gapsOf, ordinarySilence } from "./rules/logs-missing.js";
import type { Site } from "./site.js";
import { BASELINE } from "./spikes.js";
import { between, sum } from "./statistics.js";

export interface Hour {
  time: number;
  /** Without robots.txt, which Google goes on fetching when it may fetch nothing else. */
  requests: number;
  good: number;
  /** Some source has a line from anybody. */
  hasLines: boolean;
  /** Some source is unusually silent, so requests may be missing. */
  isDark: boolean;
}

/** Every hour from the host's first request to the end of its logs. */
export function hoursOf(site: Site): Hour[] {
  const floor = (time: number): number => Math.floor(time / HOUR) * HOUR;
  const end = site.feeds.reduce((latest, { spans }) => Math.max(latest, spans.at(-1)?.[1] ?? 0), 0);
  const hours: Hour[] = [];
  for (let time = floor(site.slots[0]?.time ?? end + HOUR); time <= end; time += HOUR) {
    const slots = between(site.slots, time, time + HOUR);
    const [requests, good] = [sum(slots, ({ pages }) => pages), sum(slots, (slot) => slot.good)];
    hours.push({ time, requests, good, hasLines: false, isDark: false });
  }
  for (const feed of site.feeds) {
    for (const [from, last] of feed.spans)
      for (const hour of between(hours, floor(from), last + 1)) hour.hasLines = true;
    // After a baseline's length without it, the usual volume no longer includes a source that has stopped.
    const stopped = feed.spans.slice(-1).map(([, from]) => ({ from, until: Math.min(end, from + BASELINE) }));
    const unusual = Math.max(HOUR, ordinarySilence(feed));
    for (const { from, until } of [...gapsOf(feed), ...stopped]) {
      if (until - from >= unusual) for (const hour of between(hours, floor(from), until)) hour.isDark = true;
    }
  }
  return hours;
}
