import type { Haystack } from "../search.js";

const CARRIAGE_RETURN = 0x0d;

/** The lines of a piece that name no crawler, as runs of bytes that can be addressed as if they stood together. */
export class OtherLines {
  /** Of all runs together. */
  length = 0;
  private starts: number[] = [];
  /** The length of the runs before each. */
  private befores: number[] = [];
  private next = 0;

  constructor(private readonly haystack: Haystack) {}

  begin(): void {
    this.starts = [];
    this.befores = [];
    this.length = 0;
    this.next = this.haystack.start;
  }

  /** Takes out the line whose text stands here. Lines are taken out in order. */
  takeOut(start: number, end: number): void {
    this.closeRun(start);
    this.next = Math.max(this.next, end + (this.haystack.bytes[end] === CARRIAGE_RETURN ? 2 : 1));
  }

  end(): void {
    this.closeRun(this.haystack.end);
  }

  eachRun(visit: (start: number, end: number) => void): void {
    for (const [run, start] of this.starts.entries()) visit(start, start + this.lengthOf(run));
  }

  /** How many of their bytes stand before a position in the haystack. */
  bytesBefore(position: number): number {
    const run = lastAtMost(this.starts, position);
    if (run < 0) return 0;
    return (this.befores[run] ?? 0) + Math.min(position - (this.starts[run] ?? 0), this.lengthOf(run));
  }

  /** The position in the haystack of the byte that has so many before it. */
  positionOf(bytesBefore: number): number {
    const run = lastAtMost(this.befores, bytesBefore);
    return (this.starts[run] ?? 0) + bytesBefore - (this.befores[run] ?? 0);
  }

  private lengthOf(run: number): number {
    return (this.befores[run + 1] ?? this.length) - (this.befores[run] ?? 0);
  }

  private closeRun(end: number): void {
    // What follows a run's last newline is the NULs in front of the next line.
    const whole = end <= this.next || end === this.haystack.end ? end : this.haystack.lineStart(end);
    if (whole <= this.next) return;
    this.starts.push(this.next);
    this.befores.push(this.length);
    this.length += whole - this.next;
  }
}

/** The index of the last value that is not above the bound, or -1. */
function lastAtMost(ascending: number[], bound: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ascending[middle] ?? 0) <= bound) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
