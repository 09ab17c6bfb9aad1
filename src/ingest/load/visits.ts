import type { Block } from "../../store/feed.js";
import { query } from "../../store/queries.js";
import type { Store } from "../../store/store.js";
import { type Scanned, type Span, VISIT_SHAPE, type VisitBatch, type VisitKind } from "../piece.js";
import type { Read } from "../read.js";
import { feedOf, runFed } from "./feeds.js";
import { numberRows } from "./number-rows.js";
import type { VisitorHosts } from "./visitor-hosts.js";

const STAGED_SHAPE = { row_id: "DOUBLE", ...VISIT_SHAPE } as const;

const ADD = {
  file: "ingest/add-visits",
  feed: "staged_visit_kinds",
  shape: {
    kind: "DOUBLE",
    layer: "VARCHAR",
    host: "VARCHAR",
    channel: "VARCHAR",
    status: "DOUBLE",
    content_type: "VARCHAR",
    extension: "VARCHAR",
  },
} as const;

/** The visits of one transaction. */
export class Visits {
  offered = 0;
  times: Span | undefined;
  timesWithIds: Span | undefined;
  /** Those that counted, and were removed because their logs were read again. */
  dropped = 0;

  constructor(
    private readonly store: Store,
    private readonly hosts: VisitorHosts,
    readonly firstId: number,
  ) {}

  static async nextId(store: Store): Promise<number> {
    return (await store.one<{ row_id: number }>(query("ingest/next-visit"))).row_id;
  }

  /** `firstRead` is the lowest id of an earlier read of these logs, if there is one. */
  async add(scans: Scanned[], firstRead: number | undefined): Promise<void> {
    const kinds = new Map<string, VisitKind & { kind: number }>();
    const blocks = scans.flatMap(({ visits }) => (visits === undefined ? [] : this.stage(visits, kinds)));
    if (blocks.length === 0) return;
    const feed = feedOf(this.store, "staged_visits", STAGED_SHAPE);
    feed.blocks = blocks;
    if (firstRead !== undefined) await this.store.run(query("ingest/match-visits"), { first_read: firstRead });
    await runFed(this.store, ADD, [...kinds.values()]);
    feed.blocks = [];
  }

  async commit(rereads: Read[]): Promise<void> {
    const reads = rereads.filter((read) => read.supersedesVisits);
    if (reads.length === 0) return;
    const parameters = { reads: JSON.stringify(reads, ["read_id", "counted_from", "counted_to"]) };
    this.dropped = (await this.store.one<{ visits: number }>(query("ingest/drop-visits"), parameters)).visits;
  }

  private stage(batch: VisitBatch, kinds: Map<string, VisitKind & { kind: number }>): Block<typeof STAGED_SHAPE>[] {
    const kindIds = batch.kinds.map((kind) => {
      const text = JSON.stringify(kind);
      const known = kinds.get(text) ?? { ...kind, host: this.hosts.nameFor(kind.host), kind: kinds.size };
      kinds.set(text, known);
      return known.kind;
    });
    return batch.blocks.map(({ rows, columns }) => {
      const row_id = numberRows(columns, this.firstId + this.offered, kindIds, this);
      this.offered += rows;
      return { rows, columns: { row_id, ...columns } };
    });
  }
}
