import { isIP } from "node:net";
import type { Entry } from "../../../formats/entry.js";
import { LONGEST_SUFFIX } from "../kinds.js";
import type { Haystack } from "../search.js";

export const [SPACE, QUOTE, DASH] = [0x20, 0x22, 0x2d];
const [DOT, SLASH, ZERO, QUESTION] = [0x2e, 0x2f, 0x30, 0x3f];

/** Four bytes as one little-endian word. */
export function word(text: string): number {
  return Buffer.from(text).readInt32LE();
}

const ROBOTS = word("/rob");
/** A value of this length is none of the ways to write "nothing". */
export const SHORTEST_VALUE = "(null)".length + 1;
const MAX_SIZE_DIGITS = 15;

/**
 * Where the fields that change from line to line stand in a line, found without making a string. It takes only values
 * that need no unescaping, and gives no meaning to the rest of the line.
 */
export abstract class CutLine {
  peerStart = 0;
  peerEnd = 0;
  pathStart = 0;
  pathEnd = 0;
  queryStart = 0;
  urlEnd = 0;
  refererStart = 0;
  refererEnd = 0;
  idStart = 0;
  idEnd = 0;
  size: number | null = null;

  constructor(readonly haystack: Haystack) {}

  /** Leaves a fingerprint of the rest of the line in the haystack. False for a line that is in any way unusual. */
  cut(start: number, end: number): boolean {
    if (!this.cutFields(start, end)) return false;
    // A request's kind depends on this much of the changing fields.
    const { haystack, pathEnd } = this;
    const { bytes } = haystack;
    let suffix = pathEnd - 1;
    while (bytes[suffix] !== DOT && bytes[suffix] !== SLASH && suffix > pathEnd - LONGEST_SUFFIX) suffix--;
    const tag = 1 + (this.size === 0 ? 1 : 0) + (this.refererEnd > this.refererStart ? 2 : 0);
    haystack.fold(tag, bytes[suffix] === DOT ? suffix : pathEnd, pathEnd);
    return true;
  }

  /** Whether the parser read from the line that was cut last the same fields as were cut. */
  agrees({ peer, path, query, referer, requestId, bytes }: Entry): boolean {
    const { haystack } = this;
    return (
      peer === haystack.text(this.peerStart, this.peerEnd) &&
      isIP(peer) !== 0 &&
      path === haystack.text(this.pathStart, this.pathEnd) &&
      (query ?? "") === haystack.text(this.queryStart, this.urlEnd) &&
      (referer ?? "") === haystack.text(this.refererStart, this.refererEnd) &&
      (requestId ?? "") === haystack.text(this.idStart, this.idEnd) &&
      bytes === this.size
    );
  }

  /** Gives an entry the time and duration of the line that was cut last. False if they are not known. */
  abstract setTimes(entry: Entry): boolean;

  /** Is shown what the parser made of the line that was cut last. */
  learn?(entry: Entry): void;

  /** Finds the fields, and folds everything else that the parser reads. */
  protected abstract cutFields(start: number, end: number): boolean;

  /** The caller checks what stands at `urlEnd`. */
  protected cutUrl(start: number): boolean {
    const { haystack } = this;
    this.pathStart = start;
    this.pathEnd = haystack.wordEnd(start, QUESTION);
    const hasQuery = haystack.bytes[this.pathEnd] === QUESTION;
    this.queryStart = hasQuery ? this.pathEnd + 1 : this.pathEnd;
    this.urlEnd = hasQuery ? haystack.wordEnd(this.queryStart) : this.pathEnd;
    return haystack.bytes[start] === SLASH && haystack.words.getInt32(start, true) !== ROBOTS;
  }

  /** Takes a referer that ends at `end`. */
  protected cutReferer(start: number, end: number): boolean {
    const isAbsent = end === start || (end === start + 1 && this.haystack.bytes[start] === DASH);
    this.refererStart = start;
    this.refererEnd = isAbsent ? start : end;
    return isAbsent || end - start >= SHORTEST_VALUE;
  }

  /** Takes the digits that end at `end`. */
  protected cutSize(start: number, end: number): boolean {
    let size = 0;
    for (let at = start; at < end; at++) size = size * 10 + this.digit(at);
    this.size = size;
    return end > start && end - start <= MAX_SIZE_DIGITS;
  }

  protected digitsEnd(start: number): number {
    let at = start;
    while (this.digit(at) < 10) at++;
    return at;
  }

  /** 10 or more for any other byte. */
  protected digit(at: number): number {
    return ((this.haystack.bytes[at] ?? 0) - ZERO) & 0xff;
  }
}
