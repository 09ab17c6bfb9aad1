import type { Entry } from "../../formats/entry.js";
import type { Texts } from "../../store/staged-table.js";
import { type Judgement, VERDICT } from "../judge.js";
import { hashTexts } from "../keys.js";
import { type Batch, BLOCK_ROWS, type LineKey, type RowBlock } from "../piece.js";
import type { CrawlerModel } from "./alike/crawler-models.js";
import type { CutLine } from "./alike/cut-line.js";
import { KindCache, type Origin } from "./kinds.js";
import { TextColumn } from "./text-column.js";

function keysOf(
  rows: number,
  url: Texts[],
  requestIds: Texts,
  layers: Texts,
): Pick<RowBlock["columns"], "url_key" | "request_key"> {
  const urlKeys = new Int32Array(2 * rows);
  for (const part of url) hashTexts(urlKeys, part);
  const url_key = new BigInt64Array(urlKeys.buffer);
  if (requestIds.marks[rows] === 0) return { url_key, request_key: new BigInt64Array(rows) };
  const requestKeys = urlKeys.slice();
  hashTexts(requestKeys, requestIds);
  // A CDN passes its id on to the origin, whose row is no second delivery.
  hashTexts(requestKeys, layers);
  for (let row = 0; row < rows; row++) {
    if (requestIds.marks[row] === requestIds.marks[row + 1]) requestKeys[2 * row] = requestKeys[2 * row + 1] = 0;
  }
  return { url_key, request_key: new BigInt64Array(requestKeys.buffer) };
}

/** Collects requests into batches, one after another. */
export class BatchBuilder {
  rows = 0;
  private blocks: RowBlock[] = [];
  private readonly kinds = new Map<string, number>();
  private readonly kindCache = new KindCache();

  // The block being filled.
  private filled = 0;
  private readonly hosts = new TextColumn();
  private readonly readIds = new Int32Array(BLOCK_ROWS);
  private readonly lineOffsets = new Float64Array(BLOCK_ROWS);
  private readonly lineHashes = new Float64Array(BLOCK_ROWS);
  private readonly times = new Float64Array(BLOCK_ROWS);
  private readonly kindIndexes = new Int32Array(BLOCK_ROWS);
  private readonly verdicts = new Int32Array(BLOCK_ROWS);
  private readonly bytes = new Float64Array(BLOCK_ROWS);
  private readonly durations = new Int32Array(BLOCK_ROWS);
  private readonly ips = new TextColumn();
  private readonly paths = new TextColumn();
  private readonly queries = new TextColumn();
  private readonly referers = new TextColumn();
  private readonly locations = new TextColumn();
  private readonly requestIds = new TextColumn();
  private readonly layers = new TextColumn();

  add(key: LineKey, origin: Origin, entry: Entry, path: string, judgement: Judgement): void {
    const row = this.filled;
    this.paths.set(row, path);
    this.queries.set(row, entry.query);
    this.referers.set(row, entry.referer ?? null);
    this.requestIds.set(row, entry.requestId);
    const kind = this.kindCache.kindOf(origin, entry, path, judgement.agent, judgement.verdict === VERDICT.verified);
    this.addRest(key, origin, entry, kind, judgement);
  }

  /** Adds a line that was not parsed, being like an earlier one. */
  addLike(key: LineKey, origin: Origin, { entry, kinds }: CrawlerModel, line: CutLine, judgement: Judgement): void {
    const row = this.filled;
    const { words } = line.haystack;
    line.copyPath(this.paths, row);
    this.queries.copy(row, words, line.queryStart, line.queryEnd);
    this.referers.copy(row, words, line.refererStart, line.refererEnd);
    this.requestIds.copy(row, words, line.idStart, line.idEnd);
    const verified = judgement.verdict === VERDICT.verified;
    const kind = kinds[+verified] ?? this.kindCache.kindOf(origin, entry, entry.path ?? "", judgement.agent, verified);
    kinds[+verified] = kind;
    this.addRest(key, origin, entry, kind, judgement);
  }

  /** The values by which kinds are found keep their lines in memory. */
  forgetLines(): void {
    this.kindCache.clear();
  }

  finish(): Batch {
    if (this.filled > 0) this.closeBlock();
    const batch = { rows: this.rows, blocks: this.blocks, kinds: [...this.kinds.keys()] };
    this.rows = 0;
    this.blocks = [];
    this.kinds.clear();
    return batch;
  }

  private addRest(key: LineKey, origin: Origin, entry: Entry, kind: string, { ip, verdict }: Judgement): void {
    let kindIndex = this.kinds.get(kind);
    if (kindIndex === undefined) {
      kindIndex = this.kinds.size;
      this.kinds.set(kind, kindIndex);
    }
    const row = this.filled;
    this.readIds[row] = key.read_id;
    this.lineOffsets[row] = key.line_offset;
    this.lineHashes[row] = key.line_hash;
    this.times[row] = entry.time;
    this.kindIndexes[row] = kindIndex;
    this.verdicts[row] = verdict;
    this.bytes[row] = entry.bytes ?? -1;
    this.durations[row] = entry.durationMs ?? -1;
    this.hosts.set(row, entry.host ?? origin.host);
    this.ips.set(row, ip);
    this.locations.set(row, entry.location);
    this.layers.set(row, entry.requestId === null ? null : origin.layer);
    this.rows++;
    if (++this.filled === BLOCK_ROWS) this.closeBlock();
  }

  private closeBlock(): void {
    const rows = this.filled;
    const path = this.paths.take(rows);
    const query = this.queries.take(rows);
    const columns = {
      ...keysOf(rows, [this.hosts.take(rows), path, query], this.requestIds.take(rows), this.layers.take(rows)),
      read_id: this.readIds.slice(0, rows),
      line_offset: this.lineOffsets.slice(0, rows),
      line_hash: this.lineHashes.slice(0, rows),
      time: this.times.slice(0, rows),
      kind: this.kindIndexes.slice(0, rows),
      verdict: this.verdicts.slice(0, rows),
      bytes: this.bytes.slice(0, rows),
      duration_ms: this.durations.slice(0, rows),
      ip: this.ips.take(rows),
      path,
      query,
      referer: this.referers.take(rows),
      location: this.locations.take(rows),
    };
    this.blocks.push({ rows, columns });
    this.filled = 0;
  }
}
