import type { ReadOptions } from "../config/config.js";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { keyOf } from "./keys.js";
import { beginAlike } from "./marks.js";
import { sourceOf, storedOptions } from "./options.js";
import type { Identity, Plan, Read, ResumePoint } from "./read.js";

export interface Stamp {
  stamp_key: number;
  read_id: number;
}

interface Entry extends ResumePoint {
  readId: number;
  nameKey: number;
  /** Empty if they are not known. */
  marks: string;
  options: string;
  source: string;
  replaced: boolean;
  visits: boolean;
  countedTo: number;
  /** What the present ingest did with it. */
  met?: "spared" | "read";
}

/** Another source that holds a log's rows. */
export interface Holder {
  source: string;
  hasSameName: boolean;
  hasSameMarks: boolean;
  /** The present ingest found the log among that source's inputs. */
  isMet: boolean;
}

type EntryRow = [
  readId: number,
  logId: number,
  nameKey: number,
  marks: string,
  length: number,
  tail: number,
  countedTo: number,
  replaced: boolean,
  visits: boolean,
  options: number,
];

/** What was read before, in memory, so that deciding about a file costs no query. */
export class Ledger {
  /** The other operators' crawlers that any log was read for. */
  readonly crawlers = new Set<string>();
  private readonly entriesByLog = new Map<number, Entry[]>();
  private readonly entriesById: (Entry | undefined)[] = [undefined];
  private readonly entriesByStamp = new Map<number, Entry | Entry[]>();
  private readonly lastReads = new Map<string, number>();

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
    await store.each<EntryRow>(
      query("ingest/ledger-reads"),
      ([readId, logId, nameKey, marks, length, tail_hash, countedTo, replaced, visits, index]) => {
        const { options = "", source = "" } = optionSets[index] ?? {};
        ledger.enter(logId, {
          readId,
          nameKey,
          marks,
          options,
          source,
          length,
          tail_hash,
          countedTo,
          replaced,
          visits,
        });
      },
    );
    await store.each<[number, number]>(query("ingest/ledger-stamps"), ([key, readId]) => {
      const entry = ledger.entriesById[readId];
      const others = ledger.entriesByStamp.get(key);
      // Only an archive has several, and a list for each of a million objects would take too much memory.
      if (entry === undefined) return;
      if (Array.isArray(others)) others.push(entry);
      else ledger.entriesByStamp.set(key, others === undefined ? entry : [others, entry]);
    });
    return ledger;
  }

  /** How far a source has been read: the time of its newest line. */
  lastRead(source: string): number | undefined {
    return this.lastReads.get(source);
  }

  /** A test of whether an input with some stamp was read to its end, and these options would change nothing. */
  sparing(given: ReadOptions): (stamp: string) => boolean {
    const verdicts = new Map<string, boolean>();
    const stays = ({ options, visits }: Entry): boolean => {
      if (!verdicts.has(options)) verdicts.set(options, storedOptions(given, options) === options);
      return verdicts.get(options) === true && (given.visits ?? visits) === visits;
    };
    return (stamp) => {
      const found = this.entriesByStamp.get(keyOf(stamp));
      const entries = found === undefined || Array.isArray(found) ? found : [found];
      if (entries === undefined || !entries.every(stays)) return false;
      for (const entry of entries) entry.met ??= "spared";
      return true;
    };
  }

  /** The sources other than this one that a log was last read for. */
  holders(log: Identity, source: string): Holder[] {
    return this.entriesOfSameLog(log)
      .filter((entry) => !entry.replaced && entry.source !== source)
      .map(({ source, nameKey, marks, met }) => ({
        source,
        hasSameName: nameKey === log.nameKey,
        hasSameMarks: marks === log.marks,
        isMet: met !== undefined,
      }));
  }

  plan(log: Identity, given: ReadOptions): Plan {
    const { nameKey, marks } = log;
    const entries = this.entriesOfSameLog(log);
    const current = entries.filter((entry) => !entry.replaced);
    // Logs can be alike for as long as only a health check calls, so one source's options never pass to another's file.
    const earlier =
      current.findLast((entry) => entry.nameKey === nameKey) ??
      current.findLast((entry) => entry.source === (given.source ?? entry.source));
    const options = storedOptions(given, earlier?.options);
    const own = entries.find((entry) => entry.nameKey === nameKey && entry.options === options);
    const alike = current.filter((entry) => entry.options === options);
    // Counting a file afresh is what keeps up with edits to it. Under a new name, the counts stay with the old one.
    const mayGoOn = own === undefined && alike.length === current.length;
    const counted = alike.filter((entry) => mayGoOn || entry.met === "read");
    const visits = given.visits ?? (earlier?.visits === true || alike.some((entry) => entry.visits));
    const relatives = this.entriesByLog.get(log.logId || -nameKey);
    const plan: Plan = {
      readId: own?.readId ?? this.entriesById.length,
      options,
      visits,
      firstRead: relatives?.reduce((least, entry) => Math.min(least, entry.readId), Number.POSITIVE_INFINITY),
      earlierIds: entries.map((entry) => entry.readId),
      optionsDiffer: entries.some((entry) => entry.options !== options),
      supersedesVisits: entries.some((entry) => entry.visits && (!visits || entry.options !== options)),
      isRewritten: own !== undefined && !beginAlike(own.marks, marks),
      resumePoints: alike
        .filter((entry) => entry.tail_hash !== 0 && (entry.visits || !visits))
        .sort((a, b) => b.length - a.length),
      countedTo: counted.reduce((most, entry) => Math.max(most, entry.countedTo), 0),
    };
    const source = sourceOf(JSON.parse(options));
    const blank = { length: 0, tail_hash: 0, countedTo: 0, replaced: false, visits };
    const entry = own ?? this.enter(log.logId, { readId: plan.readId, nameKey, marks, options, source, ...blank });
    Object.assign(entry, { marks, visits, met: "read", countedTo: 0 });
    return plan;
  }

  /** Notes a log that was read to its end, for the copies of it that the same ingest goes on to. */
  finish(read: Read): void {
    const entry = this.entriesById[read.read_id];
    if (entry !== undefined) entry.countedTo = read.counted_to;
  }

  /** Those with the same name or the same beginning. After an edit, also those that began as this file used to. */
  private entriesOfSameLog({ logId, name, nameKey, marks }: Identity): Entry[] {
    // Files without requests all have the id 0, and nothing else in common.
    const entries = this.entriesByLog.get(logId || -nameKey) ?? [];
    const named = entries.filter((entry) => entry.nameKey === nameKey && name !== "-");
    const beginnings = [marks, ...named.map((entry) => entry.marks).filter((old) => !beginAlike(old, marks))];
    return entries.filter((entry) => beginnings.some((beginning) => beginAlike(entry.marks, beginning)));
  }

  private enter(logId: number, entry: Entry): Entry {
    const key = logId || -entry.nameKey;
    const entries = this.entriesByLog.get(key);
    if (entries === undefined) this.entriesByLog.set(key, [entry]);
    else entries.push(entry);
    this.entriesById[entry.readId] = entry;
    return entry;
  }
}
