import { isIPv6 } from "node:net";
import { type Entry, isRequest, type LineParser } from "../../../formats/entry.js";
import { MAX_LINE_BYTES } from "../../piece.js";
import type { CutLine } from "../alike/cut-line.js";
import type { Models } from "../alike/models.js";
import { isBot } from "./bots.js";

const [DOT, ZERO, NINE] = [0x2e, 0x30, 0x39];

/** What is read of a line that names no crawler. It is used again for the next line that is like it. */
export interface OtherRequest {
  entry: Entry;
  isVisitor: boolean;
}

/** Reads the lines that name no crawler. */
export class VisitorReader {
  /** Set if the last line was not parsed. Its URL, referer and id are then here, and not in its entry. */
  cut: CutLine | undefined;

  constructor(
    private readonly models: Models<OtherRequest>,
    private readonly parse: LineParser,
  ) {}

  read(start: number, end: number): OtherRequest | undefined {
    const { models } = this;
    const { line } = models;
    const model = models.find(start, end);
    this.cut = model !== undefined && this.hasAddress(line) ? line : undefined;
    if (this.cut !== undefined) return model;

    if (end - start > MAX_LINE_BYTES) return undefined;
    const text = line.haystack.text(start, end);
    const entry = this.parse(text);
    if (!isRequest(entry)) return undefined;
    // Without a URL it is a scanner, or a connection that a browser opened and did not use.
    const request = { entry, isVisitor: entry.path !== null && !isBot(entry.userAgent) };
    models.learn(start, end, text, request);
    return request;
  }

  /** The parser refuses a line that has lost a part of its address. */
  private hasAddress({ haystack, peerStart, peerEnd }: CutLine): boolean {
    if (peerEnd === 0) return true;
    const { bytes } = haystack;
    let dots = 0;
    let digits = 0;
    for (let at = peerStart; at < peerEnd; at++) {
      const byte = bytes[at] ?? 0;
      if (byte >= ZERO && byte <= NINE && digits < 3) digits++;
      else if (byte === DOT && digits > 0) {
        dots++;
        digits = 0;
      } else return isIPv6(haystack.text(peerStart, peerEnd));
    }
    return dots === 3 && digits > 0;
  }
}
