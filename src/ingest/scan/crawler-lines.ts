import { namesCrawler } from "../../crawlers/catalogue.js";
import { type Entry, isDropped, isRequest } from "../../formats/entry.js";
import {
  type LineKey,
  MAX_LINE_BYTES,
  MAX_REMEMBERED_LINE_BYTES,
  type PieceToScan,
  type RejectedLine,
  type Scanned,
  type Span,
} from "../piece.js";
import { addTime } from "../spans.js";
import type { BatchBuilder } from "./batch.js";
import type { LogReader } from "./reader.js";
import type { Haystack } from "./search.js";
import type { OtherLines } from "./visitors/other-lines.js";

const TOO_LONG = `the line is longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MiB`;
const MISPLACED_AGENT = "it comes from a crawler, whose name is not where the user agent should be";
const NO_AGENT = "it comes from a crawler, and has no user agent as the log's first lines do";
/** How most of Googlebot's addresses begin. */
const ADDRESS_TOKENS = ["66.249.6", "66.249.7", "2001:4860:480"];

/** Where the crawlers' lines go. */
export interface Findings extends Pick<Scanned, "unkept"> {
  builder: BatchBuilder;
  others: OtherLines;
}

/** Finds the crawlers' lines in one piece. It searches the bytes first, and parses only the lines that may be one. */
export class CrawlerLines {
  // As in a `PieceResult`.
  readonly spans: Span[] = [];
  readonly rejected: RejectedLine[] = [];
  openLine: number | undefined;
  dropped: Map<string, number> | undefined;
  /** The nearest time before a position, once it has been looked for. */
  private lookedBack: { from: number; time: number | null };

  constructor(
    private readonly haystack: Haystack,
    private readonly piece: PieceToScan,
    private readonly reader: LogReader,
    private readonly findings: Findings,
  ) {
    this.lookedBack = { from: haystack.start, time: null };
  }

  scan(): void {
    const { haystack, piece, findings } = this;
    const visit = (start: number, end: number): void => {
      if (this.take(start, end)) findings.others.takeOut(start, end);
    };
    findings.others.begin();
    // The part that was cut away may have named a crawler.
    if (piece.cut)
      haystack.visitLine(haystack.start, (start, end) => end - start > MAX_LINE_BYTES && visit(start, end));
    const { tokens } = this.reader;
    if (tokens === undefined) haystack.eachLine(visit);
    else haystack.eachLineWith(this.hasLostAgents() ? [...tokens, ...ADDRESS_TOKENS] : tokens, visit);
    findings.others.end();
  }

  /** The time of the request between two positions, if there is one. */
  readonly timeOf = (start: number, end: number): number | undefined =>
    this.reader.visitors.read(start, end)?.entry.time;

  /** Once a format has dropped the user agent, no name gives a crawler's line away. */
  private hasLostAgents(): boolean {
    const { haystack, piece, reader } = this;
    let lacksAgent = false;
    if (piece.open || piece.cut) return false;
    haystack.visitLine(haystack.end - 1, (start, end) => {
      const parsed = end - start <= MAX_REMEMBERED_LINE_BYTES ? reader.parse(haystack.text(start, end)) : null;
      lacksAgent = isRequest(parsed) && parsed.userAgent === null;
    });
    return lacksAgent;
  }

  /** False for a line that is no crawler's. */
  private take(start: number, end: number): boolean {
    const { haystack, piece, reader, findings } = this;
    if (end - start > MAX_LINE_BYTES) {
      // Only the end of such a line is sure to be here, so it is known by that.
      this.rejected.push({ ...this.keyAt(end, 0), time: this.timeBefore(start), reason: TOO_LONG, line: "" });
      return true;
    }
    const { origin, models } = reader;
    const known = models.recall(start, end);
    if (known !== undefined && !piece.open) {
      const key = this.keyAt(start, haystack.hash(start, end));
      findings.builder.addLike(key, origin, known.model, models.line, known.judgement);
      addTime(this.spans, known.model.entry.time);
      return true;
    }

    const line = haystack.text(start, end);
    const parsed = reader.parse(line);
    if (parsed === null) return false;
    const key = this.keyAt(start, haystack.hash(start, end));
    if (isDropped(parsed)) return this.passOver(key) || this.drop(line, parsed.dropped);
    if (!isRequest(parsed)) return this.isCrawlers(line) ? this.reject(key, start, line, parsed) : this.passOver(key);

    addTime(this.spans, parsed.time);
    const judgement = reader.judge(parsed);
    if (judgement === undefined) {
      const fault = this.agentFault(line, parsed);
      return fault === undefined ? this.passOver(key) : this.reject(key, start, line, fault);
    }
    if (parsed.path === null) return this.reject(key, start, line, "the request has no URL");
    findings.builder.add(key, origin, parsed, parsed.path, judgement);
    if (line.length <= MAX_REMEMBERED_LINE_BYTES) models.learn(start, end, line, parsed, judgement);
    else findings.builder.forgetLines();
    if (piece.open) this.openLine = line.length;
    return true;
  }

  private keyAt(start: number, line_hash: number): LineKey {
    return { read_id: this.piece.readId, line_offset: this.piece.offset + start - this.haystack.start, line_hash };
  }

  private isCrawlers(line: string): boolean {
    const { options, tokens, unparsed } = this.reader;
    return namesCrawler(line, options) || (tokens === undefined && unparsed.hasCrawlersAddress(line));
  }

  /** A format whose fields have changed places, or have become fewer, can still parse. */
  private agentFault(line: string, { userAgent, path, status }: Entry): string | undefined {
    const { options, tokens, unparsed } = this.reader;
    if (tokens === undefined) return undefined;
    // A server that turns a request down as malformed may not have read its headers.
    const isLost = userAgent === null && path !== null && status !== 400 && status !== 408;
    const fault = namesCrawler(line.replace(userAgent ?? "", ""), options) ? MISPLACED_AGENT : isLost && NO_AGENT;
    return fault && unparsed.hasCrawlersAddress(line) ? fault : undefined;
  }

  private passOver(key: LineKey): false {
    if (this.piece.listUnkept) this.findings.unkept.push(key);
    return false;
  }

  private drop(line: string, why: string): boolean {
    if (!this.isCrawlers(line)) return false;
    this.dropped ??= new Map();
    this.dropped.set(why, (this.dropped.get(why) ?? 0) + 1);
    return true;
  }

  private reject(key: LineKey, start: number, line: string, reason: string): true {
    if (this.piece.open) this.openLine = 0;
    else {
      const kept = this.reader.unparsed.salvage(line);
      const time = kept.time ?? this.timeBefore(start);
      this.rejected.push({ ...key, time, reason, line: Buffer.from(kept.line, "latin1").toString() });
    }
    return true;
  }

  /** The time of the nearest request before a line. No line is looked at twice, however many are rejected. */
  private timeBefore(start: number): number | null {
    const { haystack } = this;
    const from = haystack.lineStart(start);
    let time: number | undefined;
    for (let at = from; at > this.lookedBack.from && time === undefined; ) {
      at = haystack.lineStart(at - 1);
      haystack.visitLine(at, (start, end) => {
        time = this.timeOf(start, end);
      });
    }
    this.lookedBack = { from, time: time ?? this.lookedBack.time };
    return this.lookedBack.time;
  }
}
