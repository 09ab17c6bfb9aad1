// A rising rate of lines that cannot be judged, in place of those that could.
import { DAY, HOUR } from "../../time.js";
import type { Thresholds } from "../catalogue.js";
import type { Episode } from "../episode.js";
import type { Filter } from "../evidence.js";
import type { Host, Slots } from "../host.js";
import type { Detector, Found } from "../rule.js";
import { BASELINE, floorTo, Series, SLOT } from "../series.js";
import type { Source } from "../sources.js";
import { remembered, sum } from "../statistics.js";
import { unlessSettled } from "./healing.js";
import { RECOVERY } from "./recovery.js";

/** If it has not shown by then, it is something else. */
const LONGEST_WAIT = 7 * DAY;
/** Usable lines have given way when they are under this share of what was expected. */
const COLLAPSED = 0.35;
const LASTING_WEIGHT = 0.5;
/** A few rejected lines that came and went are a stranger's garbage. */
const GARBAGE = { lines: 50, length: HOUR };

type Limits = Thresholds<"logs-unusable">;
type Lines = Series<"bad" | "usable">;
type SourceLines = Series<"stored" | "hostless" | "rejected" | "last" | "first">;

export interface UnusableFacts {
  cause: NonNullable<Episode["cause"]>;
  source?: string;
  /** For `unverified`: the addresses are no client's. */
  isProxied?: boolean;
  /** For `clock`. */
  ahead?: number;
}

interface Stretch {
  from: number;
  until: number;
  bad: number;
  usable: number;
  /** How many of each the time before would suggest. */
  expected: { bad: number; usable: number };
}

/** The stretches in which bad lines, beyond their usual number, outweigh `weight` times the usable ones. */
function takeovers(
  lines: Lines,
  host: Host,
  from: number,
  weight: number,
  confirms: (stretch: Stretch) => boolean,
): (Stretch & { overAt: number | null })[] {
  const ratesBefore = (until: number): Stretch["expected"] => {
    const start = Math.max(host.first, until - BASELINE);
    const rateOf = (column: "bad" | "usable"): number =>
      until - start < HOUR ? 0 : lines.sum(column, start, until) / (until - start);
    return { bad: rateOf("bad"), usable: rateOf("usable") };
  };
  const found: (Stretch & { overAt: number | null })[] = [];
  for (let index = lines.indexAt(from); index < lines.length; index++) {
    if (lines.get("bad", index) <= weight * lines.get("usable", index)) continue;
    const started = lines.time(index);
    const rates = ratesBefore(started);
    const stretchTo = (end: number): Stretch => {
      const until = lines.time(end) + SLOT;
      const expected = { bad: rates.bad * (until - started), usable: rates.usable * (until - started) };
      return {
        from: started,
        until,
        bad: lines.over("bad", index, end + 1),
        usable: lines.over("usable", index, end + 1),
        expected,
      };
    };
    // It takes more to raise one than to keep it open, or a fault in part of the crawl would come and go by chance.
    const lastingWeight = rates.usable > 0 ? Math.min(weight, LASTING_WEIGHT) : weight;
    let [peak, best, isConfirmed, overAt]: [number, number, boolean, number | null] = [index, 0, false, null];
    for (let end = index; end < lines.length && overAt === null; end++) {
      const stretch = stretchTo(end);
      const scoreBy = (factor: number): number => stretch.bad - stretch.expected.bad - factor * stretch.usable;
      const score = scoreBy(isConfirmed ? lastingWeight : weight);
      if (!isConfirmed && (score <= 0 || stretch.until - started > LONGEST_WAIT)) break;
      if (score >= best) [peak, best] = [end, score];
      if (!isConfirmed && peak === end && confirms(stretch)) [isConfirmed, best] = [true, scoreBy(lastingWeight)];
      const usableSince = lines.over("usable", peak + 1, end + 1);
      if (usableSince >= 5 && best - score >= 5 * lastingWeight && lines.time(end) - lines.time(peak) >= RECOVERY)
        overAt = lines.time(end);
    }
    if (isConfirmed) found.push({ ...stretchTo(peak), overAt });
    index = isConfirmed && overAt === null ? lines.length : peak;
  }
  return found;
}

function foundOf(
  host: Host,
  { from, until, overAt }: Stretch & { overAt: number | null },
  filter: Filter,
  facts: UnusableFacts,
): Found<UnusableFacts> {
  const last = Math.min(host.at, until - 1);
  return {
    filter: { ...filter, first: from, last },
    subject: facts.cause === "unverified" && facts.source ? `unverified ${facts.source}` : facts.cause,
    facts,
    ...unlessSettled(overAt, last, host.at),
  };
}

/** Bad lines have taken the place of usable ones, and are not on top of them. */
function hasReplaced({ bad, usable, expected }: Stretch, { lines }: Limits): boolean {
  const excess = bad - expected.bad;
  return (
    expected.usable >= 3 &&
    usable <= COLLAPSED * expected.usable &&
    excess >= Math.max(lines, expected.bad, expected.usable / 4)
  );
}

function longestLull(slots: Slots, before: number): number {
  const times = slots
    .between(before - BASELINE, before)
    .filter((index) => slots.get("requests", index) > 0)
    .map((index) => slots.time(index));
  return times.reduce((longest, time, index) => Math.max(longest, time - (times[index - 1] ?? time)), 0);
}

function unverified(host: Host, slots: Slots, limits: Limits, from: number): Found<UnusableFacts>[] {
  if (slots.sum("unverified", from, host.at + 1) < limits.lines) return [];
  const firstVerified = Math.min(...host.sources.map((source) => source.firstVerified ?? Number.POSITIVE_INFINITY));
  const isProxied = (stretch: Stretch): boolean => 2 * slots.sum("proxied", stretch.from, stretch.until) > stretch.bad;
  const lullBefore = remembered((time: number) => longestLull(slots, time));
  function confirms(stretch: Stretch): boolean {
    const { bad, expected } = stretch;
    const length = stretch.until - stretch.from;
    if (firstVerified >= stretch.from) {
      const isOwnLog = host.sources.some(({ others, looksCrawled }) => others === 0 || looksCrawled);
      // An impostor may simply be the first to come.
      const isNever = firstVerified > stretch.from + (isOwnLog ? 3 * DAY : Number.MAX_SAFE_INTEGER);
      return stretch.usable === 0 && bad >= limits.lines && (isProxied(stretch) || isNever);
    }
    if (!hasReplaced(stretch, limits) || bad - expected.bad > 10 * expected.usable + 2 * limits.lines) return false;
    // Addresses that could be clients' may be impostors', in one of Google's pauses.
    return (
      isProxied(stretch) ||
      (expected.usable >= 2 * limits.lines && length >= Math.max(2 * HOUR, 1.5 * lullBefore(stretch.from)))
    );
  }
  const lines = slots.select({ bad: "unverified", usable: "requests" });
  return takeovers(lines, host, from, 2, confirms).map((stretch) =>
    foundOf(
      host,
      stretch,
      { view: "requests", verified: false },
      { cause: "unverified", isProxied: isProxied(stretch) },
    ),
  );
}

/** One of several servers is behind a proxy. Behind a layer whose own logs are loaded, that hides nothing. */
async function proxiedSources(host: Host, slots: Slots, limits: Limits, from: number): Promise<Found<UnusableFacts>[]> {
  const { sources } = host;
  const arePeers = sources.length > 1 && sources.every(({ layer }) => layer === sources[0]?.layer);
  if (!arePeers || slots.sum("proxied", from, host.at + 1) < limits.lines) return [];
  const found = sources.map(async ({ name: source, firstVerified }) => {
    const confirms = (stretch: Stretch): boolean =>
      (firstVerified ?? stretch.from) >= stretch.from
        ? stretch.usable === 0 && stretch.bad >= limits.lines
        : hasReplaced(stretch, limits);
    const filter: Filter = { view: "requests", source, host: host.isGiven ? null : host.name, verified: false };
    return takeovers(await host.series("source-claims", { source }), host, from, 2, confirms).map((stretch) =>
      foundOf(host, stretch, filter, { cause: "unverified", source, isProxied: true }),
    );
  });
  return (await Promise.all(found)).flat();
}

/** A monitoring probe or a scanner asks for one or two URLs, and never for robots.txt. */
async function onlyCrawls(host: Host, all: Found<UnusableFacts>[]): Promise<Found<UnusableFacts>[]> {
  const judged = all.map(async (found) => {
    const { first: from, last = host.at } = found.filter;
    const { source = null, isProxied = false } = found.facts;
    const question = { from, until: last + 1, source, is_proxied: isProxied };
    const [claims] = await host.rows<{ urls: number; hasRobots: boolean }>("claimed-urls", question);
    return claims && (claims.urls > 2 || claims.hasRobots) ? [found] : [];
  });
  return (await Promise.all(judged)).flat();
}

function hostless(
  host: Host,
  slots: Slots,
  source: Source,
  all: SourceLines,
  limits: Limits,
  from: number,
): Found<UnusableFacts>[] {
  const rows = all.between(0, host.at + 1).map((index) => {
    const time = all.time(index);
    return { time, bad: all.get("hostless", index), usable: slots.sum("requests", time, time + SLOT) };
  });
  const facts = { cause: "no-host", source: source.name } as const;
  return takeovers(Series.of(rows, ["bad", "usable"]), host, from, 2, (stretch) => hasReplaced(stretch, limits)).map(
    (stretch) => foundOf(host, stretch, { view: "requests", source: source.name, host: null, verified: true }, facts),
  );
}

function unparsed(host: Host, source: Source, all: SourceLines, limits: Limits, from: number): Found<UnusableFacts>[] {
  const rows = all.between(0, host.at + 1).map((index) => {
    // Lines whose time cannot be read take that of the last good one, so the good ones before them say nothing.
    const isAfter = all.get("rejected", index) > 0 && all.get("first", index) >= all.get("last", index);
    return { time: all.time(index), bad: all.get("rejected", index), usable: isAfter ? 0 : all.get("stored", index) };
  });
  const confirms = ({ bad, expected }: Stretch): boolean => bad - expected.bad >= Math.max(limits.lines, expected.bad);
  return takeovers(Series.of(rows, ["bad", "usable"]), host, from, 0.5, confirms).map((stretch) => {
    const found = foundOf(
      host,
      stretch,
      { view: "rejected", source: source.name },
      { cause: "unparsed", source: source.name },
    );
    const isGarbage =
      stretch.overAt !== null && stretch.bad < GARBAGE.lines && stretch.until - stretch.from < GARBAGE.length;
    return { ...found, isHidden: found.isHidden || isGarbage };
  });
}

/** Lines that are dated after the moment judged, and after the moment at which they were read. */
function clockAhead({ at }: Host, { name, spans }: Source, { aheadHours }: Limits): Found<UnusableFacts>[] {
  const ahead = spans.filter(
    ({ ended, readAt }) => readAt <= at + HOUR && ended > Math.max(at, readAt) + aheadHours * HOUR,
  );
  const [first, last] = [ahead[0], ahead.at(-1)];
  // A line or two with a wrong date are no clock.
  if (!first || !last || (ahead.length < 3 && sum(ahead, ({ started, ended }) => ended - started) < SLOT)) return [];
  const jumped = spans.findLast(({ ended }) => ended <= at)?.ended ?? 0;
  const started = jumped > at - 2 * DAY ? jumped : floorTo(Math.min(at, last.readAt), DAY);
  return [
    {
      filter: { view: "requests", source: name, after: at, before: last.ended + 1 },
      ...{ period: { started, last: at }, overAt: null, subject: "clock" },
      facts: { cause: "clock", source: name, ahead: last.ended - last.readAt },
    },
  ];
}

export const unusableLines: Detector<Limits, UnusableFacts> = {
  reach: LONGEST_WAIT + DAY,
  async find(host, limits, from) {
    const slots = await host.slots();
    const found = host.sources.map(async (source) => {
      const lacksHosts = source.hasHostless && host.name !== null;
      if (!lacksHosts && source.lastRejected < Math.max(1, from)) return clockAhead(host, source, limits);
      const all: SourceLines = await host.sourceLines(source.name);
      return [
        ...(lacksHosts ? hostless(host, slots, source, all, limits, from) : []),
        ...unparsed(host, source, all, limits, from),
        ...clockAhead(host, source, limits),
      ];
    });
    const claims = proxiedSources(host, slots, limits, from).then((ofSources) =>
      onlyCrawls(host, [...unverified(host, slots, limits, from), ...ofSources]),
    );
    return (await Promise.all([claims, ...found])).flat();
  },
};
