import type { ReadOptions } from "../config/config.js";
import type { Layout } from "../formats/entry.js";
import { sourceOf } from "./options.js";

/** Where a read of a plain file stopped, and a hash of the bytes just before. */
export interface ResumePoint {
  length: number;
  tail_hash: number;
}

/** What a log is known by. */
export interface Identity {
  logId: number;
  name: string;
  nameKey: number;
  marks: string;
}

/** What the ledger says about reading one log now. */
export interface Plan {
  readId: number;
  options: string;
  visits: boolean;
  /** The lowest id of an earlier read that began with the same line, and so may have stored some of its lines. */
  firstRead: number | undefined;
  earlierIds: number[];
  /** It was read with other options before, so its rows may be replaced. */
  optionsDiffer: boolean;
  /** Earlier reads stored visits that this one replaces or switches off. */
  supersedesVisits: boolean;
  isRewritten: boolean;
  /** Longest first. */
  resumePoints: ResumePoint[];
  /** The visitors' lines before this offset need not be counted again. */
  countedTo: number;
}

/** A row of the `reads` table, and what the loader needs to know besides. */
export interface Read extends ResumePoint {
  read_id: number;
  log_id: number;
  name: string;
  name_key: number;
  marks: string;
  source: string;
  options: string;
  visits: boolean;
  format: string | null;
  missing: string[];
  read_at: number;
  /** The visitors' lines between these offsets were counted this time. */
  counted_from: number;
  counted_to: number;
  /** The earlier reads of the same log. */
  earlier_ids: number[];
  /** The file has other bytes than it had under this name, although it begins with the same line. */
  is_rewritten: boolean;
  /** Only its end was read. */
  isResumed: boolean;
  // As in the plan.
  firstRead: number | undefined;
  supersedesVisits: boolean;
  /** The host that the whole log is about, if that is known. */
  onlyHost: string | null;
  /** The log's id rests on a line that has no newline yet. */
  namedByOpenLine: boolean;
}

interface Circumstances {
  layout: Pick<Layout, "format" | "missing"> | null;
  now: number;
  namedByOpenLine?: boolean;
}

/** A read that has got nowhere yet. */
export function beginRead(log: Identity, plan: Plan, { layout, now, namedByOpenLine = false }: Circumstances): Read {
  const options: ReadOptions = JSON.parse(plan.options);
  return {
    read_id: plan.readId,
    log_id: log.logId,
    name: log.name,
    name_key: log.nameKey,
    marks: log.marks,
    source: sourceOf(options),
    options: plan.options,
    visits: plan.visits,
    length: 0,
    tail_hash: 0,
    format: layout?.format ?? null,
    missing: layout?.missing ?? [],
    read_at: now,
    counted_from: plan.countedTo,
    counted_to: 0,
    earlier_ids: plan.earlierIds,
    is_rewritten: plan.isRewritten,
    isResumed: false,
    firstRead: plan.firstRead,
    supersedesVisits: plan.supersedesVisits,
    onlyHost: layout?.missing.includes("host") ? (options.host ?? null) : null,
    namedByOpenLine,
  };
}
