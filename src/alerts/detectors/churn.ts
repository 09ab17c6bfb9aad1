// Tells the churn that a site has had from its first logs on, such as a batch of products retired each day.
import { DAY } from "../../time.js";
import { BASELINE, floorTo } from "../series.js";
import { quantile, remembered, stepsOf } from "../statistics.js";
import type { Crawl } from "./crawl.js";

const LEAST_DAYS = 7;
/** Above this share of all requests it is a loss that Google is slowly finding, however even its pace. */
const HIGHEST_SHARE = 0.05;
/** How far a window may exceed what three days in four reach. */
const MARGIN = 2;

/** Whether a window is beyond what most days have: of the 28 before it, or of the first 28 while there are fewer. */
export function beyondChurn({ signal, slots }: Crawl, first: number): (from: number, until: number) => boolean {
  const routine = remembered((key: string): number => {
    const [start = 0, length = 0] = key.split(" ").map(Number);
    const end = Math.min(start + BASELINE, slots.time(slots.length - 1));
    const days = stepsOf(start, end - DAY + 1, DAY);
    if (days.length < LEAST_DAYS || signal.sum("bad", start, end) > HIGHEST_SHARE * slots.sum("googlebot", start, end))
      return 0;
    const peakOf = (day: number): number =>
      signal
        .between(day, day + DAY)
        .reduce((most, index) => Math.max(most, signal.sum("bad", signal.time(index), signal.time(index) + length)), 0);
    return quantile(days.map(peakOf), 0.3);
  });
  return (from, until) =>
    signal.sum("bad", from, until) >
    MARGIN * routine(`${Math.max(first, floorTo(until, DAY) - BASELINE)} ${until - from}`);
}
