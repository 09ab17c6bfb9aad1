import { DAY, MINUTE } from "../time.js";

export const SLOT = 5 * MINUTE;
/** How far back a rule looks for what is usual. */
export const BASELINE = 28 * DAY;

export function floorTo(time: number, step: number): number {
  return Math.floor(time / step) * step;
}

/** Numbers in the order of their `time`, in epoch milliseconds. Any stretch of a column is summed in one step. */
export class Series<Column extends string> {
  readonly length: number;
  private readonly totals: Partial<Record<Column, Float64Array>> = {};

  constructor(private readonly columns: Record<Column | "time", ArrayLike<number>>) {
    this.length = columns.time.length;
  }

  static of<Column extends string>(rows: Record<Column | "time", number>[], names: Column[]): Series<Column> {
    const columns = ["time" as const, ...names].map((name) => [name, rows.map((row) => row[name])]);
    return new Series(Object.fromEntries(columns));
  }

  /** Some of the columns under other names. */
  select<Name extends string>(names: Record<Name, Column>): Series<Name> {
    const columns = Object.entries<Column>(names).map(([name, column]) => [name, this.columns[column]]);
    return new Series({ ...Object.fromEntries(columns), time: this.columns.time });
  }

  /** Zero beyond the ends. */
  get(column: Column | "time", index: number): number {
    return this.columns[column][index] ?? 0;
  }

  time(index: number): number {
    return this.get("time", index);
  }

  /** The index of the first row at or after a time. */
  indexAt(time: number): number {
    const times = this.columns.time;
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((times[middle] ?? time) < time) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The indexes of the rows from one time up to, but without, another. */
  between(from: number, until: number): number[] {
    const first = this.indexAt(from);
    return Array.from({ length: Math.max(0, this.indexAt(until) - first) }, (_, place) => first + place);
  }

  /** The sum of the rows from one index up to, but without, another. */
  over(column: Column, first: number, end: number): number {
    let totals = this.totals[column];
    if (totals === undefined) {
      totals = new Float64Array(this.length + 1);
      for (let index = 0; index < this.length; index++)
        totals[index + 1] = (totals[index] ?? 0) + this.get(column, index);
      this.totals[column] = totals;
    }
    return end > first ? (totals[end] ?? 0) - (totals[first] ?? 0) : 0;
  }

  sum(column: Column, from: number, until: number): number {
    return this.over(column, this.indexAt(from), this.indexAt(until));
  }
}
