import type { Haystack } from "../search.js";

const MAX_REMEMBERED = 20_000;

/** Values by the fingerprint that is in the haystack. */
export class Memo<T> {
  private readonly known = new Map<number, { check: number; value: T }>();

  constructor(private readonly haystack: Haystack) {}

  get(): T | undefined {
    const found = this.known.get(this.haystack.fingerprint(0));
    return found !== undefined && found.check === this.haystack.fingerprint(1) ? found.value : undefined;
  }

  set(value: T): void {
    if (this.known.size >= MAX_REMEMBERED) this.known.clear();
    this.known.set(this.haystack.fingerprint(0), { check: this.haystack.fingerprint(1), value });
  }
}
