// How much Google crawled in each hour, and whether the logs could have shown it.
import { HOUR } from "../time.js";
import type { Site } from "./site.js";
import { BASELINE } from "./spikes.js";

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
  const end = site.feeds.reduce((latest, { spans }) => Math.max(latest, spans.at(-1)?.[1] ?? 0), 0);
  const first = Math.floor((site.slots[0]?.time ?? end + HOUR) / HOUR) * HOUR;
  const indexOf = (time: number): number => Math.floor((time - first) / HOUR);
  const hours: Hour[] = [];
  for (let time = first; time <= end; time += HOUR) {
    hours.push({ time, requests: 0, good: 0, hasLines: false, isDark: false });
  }
  for (const { time, pages, good } of site.slots) {
    const hour = hours[indexOf(time)];
    if (hour === undefined) continue;
    hour.requests += pages;
    hour.good += good;
  }
  const mark = (flag: "hasLines" | "isDark", from: number, last: number): void => {
    for (
      let index = Math.max(0, indexOf(from)), hour = hours[index];
      hour && hour.time <= last;
      hour = hours[++index]
    ) {
      hour[flag] = true;
    }
  };
  for (const { spans, gaps, ordinarySilence } of site.feeds) {
    for (const [from, last] of spans) mark("hasLines", from, last);
    // After a baseline's length without it, the usual volume no longer includes a source that has stopped.
    const stopped = spans.slice(-1).map(([, from]) => ({ from, until: Math.min(end, from + BASELINE) }));
    for (const { from, until } of [...gaps, ...stopped]) {
      if (until - from >= Math.max(HOUR, ordinarySilence)) mark("isDark", from, until - 1);
    }
  }
  return hours;
}
