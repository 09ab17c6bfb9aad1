const CACHED_TEXTS = 20_000;
/** Far longer than any real address, chain or user agent. */
const LONGEST_CACHED = 1000;
const SLOT_BITS = 11;
/** Agents that differ only in their Chrome version may share a slot. */
const SLOT_SIZE = 4;
const SAMPLED_CHARACTERS = 6;

interface Cached<T> {
  text: string;
  value: T;
}

/** A hash of the length and the last characters. A Map hashes them all, which takes six times as long as comparing. */
function slotOf(text: string): number {
  const { length } = text;
  let hash = length;
  for (let index = Math.max(0, length - SAMPLED_CHARACTERS); index < length; index++) {
    hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  }
  return Math.imul(hash, 0x9e3779b1) >>> (32 - SLOT_BITS);
}

/** Remembers `compute` for the addresses or user agents seen lately, in bounded memory. */
export function cacheByText<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, Cached<T>>();
  const recent = new Array<Cached<T> | undefined>(SLOT_SIZE << SLOT_BITS).fill(undefined);
  return (text) => {
    const slot = slotOf(text) * SLOT_SIZE;
    for (let at = slot; at < slot + SLOT_SIZE; at++) {
      const cached = recent[at];
      if (cached !== undefined && cached.text === text) return cached.value;
    }
    if (text.length > LONGEST_CACHED) return compute(text);
    let cached = known.get(text);
    if (cached === undefined) {
      // A string cut from a line keeps the whole line alive, so the cache holds a copy.
      const copy = Buffer.from(text).toString();
      cached = { text: copy, value: compute(copy) };
      if (known.size >= CACHED_TEXTS) known.clear();
      known.set(copy, cached);
    }
    for (let at = slot + SLOT_SIZE - 1; at > slot; at--) recent[at] = recent[at - 1];
    recent[slot] = cached;
    return cached.value;
  };
}
