// Keeps the database's range lists up to date.
import { createHash } from "node:crypto";
import type { Connection } from "../store/connection.js";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { HOUR, isoTime } from "../time.js";
import { crawlerClasses } from "./catalogue.js";
import { type Gathered, gatherLists } from "./gather.js";
import type { CustomCrawler } from "./known.js";
import { GOOGLE_LISTS, RANGE_LISTS, type RangeList } from "./lists.js";
import { type ListCopy, type Ranges, rangesFrom, withBuiltIn } from "./ranges.js";

/** Under a day, so that a nightly run that starts a little early still refreshes. */
const REFRESH_AFTER_MS = 23 * HOUR;
const RETRY_AFTER_MS = HOUR;

export interface RangeOptions {
  /** Files, folders and URLs that the user named. */
  sources: string[];
  /** The other operators' crawlers that are kept, by name or group. */
  others: string[];
  customCrawlers?: CustomCrawler[];
  offline: boolean;
  now: number;
}

export interface RangeUpdate {
  ranges: Ranges;
  /** The stored verdicts follow other ranges. Stays true until `markJudged` is called, so that a crash loses nothing. */
  changed: boolean;
  warnings: string[];
}

export interface RangeListStatus {
  list: string;
  /** The newest copy's creationTime, in ISO 8601. */
  created: string;
  /** When a download last succeeded, or null if none has. */
  checked: string | null;
  /** Where the newest copy came from: a file, a URL, or `built in`. */
  origin: string;
}

interface State {
  sets: { list: string; prefixes: string; copies: { created: number; origin: string }[] }[];
  downloads: { list: string; tried: number; succeeded: number | null }[];
  fingerprint: string | null;
  is_empty: boolean;
}

/** The state without a database. */
export const NO_STATE: State = { sets: [], downloads: [], fingerprint: null, is_empty: true };

export function copiesOf({ sets }: State): ListCopy[] {
  return sets.flatMap((set) => {
    const prefixes = set.prefixes.split(" ");
    return set.copies.map((copy) => ({ ...copy, list: set.list, prefixes }));
  });
}

export function readState(store: Connection): Promise<State> {
  return store.one<State>(query("ranges/state"));
}

function fingerprint(ranges: Ranges): string {
  return createHash("sha1").update(JSON.stringify(ranges)).digest("hex");
}

function isDue(list: string, { downloads }: State, now: number): boolean {
  const last = downloads.find((download) => download.list === list);
  if (last === undefined || last.tried > now) return true;
  return now - last.tried >= (last.succeeded === last.tried ? REFRESH_AFTER_MS : RETRY_AFTER_MS);
}

/** The stored copies, with the new ones that the user named or, unless offline, that the day's downloads brought. */
export async function findCopies(
  state: State,
  { sources, others, customCrawlers, offline, now }: RangeOptions,
): Promise<Gathered & { known: ListCopy[]; due: RangeList[] }> {
  const classes = crawlerClasses({ crawlers: others, customCrawlers });
  const wanted = RANGE_LISTS.filter((list) => classes.includes(list.class));
  const known = copiesOf(state);
  const due = offline ? [] : wanted.filter((list) => isDue(list.name, state, now));
  const gathered = await gatherLists(known, { sources, customCrawlers }, due, now);

  const atHand = new Set([...known, ...gathered.copies].map((copy) => copy.list));
  const lacking = wanted.filter((list) => !atHand.has(list.name) && !GOOGLE_LISTS.includes(list));
  if (lacking.length > 0) {
    gathered.warnings.push(
      `no range list is at hand for ${lacking.map((list) => list.name).join(", ")}, so those crawlers' requests are ` +
        "unknown; run once online or give --ranges, and they will be judged then",
    );
  }
  return { ...gathered, known, due };
}

/** Notes that every stored verdict follows these ranges. Call it in the transaction that corrects them. */
export async function markJudged(store: Store, ranges: Ranges): Promise<void> {
  await store.run(query("ranges/mark-judged"), { fingerprint: fingerprint(ranges) });
}

/** Adds the new copies to the stored history, and gives the ranges that follow from it. */
export async function updateRanges(store: Store, options: RangeOptions): Promise<RangeUpdate> {
  const { now } = options;
  const state = await readState(store);
  const { known, copies, due, downloaded, warnings } = await findCopies(state, options);
  if (copies.length > 0 || due.length > 0) {
    const downloads = due.map(({ name }) => ({ list: name, succeeded: downloaded.includes(name) }));
    await store.transaction(() =>
      store.run(query("ranges/save"), { copies: JSON.stringify(copies), downloads: JSON.stringify(downloads), now }),
    );
  }

  const ranges = rangesFrom([...known, ...copies]);
  const differs = state.fingerprint !== fingerprint(ranges);
  if (differs && state.is_empty) await markJudged(store, ranges);
  return { ranges, changed: differs && !state.is_empty, warnings };
}

/** How fresh each list at hand is, Google's common crawlers first. */
export async function rangeLists(store: Connection): Promise<RangeListStatus[]> {
  const state = await readState(store);
  const history = withBuiltIn(copiesOf(state));
  return RANGE_LISTS.flatMap(({ name }) => {
    const newest = history.findLast(({ list }) => list === name);
    if (newest === undefined) return [];
    const succeeded = state.downloads.find(({ list }) => list === name)?.succeeded;
    const checked = succeeded ? isoTime(succeeded) : null;
    return [{ list: name, created: isoTime(newest.created), checked, origin: newest.origin }];
  });
}
