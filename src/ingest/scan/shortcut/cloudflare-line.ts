import { CLOUDFLARE_KEYS, timesOf } from "../../../formats/cdn/cloudflare.js";
import type { Entry } from "../../../formats/entry.js";
import { wholeDuration } from "../../../formats/fields.js";
import type { JsonRecord } from "../../../formats/format.js";
import { parseJsonLine } from "../../../formats/readers/json.js";
import { CutLine, QUOTE, SHORTEST_VALUE } from "./cut-line.js";

const [COMMA, OPEN_LIST, BACKSLASH, CLOSE_LIST, OPEN, CLOSE] = [0x2c, 0x5b, 0x5c, 0x5d, 0x7b, 0x7d];

type Role = keyof typeof CLOUDFLARE_KEYS | "unread";

interface Field {
  key: string;
  role: Role;
  /** The length of `,"key":`, and its bytes four at a time, the last four flush with its end. */
  length: number;
  words: Int32Array;
}

function roleOf(key: string, keys: string[]): Role {
  for (const [role, names] of Object.entries(CLOUDFLARE_KEYS) as [Role, string[]][]) {
    if (!names.includes(key)) continue;
    return role === "time" || role === "other" || key === names.find((name) => keys.includes(name)) ? role : "unread";
  }
  return "unread";
}

function fieldsOf(record: JsonRecord): Field[] {
  return Object.keys(record).map((key, index, keys) => {
    const opening = Buffer.from(`${index === 0 ? "{" : ","}${JSON.stringify(key)}:`, "latin1");
    const { length } = opening;
    const words = Int32Array.from({ length: Math.ceil(length / 4) }, (_, at) =>
      opening.readInt32LE(Math.min(4 * at, length - 4)),
    );
    return { key, role: roleOf(key, keys), length, words };
  });
}

/** A Logpush record without white space, that has the keys of the first one in the same order. */
export class CloudflareLine extends CutLine {
  private fields: Field[] | undefined;
  private readonly times: JsonRecord = {};

  setTimes(entry: Entry): boolean {
    const { start, durationMs } = timesOf(this.times);
    entry.time = start;
    entry.durationMs = wholeDuration(durationMs);
    return !Number.isNaN(start);
  }

  protected cutFields(start: number, end: number): boolean {
    const { haystack } = this;
    if (this.fields === undefined) {
      const record = parseJsonLine(haystack.text(start, end));
      if (record?.ClientIP === undefined) return false;
      this.fields = fieldsOf(record);
    }
    haystack.fold(0, start, start);
    let at = start;
    for (const field of this.fields) {
      if (at + field.length >= end || !this.opens(field, at)) return false;
      at = this.cutValue(field, at + field.length, end);
      if (at < 0) return false;
    }
    return at === end - 1 && haystack.bytes[at] === CLOSE;
  }

  private opens({ length, words }: Field, at: number): boolean {
    const view = this.haystack.words;
    for (let index = 0; index < words.length; index++) {
      if (view.getInt32(at + Math.min(4 * index, length - 4), true) !== words[index]) return false;
    }
    return true;
  }

  /** Gives the end of the value, or -1. */
  private cutValue({ key, role }: Field, start: number, lineEnd: number): number {
    const { haystack } = this;
    const { bytes } = haystack;
    const isText = bytes[start] === QUOTE;
    if (role === "url") return isText && this.cutUrl(start + 1) && bytes[this.urlEnd] === QUOTE ? this.urlEnd + 1 : -1;

    // Plain text in quotes or a whole number, whose JSON is sound whatever it holds.
    const end = isText ? haystack.textEnd(start + 1) + 1 : this.digitsEnd(start);
    const isSimple = isText
      ? bytes[end - 1] === QUOTE
      : (bytes[end] === COMMA || bytes[end] === CLOSE) && end > start && (this.digit(start) > 0 || end === start + 1);
    if (role === "other" || (role === "unread" && !isSimple)) {
      const whole = isSimple ? end : this.valueEnd(start, lineEnd);
      // An unread value may be simple on one line and not on the next, so the fingerprint says which this is.
      if (whole >= 0) haystack.fold(1, role === "other" ? start : start - key.length - 2, whole);
      return whole;
    }
    if (!isSimple) return -1;
    if (role === "unread") return end;
    if (role === "size") return !isText && this.cutSize(start, end) ? end : -1;
    if (role === "time") {
      this.times[key] = isText ? haystack.text(start + 1, end - 1) : Number(haystack.text(start, end));
      return end;
    }
    if (!isText) return -1;
    if (role === "referer") return this.cutReferer(start + 1, end - 1) ? end : -1;
    if (role === "peer") {
      this.peerStart = start + 1;
      this.peerEnd = end - 1;
      return end;
    }
    this.idStart = start + 1;
    this.idEnd = end - 1;
    return this.idEnd - this.idStart >= SHORTEST_VALUE ? end : -1;
  }

  /** The comma or brace after a value of any shape, or -1. */
  private valueEnd(start: number, lineEnd: number): number {
    const { haystack } = this;
    const { bytes } = haystack;
    for (let at = start, depth = 0; at < lineEnd; at++) {
      const byte = bytes[at];
      if (depth === 0 && (byte === COMMA || byte === CLOSE)) return at;
      if (byte === OPEN || byte === OPEN_LIST) depth++;
      else if (byte === CLOSE || byte === CLOSE_LIST) depth--;
      if (byte !== QUOTE) continue;
      for (at = haystack.textEnd(at + 1); at < lineEnd && bytes[at] !== QUOTE; at = haystack.textEnd(at + 1)) {
        if (bytes[at] === BACKSLASH && at + 1 < lineEnd) at++;
      }
    }
    return -1;
  }
}
