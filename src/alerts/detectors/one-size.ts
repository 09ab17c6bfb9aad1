// A rising rate of pages that move to one size: the sign of an error page under 200.
import { DAY } from "../../time.js";
import type { Thresholds } from "../catalogue.js";
import { type Host, MEMORY, type Signal } from "../host.js";
import type { Detector, Found } from "../rule.js";
import { BASELINE, Series, SLOT } from "../series.js";
import { sum } from "../statistics.js";
import { beyondChurn } from "./churn.js";
import { Crawl } from "./crawl.js";
import { mend, SETTLED, unlessSettled } from "./healing.js";
import { LOSS_REACH, type LossFacts } from "./rising-rate.js";
import { findSpikes } from "./spikes.js";

/** As the steps of size_bin(). */
const TOLERANCE = 0.02;
/** The pages' earlier sizes must differ by this factor, or they are one template that changed. */
const LEAST_SPREAD = 1.1;
/** When more sizes than this stand out on one day, the pages have changed and none is an error page. */
const MOST_SIZES = 10;

export interface SizeFacts extends LossFacts {
  size: number;
}

interface Suspect {
  bin: number;
  from: number;
  until: number;
}

type Moves = Series<"bad" | "starts" | "healed" | "last" | "size" | "low" | "high" | "smallest" | "largest">;

/** Neighbouring sizes on neighbouring days are one suspect. */
function suspectsOf(rows: { day: number; bin: number }[]): Suspect[] {
  const suspects: Suspect[] = [];
  for (const { day, bin } of rows) {
    if (rows.filter((other) => other.day === day).length > MOST_SIZES) continue;
    const same = suspects.findLast((other) => Math.abs(other.bin - bin) <= 2 && day <= other.until);
    if (same) same.until = day + DAY;
    else suspects.push({ bin, from: day, until: day + DAY });
  }
  return suspects;
}

function signalOf(moves: Moves): Signal {
  const rows = moves.between(0, Number.POSITIVE_INFINITY).filter((index) => moves.get("starts", index) > 0);
  const column = (name: "time" | "starts" | "last" | "low" | "high"): number[] =>
    rows.map((index) => moves.get(name, index));
  const starts = column("starts");
  return new Series({
    time: column("time"),
    last: column("last"),
    low: column("low"),
    high: column("high"),
    starts,
    bad: starts,
    fresh: starts,
    googlebot: starts,
    status: [],
  });
}

async function follow(
  host: Host,
  { urls, change, rise }: Thresholds<"error-page-200">,
  { bin, from, until }: Suspect,
): Promise<Found<SizeFacts>[]> {
  const ask = (end: number): Promise<Moves> =>
    host.series("resized", {
      bin,
      change,
      tolerance: TOLERANCE,
      suspect_from: from,
      suspect_until: until,
      from: from - BASELINE,
      until: Math.min(host.at + 1, end),
    });
  const moves = await ask(until + DAY);
  const crawl = new Crawl(await host.slots(), signalOf(moves), "googlebot", host.first);
  const spikes = findSpikes(crawl, { requests: urls, urls, rise, confirms: beyondChurn(crawl, host.first) }, from);
  const [first, last] = [spikes[0], spikes.at(-1)];
  if (first === undefined || last === undefined) return [];
  const [started, turnedTo] = [crawl.signal.time(first.first), crawl.signal.get("last", last.end - 1)];
  const dense = moves.between(started, turnedTo + SLOT);
  const sizes = dense.flatMap((index) => [moves.get("smallest", index), moves.get("largest", index)]).filter(Boolean);
  const moved = sum(dense, (index) => moves.get("starts", index));
  if (moved < urls || Math.max(...sizes) < LEAST_SPREAD * Math.min(...sizes)) return [];

  const { last: lastBad, overAt, ...counts } = mend(await ask(turnedTo + SETTLED), turnedTo, last.overAt, host.at);
  const size = moves.get("size", 0);
  const page = { view: "crawl", answer: "good", status: 200, fileType: "HTML", crawler: "Googlebot%" } as const;
  return [
    {
      filter: {
        ...page,
        first: started,
        last: lastBad,
        leastBytes: Math.ceil(size * (1 - TOLERANCE)),
        mostBytes: Math.floor(size * (1 + TOLERANCE)),
      },
      ...{
        subject: String(bin),
        share: crawl.shareOf(first.first, last.end),
        ...unlessSettled(overAt, turnedTo, host.at),
      },
      facts: { turned: true, size, ...counts },
    },
  ];
}

export const oneSize: Detector<Thresholds<"error-page-200">, SizeFacts> = {
  reach: LOSS_REACH,
  async find(host, limits, from) {
    const days = await host.rows<{ day: number; bin: number }>("suspect-sizes", {
      urls: limits.urls,
      rise: limits.rise,
      from: from - MEMORY,
    });
    const suspects = suspectsOf(days).filter((suspect) => suspect.from >= from - DAY);
    return (await Promise.all(suspects.map((suspect) => follow(host, limits, suspect)))).flat();
  },
};
