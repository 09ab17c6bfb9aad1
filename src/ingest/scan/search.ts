import { readFileSync } from "node:fs";
import { packageFile } from "../../package-files.js";

interface SearchExports {
  memory: WebAssembly.Memory;
  findToken(at: number, end: number, token: number, length: number): number;
  findEnding(at: number, end: number, table: number): number;
  lineEnd(at: number): number;
  lineStart(at: number): number;
  plainEnd(at: number, lowest: number, stop: number): number;
  cut(steps: number, at: number, end: number, places: number): number;
  fold(tag: number, at: number, end: number): void;
}

const PAGE_BYTES = 65_536;
const MARGIN_BYTES = 256;
const FINGERPRINT_BYTES = 8;
/** The table that `findEnding` looks in. */
const ENDINGS = { at: 4096, places: 3, bytesPerPlace: 16 };
export const MAX_STEPS = 256;
export const STEP_BYTES = 8;
/** Where `cut` finds its steps, and where it writes the values' places. */
const STEPS_AT = ENDINGS.at + MARGIN_BYTES;
const PLACES_AT = STEPS_AT + MAX_STEPS * STEP_BYTES;
const NEWLINE = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const SPACE = 0x20;

/** Is given where a line's text starts and ends. */
export type LineVisitor = (start: number, end: number) => unknown;

/** Holds one piece of a log in WebAssembly's memory and finds its lines. */
export class Haystack {
  /** Where a piece begins. The fingerprint, the tokens and the tables are kept below it. */
  readonly start = PLACES_AT + MAX_STEPS * 2 * Int32Array.BYTES_PER_ELEMENT + MARGIN_BYTES;
  end = this.start;
  bytes: Buffer;
  words: DataView;
  /** The start and end of each value that `cut` found. */
  places: Int32Array;
  /** See search.wat. */
  readonly fold: SearchExports["fold"];
  private readonly search: SearchExports;
  private steps: Uint8Array | undefined;
  private endings: { tokens: string[]; words: Buffer[] } | undefined;

  constructor() {
    const module = new WebAssembly.Module(readFileSync(packageFile("dist/search.wasm")));
    this.search = new WebAssembly.Instance(module).exports as unknown as SearchExports;
    this.bytes = Buffer.from(this.search.memory.buffer);
    this.words = new DataView(this.bytes.buffer);
    this.places = new Int32Array(this.bytes.buffer, PLACES_AT, 2 * MAX_STEPS);
    this.fold = this.search.fold;
  }

  /** Makes room for a piece, and gives the space to copy it into. */
  reserve(length: number): Buffer {
    const lacking = this.start + length + MARGIN_BYTES - this.bytes.length;
    if (lacking > 0) {
      this.search.memory.grow(Math.ceil(lacking / PAGE_BYTES));
      this.bytes = Buffer.from(this.search.memory.buffer);
      this.words = new DataView(this.bytes.buffer);
      this.places = new Int32Array(this.bytes.buffer, PLACES_AT, 2 * MAX_STEPS);
    }
    this.end = this.start + length;
    this.bytes[this.start - 1] = NEWLINE;
    this.bytes[this.end] = NEWLINE;
    return this.bytes.subarray(this.start, this.end);
  }

  /** Visits, in order, each line that holds one of the lower-case tokens in any case. */
  eachLineWith(tokens: string[], visit: LineVisitor): void {
    let free = FINGERPRINT_BYTES;
    const cursors = tokens.map((token) => {
      const address = free;
      free += this.bytes.write(token, address, "latin1");
      return { address, length: token.length, hit: -1 };
    });
    for (let at = this.start; ; ) {
      let nearest = this.end;
      for (const cursor of cursors) {
        if (cursor.hit < at) cursor.hit = this.search.findToken(at, this.end, cursor.address, cursor.length);
        if (cursor.hit < nearest) nearest = cursor.hit;
      }
      if (nearest === this.end) return;
      at = this.visitLine(nearest, visit);
    }
  }

  /**
   * Like `eachLineWith`, between two positions, and in one pass however many tokens there are. Each has at least four
   * characters, and ends in a letter and then a dot or an underscore.
   */
  eachLineWithEnding(tokens: string[], start: number, end: number, visit: LineVisitor): void {
    const { words } = this.endings?.tokens === tokens ? this.endings : this.enterEndings(tokens);
    for (let at = start; at < end; ) {
      const hit = this.search.findEnding(at, end, ENDINGS.at);
      if (hit === end) return;
      at = this.followsAny(hit, words) ? this.visitLine(hit, visit) : hit + 1;
    }
  }

  eachLine(visit: LineVisitor): void {
    for (let at = this.start; at < this.end; ) at = this.visitLine(at, visit);
  }

  /** Visits the line around a position, and gives the start of the next. */
  visitLine(at: number, visit: LineVisitor): number {
    const { bytes } = this;
    const newline = this.search.lineEnd(at);
    let start = this.lineStart(at);
    // Rotation by truncation can leave NULs in front of a line.
    while (bytes[start] === 0) start++;
    visit(start, newline > start && bytes[newline - 1] === CARRIAGE_RETURN ? newline - 1 : newline);
    return newline + 1;
  }

  lineStart(at: number): number {
    return this.search.lineStart(at);
  }

  /** See search.wat. */
  cut(steps: Uint8Array, start: number, end: number): boolean {
    if (steps !== this.steps) this.bytes.set(steps, STEPS_AT);
    this.steps = steps;
    return this.search.cut(STEPS_AT, start, end, PLACES_AT) !== 0;
  }

  /** Mixes a number into the fingerprint. */
  foldNumber(number: number): void {
    this.words.setInt32(0, this.words.getInt32(0, true) ^ number, true);
    this.words.setInt32(4, this.words.getInt32(4, true) ^ number, true);
  }

  /** Where printable ASCII without a space, quote, backslash or `stop` ends. */
  wordEnd(at: number, stop: number): number {
    return this.search.plainEnd(at, SPACE + 1, stop);
  }

  /** One character for each byte. */
  text(start: number, end: number): string {
    return this.bytes.toString("latin1", start, end);
  }

  hash(start: number, end: number): number {
    this.fold(0, start, end);
    return this.fingerprint(0) >>> 0;
  }

  /** One half of what has been folded. */
  fingerprint(half: 0 | 1): number {
    return this.words.getInt32(4 * half, true);
  }

  private enterEndings(tokens: string[]): { words: Buffer[] } {
    const { at, places, bytesPerPlace } = ENDINGS;
    const table = this.bytes.subarray(at, at + places * bytesPerPlace).fill(0);
    const words = tokens.map((token) => Buffer.from(token.slice(0, -1)));
    for (const [index, word] of words.entries()) {
      for (const [place, byte] of word.subarray(-places).entries()) {
        const cell = place * bytesPerPlace + (byte % bytesPerPlace);
        table[cell] = (table[cell] ?? 0) | (1 << (index % 8));
      }
    }
    this.endings = { tokens, words };
    return this.endings;
  }

  private followsAny(at: number, lowerCase: Buffer[]): boolean {
    const { bytes } = this;
    for (const word of lowerCase) {
      let left = word.length;
      while (left > 0 && ((bytes[at - word.length + left - 1] ?? 0) | SPACE) === word[left - 1]) left--;
      if (left === 0) return true;
    }
    return false;
  }
}
