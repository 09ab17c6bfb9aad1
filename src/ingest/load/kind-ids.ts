import { query } from "../../store/queries.js";
import type { Store } from "../../store/store.js";
import { keyOf } from "../keys.js";
import type { Kind } from "../scan/kinds.js";

/**
 * Anyone can send any Host header. Hosts that a verified crawler asked for have a limit of their own, so that forged
 * ones cannot crowd them out.
 */
export const MAX_HOSTS = 10_000;

/** Where requests to hosts past the limit are stored. No real host can have this name. */
export const OTHER_HOSTS = "(other)";

const MAX_CACHED_TEXTS = 20_000;

/** Gives each kind its id in the `kinds` table, adding those that are new. */
export class KindIds {
  /** Some request was stored under OTHER_HOSTS. */
  overflowed = false;
  private readonly idsByKey = new Map<number, number>();
  private readonly idsByText = new Map<string, number>();
  private readonly verifiedHosts = new Set<string>();
  private readonly unverifiedHosts = new Set<string>();
  private unsaved: (Kind & { kind_id: number; kind_key: number })[] = [];
  private nextId = 1;

  static async load(store: Store): Promise<KindIds> {
    const kinds = new KindIds();
    await store.each<[number, number, string | null, boolean]>(
      query("ingest/known-kinds"),
      ([key, id, host, verified]) => {
        kinds.idsByKey.set(key, id);
        kinds.nextId = Math.max(kinds.nextId, id + 1);
        kinds.admit(host, verified);
      },
    );
    return kinds;
  }

  idOf(text: string): number {
    let id = this.idsByText.get(text);
    if (id === undefined) {
      const key = keyOf(text);
      id = this.idsByKey.get(key) ?? this.add(key, JSON.parse(text));
      if (this.idsByText.size >= MAX_CACHED_TEXTS) this.idsByText.clear();
      this.idsByText.set(text, id);
    }
    return id;
  }

  isVerifiedHost(host: string): boolean {
    return this.verifiedHosts.has(host);
  }

  async save(store: Store): Promise<void> {
    if (this.unsaved.length > 0) await store.run(query("ingest/add-kinds"), { kinds: JSON.stringify(this.unsaved) });
    this.unsaved = [];
  }

  private add(key: number, kind: Kind): number {
    if (!this.admit(kind.host, kind.verified)) {
      this.overflowed = true;
      return this.idOf(JSON.stringify({ ...kind, host: OTHER_HOSTS }));
    }
    const id = this.nextId++;
    this.idsByKey.set(key, id);
    this.unsaved.push({ ...kind, kind_id: id, kind_key: key });
    return id;
  }

  private admit(host: string | null, verified: boolean): boolean {
    if (host === null || host === OTHER_HOSTS || this.verifiedHosts.has(host)) return true;
    const hosts = verified ? this.verifiedHosts : this.unverifiedHosts;
    if (hosts.size < MAX_HOSTS) hosts.add(host);
    return hosts.has(host);
  }
}
