import type { ReadOptions } from "../config/config.js";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { keyOf } from "./keys.js";
import { storedOptions } from "./options.js";

/** Where a read of a plain file stopped, and a hash of the bytes just before. */
export interface ResumePoint {
  length: number;
  tail_hash: number;
}

/** A row of the `reads` table, and what the loader needs to know besides. */
export interface Read extends ResumePoint {
  read_id: number;
  log_id: number;
  name: string;
  name_key: number;
  source: string;
  options: string;
  format: string | null;
  missing: string[];
  read_at: number;
  /** Some of its lines may be stored already. */
  seenBefore: boolean;
  /** The host that the whole log is about, if that is known. */
  onlyHost: string | null;
  /** The log's id rests on a line that has no newline yet. */
  namedByOpenLine: boolean;
}

export interface Stamp {
  stamp_key: number;
  read_id: number;
}

interface Entry extends ResumePoint {
  readId: number;
  nameKey: number;
  options: string;
  replaced: boolean;
}

/** What the ledger says about reading one log now. */
export interface Plan {
  readId: number;
  options: string;
  seenBefore: boolean;
  /** It was read with other options before, so its rows may be replaced. */
  optionsDiffer: boolean;
  /** Longest first. */
  resumePoints: ResumePoint[];
}

type EntryRow = [
  readId: number,
  logId: number,
  nameKey: number,
  length: number,
  tail: number,
  replaced: number,
  options: number,
];

/** What was read before, in memory, so that deciding about a file costs no query. */
export class Ledger {
  /** The other operators' crawlers that any log was read for. */
  readonly crawlers = new Set<string>();
  private readonly entriesByLog = new Map<number, Entry[]>();
  private readonly optionsByStamp = new Map<number, string[]>();
  private readonly lastReads = new Map<string, number>();
  private nextReadId = 1;

  static async load(store: Store): Promise<Ledger> {
    const ledger = new Ledger();
    const optionSets = await store.all<{ options: string; source: string; read_to: string | null }>(
      query("ingest/ledger-options"),
    );
    if (optionSets.length === 0) return ledger;
    for (const { options, source, read_to } of optionSets) {
      for (const name of (JSON.parse(options) as ReadOptions).crawlers ?? []) ledger.crawlers.add(name);
      if (read_to !== null) ledger.lastReads.set(source, Date.parse(read_to));
    }
    // Nearly every stamp has one set of options, so they share these lists.
    const lists = optionSets.map(({ options }) => [options]);
    const listsByRead: (string[] | undefined)[] = [];
    await store.each<EntryRow>(
      query("ingest/ledger-reads"),
      ([readId, logId, nameKey, length, tail_hash, replaced, index]) => {
        listsByRead[readId] = lists[index];
        const options = lists[index]?.[0] ?? "";
        ledger.enter(logId, { readId, nameKey, options, length, tail_hash, replaced: replaced === 1 });
      },
    );
    await store.each<[number, number]>(query("ingest/ledger-stamps"), ([key, readId]) => {
      const list = listsByRead[readId] ?? [];
      const earlier = ledger.optionsByStamp.get(key);
      ledger.optionsByStamp.set(key, earlier === undefined ? list : [...new Set([...earlier, ...list])]);
    });
    return ledger;
  }

  get hasSeveralReads(): boolean {
    return this.nextReadId > 2;
  }

  /** How far a source has been read: the time of its newest line. */
  lastRead(source: string): number | undefined {
    return this.lastReads.get(source);
  }

  /** A test of whether an input with some stamp was read to its end, and these options would change nothing. */
  sparing(given: ReadOptions): (stamp: string) => boolean {
    const verdicts = new Map<string, boolean>();
    const stays = (options: string): boolean => {
      if (!verdicts.has(options)) verdicts.set(options, storedOptions(given, options) === options);
      return verdicts.get(options) === true;
    };
    return (stamp) => this.optionsByStamp.get(keyOf(stamp))?.every(stays) ?? false;
  }

  plan(logId: number, nameKey: number, given: ReadOptions): Plan {
    // Files without requests all have the id 0, and nothing else in common.
    const entries = this.entriesByLog.get(logId || -nameKey) ?? [];
    const current = entries.filter((entry) => !entry.replaced);
    // Two logs can begin with the same line, so the one of the same name has the first say.
    const earlier = current.findLast((entry) => entry.nameKey === nameKey) ?? current.at(-1);
    const options = storedOptions(given, earlier?.options);
    const same = entries.find((entry) => entry.nameKey === nameKey && entry.options === options);
    const optionsDiffer = entries.some((entry) => entry.options !== options);
    const plan = {
      readId: same?.readId ?? this.nextReadId,
      options,
      seenBefore: entries.length > 0,
      optionsDiffer,
      resumePoints: current
        .filter((entry) => entry.options === options && entry.tail_hash !== 0)
        .sort((a, b) => b.length - a.length),
    };
    if (same === undefined) {
      this.enter(logId, { readId: plan.readId, nameKey, options, length: 0, tail_hash: 0, replaced: false });
    }
    return plan;
  }

  private enter(logId: number, entry: Entry): void {
    const key = logId || -entry.nameKey;
    const entries = this.entriesByLog.get(key);
    if (entries === undefined) this.entriesByLog.set(key, [entry]);
    else entries.push(entry);
    this.nextReadId = Math.max(this.nextReadId, entry.readId + 1);
  }
}
