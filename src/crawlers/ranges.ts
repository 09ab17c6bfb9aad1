// The history of the range lists: from dated copies to how long each prefix counts.
import { ADDED, BUILT_IN_LISTS, DROPPED } from "./built-in.js";

/** One list as it was published at one time. */
export interface ListCopy {
  list: string;
  /** Its creationTime, in epoch milliseconds. */
  created: number;
  prefixes: string[];
  /** A file, a URL, or `built in`. */
  origin: string;
}

/** Prefixes that verify requests made before `until`, which is Infinity while they are still listed. */
export interface Listing {
  prefixes: string[];
  until: number;
}

/** By list name; a list that is not at hand has no key. Plain data, because it is posted to worker threads. */
export type Ranges = Record<string, Listing[]>;

/** The built-in copies with the given ones, oldest first. */
export function withBuiltIn(copies: ListCopy[]): ListCopy[] {
  const builtIn = BUILT_IN_LISTS.map((copy) => ({ ...copy, created: Date.parse(copy.created), origin: "built in" }));
  return [...builtIn, ...copies].sort((a, b) => a.created - b.created);
}

function listingsOf(list: string, copies: ListCopy[]): Listing[] {
  const dropped = DROPPED.filter((drop) => drop.list === list);
  const added = ADDED.filter((addition) => addition.list === list);
  // Copies with the same prefixes share one array, of which only the last sighting matters.
  const lastSeen = new Map<string[], number>([
    ...copies.map(({ prefixes, created }) => [prefixes, created] as const),
    ...added.map(({ prefixes, seen }) => [prefixes, Date.parse(seen)] as const),
  ]);
  const untils = new Map(dropped.map((drop) => [drop.prefix, Date.parse(drop.dropped)]));
  const knownDrops = new Map(untils);
  for (const [prefixes, seen] of lastSeen) {
    const until = copies.find(({ created }) => created > seen)?.created ?? Number.POSITIVE_INFINITY;
    for (const prefix of prefixes) {
      // A known day of dropping is more exact than the date of the next copy at hand.
      if (seen < (knownDrops.get(prefix) ?? seen)) continue;
      untils.set(prefix, Math.max(until, untils.get(prefix) ?? until));
    }
  }
  return [...new Set(untils.values())]
    .sort((a, b) => b - a)
    .map((until) => ({ until, prefixes: [...untils.keys()].filter((prefix) => untils.get(prefix) === until).sort() }));
}

/**
 * Joins copies, in any order, to the built-in history. A prefix counts for all earlier requests, since lists are
 * published after the fact, and until the first copy that lacks it.
 */
export function rangesFrom(copies: ListCopy[]): Ranges {
  const history = withBuiltIn(copies);
  const ranges: Ranges = {};
  for (const list of [...new Set(history.map((copy) => copy.list))].sort()) {
    ranges[list] = listingsOf(
      list,
      history.filter((copy) => copy.list === list),
    );
  }
  return ranges;
}

export function builtInRanges(): Ranges {
  return rangesFrom([]);
}
