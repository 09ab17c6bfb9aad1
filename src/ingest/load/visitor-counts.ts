import { query } from "../../store/queries.js";
import type { Store } from "../../store/store.js";
import type { Scanned, VisitorCount } from "../piece.js";
import type { Read } from "../read.js";
import { declareStaged, runStaged } from "./staging.js";
import type { VisitorHosts } from "./visitor-hosts.js";

const STAGE = declareStaged({
  file: "ingest/stage-visitor-counts",
  table: "staged_visitor_counts",
  shape: {
    read_id: "DOUBLE",
    line_offset: "DOUBLE",
    host: "VARCHAR",
    slot: "DOUBLE",
    status: "DOUBLE",
    timeout: "DOUBLE",
    sampled: "DOUBLE",
    estimated: "DOUBLE",
  },
});

const MAX_HELD_COUNTS = 50_000;

/**
 * The visitors' counts of one transaction. No line is stored to know a count by, so those of a stretch of a log replace
 * whatever earlier reads counted in that stretch.
 */
export class VisitorCounts {
  private held: VisitorCount[] = [];
  private isEmpty = true;

  constructor(
    private readonly store: Store,
    private readonly hosts: VisitorHosts,
  ) {}

  async add(scans: Scanned[]): Promise<void> {
    for (const count of scans.flatMap((scan) => scan.visitorCounts)) {
      count.host = this.hosts.nameFor(count.host);
      this.held.push(count);
      this.isEmpty = false;
    }
    if (this.held.length >= MAX_HELD_COUNTS) await this.stage();
  }

  async commit(rereads: Read[]): Promise<void> {
    await this.stage();
    const stretches = rereads.filter((read) => read.counted_to > read.counted_from);
    if (stretches.length > 0) {
      const fields = ["read_id", "counted_from", "counted_to"];
      await this.store.run(query("ingest/drop-visitor-counts"), { stretches: JSON.stringify(stretches, fields) });
    }
    if (!this.isEmpty) await this.store.run(query("ingest/add-visitor-counts"));
  }

  private async stage(): Promise<void> {
    await runStaged(this.store, STAGE, this.held);
    this.held = [];
  }
}
