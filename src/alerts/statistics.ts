/** Stirling's series, which is within 0.3% at 1 and far closer after. */
function logFactorial(n: number): number {
  return n < 1 ? 0 : n * Math.log(n) - n + Math.log(2 * Math.PI * n) / 2 + 1 / (12 * n);
}

/** The chance of `hits` or more in `tries`, where each has the chance `rate`. At or below the mean it gives 1. */
export function chanceOfAtLeast(hits: number, tries: number, rate: number): number {
  if (hits <= tries * rate) return 1;
  if (hits > tries || rate <= 0) return 0;
  const ways = logFactorial(tries) - logFactorial(hits) - logFactorial(tries - hits);
  let term = Math.exp(ways + hits * Math.log(rate) + (tries - hits) * Math.log1p(-rate));
  let sum = term;
  for (let count = hits; count < tries && term > sum * 1e-6; count++) {
    term *= ((tries - count) / (count + 1)) * (rate / (1 - rate));
    sum += term;
  }
  return sum;
}

export function chanceOfAtMost(hits: number, tries: number, rate: number): number {
  return chanceOfAtLeast(tries - hits, tries, 1 - rate);
}

/** How much better their own rate explains the hits than `rate` does, as a log likelihood ratio. */
export function surprise(hits: number, tries: number, rate: number): number {
  if (hits <= tries * rate) return 0;
  const misses = tries - hits;
  return hits * Math.log(hits / (tries * rate)) + (misses > 0 ? misses * Math.log(misses / (tries * (1 - rate))) : 0);
}

/** The shortest run of failures, from `least` up, that scattered failures at `rate` give with less than `chance`. */
export function improbableRun(least: number, rate: number, chance: number): number {
  return rate <= 0 ? least : Math.max(least, Math.ceil(Math.log(chance) / Math.log(Math.min(rate, 0.9))));
}

/** The value that this share of them lie below. Zero when there are none. */
export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? 0;
}

export function median(values: number[]): number {
  return quantile(values, 0.5);
}

export function sum<T>(items: T[], amountOf: (item: T) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}

/** The starts of the steps from one time up to, but without, another. */
export function stepsOf(from: number, until: number, step: number): number[] {
  return Array.from({ length: Math.max(0, Math.ceil((until - from) / step)) }, (_, index) => from + index * step);
}

/** Works out each key's value once. */
export function remembered<Key, T>(compute: (key: Key) => T): (key: Key) => T {
  const values = new Map<Key, T>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as T;
  };
}
