import { query } from "../../store/queries.js";
import type { Store } from "../../store/store.js";
import { keyOf } from "../keys.js";
import type { Kind } from "../scan/kinds.js";
import { declareStaged, runStaged } from "./staging.js";

/**
 * Anyone can send any Host header. Hosts that a verified crawler asked for have a limit of their own, so that forged
 * ones cannot crowd them out.
 */
export const MAX_HOSTS = 10_000;

/** Anyone can make up user agents and methods, too, and have Google ask for any extension. Every query labels every kind. */
export const MAX_KINDS = { unverified: 30_000, verified: 100_000 };

/** What is stored in place of a value past a limit. No real host can have this name. */
export const OTHER = "(other)";

/** What a client chooses, or can make a server say. In the order of queries/ingest/known-kinds.sql. */
const TEXTS = [
  "user_agent",
  "method",
  "scheme",
  "protocol",
  "content_type",
  "cache_status",
  "edge_action",
  "extension",
] as const;
const USUAL = ["GET", "HEAD", "POST", "http", "https", "HTTP/1.1", "HTTP/2", "HTTP/2.0"];

/** A verified kind counts once more against its limit for each so many characters, since they are kept in memory. */
const USUAL_LENGTH = 400;

const MAX_CACHED_TEXTS = 20_000;

const ADD = declareStaged({
  file: "ingest/add-kinds",
  table: "staged_kinds",
  shape: { kind_id: "DOUBLE", kind_key: "DOUBLE", kind: "VARCHAR" },
});

/** Gives each kind its id in the `kinds` table, adding those that are new. */
export class KindIds {
  /** The limits that some request was past. */
  readonly overflowed = new Set<"hosts" | "kinds">();
  private readonly idsByKey = new Map<number, number>();
  private readonly idsByText = new Map<string, number>();
  private readonly verifiedHosts = new Set<string>();
  private readonly unverifiedHosts = new Set<string>();
  private readonly verifiedTexts = new Set<string | null>([null, ...USUAL]);
  private readonly counts = { unverified: 0, verified: 0 };
  private unsaved: { kind_id: number; kind_key: number; kind: string }[] = [];
  private nextId = 1;
  private isListed = false;

  static async load(store: Store): Promise<KindIds> {
    const kinds = new KindIds();
    await store.each<[number, number, string | null, boolean, string | null]>(
      query("ingest/known-kinds"),
      ([key, id, host, verified, texts]) => {
        kinds.enter(key, id, verified, JSON.parse(texts ?? "[]"));
        kinds.admit(host, verified);
      },
    );
    return kinds;
  }

  idOf(text: string): number {
    let id = this.idsByText.get(text);
    if (id === undefined) {
      const key = keyOf(text);
      id = this.idsByKey.get(key) ?? this.add(key, text);
      if (this.idsByText.size >= MAX_CACHED_TEXTS) this.idsByText.clear();
      this.idsByText.set(text, id);
    }
    return id;
  }

  isVerifiedHost(host: string): boolean {
    return this.verifiedHosts.has(host);
  }

  async save(store: Store): Promise<void> {
    if (this.isListed && this.unsaved.length === 0) return;
    await runStaged(store, ADD, this.unsaved);
    await store.run(query("ingest/list-crawl-kinds"));
    this.isListed = true;
    this.unsaved = [];
  }

  private add(key: number, text: string): number {
    const kind: Kind = JSON.parse(text);
    if (!this.admit(kind.host, kind.verified)) {
      this.overflowed.add("hosts");
      return this.idOf(JSON.stringify({ ...kind, host: OTHER }));
    }
    const standing = kind.verified ? "verified" : "unverified";
    const plain = this.counts[standing] < MAX_KINDS[standing] ? text : JSON.stringify(this.withoutNovelties(kind));
    if (plain !== text) {
      this.overflowed.add("kinds");
      return this.idOf(plain);
    }
    const kind_id = this.nextId;
    const texts = kind.verified ? TEXTS.map((field) => kind[field]) : [];
    this.enter(key, kind_id, kind.verified, texts);
    this.unsaved.push({ kind_id, kind_key: key, kind: text });
    return kind_id;
  }

  /** A verified crawler keeps what any has had before. An impostor could combine those in millions of ways. */
  private withoutNovelties(kind: Kind): Kind {
    const plain = { ...kind };
    for (const field of TEXTS) {
      const value = kind[field];
      if (value !== null && !(kind.verified ? this.verifiedTexts.has(value) : USUAL.includes(value)))
        plain[field] = OTHER;
    }
    if (kind.host !== null && !this.verifiedHosts.has(kind.host)) plain.host = OTHER;
    return plain;
  }

  private enter(key: number, id: number, verified: boolean, texts: (string | null)[]): void {
    this.idsByKey.set(key, id);
    this.nextId = Math.max(this.nextId, id + 1);
    this.counts[verified ? "verified" : "unverified"] += 1 + Math.floor(texts.join("").length / USUAL_LENGTH);
    for (const text of texts) this.verifiedTexts.add(text);
  }

  private admit(host: string | null, verified: boolean): boolean {
    if (host === null || host === OTHER || this.verifiedHosts.has(host)) return true;
    const hosts = verified ? this.verifiedHosts : this.unverifiedHosts;
    if (hosts.size < MAX_HOSTS) hosts.add(host);
    return hosts.has(host);
  }
}
