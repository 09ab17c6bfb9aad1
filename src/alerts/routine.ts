// Tells churn that a site has had from its first logs on. The baseline cannot learn it: the first day's would open an
// episode, and episodes stay out of the baseline.
import { DAY } from "../time.js";
import { BASELINE, type Point } from "./spikes.js";
import { between, sum } from "./statistics.js";

const LEAST_DAYS = 7;
/** Above this share of all requests it is a loss that Google is slowly finding, however even its pace. */
const HIGHEST_SHARE = 0.05;
/** How far a window may exceed what three days in four reach. */
const MARGIN = 2;

const badOf = (points: Point[]): number => sum(points, ({ bad }) => bad);

/** The most bad answers in a window of this length, on a day at the lower quartile. */
function routineCount(points: Point[], length: number): number {
  const start = points[0]?.time ?? 0;
  const days = Math.floor(((points.at(-1)?.time ?? 0) - start) / DAY);
  if (days < LEAST_DAYS || badOf(points) > HIGHEST_SHARE * sum(points, ({ total }) => total)) return 0;
  const marked = points.filter(({ bad }) => bad > 0);
  const peaks = Array.from({ length: days }, (_, day) =>
    between(marked, start + day * DAY, start + (day + 1) * DAY).reduce(
      (most, { time }) => Math.max(most, badOf(between(marked, time, time + length))),
      0,
    ),
  );
  return peaks.sort((a, b) => a - b)[Math.floor(days / 4)] ?? 0;
}

/** Whether most days have a window like this one: of the 28 before it, or of the first 28 while there are fewer. */
export function routineOf(points: Point[]): (window: Point[], length: number) => boolean {
  const counts = new Map<string, number>();
  return (window, length) => {
    const today = Math.floor((window.at(-1)?.time ?? 0) / DAY) * DAY;
    const from = Math.max(points[0]?.time ?? 0, today - BASELINE);
    const key = `${from} ${length}`;
    const count = counts.get(key) ?? routineCount(between(points, from, from + BASELINE), length);
    counts.set(key, count);
    return badOf(window) <= MARGIN * count;
  };
}
