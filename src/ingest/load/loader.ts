import { idleThreads } from "../../store/own-thread.js";
import { query } from "../../store/queries.js";
import type { Block, StagedTable } from "../../store/staged-table.js";
import type { Store } from "../../store/store.js";
import { isoTime } from "../../time.js";
import type { Stamp } from "../ledger.js";
import { BLOCK_ROWS, ROW_SHAPE, type Scanned, type Span } from "../piece.js";
import type { Read } from "../read.js";
import { MAX_GAP_MS, mergeSpans, widen } from "../spans.js";
import { KindIds } from "./kind-ids.js";
import { numberRows } from "./number-rows.js";
import { RejectedLines } from "./rejected-lines.js";
import { type NewRows, prepareToLoad, settle } from "./settle.js";
import { createStagedTables, declareStaged, stagedTableOf } from "./staging.js";
import { VisitorCounts } from "./visitor-counts.js";
import { VisitorHosts } from "./visitor-hosts.js";
import { Visits } from "./visits.js";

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
  /** A file that is named twice is read twice. */
  rereads: Set<Read>;
  rejectedLines: RejectedLines;
  visitorCounts: VisitorCounts;
  visits: Visits;
  spans: Map<number, Span[]>;
}

/** What a loader has committed. */
export interface Loaded extends Rejections {
  firstRowId: number;
  rows: number;
  times?: Span;
  /** The visits that it offered have ids from `firstId` on, and took the place of `dropped` others. */
  visits: { firstId: number; offered: number; dropped: number };
  overflowed: Set<"hosts" | "kinds">;
}

const STAGED = declareStaged({ table: "staged_rows", shape: { row_id: "DOUBLE", ...ROW_SHAPE } });
type Staged = typeof STAGED.shape;

function firstReadOf(reads: Read[]): number | undefined {
  const ids = reads.flatMap((read) => read.firstRead ?? []);
  return ids.length === 0 ? undefined : ids.reduce((least, id) => Math.min(least, id));
}

/** Writes scanned rows, and commits them together with the record of what was read. */
export class Loader {
  readonly loaded: Loaded;
  private open: Uncommitted | undefined;
  private areThreadsIdle = false;
  private readonly visitorHosts = new VisitorHosts((host) => this.kinds.isVerifiedHost(host));

  private constructor(
    private readonly store: Store,
    private readonly table: StagedTable<Staged>,
    private kinds: KindIds,
    private nextRowId: number,
    firstVisitId: number,
    private readonly firstKeptDay: string | undefined,
  ) {
    const visits = { firstId: firstVisitId, offered: 0, dropped: 0 };
    this.loaded = { firstRowId: nextRowId, rows: 0, rejected: 0, visits, overflowed: new Set() };
  }

  static async create(store: Store, firstKeptDay?: string): Promise<Loader> {
    createStagedTables(store);
    return new Loader(
      store,
      stagedTableOf(store, STAGED),
      await KindIds.load(store),
      await prepareToLoad(store),
      await Visits.nextId(store),
      firstKeptDay,
    );
  }

  /**
   * Adds what was scanned in these reads to the transaction, leaving out the lines that are stored already. Reads that
   * have not ended must be given again.
   */
  async add(reads: Read[], scans: Scanned[], haveEnded: boolean): Promise<void> {
    const { store, table } = this;
    const open = await this.begin();
    const first_read = firstReadOf(reads);
    // Rows that are new are only appended, for which the threads can stay idle from one insert to the next.
    await this.idleThreads(first_read === undefined);
    const areRecorded = !haveEnded && reads.every((read) => open.reads.get(read.read_id) === read);
    const rereads = reads.filter((read) => read.firstRead !== undefined && !open.rereads.has(read));
    for (const read of rereads) open.rereads.add(read);
    for (const read of reads) open.reads.set(read.read_id, read);
    for (const { readId, spans } of scans.flatMap((scan) => scan.pieces)) {
      open.spans.set(readId, mergeSpans([...(open.spans.get(readId) ?? []), ...spans]));
    }
    const latest = new Map(reads.map((read) => [read.read_id, read]));
    if (!areRecorded) await store.run(query("ingest/record-reads"), { reads: JSON.stringify([...latest.values()]) });
    const pairs = rereads.flatMap(({ read_id, earlier_ids }) =>
      earlier_ids.map((earlier_id) => ({ read_id, earlier_id })),
    );
    await this.insert("add-earlier-reads", "pairs", pairs);

    const openLines: OpenLine[] = [];
    table.blocks = scans.flatMap((scan) => this.stage(scan, open, openLines));
    await this.kinds.save(store);
    if (first_read !== undefined) {
      const unkept = JSON.stringify(scans.flatMap((scan) => scan.unkept));
      await store.run(query("ingest/match-stored"), { unkept, first_read });
    }
    const reread = reads.filter((read) => read.firstRead !== undefined).map((read) => read.read_id);
    if (this.firstKeptDay !== undefined && reread.length > 0) {
      await store.run(query("ingest/skip-expired"), { cut: this.firstKeptDay, read_ids: JSON.stringify(reread) });
    }
    if (table.blocks.length > 0) {
      const may_be_stored = first_read !== undefined;
      if (may_be_stored) await store.run(query("ingest/list-stored"));
      await this.idleThreads(true);
      await store.run(query("ingest/add-rows"), { may_be_stored });
      await this.idleThreads(!may_be_stored);
    }
    table.blocks = [];
    await this.insert("add-open-lines", "lines", openLines);
    open.rejected += await open.rejectedLines.add(scans, open.reads);
    const rejected = scans.flatMap((scan) => scan.pieces).find((piece) => piece.rejected.length > 0)?.rejected[0];
    if (open.rejected > 0 && rejected !== undefined) {
      open.firstRejected ??= { file: open.reads.get(rejected.read_id)?.name ?? "", reason: rejected.reason };
    }
    await open.visitorCounts.add(scans);
    await open.visits.add(scans, first_read);
  }

  async commit(stamps: Stamp[]): Promise<void> {
    if (this.open === undefined && stamps.length === 0) return;
    const { store, loaded } = this;
    const open = await this.begin();
    await this.idleThreads(false);
    const reads = [...open.reads.values()];
    const spans = reads.flatMap(({ read_id, source, onlyHost }) =>
      (open.spans.get(read_id) ?? []).map(([started, ended]) => ({ read_id, source, host: onlyHost, started, ended })),
    );
    await this.insert("add-spans", "spans", spans);
    await open.visitorCounts.commit([...open.rereads]);
    await open.visits.commit([...open.rereads]);
    const reread = [...open.rereads].map((read) => read.read_id);
    if (reread.length > 0) {
      await store.run(query("ingest/tidy-ledger"), { read_ids: JSON.stringify(reread), max_gap_ms: MAX_GAP_MS });
    }
    await this.insert("add-stamps", "stamps", stamps);
    if (open.times !== undefined) await this.closeOpenLines(open.times);
    const { visits } = open;
    const offered = this.nextRowId - open.firstRowId + visits.offered;
    if (offered > 0) await this.noteRewrites(open);
    await settle(store, {
      ...open,
      offered,
      covered: [...open.spans.values()].flat(),
      timesWithIds: visits.timesWithIds ? widen(open.timesWithIds, visits.timesWithIds) : open.timesWithIds,
      visitTimes: visits.times,
    });
    await store.run("COMMIT");

    this.open = undefined;
    loaded.rows += this.nextRowId - open.firstRowId;
    loaded.rejected += open.rejected;
    loaded.firstRejected ??= open.firstRejected;
    loaded.visits.offered += visits.offered;
    loaded.visits.dropped += visits.dropped;
    for (const limit of this.kinds.overflowed) loaded.overflowed.add(limit);
    if (open.times !== undefined) loaded.times = widen(loaded.times, open.times);
  }

  async rollback(): Promise<void> {
    if (this.open === undefined) return;
    this.open = undefined;
    await this.store.run("ROLLBACK");
    await this.idleThreads(false);
    this.kinds = await KindIds.load(this.store);
  }

  private async begin(): Promise<Uncommitted> {
    if (this.open === undefined) {
      await this.store.run("BEGIN");
      const { firstId, offered } = this.loaded.visits;
      this.open = {
        firstRowId: this.nextRowId,
        reads: new Map(),
        rereads: new Set(),
        spans: new Map(),
        rejected: 0,
        rejectedLines: new RejectedLines(this.store),
        visitorCounts: new VisitorCounts(this.store, this.visitorHosts),
        visits: new Visits(
          this.store,
          this.visitorHosts,
          firstId + offered,
          Date.parse(this.firstKeptDay ?? isoTime(0)),
        ),
      };
    }
    return this.open;
  }

  private async idleThreads(areIdle: boolean): Promise<void> {
    if (areIdle !== this.areThreadsIdle) await idleThreads(this.store, areIdle);
    this.areThreadsIdle = areIdle;
  }

  private async insert(name: string, parameter: string, rows: object[]): Promise<number> {
    if (rows.length === 0) return 0;
    return (await this.store.run(query(`ingest/${name}`), { [parameter]: JSON.stringify(rows) })).rowsChanged;
  }

  private async noteRewrites({ rereads, firstRowId, visits }: Uncommitted): Promise<void> {
    const own = [...rereads].filter((read) => read.earlier_ids.includes(read.read_id) && !read.isResumed);
    if (own.length === 0) return;
    await this.store.run(query("ingest/note-rewrites"), {
      reads: JSON.stringify(own, ["read_id", "is_rewritten"]),
      first_read: firstReadOf(own) ?? 0,
      first_new_row: firstRowId,
      first_new_visit: visits.firstId,
    });
  }

  private async closeOpenLines([started, ended]: Span): Promise<void> {
    const window = { started, ended, first_new_row: this.loaded.firstRowId };
    const { count } = await this.store.one<{ count: number }>(query("ingest/count-open-lines"), window);
    if (count > 0) await this.store.run(query("ingest/close-open-lines"), window);
  }

  private stage({ batch, pieces }: Scanned, open: Uncommitted, openLines: OpenLine[]): Block<Staged>[] {
    let row = 0;
    for (const { readId, rows, openLine } of pieces) {
      if (openLine) {
        const time = batch.blocks[Math.floor(row / BLOCK_ROWS)]?.columns.time[row % BLOCK_ROWS] ?? 0;
        const names_log = open.reads.get(readId)?.namedByOpenLine === true;
        openLines.push({ row_id: this.nextRowId + row, time, length: openLine, names_log });
      }
      row += rows;
    }

    const kindIds = batch.kinds.map((kind) => this.kinds.idOf(kind));
    return batch.blocks.map(({ rows, columns }) => {
      const row_id = numberRows(columns, this.nextRowId, kindIds, open);
      this.nextRowId += rows;
      return { rows, columns: { row_id, ...columns } };
    });
  }
}
