import type { Store } from "../../store/store.js";
import type { RejectedLine, Scanned } from "../piece.js";
import type { Read } from "../read.js";
import { declareStaged, runStaged } from "./staging.js";

const ADD = declareStaged({
  file: "ingest/add-rejected",
  table: "staged_rejected",
  shape: {
    read_id: "DOUBLE",
    line_offset: "DOUBLE",
    line_hash: "DOUBLE",
    time: "DOUBLE",
    is_resumed: "DOUBLE",
    reason: "VARCHAR",
    line: "VARCHAR",
  },
});

/** The lines that one transaction rejects. Scans come in the order of each log. */
export class RejectedLines {
  /** The time of each read's last request so far, for the lines that had none before them in their own piece. */
  private readonly lastTimes = new Map<number, number>();

  constructor(private readonly store: Store) {}

  /** Gives the number that were not stored before. */
  add(scans: Scanned[], reads: Map<number, Read>): Promise<number> {
    const lines: (RejectedLine & { is_resumed: boolean })[] = [];
    let mayBeStored = false;
    for (const { readId, rejected, lastTime } of scans.flatMap((scan) => scan.pieces)) {
      const { firstRead, isResumed: is_resumed = false } = reads.get(readId) ?? {};
      const before = this.lastTimes.get(readId) ?? null;
      for (const line of rejected) lines.push({ ...line, time: line.time ?? before, is_resumed });
      mayBeStored ||= firstRead !== undefined;
      if (lastTime !== undefined) this.lastTimes.set(readId, lastTime);
    }
    return runStaged(this.store, ADD, lines, { may_be_stored: mayBeStored });
  }
}
