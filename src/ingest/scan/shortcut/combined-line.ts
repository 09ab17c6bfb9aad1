import type { Entry } from "../../../formats/entry.js";
import { SECOND } from "../../../time.js";
import { CutLine, DASH, QUOTE, SPACE, word } from "./cut-line.js";
import { Memo } from "./memo.js";

const COLON = 0x3a;
const [NO_NAMES, TIME_OPENS] = [word(" - -"), word(" - [")];
// From the start of the time.
const CLOCK = "02/Nov/2026:".length;
const ZONE = "02/Nov/2026:10:00:00".length;
const METHOD = '02/Nov/2026:10:00:00 +0000] "'.length;

/** `[host] peer - - [time] "GET /url HTTP/1.1" 200 512 "referer"`, and anything after that. */
export class CombinedLine extends CutLine {
  private readonly midnights = new Memo<number>(this.haystack);
  private timeStart = 0;
  private timeOfDay = 0;

  setTimes(entry: Entry): boolean {
    this.foldDay();
    const midnight = this.midnights.get();
    if (midnight !== undefined) entry.time = midnight + this.timeOfDay;
    return midnight !== undefined;
  }

  override learn(entry: Entry): void {
    this.foldDay();
    this.midnights.set(entry.time - this.timeOfDay);
  }

  protected cutFields(start: number, end: number): boolean {
    const { haystack } = this;
    const { bytes } = haystack;
    if (!this.cutHead(start) || this.timeStart + METHOD >= end) return false;
    const url = haystack.wordEnd(this.timeStart + METHOD) + 1;
    if (url >= end || !this.cutUrl(url) || bytes[this.urlEnd] !== SPACE) return false;

    const size = haystack.wordEnd(this.urlEnd + 1) + '" 200 '.length;
    if (size >= end || bytes[size - 1] !== SPACE) return false;
    const sizeEnd = bytes[size] === DASH ? size + 1 : this.digitsEnd(size);
    if (bytes[size] === DASH) this.size = 0;
    else if (!this.cutSize(size, sizeEnd)) return false;
    if (bytes[sizeEnd] !== SPACE || bytes[sizeEnd + 1] !== QUOTE) return false;
    const rest = haystack.wordEnd(sizeEnd + 2);
    if (bytes[rest] !== QUOTE || !this.cutReferer(sizeEnd + 2, rest)) return false;

    haystack.fold(0, start, this.peerStart);
    haystack.fold(1, this.timeStart + ZONE, url);
    haystack.fold(1, this.urlEnd, size);
    haystack.fold(1, rest, end);
    return true;
  }

  private cutHead(start: number): boolean {
    const { haystack } = this;
    const { bytes, words } = haystack;
    let at = haystack.wordEnd(start);
    const hasHost = bytes[at] === SPACE && bytes[at + 1] !== DASH;
    this.peerStart = hasHost ? at + 1 : start;
    if (hasHost) at = haystack.wordEnd(at + 1);
    if (words.getInt32(at, true) !== NO_NAMES || words.getInt32(at + 2, true) !== TIME_OPENS) return false;
    this.peerEnd = at;
    this.timeStart = at + " - - [".length;
    const clock = this.timeStart + CLOCK;
    const hours = this.twoDigits(clock);
    const minutes = this.twoDigits(clock + 3);
    const seconds = this.twoDigits(clock + 6);
    this.timeOfDay = ((hours * 60 + minutes) * 60 + seconds) * SECOND;
    return hours < 24 && minutes < 60 && seconds < 60 && bytes[clock + 2] === COLON && bytes[clock + 5] === COLON;
  }

  private foldDay(): void {
    this.haystack.fold(0, this.timeStart, this.timeStart + CLOCK);
    this.haystack.fold(1, this.timeStart + ZONE, this.timeStart + METHOD);
  }

  private twoDigits(at: number): number {
    const units = this.digit(at + 1);
    return units < 10 ? this.digit(at) * 10 + units : 100;
  }
}
