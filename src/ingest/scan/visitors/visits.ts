import { channelOfReferer, channelOfTag, isPaid, VISIT_TOKENS } from "../../channels.js";
import { hashTexts } from "../../keys.js";
import { BLOCK_ROWS, MAX_NAME_LENGTH, type VisitBatch, type VisitKind } from "../../piece.js";
import type { CutLine } from "../alike/cut-line.js";
import { Memo } from "../alike/memo.js";
import { extensionOf } from "../kinds.js";
import type { LogReader } from "../reader.js";
import type { Haystack } from "../search.js";
import { TextColumn } from "../text-column.js";
import type { OtherLines } from "./other-lines.js";
import type { OtherRequest } from "./visitor-reader.js";

/** Collects the requests that land from a search engine or an assistant. Whether each is for a page is decided later. */
export class VisitFinder {
  private batch: VisitBatch = { rows: 0, blocks: [], kinds: [] };
  /** Indexes into the batch's kinds, by the line that others are like and by the channel. */
  private kinds = new Map<OtherRequest, Record<string, number>>();
  private readonly kindsByText = new Map<string, number>();
  private readonly channels: Memo<string | null>;

  // The block being filled.
  private filled = 0;
  private readonly readIds = new Int32Array(BLOCK_ROWS);
  private readonly lineOffsets = new Float64Array(BLOCK_ROWS);
  private readonly times = new Float64Array(BLOCK_ROWS);
  private readonly kindIndexes = new Int32Array(BLOCK_ROWS);
  private readonly bytes = new Float64Array(BLOCK_ROWS);
  private readonly paths = new TextColumn();
  private readonly requestIds = new TextColumn();

  constructor(private readonly haystack: Haystack) {
    this.channels = new Memo(haystack);
  }

  /** `offset` is that of the haystack's first byte in the log. */
  scan(others: OtherLines, reader: LogReader, readId: number, offset: number): void {
    const { haystack } = this;
    const visit = (start: number, end: number): void => {
      const request = reader.visitors.read(start, end);
      if (!request?.isVisitor || (request.entry.method ?? "GET") !== "GET") return;
      const { cut } = reader.visitors;
      const channel = this.channelOf(request, cut);
      if (channel === null) return;
      const row = this.filled;
      const { entry } = request;
      this.readIds[row] = readId;
      this.lineOffsets[row] = offset + start - haystack.start;
      this.times[row] = entry.time;
      this.kindIndexes[row] = this.kindOf(request, channel, reader);
      this.bytes[row] = entry.bytes ?? -1;
      if (cut === undefined) {
        this.paths.set(row, entry.path);
        this.requestIds.set(row, entry.requestId);
      } else {
        cut.copyPath(this.paths, row);
        this.requestIds.copy(row, haystack.words, cut.idStart, cut.idEnd);
      }
      this.batch.rows++;
      if (++this.filled === BLOCK_ROWS) this.closeBlock();
    };
    others.eachRun((start, end) => haystack.eachLineWithEnding(VISIT_TOKENS, start, end, visit));
  }

  finish(): VisitBatch {
    if (this.filled > 0) this.closeBlock();
    const { batch } = this;
    this.batch = { rows: 0, blocks: [], kinds: [] };
    this.kinds = new Map();
    this.kindsByText.clear();
    return batch;
  }

  private channelOf({ entry }: OtherRequest, cut: CutLine | undefined): string | null {
    const { haystack } = this;
    const named = cut === undefined ? channelOfReferer(entry.referer ?? "") : this.channelOfCut(cut);
    const query =
      cut === undefined ? entry.query : cut.queryEnd > cut.queryStart && haystack.text(cut.queryStart, cut.queryEnd);
    if (!query) return named;
    if (isPaid(query)) return null;
    return (
      named ?? channelOfTag(query, cut === undefined ? entry.referer : haystack.text(cut.refererStart, cut.refererEnd))
    );
  }

  private channelOfCut({ refererStart, refererEnd }: CutLine): string | null {
    this.haystack.fold(0, refererStart, refererEnd);
    let channel = this.channels.get();
    if (channel === undefined) {
      channel = channelOfReferer(this.haystack.text(refererStart, refererEnd));
      this.channels.set(channel);
    }
    return channel;
  }

  private kindOf(request: OtherRequest, channel: string, { origin }: LogReader): number {
    const byChannel = this.kinds.get(request) ?? {};
    const known = byChannel[channel];
    if (known !== undefined) return known;
    const { host, status, contentType, path } = request.entry;
    const kind: VisitKind = {
      source: origin.source,
      layer: origin.layer,
      host: host?.slice(0, MAX_NAME_LENGTH) ?? origin.host,
      channel,
      status,
      content_type: contentType?.slice(0, MAX_NAME_LENGTH) ?? null,
      extension: extensionOf(path ?? ""),
    };
    const text = `${kind.source} ${kind.layer} ${kind.host} ${channel} ${status} ${kind.extension} ${kind.content_type}`;
    const index = this.kindsByText.get(text) ?? this.batch.kinds.push(kind) - 1;
    this.kindsByText.set(text, index);
    byChannel[channel] = index;
    this.kinds.set(request, byChannel);
    return index;
  }

  private closeBlock(): void {
    const rows = this.filled;
    const [path, ids] = [this.paths.take(rows), this.requestIds.take(rows)];
    const keys = new Int32Array(2 * rows);
    if (ids.marks[rows] !== 0) {
      hashTexts(keys, path);
      hashTexts(keys, ids);
      for (let row = 0; row < rows; row++)
        if (ids.marks[row] === ids.marks[row + 1]) keys.fill(0, 2 * row, 2 * row + 2);
    }
    const columns = {
      read_id: this.readIds.slice(0, rows),
      line_offset: this.lineOffsets.slice(0, rows),
      time: this.times.slice(0, rows),
      kind: this.kindIndexes.slice(0, rows),
      bytes: this.bytes.slice(0, rows),
      request_key: new BigInt64Array(keys.buffer),
      path,
    };
    this.batch.blocks.push({ rows, columns });
    this.filled = 0;
  }
}
