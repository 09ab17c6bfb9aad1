import { SECOND } from "../../time.js";
import { LONGEST_SUFFIX } from "./kinds.js";
import type { Haystack } from "./search.js";

const [SPACE, QUOTE, DASH, DOT, SLASH, ZERO, COLON, QUESTION] = [0x20, 0x22, 0x2d, 0x2e, 0x2f, 0x30, 0x3a, 0x3f];

/** Four bytes as one little-endian word. */
function word(text: string): number {
  return Buffer.from(text).readInt32LE();
}

const [NO_NAMES, TIME_OPENS, ROBOTS] = [word(" - -"), word(" - ["), word("/rob")];
const TIME_BYTES = "02/Nov/2026:10:00:00 +0000".length;
const SHORTEST_REFERER = "http://a".length;
const MAX_SIZE_DIGITS = 15;

/**
 * Finds the fields that change from line to line in `[host] peer - - [time] "GET /url HTTP/1.1" 200 512 "referer" …`,
 * without making a string. It takes only fields that need no unescaping, and gives no meaning to the rest.
 */
export class CombinedLine {
  peerStart = 0;
  peerEnd = 0;
  /** In milliseconds. */
  timeOfDay = 0;
  pathStart = 0;
  pathEnd = 0;
  queryStart = 0;
  urlEnd = 0;
  size = 0;
  refererStart = 0;
  refererEnd = 0;
  private start = 0;
  private end = 0;
  private timeStart = 0;
  private sizeStart = 0;
  private restStart = 0;

  constructor(readonly haystack: Haystack) {}

  /** False for a line that is in any way unusual. */
  split(start: number, end: number): boolean {
    this.start = start;
    this.end = end;
    return this.splitHead() && this.splitRequest() && this.splitAnswer();
  }

  // Each of these three leaves a fingerprint in the haystack.

  foldPeer(): void {
    this.haystack.fold(0, this.peerStart, this.peerEnd);
  }

  foldDay(): void {
    this.haystack.fold(0, this.timeStart, this.timeStart + 12);
    this.haystack.fold(1, this.timeStart + 20, this.timeStart + TIME_BYTES + 3);
  }

  /** Everything but the changing fields, and whatever of those a request's kind depends on. */
  foldRest(): void {
    const { haystack, pathEnd } = this;
    const { bytes } = haystack;
    let suffix = pathEnd - 1;
    while (bytes[suffix] !== DOT && bytes[suffix] !== SLASH && suffix > pathEnd - LONGEST_SUFFIX) suffix--;
    haystack.fold(0, this.start, this.peerStart);
    haystack.fold(this.size === 0 ? 1 : 2, this.timeStart + TIME_BYTES, this.pathStart);
    haystack.fold(1, bytes[suffix] === DOT ? suffix : pathEnd, pathEnd);
    haystack.fold(this.refererEnd === this.refererStart ? 1 : 2, this.urlEnd, this.sizeStart);
    haystack.fold(1, this.restStart, this.end);
  }

  private splitHead(): boolean {
    const { haystack } = this;
    const { bytes, words } = haystack;
    this.peerStart = this.start;
    let at = haystack.wordEnd(this.start, SPACE);
    if (bytes[at] === SPACE && bytes[at + 1] !== DASH) {
      this.peerStart = at + 1;
      at = haystack.wordEnd(at + 1, SPACE);
    }
    if (words.getInt32(at, true) !== NO_NAMES || words.getInt32(at + 2, true) !== TIME_OPENS) return false;
    this.peerEnd = at;
    this.timeStart = at + 6;
    const clock = this.timeStart + 12;
    const hours = this.twoDigits(clock);
    const minutes = this.twoDigits(clock + 3);
    const seconds = this.twoDigits(clock + 6);
    this.timeOfDay = ((hours * 60 + minutes) * 60 + seconds) * SECOND;
    return hours < 24 && minutes < 60 && seconds < 60 && bytes[clock + 2] === COLON && bytes[clock + 5] === COLON;
  }

  private splitRequest(): boolean {
    const { haystack } = this;
    const { bytes } = haystack;
    const method = this.timeStart + TIME_BYTES + 3;
    if (method >= this.end) return false;
    const start = haystack.wordEnd(method, SPACE) + 1;
    if (start >= this.end || bytes[start] !== SLASH) return false;
    this.pathStart = start;
    this.pathEnd = haystack.wordEnd(start, QUESTION);
    this.queryStart = this.pathEnd + (bytes[this.pathEnd] === QUESTION ? 1 : 0);
    this.urlEnd = this.queryStart === this.pathEnd ? this.pathEnd : haystack.wordEnd(this.queryStart, SPACE);
    return bytes[this.urlEnd] === SPACE && haystack.words.getInt32(start, true) !== ROBOTS;
  }

  private splitAnswer(): boolean {
    const { haystack } = this;
    const { bytes } = haystack;
    this.sizeStart = haystack.wordEnd(this.urlEnd + 1, SPACE) + '" 200 '.length;
    let at = this.sizeStart;
    let size = 0;
    if (bytes[at] === DASH) at++;
    else for (; this.digit(at) < 10; at++) size = size * 10 + this.digit(at);
    this.size = size;
    const isSize = bytes[this.sizeStart - 1] === SPACE && at > this.sizeStart && at - this.sizeStart <= MAX_SIZE_DIGITS;
    if (!isSize || at + 2 >= this.end || bytes[at] !== SPACE || bytes[at + 1] !== QUOTE) return false;
    this.refererStart = at + 2;
    this.restStart = haystack.wordEnd(at + 2, SPACE);
    const length = this.restStart - this.refererStart;
    const isAbsent = length === 1 && bytes[this.refererStart] === DASH;
    this.refererEnd = isAbsent ? this.refererStart : this.restStart;
    return bytes[this.restStart] === QUOTE && (isAbsent || length >= SHORTEST_REFERER);
  }

  /** 10 or more for any other byte. */
  private digit(at: number): number {
    return ((this.haystack.bytes[at] ?? 0) - ZERO) & 0xff;
  }

  private twoDigits(at: number): number {
    const units = this.digit(at + 1);
    return units < 10 ? this.digit(at) * 10 + units : 100;
  }
}
