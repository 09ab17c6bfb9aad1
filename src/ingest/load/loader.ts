import { appendToTemporary, type BulkRow } from "../../store/columns.js";
import { query } from "../../store/queries.js";
import type { Store } from "../../store/store.js";
import type { Read, Stamp } from "../ledger.js";
import { type Batch, NUMBER_COLUMNS, type Scanned, type Span } from "../piece.js";
import { MAX_GAP_MS, mergeSpans } from "../spans.js";
import { KindIds } from "./kind-ids.js";
import { type NewRows, prepareToLoad, settle } from "./settle.js";

interface OpenLine {
  row_id: number;
  time: number;
  length: number;
  names_log: boolean;
}

interface Rejections {
  rejected: number;
  firstRejected?: { file: string; reason: string };
}

/** What the open transaction holds. */
interface Uncommitted extends NewRows, Rejections {
  reads: Map<number, Read>;
  spans: Map<number, Span[]>;
}

/** What a loader has committed. */
export interface Loaded extends Rejections {
  firstRowId: number;
  rows: number;
  times?: Span;
  tooManyHosts: boolean;
}

function column({ numbers, rows }: Batch, name: (typeof NUMBER_COLUMNS)[number]): Float64Array<ArrayBuffer> {
  const start = NUMBER_COLUMNS.indexOf(name) * rows;
  return numbers.subarray(start, start + rows);
}

function widen(span: Span | undefined, times: Iterable<number>): Span {
  let [started, ended] = span ?? [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const time of times) {
    if (time < started) started = time;
    if (time > ended) ended = time;
  }
  return [started, ended];
}

/** Writes scanned rows, and commits them together with the record of what was read. */
export class Loader {
  readonly loaded: Loaded;
  private open: Uncommitted | undefined;

  private constructor(
    private readonly store: Store,
    private kinds: KindIds,
    private nextRowId: number,
  ) {
    this.loaded = { firstRowId: nextRowId, rows: 0, rejected: 0, tooManyHosts: false };
  }

  static async create(store: Store): Promise<Loader> {
    return new Loader(store, await KindIds.load(store), await prepareToLoad(store));
  }

  /** Adds what was scanned in these reads to the transaction, leaving out the lines that are stored already. */
  async add(reads: Read[], scans: Scanned[]): Promise<void> {
    const { store } = this;
    const open = await this.begin();
    for (const read of reads) open.reads.set(read.read_id, read);
    for (const { readId, spans } of scans.flatMap((scan) => scan.pieces)) {
      open.spans.set(readId, mergeSpans([...(open.spans.get(readId) ?? []), ...spans]));
    }
    const latest = new Map(reads.map((read) => [read.read_id, read]));
    await store.run(query("ingest/record-reads"), { reads: JSON.stringify([...latest.values()]) });

    const openLines: OpenLine[] = [];
    const staged = scans.filter(({ batch }) => batch.rows > 0).map((scan) => this.stage(scan, open, openLines));
    await this.kinds.save(store);
    await appendToTemporary(store, "staged_batches", staged);
    if (reads.some((read) => read.seenBefore)) {
      await store.run(query("ingest/match-stored"), { unkept: JSON.stringify(scans.flatMap((scan) => scan.unkept)) });
    }
    if (staged.length > 0) await store.run(query("ingest/add-rows"));
    await this.insert("add-open-lines", "lines", openLines);
    const rejected = scans.flatMap((scan) => scan.rejected);
    open.rejected += await this.insert("add-rejected", "lines", rejected);
    if (open.rejected > 0 && rejected[0] !== undefined) {
      open.firstRejected ??= { file: open.reads.get(rejected[0].read_id)?.name ?? "", reason: rejected[0].reason };
    }
  }

  async commit(stamps: Stamp[]): Promise<void> {
    if (this.open === undefined && stamps.length === 0) return;
    const { store, loaded } = this;
    const open = await this.begin();
    const reads = [...open.reads.values()];
    const spans = reads.flatMap(({ read_id, source, onlyHost }) =>
      (open.spans.get(read_id) ?? []).map(([started, ended]) => ({ read_id, source, host: onlyHost, started, ended })),
    );
    await this.insert("add-spans", "spans", spans);
    const reread = reads.filter((read) => read.seenBefore).map((read) => read.read_id);
    if (reread.length > 0) {
      await store.run(query("ingest/tidy-ledger"), { read_ids: JSON.stringify(reread), max_gap_ms: MAX_GAP_MS });
    }
    await this.insert("add-stamps", "stamps", stamps);
    if (open.times !== undefined) await this.closeOpenLines(open.times);
    await settle(store, open);
    await store.run("COMMIT");

    this.open = undefined;
    loaded.rows += this.nextRowId - open.firstRowId;
    loaded.rejected += open.rejected;
    loaded.firstRejected ??= open.firstRejected;
    loaded.tooManyHosts ||= this.kinds.overflowed;
    if (open.times !== undefined) loaded.times = widen(loaded.times, open.times);
  }

  async rollback(): Promise<void> {
    if (this.open === undefined) return;
    this.open = undefined;
    await this.store.run("ROLLBACK");
    this.kinds = await KindIds.load(this.store);
  }

  private async begin(): Promise<Uncommitted> {
    if (this.open === undefined) {
      await this.store.run("BEGIN");
      this.open = { firstRowId: this.nextRowId, reads: new Map(), spans: new Map(), rejected: 0 };
    }
    return this.open;
  }

  private async insert(name: string, parameter: string, rows: object[]): Promise<number> {
    if (rows.length === 0) return 0;
    return (await this.store.run(query(`ingest/${name}`), { [parameter]: JSON.stringify(rows) })).rowsChanged;
  }

  private async closeOpenLines([started, ended]: Span): Promise<void> {
    const window = { started, ended, first_new_row: this.loaded.firstRowId };
    const { count } = await this.store.one<{ count: number }>(query("ingest/count-open-lines"), window);
    if (count > 0) await this.store.run(query("ingest/close-open-lines"), window);
  }

  /** Numbers a batch's rows and kinds, which only this thread can do. */
  private stage({ batch, pieces }: Scanned, open: Uncommitted, openLines: OpenLine[]): BulkRow {
    const rowIds = new Float64Array(batch.rows);
    const kinds = column(batch, "kind");
    const kindIds = batch.kinds.map((kind) => this.kinds.idOf(kind));
    for (let row = 0; row < batch.rows; row++) {
      rowIds[row] = this.nextRowId + row;
      kinds[row] = kindIds[kinds[row] ?? 0] ?? 0;
    }
    const times = column(batch, "time");
    open.times = widen(open.times, times);
    open.haveRequestIds ||= column(batch, "request_key").some((key) => key >= 0);

    let row = 0;
    for (const { readId, rows, openLine } of pieces) {
      if (openLine) {
        const names_log = open.reads.get(readId)?.namedByOpenLine === true;
        openLines.push({ row_id: this.nextRowId + row, time: times[row] ?? 0, length: openLine, names_log });
      }
      row += rows;
    }
    this.nextRowId += batch.rows;
    return [rowIds, ...NUMBER_COLUMNS.map((name) => column(batch, name)), ...batch.texts];
  }
}
