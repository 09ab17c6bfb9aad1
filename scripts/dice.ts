/** A seeded source of chance (mulberry32), so that made-up data comes out the same on every machine. */
export class Dice {
  constructor(private state: number) {}

  /** From 0 up to 1. */
  next(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  between(low: number, high: number): number {
    return Math.floor(low + this.next() * (high - low + 1));
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)] as T;
  }

  /** Picks early items more often, as crawlers and visitors do with popular pages. */
  favour<T>(items: readonly T[]): T {
    return items[Math.floor(this.next() * this.next() * items.length)] as T;
  }
}

/** Whole numbers below a bound, the same for the same seed. */
export function seeded(seed: number): (below: number) => number {
  const dice = new Dice(seed);
  return (below) => dice.between(0, below - 1);
}
