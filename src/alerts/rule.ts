// What a rule declares, and what its detector finds. Times are epoch milliseconds.
import type { RuleName, Thresholds } from "./catalogue.js";
import type { Episode } from "./episode.js";
import type { Filter } from "./evidence.js";
import type { Host } from "./host.js";

/** A stretch of trouble, as a detector finds it. */
export interface Found<Facts> {
  /** The requests that show it. */
  filter: Filter;
  /** Its edges, where those are not its first and last request. */
  period?: { started: number; last: number };
  /** Its end, where that lies after its last request. */
  ended?: number;
  /** When the logs showed that it is over. Null while they have not. */
  overAt: number | null;
  /** Too small or too old to be listed. It is kept, since it decides where judging can resume. */
  isHidden?: boolean;
  /** It is hidden if its requests are for fewer URLs. */
  leastUrls?: number;
  /** Tells apart two that start together. */
  subject?: string;
  section?: string;
  /** Its share of the requests while it lasted. */
  share?: number;
  /** Visitors' answers helped to find it. */
  isWitnessed?: boolean;
  /** What the rule's wording needs besides. */
  facts: Facts;
}

/** What was found, with its evidence. It holds no wording, and is what a run stores. */
export interface Detection<Facts = unknown>
  extends Pick<
    Episode,
    "host" | "requests" | "urls" | "peakShare" | "examples" | "section" | "audience" | "timeline" | "sql"
  > {
  rule: RuleName;
  subject?: string;
  /** Where its detector must start in order to find it again. */
  from: number;
  /** No log from this time on can change it. Null while it is open. */
  settled: number | null;
  isHidden: boolean;
  started: number;
  last: number;
  ended: number | null;
  share: number;
  /** How many of its requests were Googlebot's own, and how many got the answer that their URL gave the time before. */
  googlebot: number;
  repeats: number;
  /** The commonest first. */
  statuses: { status: number | null; requests: number }[];
  /** Whether visitors were answered well after its last request. Null if the logs cannot tell. */
  visitorsRecovered: boolean | null;
  facts: Facts;
}

/** What a rule's wording may know. */
export interface Setting<Name extends RuleName> {
  at: number;
  thresholds: Thresholds<Name>;
  keyUrls: string[];
  /** All that was found on the host. */
  others: Detection[];
  /** A time in the configured zone. */
  when(time: number): string;
}

export interface Wording
  extends Pick<Episode, "severity" | "risks" | "headline" | "consequence" | "action" | "cause" | "outage"> {
  /** What happened and when. */
  story: string;
  /** What to add to the story of an episode that absorbs this one, and what this one makes of that. */
  aside?: { story: string; severity?: "critical"; deindex?: string };
}

export interface Detector<Limits, Facts> {
  /** How far beyond a moment the logs can change what is found at it. */
  reach: number;
  /** True if it reads neither the host's slots nor its signals, so that its long episodes make no other rule look back. */
  standsAlone?: boolean;
  /** All that is noticed from a time on. What it finds rests on no log from over `MEMORY` before that. */
  find(host: Host, limits: Limits, from: number): Promise<Found<Facts>[]>;
}

export interface Rule<Name extends RuleName = RuleName, Facts = unknown> {
  name: Name;
  detector: Detector<Thresholds<Name>, Facts>;
  /** Whether visitors' answers say who else got it. */
  hasAudience?: boolean;
  /** Whether a maintenance window can excuse it. */
  isOutage?(detection: Detection<Facts>): boolean;
  /** By rule: whether another detection is only a part of this one. */
  absorbs?: Partial<Record<RuleName, (part: Detection, whole: Detection) => boolean>>;
  describe(detection: Detection<Facts>, setting: Setting<Name>): Wording;
}

/** Checks a declaration against its own thresholds and facts, and lets it stand in a list with the others. */
export function rule<Name extends RuleName, Facts>(declaration: Rule<Name, Facts>): Rule {
  return declaration as unknown as Rule;
}
