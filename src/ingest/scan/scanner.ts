import { readSync } from "node:fs";
import type { Ranges } from "../../crawlers/ranges.js";
import { createVerifier, type Verifier } from "../../crawlers/verifier.js";
import type { Detail, PieceResult, PieceToScan, Scanned } from "../piece.js";
import { mergeSpans } from "../spans.js";
import { BatchBuilder } from "./batch.js";
import { sampleTimes } from "./coverage.js";
import { CrawlerLines } from "./crawler-lines.js";
import { createLogReader, type LogReader } from "./reader.js";
import { Haystack } from "./search.js";
import { countAnswers } from "./visitors/answers.js";
import { OtherLines } from "./visitors/other-lines.js";
import { VisitFinder } from "./visitors/visits.js";

const MAX_CACHED_READERS = 100;

type Lists = Pick<Scanned, "unkept" | "visitorCounts">;

/** Turns pieces of logs into the crawlers' rows and the visitors' counts and visits. */
export class Scanner {
  private readonly haystack = new Haystack();
  private readonly others = new OtherLines(this.haystack);
  private readonly builder = new BatchBuilder();
  private readonly visits = new VisitFinder(this.haystack);
  private readonly readers = new Map<string, LogReader>();
  private readonly verifier: Verifier;

  constructor(ranges: Ranges) {
    this.verifier = createVerifier(ranges);
  }

  scan(pieces: PieceToScan[], detail: Detail = "whole"): Scanned {
    const lists: Lists = { unkept: [], visitorCounts: [] };
    try {
      const results = pieces.map((piece) => this.scanPiece(piece, detail, lists));
      const bytes = pieces.reduce((sum, piece) => sum + piece.length, 0);
      return { bytes, pieces: results, ...lists, batch: this.builder.finish(), visits: this.visits.finish() };
    } catch (error) {
      this.builder.finish();
      this.visits.finish();
      throw error;
    }
  }

  private readerFor({ settings, header }: PieceToScan): LogReader {
    const key = header === undefined ? settings : settings + header;
    let reader = this.readers.get(key);
    if (reader === undefined) {
      reader = createLogReader(JSON.parse(settings), header, this.haystack, this.verifier);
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

  private scanPiece(piece: PieceToScan, detail: Detail, lists: Lists): PieceResult {
    this.load(piece);
    const { haystack, builder, others } = this;
    const reader = this.readerFor(piece);
    const rowsBefore = builder.rows;
    const crawlers = new CrawlerLines(haystack, piece, reader, { unkept: lists.unkept, builder, others });
    crawlers.scan();
    const lastTime = sampleTimes(haystack, crawlers.timeOf, crawlers.spans);
    const spans = mergeSpans(crawlers.spans);

    const [started, ended] = [spans[0]?.[0], spans.at(-1)?.[1]];
    if (started !== undefined && ended !== undefined) {
      const sampling = { haystack, others, reader: reader.visitors, piece, detail, host: reader.origin.host };
      for (const count of countAnswers(sampling, [started, ended])) lists.visitorCounts.push(count);
    }
    if (reader.options.visits) this.visits.scan(others, reader, piece.readId, piece.offset);
    const { rejected, openLine, dropped } = crawlers;
    return { readId: piece.readId, rows: builder.rows - rowsBefore, rejected, spans, lastTime, openLine, dropped };
  }
}
