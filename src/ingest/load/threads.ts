import { query } from "../../store/queries.js";
import type { Store } from "../../store/store.js";

/**
 * Holds DuckDB to one thread while the scanners need the cores. An insert is a single task, and while another thread
 * has it, the one that ran the statement spins.
 */
export class DatabaseThreads {
  private usual: number | undefined;

  constructor(private readonly store: Store) {}

  async useOne(): Promise<void> {
    if (this.usual !== undefined) return;
    this.usual = (await this.store.one<{ threads: number }>(query("ingest/threads"))).threads;
    await this.store.run(query("ingest/set-threads"), { threads: 1 });
  }

  async useAll(): Promise<void> {
    if (this.usual !== undefined) await this.store.run(query("ingest/set-threads"), { threads: this.usual });
    this.usual = undefined;
  }
}
