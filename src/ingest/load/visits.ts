import { onOwnThread } from "../../store/own-thread.js";
import { query } from "../../store/queries.js";
import type { Store } from "../../store/store.js";
import { type Scanned, type Span, VISIT_SHAPE, type VisitBatch, type VisitKind } from "../piece.js";
import type { Read } from "../read.js";
import { numberRows } from "./number-rows.js";
import { declareStaged, stagedTableOf, withStaged } from "./staging.js";
import type { VisitorHosts } from "./visitor-hosts.js";

const STAGED = declareStaged({ table: "staged_visits", shape: { row_id: "DOUBLE", ...VISIT_SHAPE } });

const ADD_KINDS = declareStaged({
  file: "ingest/add-visit-kinds",
  table: "staged_visit_kinds",
  shape: {
    position: "DOUBLE",
    source: "VARCHAR",
    layer: "VARCHAR",
    host: "VARCHAR",
    channel: "VARCHAR",
    status: "DOUBLE",
    content_type: "VARCHAR",
    extension: "VARCHAR",
  },
});

const MAX_CACHED_KINDS = 20_000;

/** The visits of one transaction. */
export class Visits {
  offered = 0;
  times: Span | undefined;
  timesWithIds: Span | undefined;
  /** Those that counted, and were removed because their logs were read again. */
  dropped = 0;
  private readonly kindIds = new Map<string, number>();

  constructor(
    private readonly store: Store,
    private readonly hosts: VisitorHosts,
    readonly firstId: number,
    /** `keepDays` has dropped the visits before this time. */
    private readonly keptFrom: number,
  ) {}

  static async nextId(store: Store): Promise<number> {
    return (await store.one<{ row_id: number }>(query("ingest/next-visit"))).row_id;
  }

  /** `firstRead` is the lowest id of an earlier read of these logs, if there is one. */
  async add(scans: Scanned[], firstRead: number | undefined): Promise<void> {
    const batches = scans.flatMap(({ visits }) => (visits === undefined || visits.rows === 0 ? [] : [visits]));
    if (batches.length === 0) return;
    const kindIds = await this.addKinds(batches);
    const table = stagedTableOf(this.store, STAGED);
    table.blocks = batches.flatMap(({ blocks }, index) =>
      blocks.map(({ rows, columns }) => {
        const row_id = numberRows(columns, this.firstId + this.offered, kindIds[index] ?? [], this);
        this.offered += rows;
        return { rows, columns: { row_id, ...columns } };
      }),
    );
    if (firstRead !== undefined) {
      const { row_ids } = await this.store.one<{ row_ids: string }>(query("ingest/match-visits"), {
        first_read: firstRead,
      });
      const stored = new Set<number>(JSON.parse(row_ids));
      for (const { kind, row_id, time } of table.blocks.map((block) => block.columns)) {
        for (const [row, id] of row_id.entries()) if (stored.has(id) || (time[row] ?? 0) < this.keptFrom) kind[row] = 0;
      }
    }
    await onOwnThread(this.store, () => this.store.run(query("ingest/add-visits")));
    table.blocks = [];
  }

  async commit(rereads: Read[]): Promise<void> {
    const reads = rereads.filter((read) => read.supersedesVisits);
    if (reads.length === 0) return;
    const parameters = { reads: JSON.stringify(reads, ["read_id", "counted_from", "counted_to"]) };
    this.dropped = (await this.store.one<{ visits: number }>(query("ingest/drop-visits"), parameters)).visits;
  }

  /** For each batch, the ids of its kinds. 0 stands for a visit that is not to be stored. */
  private async addKinds(batches: VisitBatch[]): Promise<number[][]> {
    const { store, kindIds } = this;
    if (kindIds.size > MAX_CACHED_KINDS) kindIds.clear();
    const unknown = new Map<string, VisitKind>();
    const texts = batches.map(({ kinds }) =>
      kinds.map((kind) => {
        const text = JSON.stringify(kind);
        if (!kindIds.has(text)) unknown.set(text, kind);
        return text;
      }),
    );
    if (unknown.size > 0) {
      const rows = [...unknown.values()].map((kind, position) => ({
        ...kind,
        host: this.hosts.nameFor(kind.host),
        position,
      }));
      const ids = await withStaged(store, ADD_KINDS, rows, (sql) => store.all<{ kind_id: number }>(sql));
      for (const [position, text] of [...unknown.keys()].entries()) kindIds.set(text, ids[position]?.kind_id ?? 0);
    }
    return texts.map((list) => list.map((text) => kindIds.get(text) ?? 0));
  }
}
