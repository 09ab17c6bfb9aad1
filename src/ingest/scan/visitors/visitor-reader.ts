import { isIPv6 } from "node:net";
import { type Entry, isRequest, type LineParser } from "../../../formats/entry.js";
import { MAX_LINE_BYTES, MAX_REMEMBERED_LINE_BYTES } from "../../piece.js";
import type { Haystack } from "../search.js";
import type { CutLine } from "../shortcut/cut-line.js";
import { Memo } from "../shortcut/memo.js";
import { isBot } from "./bots.js";

const [DOT, ZERO, NINE] = [0x2e, 0x30, 0x39];

/** What is read of a line that names no crawler. It is used again for the next line that is like it. */
export interface OtherRequest {
  entry: Entry;
  isVisitor: boolean;
}

/** Reads the lines that name no crawler. Like the shortcut, it spares the parser those that are like an earlier one. */
export class VisitorReader {
  /** Set if the last line was not parsed. Its URL, referer, size and id are then here, and not in its entry. */
  cut: CutLine | undefined;
  private readonly models: Memo<OtherRequest>;

  constructor(
    private readonly haystack: Haystack,
    private readonly parse: LineParser,
    private readonly line: CutLine | undefined,
  ) {
    this.models = new Memo(haystack);
  }

  read(start: number, end: number): OtherRequest | undefined {
    const { line, models } = this;
    const isCut = end - start <= MAX_REMEMBERED_LINE_BYTES && line?.cut(start, end) === true && this.hasAddress(line);
    const model = isCut ? models.get() : undefined;
    this.cut = model !== undefined && line?.setTimes(model.entry) ? line : undefined;
    if (this.cut !== undefined) return model;

    const entry = end - start > MAX_LINE_BYTES ? null : this.parse(this.haystack.text(start, end));
    if (!isRequest(entry)) return undefined;
    // Without a URL it is a scanner, or a connection that a browser opened and did not use.
    const request = { entry, isVisitor: entry.path !== null && !isBot(entry.userAgent) };
    if (isCut && line?.agrees(entry)) {
      if (model === undefined) models.set(request);
      line.learn?.(entry);
    }
    return request;
  }

  /** The parser refuses a line that has lost a part of its address. */
  private hasAddress({ peerStart, peerEnd }: CutLine): boolean {
    const { bytes } = this.haystack;
    let dots = 0;
    let digits = 0;
    for (let at = peerStart; at < peerEnd; at++) {
      const byte = bytes[at] ?? 0;
      if (byte >= ZERO && byte <= NINE && digits < 3) digits++;
      else if (byte === DOT && digits > 0) {
        dots++;
        digits = 0;
      } else return isIPv6(this.haystack.text(peerStart, peerEnd));
    }
    return dots === 3 && digits > 0;
  }
}
