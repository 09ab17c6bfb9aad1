import { readSync } from "node:fs";
import { type CrawlerChoice, namesCrawler, searchTokens } from "../../crawlers/catalogue.js";
import type { Ranges } from "../../crawlers/ranges.js";
import { createVerifier, type Verifier } from "../../crawlers/verifier.js";
import { createParser } from "../../formats/detect.js";
import { isDropped, isRequest, type LineParser } from "../../formats/entry.js";
import { createJudge, type Judge } from "../judge.js";
import { sourceOf } from "../options.js";
import {
  type LineKey,
  MAX_LINE_BYTES,
  type PieceResult,
  type PieceToScan,
  type Reading,
  type Scanned,
  type Span,
} from "../piece.js";
import { addTime, mergeSpans } from "../spans.js";
import { BatchBuilder } from "./batch.js";
import { sampleTimes } from "./coverage.js";
import type { Origin } from "./kinds.js";
import { Haystack } from "./search.js";
import { Shortcut } from "./shortcut/shortcut.js";

interface Reader {
  parse: LineParser;
  judge: Judge;
  origin: Origin;
  crawlers: CrawlerChoice;
  /** Undefined in a log without user agents, where any line may be a crawler's. */
  tokens: string[] | undefined;
  shortcut: Shortcut | undefined;
}

const MAX_CACHED_READERS = 100;
const MAX_KEPT_LINE_LENGTH = 2000;
const TOO_LONG = `the line is longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MiB`;

/** A piece has one header throughout, and its parser is used again, so no header line may change it. */
function deafToHeaders(parse: LineParser, prefix: string | undefined): LineParser {
  if (prefix === undefined) return parse;
  return (line) => (line.startsWith(prefix, line.startsWith("\xef\xbb\xbf") ? 3 : 0) ? null : parse(line));
}

/** Turns pieces of logs into rows. It searches the bytes first, and parses only the lines that may be a crawler's. */
export class Scanner {
  private readonly haystack = new Haystack();
  private readonly builder = new BatchBuilder();
  private readonly readers = new Map<string, Reader>();
  private readonly verifier: Verifier;

  constructor(ranges: Ranges) {
    this.verifier = createVerifier(ranges);
  }

  scan(pieces: PieceToScan[]): Scanned {
    const lines: Pick<Scanned, "rejected" | "unkept"> = { rejected: [], unkept: [] };
    try {
      return { pieces: pieces.map((piece) => this.scanPiece(piece, lines)), ...lines, batch: this.builder.finish() };
    } catch (error) {
      this.builder.finish();
      throw error;
    }
  }

  private readerFor({ reading, header }: PieceToScan): Reader {
    const key = header === undefined ? reading : reading + header;
    let reader = this.readers.get(key);
    if (reader === undefined) {
      const { options, layout }: Reading = JSON.parse(reading);
      const hasAgents = !layout.missing.includes("user_agent");
      const judge = createJudge(options, this.verifier, hasAgents);
      reader = {
        parse: deafToHeaders(createParser(layout, options, header), layout.headerPrefix),
        judge,
        origin: { source: sourceOf(options), layer: options.layer ?? layout.layer, host: options.host ?? null },
        crawlers: options,
        tokens: hasAgents ? searchTokens(options) : undefined,
        shortcut: Shortcut.for(layout.format, this.haystack, judge),
      };
      if (this.readers.size >= MAX_CACHED_READERS) this.readers.clear();
      this.readers.set(key, reader);
    }
    return reader;
  }

  private load({ content, length }: PieceToScan): void {
    const space = this.haystack.reserve(length);
    let filled = 0;
    if (Array.isArray(content)) {
      for (const part of content) {
        space.set(part, filled);
        filled += part.length;
      }
      return;
    }
    for (let count = 1; filled < length && count > 0; filled += count) {
      count = readSync(content.fd, space, filled, length - filled, content.position + filled);
    }
    // The file shrank. The main thread notices that too, and discards this read.
    space.fill("\n", filled);
  }

  private scanPiece(piece: PieceToScan, { rejected, unkept }: Pick<Scanned, "rejected" | "unkept">): PieceResult {
    this.load(piece);
    const { haystack, builder } = this;
    const { parse, judge, origin, crawlers, tokens, shortcut } = this.readerFor(piece);
    const rowsBefore = builder.rows;
    const spans: Span[] = [];
    let openLine: number | undefined;

    const keyAt = (start: number, line_hash: number): LineKey => ({
      read_id: piece.readId,
      line_offset: piece.offset + start - haystack.start,
      line_hash,
    });

    const addIfKnown = (start: number, end: number): boolean => {
      const known = shortcut?.recall(start, end);
      if (shortcut === undefined || known === undefined || piece.open) return false;
      const { model, judgement } = known;
      builder.addLike(keyAt(start, haystack.hash(start, end)), origin, model, shortcut.line, judgement);
      addTime(spans, model.entry.time);
      return true;
    };

    const visit = (start: number, end: number): void => {
      if (end - start > MAX_LINE_BYTES) {
        // Only the end of such a line is sure to be here, so it is known by that.
        rejected.push({ ...keyAt(end, 0), reason: TOO_LONG, line: "" });
        return;
      }
      if (addIfKnown(start, end)) return;
      const line = haystack.text(start, end);
      const parsed = parse(line);
      if (parsed === null || isDropped(parsed)) return;
      if (typeof parsed !== "string") addTime(spans, parsed.time);
      const key = keyAt(start, haystack.hash(start, end));
      const judgement = typeof parsed === "string" ? undefined : judge(parsed);
      if (typeof parsed !== "string" && judgement !== undefined && parsed.path !== null) {
        builder.add(key, origin, parsed, parsed.path, judgement);
        shortcut?.learn(start, end, parsed, judgement);
        if (piece.open) openLine = line.length;
      } else if (typeof parsed === "string" ? !namesCrawler(line, crawlers) : judgement === undefined) {
        if (piece.listUnkept) unkept.push(key);
      } else if (piece.open) {
        openLine = 0;
      } else {
        const reason = typeof parsed === "string" ? parsed : "the request has no URL";
        rejected.push({ ...key, reason, line: Buffer.from(line.slice(0, MAX_KEPT_LINE_LENGTH), "latin1").toString() });
      }
    };
    // The part that was cut away may have named a crawler.
    if (piece.cut)
      haystack.visitLine(haystack.start, (start, end) => end - start > MAX_LINE_BYTES && visit(start, end));
    if (tokens === undefined) haystack.eachLine(visit);
    else haystack.eachLineWith(tokens, visit);

    const timeOf = (start: number, end: number): number | undefined => {
      const parsed = end - start > MAX_LINE_BYTES ? null : parse(haystack.text(start, end));
      return isRequest(parsed) ? parsed.time : undefined;
    };
    sampleTimes(haystack, timeOf, spans);
    return { readId: piece.readId, rows: builder.rows - rowsBefore, spans: mergeSpans(spans), openLine };
  }
}
