import { isIP } from "node:net";
import { type Entry, isRequest } from "../../../formats/entry.js";
import { wholeDuration } from "../../../formats/fields.js";
import { QUARTER_MS, type TimeParser } from "../../../formats/times.js";
import { SECOND } from "../../../time.js";
import { LONGEST_SUFFIX } from "../kinds.js";
import type { Haystack } from "../search.js";
import type { TextColumn } from "../text-column.js";
import { DATED_TIME, ODD_STARTS, type Plan, TIME_OF_DAY, USE } from "./compile.js";
import { Memo } from "./memo.js";

const [DASH, DOT, SLASH, ZERO, COLON, QUESTION] = [0x2d, 0x2e, 0x2f, 0x30, 0x3a, 0x3f];
const ROBOTS = Buffer.from("robo").readInt32LE();
const MAX_PORT_DIGITS = 5;
const FNV_PRIME = 0x01000193;
const CLOCK_LENGTH = "10:00:00".length;
/** More digits than these are not exact in a double. */
const MAX_DIGITS = 15;

const IS_ODD_START = new Uint8Array(256).map((_, byte) => +ODD_STARTS.includes(String.fromCharCode(byte)));

/** What a value is, as far as that can matter to the rest of its entry. A number's decimals come after these. */
const SHAPE = { unfit: -1, text: 0, empty: 1, dash: 2, zero: 3, whole: 4 };

/** The values that change from line to line, found without making a string. It takes none that needs unescaping. */
export class CutLine {
  peerStart = 0;
  peerEnd = 0;
  chainStart = 0;
  chainEnd = 0;
  /** Its first byte is a slash, or stands in the place of one. */
  pathStart = 0;
  pathEnd = 0;
  queryStart = 0;
  queryEnd = 0;
  refererStart = 0;
  refererEnd = 0;
  idStart = 0;
  idEnd = 0;
  size: number | null = null;

  private dateStart = 0;
  private dateEnd = 0;
  private timeStart = 0;
  private timeEnd = 0;
  private zoneStart = 0;
  private timeOfDay = 0;
  /** Negative when the line has no such value. */
  private durationMs = -1;
  /** The last number that was read. */
  private number = 0;
  private readonly midnights: Memo<number>;

  constructor(
    readonly haystack: Haystack,
    private readonly parseTime: TimeParser,
  ) {
    this.midnights = new Memo(haystack);
  }

  /** Leaves a fingerprint of the rest of the line in the haystack. False for a line that is in any way unusual. */
  cut(plan: Plan, start: number, end: number): boolean {
    const { haystack } = this;
    if (!haystack.cut(plan.steps, start, end)) return false;
    const { bytes, places } = haystack;
    const { uses } = plan;
    this.queryStart = this.queryEnd = this.refererStart = this.refererEnd = this.idStart = this.idEnd = 0;
    this.dateStart = this.dateEnd = this.pathEnd = this.chainStart = this.chainEnd = 0;
    this.peerStart = this.peerEnd = 0;
    this.size = null;
    this.durationMs = -1;
    let shapes = 0;
    for (let index = 0; index < uses.length; index++) {
      const shape = this.take(plan, uses[index] ?? 0, places[2 * index] ?? 0, places[2 * index + 1] ?? 0);
      if (shape === SHAPE.unfit) return false;
      shapes = (Math.imul(shapes, FNV_PRIME) + shape) | 0;
    }
    // A request's kind depends on this much of its path.
    const { pathEnd } = this;
    let suffix = pathEnd - 1;
    while (bytes[suffix] !== DOT && bytes[suffix] !== SLASH && suffix > pathEnd - LONGEST_SUFFIX) suffix--;
    if (bytes[suffix] === DOT) haystack.fold(2, suffix, pathEnd);
    haystack.foldNumber(shapes);
    return true;
  }

  /** Gives an entry the time and duration of the line that was cut last. False if they are not known. */
  setTimes(plan: Plan, entry: Entry): boolean {
    if (plan.read !== undefined) return this.askFormat(plan, entry);
    this.foldDay(plan);
    const midnight = this.midnights.get();
    if (midnight === undefined) return false;
    entry.time = midnight + this.timeOfDay;
    if (this.durationMs >= 0) entry.durationMs = wholeDuration(this.durationMs);
    return true;
  }

  /** Whether the parser read from the line that was cut last the same fields as were cut. It learns the day from that. */
  agrees(plan: Plan, entry: Entry): boolean {
    const { haystack } = this;
    const { peer, path, query, referer, requestId, bytes } = entry;
    const address = haystack.text(this.peerStart, this.peerEnd);
    const isSame =
      (this.peerEnd === 0 ? peer === null : isIP(address) !== 0 && peer?.replace(/(?<=\.\d+):\d+$/, "") === address) &&
      (this.chainEnd === 0 || entry.forwardedFor === haystack.text(this.chainStart, this.chainEnd)) &&
      path === `/${haystack.text(this.pathStart + 1, this.pathEnd)}` &&
      (query ?? "") === haystack.text(this.queryStart, this.queryEnd) &&
      (referer ?? "") === haystack.text(this.refererStart, this.refererEnd) &&
      (requestId ?? "") === haystack.text(this.idStart, this.idEnd) &&
      bytes === this.size;
    if (!isSame) return false;
    const pattern = this.dateEnd === 0 ? DATED_TIME : TIME_OF_DAY;
    if (plan.read === undefined && pattern.test(haystack.text(this.timeStart, this.timeEnd))) {
      this.foldDay(plan);
      if (this.midnights.get() === undefined) this.midnights.set(entry.time - this.timeOfDay);
    }
    const copy = { ...entry };
    return this.setTimes(plan, copy) && copy.time === entry.time && copy.durationMs === entry.durationMs;
  }

  copyPath(column: TextColumn, row: number): void {
    column.copy(row, this.haystack.words, this.pathStart, this.pathEnd);
    column.setFirstByte(row, SLASH);
  }

  /** Notes a value, and gives its shape. */
  private take(plan: Plan, use: number, start: number, end: number): number {
    switch (use) {
      case USE.number:
      case USE.givenNumber:
        return this.readNumber(start, end);
      case USE.port:
        return end - start > MAX_PORT_DIGITS ? SHAPE.unfit : this.readNumber(start, end);
      case USE.digits:
        return this.withoutDigits(start, end);
      case USE.peer:
        this.peerStart = start;
        this.peerEnd = end;
        return SHAPE.text;
      case USE.url:
        return this.haystack.bytes[start] === SLASH ? this.takeUrl(plan, start + 1, end) : SHAPE.unfit;
      case USE.path:
        return this.takeText(plan, use, start, end) === SHAPE.text && this.haystack.bytes[start] !== SLASH
          ? this.takeUrl(plan, start, end)
          : SHAPE.unfit;
      case USE.size:
        return this.takeSize(start, end);
      case USE.date:
        this.dateStart = start;
        this.dateEnd = end;
        return SHAPE.text;
      case USE.time:
        return this.takeTime(start, start + plan.clockAt, end);
      case USE.duration: {
        const shape = end - start > MAX_DIGITS ? SHAPE.unfit : this.readNumber(start, end);
        this.durationMs = Math.max(0, this.durationMs) + this.number * plan.unitMs;
        return shape;
      }
      default:
        return this.takeText(plan, use, start, end);
    }
  }

  private takeText(plan: Plan, use: number, start: number, end: number): number {
    const first = this.haystack.bytes[start] ?? 0;
    if (end === start) return SHAPE.empty;
    if (first === DASH && end === start + 1) return SHAPE.dash;
    if (IS_ODD_START[first] === 1) return SHAPE.unfit;
    if (use === USE.id) {
      this.idStart = start;
      this.idEnd = end;
    } else if (use === USE.chain) {
      this.chainStart = start;
      this.chainEnd = end;
    } else if (use === USE.referer) {
      this.refererStart = start;
      this.refererEnd = end;
      if (this.hasEscape(plan, start, end)) return SHAPE.unfit;
    } else if (use === USE.query && this.queryStart === 0) {
      this.queryStart = start;
      this.queryEnd = end;
      if (this.hasEscape(plan, start, end)) return SHAPE.unfit;
    }
    return SHAPE.text;
  }

  /** `start` is past the first slash, or past what stands in its place. */
  private takeUrl(plan: Plan, start: number, end: number): number {
    const { haystack } = this;
    this.pathStart = start - 1;
    this.pathEnd = Math.min(haystack.wordEnd(start, QUESTION), end);
    if (this.pathEnd < end) {
      this.queryStart = this.pathEnd + 1;
      this.queryEnd = end;
    }
    const isUsual = haystack.words.getInt32(start, true) !== ROBOTS;
    return isUsual && !this.hasEscape(plan, start, end) ? SHAPE.text : SHAPE.unfit;
  }

  /** A hash of a value with all its digits made zeros. */
  private withoutDigits(start: number, end: number): number {
    const { bytes } = this.haystack;
    let hash = 0;
    for (let at = start; at < end; at++)
      hash = Math.imul(hash ^ (this.digit(at) < 10 ? ZERO : (bytes[at] ?? 0)), FNV_PRIME);
    return hash >>> 2;
  }

  private hasEscape(plan: Plan, start: number, end: number): boolean {
    return plan.escape !== 0 && this.haystack.wordEnd(start, plan.escape) < end;
  }

  private takeSize(start: number, end: number): number {
    this.size = 0;
    if (end === start + 1 && this.haystack.bytes[start] === DASH) return SHAPE.dash;
    if (end - start > MAX_DIGITS || this.readNumber(start, end) !== SHAPE.whole) return SHAPE.unfit;
    this.size = this.number;
    return this.size === 0 ? SHAPE.zero : SHAPE.whole;
  }

  /** Takes only what JSON takes too. */
  private readNumber(start: number, end: number): number {
    const { bytes } = this.haystack;
    let digits = 0;
    let point = end;
    let scale = 1;
    for (let at = start; at < end; at++) {
      const digit = ((bytes[at] ?? 0) - ZERO) & 0xff;
      if (digit < 10) {
        digits = digits * 10 + digit;
        if (point < end) scale *= 10;
      } else if (bytes[at] === DOT && point === end) point = at;
      else return SHAPE.unfit;
    }
    this.number = digits / scale;
    if (point === start || point === end - 1 || (bytes[start] === ZERO && point > start + 1)) return SHAPE.unfit;
    return SHAPE.whole + end - point;
  }

  private takeTime(start: number, clock: number, end: number): number {
    const { bytes } = this.haystack;
    const hours = this.twoDigits(clock);
    const minutes = this.twoDigits(clock + 3);
    const seconds = this.twoDigits(clock + 6);
    let time = ((hours * 60 + minutes) * 60 + seconds) * SECOND;
    let at = clock + CLOCK_LENGTH;
    if (bytes[at] === DOT && this.digit(at + 1) < 10) {
      for (let unit = 100; ++at < end && this.digit(at) < 10; unit = (unit / 10) | 0) time += unit * this.digit(at);
    }
    this.timeStart = start;
    this.timeEnd = end;
    this.zoneStart = at;
    this.timeOfDay = time;
    const isClock =
      hours < 24 && minutes < 60 && seconds < 60 && bytes[clock + 2] === COLON && bytes[clock + 5] === COLON;
    return isClock && at <= end ? at - clock : SHAPE.unfit;
  }

  private foldDay({ clockAt }: Plan): void {
    const { haystack, timeStart } = this;
    if (this.dateEnd === 0) haystack.fold(0, timeStart, timeStart + clockAt);
    else haystack.fold(0, this.dateStart, this.dateEnd);
    haystack.fold(1, this.zoneStart, this.timeEnd);
    if (this.zoneStart === this.timeEnd) haystack.foldNumber((this.timeOfDay / QUARTER_MS) | 0);
  }

  private askFormat({ uses, cells, read }: Plan, entry: Entry): boolean {
    const { haystack } = this;
    const { places } = haystack;
    for (let index = 0; index < uses.length; index++) {
      if ((uses[index] ?? 0) < USE.givenNumber) continue;
      cells[index]?.replace?.(haystack.text(places[2 * index] ?? 0, places[2 * index + 1] ?? 0));
    }
    const fields = read?.() ?? null;
    if (!isRequest(fields)) return false;
    entry.time = this.parseTime(fields.time);
    entry.durationMs = wholeDuration(fields.durationMs);
    return !Number.isNaN(entry.time);
  }

  private twoDigits(at: number): number {
    const units = this.digit(at + 1);
    return units < 10 ? this.digit(at) * 10 + units : 100;
  }

  /** 10 or more for any other byte. */
  private digit(at: number): number {
    return ((this.haystack.bytes[at] ?? 0) - ZERO) & 0xff;
  }
}
