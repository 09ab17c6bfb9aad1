// Did visitors get it too, or only crawlers?
import { DAY, HOUR } from "../time.js";
import type { Evidence } from "./evidence.js";
import type { Host } from "./host.js";
import type { Detection, Found } from "./rule.js";
import { SLOT } from "./series.js";
import { chanceOfAtLeast, chanceOfAtMost, sum } from "./statistics.js";

/** An audience does not change, so the first days tell it. */
const LOOKED_AT = 2 * DAY;
/** Visitors may never ask for a smaller part of the crawl, so their good answers say nothing about it. */
const LEAST_SHARE = 0.25;
/** Visitors follow the links to where pages are now, so they say nothing of the old URLs. */
const MOVED_OR_GONE = [301, 308, 404, 410];
const CHANCE = 1e-3;

/** Asks queries/alerts/visitors.sql for failures. */
export const ANY_FAILURE = 0;

type Stretch = [from: number, until: number];
type Audience = Pick<Detection, "audience" | "visitorsRecovered">;

export const UNKNOWN_AUDIENCE: Audience = { audience: null, visitorsRecovered: null };

/** The times at which visitors would have met it too, and the share of Google's requests that did. */
async function exposure(
  host: Host,
  { started, last, slots, affected }: Evidence,
  wholeShare: number,
): Promise<{ stretches: Stretch[]; share: number }> {
  const crawl = await host.slots();
  const all = slots
    .map((slot, index) => ({ slot, bad: affected[index] ?? 0, total: crawl.sum("requests", slot, slot + SLOT) }))
    .filter(({ slot }) => slot <= started + LOOKED_AT);
  const requests = sum(all, ({ bad }) => bad);
  // A fault that spread later was smaller in the days looked at.
  const earlyShare = requests / crawl.sum("requests", started - SLOT, started + LOOKED_AT + SLOT);
  const share = last > started + LOOKED_AT ? Math.min(wholeShare, earlyShare) : wholeShare;
  // A recurring fault is a small share of the whole time, and leaves the hours between alone.
  const dense = all.filter(({ bad, total }) => bad >= 3 && bad >= LEAST_SHARE * total);
  const isRecurring =
    share < LEAST_SHARE &&
    sum(dense, ({ bad }) => bad) >= requests / 2 &&
    sum(all, ({ bad }) => bad) >= sum(all, ({ total }) => total) * LEAST_SHARE;
  // Google comes too seldom for only its own slots to be looked at.
  const longest = share >= 0.8 ? LOOKED_AT : share >= 0.5 ? HOUR : 0;
  const stretches = (isRecurring ? dense : all).map(({ slot }, index, chosen): Stretch => {
    const next = chosen[index + 1]?.slot ?? slot;
    return [slot, next > slot && next - slot <= longest ? next : slot + SLOT];
  });
  return { stretches, share: isRecurring ? sum(dense, ({ bad }) => bad) / sum(dense, ({ total }) => total) : share };
}

export async function audienceOf(
  host: Host,
  evidence: Evidence,
  found: Found<unknown>,
  isFailure: boolean,
): Promise<Audience> {
  const { started, last, statuses } = evidence;
  const status = isFailure ? ANY_FAILURE : (statuses[0]?.status ?? ANY_FAILURE);
  // A challenge under 200 looks like any good answer.
  if (status === 200) return UNKNOWN_AUDIENCE;
  const ask = (from: number, until: number) =>
    host.series<"lines" | "bad">("visitors", { from: from - SLOT, until, step: SLOT, status, only_bad: false });
  const [{ stretches, share }, around, after] = await Promise.all([
    exposure(host, evidence, found.share ?? 0),
    ask(started - DAY, Math.min(last, started + LOOKED_AT) + 1),
    ask(last, last + DAY),
  ]);

  const usual =
    (around.sum("bad", started - DAY, started - HOUR) + 1) / (around.sum("lines", started - DAY, started - HOUR) + 100);
  const [lines, bad] = (["lines", "bad"] as const).map((column) =>
    sum(stretches, ([from, until]) => around.sum(column, from, until)),
  ) as [number, number];
  const expected = Math.min(0.9, usual + share / 2);
  const isEveryone =
    found.isWitnessed === true || (bad >= (usual + share / 5) * lines && chanceOfAtLeast(bad, lines, usual) < CHANCE);
  const isSpared =
    !isEveryone &&
    // Visitors do not ask for robots.txt.
    found.filter.path === undefined &&
    share >= LEAST_SHARE &&
    !MOVED_OR_GONE.includes(status) &&
    bad <= (usual + share / 10) * lines &&
    chanceOfAtMost(bad, lines, expected) < 10 * CHANCE;

  const [laterLines, laterBad] = [
    after.sum("lines", last + SLOT, last + DAY),
    after.sum("bad", last + SLOT, last + DAY),
  ];
  return {
    audience: isEveryone ? "everyone" : isSpared ? "crawlers-only" : null,
    visitorsRecovered: isSpared || laterLines < 10 ? null : isEveryone && laterBad < laterLines / 2,
  };
}
