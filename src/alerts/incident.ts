// What a rule finds, and how it becomes an episode.
import { createHash } from "node:crypto";
import { isoTime } from "../time.js";
import type { RuleName } from "./catalogue.js";
import type { Episode } from "./episode.js";
import type { Site } from "./site.js";
import { SLOT } from "./spikes.js";
import { between, sum } from "./statistics.js";

const TIMELINE_STEPS = 24;
const MAX_EXAMPLES = 10;

/** The affected requests. Times are epoch milliseconds. */
export interface Evidence extends Pick<Episode, "requests" | "urls" | "examples"> {
  started: number;
  last: number;
  /** In order. */
  affected: { time: number; requests: number }[];
}

export interface Incident
  extends Evidence,
    Pick<Episode, "severity" | "risks" | "headline" | "consequence" | "action" | "sql"> {
  rule: RuleName;
  ended: number | null;
  /** What happened and when. */
  story: string;
  /** Tells apart two incidents of one rule that start together. */
  subject?: string;
  /** The rules that could report the same requests on a larger scale. */
  partOf?: RuleName[];
  /** Whether a maintenance window can excuse it. */
  isOutage?: boolean;
  /** What to add to that larger incident's story. */
  aside?: string;
}

/** The evidence of a few requests whose times are at hand. */
export function evidenceOf(times: number[], urls: string[]): Evidence {
  const affected = times.toSorted((a, b) => a - b).map((time) => ({ time, requests: 1 }));
  const [started = 0, last = 0] = [affected[0]?.time, affected.at(-1)?.time];
  return { started, last, requests: times.length, urls: urls.length, examples: urls.slice(0, MAX_EXAMPLES), affected };
}

function timelineOf(site: Site, incident: Incident): Episode["timeline"] {
  const end = incident.ended ?? site.at;
  const margin = Math.max(4 * SLOT, (end - incident.started) / 4);
  const from = Math.floor((incident.started - margin) / SLOT) * SLOT;
  const length = Math.min(site.at, end + margin) + 1 - from;
  const step = Math.ceil(length / TIMELINE_STEPS / SLOT) * SLOT;
  return Array.from({ length: Math.ceil(length / step) }, (_, index) => {
    const start = from + index * step;
    const count = (slots: Evidence["affected"]): number =>
      sum(between(slots, start, start + step), ({ requests }) => requests);
    return { from: isoTime(start), requests: count(site.slots), affected: count(incident.affected) };
  });
}

export function toEpisode(site: Site, incident: Incident): Episode {
  const { rule, started, ended, consequence } = incident;
  const identity = JSON.stringify([rule, site.host, incident.subject, started]);
  return {
    id: createHash("sha256").update(identity).digest("hex").slice(0, 10),
    rule,
    host: site.host,
    severity: incident.severity,
    state: ended === null ? "open" : "recovered",
    risks: incident.risks,
    started: isoTime(started),
    ended: ended === null ? null : isoTime(ended),
    requests: incident.requests,
    urls: incident.urls,
    headline: incident.headline,
    summary: `${incident.story} ${consequence}`,
    consequence,
    action: incident.action,
    examples: incident.examples,
    timeline: timelineOf(site, incident),
    sql: incident.sql,
  };
}
