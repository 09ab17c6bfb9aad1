// Whether a copy of a list can be what its name says, judged by the copies before it.
import { formatShare } from "../wording.js";
import { addressBits, contains, type Prefix, parsePrefix } from "./address.js";
import { BUILT_IN_LISTS } from "./built-in.js";
import { type ListCopy, withBuiltIn } from "./ranges.js";

/** Real lists lose a few prefixes at a time. */
const PLAUSIBLE_SHARE = 0.7;

/** These decide what counts as crawling, and Google hardly moves them. Other operators replace much of theirs at once. */
const STEADY_LISTS = BUILT_IN_LISTS.filter(({ list }) => list.endsWith("-crawlers"));

/** Addresses are counted, since the same ones can be written as few prefixes or many. */
function sizeOf(prefixes: Prefix[]): number {
  return prefixes.reduce((sum, [network, bits]) => sum + 2 ** (addressBits(network) - bits), 0);
}

/** Two prefixes either lie apart, or the longer lies inside the shorter. */
function overlap(some: Prefix[], others: Prefix[]): Prefix[] {
  return some.flatMap((prefix) => {
    const meeting = others.filter((other) => contains(other, prefix[0]) || contains(prefix, other[0]));
    return meeting.some((other) => other[1] <= prefix[1]) ? [prefix] : meeting;
  });
}

/** What `measure` finds as a share of the earlier list, for whichever of IPv4 and IPv6 fares worse. */
function worstShare(prefixes: string[], earlier: string[], measure: (now: Prefix[], then: Prefix[]) => number): number {
  const parse = (texts: string[]): Prefix[] => texts.map(parsePrefix).filter((prefix) => prefix !== undefined);
  const shares = ["ipv4", "ipv6"].map((kind) => {
    const isOfKind = ([network]: Prefix): boolean => network.kind() === kind;
    const then = parse(earlier).filter(isOfKind);
    return then.length === 0 ? 1 : measure(parse(prefixes).filter(isOfKind), then) / sizeOf(then);
  });
  return Math.min(...shares);
}

function keptShare(prefixes: string[], earlier: string[]): number {
  return worstShare(prefixes, earlier, (now, then) => sizeOf(overlap(then, now)));
}

/** Says how a copy falls short of the one before it, if it does by more than real lists do. */
export function shrinkage(copy: ListCopy, known: ListCopy[]): string | undefined {
  const earlier = withBuiltIn(known).findLast(({ list, created }) => list === copy.list && created <= copy.created);
  if (earlier === undefined) return undefined;
  const share = STEADY_LISTS.some(({ list }) => list === copy.list)
    ? keptShare(copy.prefixes, earlier.prefixes)
    : worstShare(copy.prefixes, earlier.prefixes, sizeOf);
  if (share >= PLAUSIBLE_SHARE) return undefined;
  return `it has only ${formatShare(share)} of the IPv4 or IPv6 addresses of the list before it`;
}

/** Says which other list a copy holds. Google's lists never overlap, so it was saved under the wrong name. */
export function mixUp(copy: ListCopy): string | undefined {
  const other = BUILT_IN_LISTS.find(
    ({ list, prefixes }) => list !== copy.list && keptShare(copy.prefixes, prefixes) >= PLAUSIBLE_SHARE,
  );
  return other && `its name says ${copy.list}, but it holds the addresses of ${other.list}`;
}
