// Reads the signals of queries/alerts/troubles.sql: as a series to find spikes in, and as the evidence of one.
import { countOf, formatDuration, listOf } from "../wording.js";
import type { Evidence } from "./incident.js";
import type { Site } from "./site.js";
import type { Point, Spike, SpikeTest } from "./spikes.js";

interface Marked {
  time: number;
  bad: number;
  googlebot: number;
  urls: number[];
}

const UNMARKED = { bad: 0, googlebot: 0, urls: [] };

/** A signal against the requests of every crawler or of Googlebot. Empty when it is too rare to pass the test. */
export async function loadPoints(
  site: Site,
  signal: string,
  among: "requests" | "googlebot",
  test: Pick<SpikeTest, "requests" | "urls">,
): Promise<Point[]> {
  if ((site.marks.get(signal) ?? 0) < Math.max(1, test.requests)) return [];
  const rows = await site.ask<Marked>("signal", { signal, urls: test.urls });
  const marked = new Map(rows.map((row) => [row.time, row]));
  return site.slots.map((slot) => {
    const { bad, googlebot, urls } = marked.get(slot.time) ?? UNMARKED;
    // An error page under 200 is among the slot's good answers too.
    const good = Math.min(slot.good, slot.googlebot - googlebot);
    return { time: slot.time, total: slot[among], bad, good, other: slot.googlebot - googlebot - good, urls };
  });
}

export interface SignalEvidence extends Evidence {
  /** From Googlebot's first affected request to its last; negative when only other crawlers were affected. */
  googlebotSpan: number;
  /** The commonest first. */
  statuses: { status: number | null; requests: number }[];
}

/** The URLs that a spike hit, and their requests up to the time `through`. */
export function loadEvidence(
  site: Site,
  signal: string,
  { from, until }: Pick<Spike, "from" | "until">,
  through = until,
): Promise<SignalEvidence> {
  return site.askOne("evidence", { signal, from, until, through });
}

/** "503", or "502 or 503": the statuses that are more than strays. */
export function mainStatuses({ statuses, requests }: SignalEvidence): string {
  const main = statuses.filter((status, index) => index === 0 || status.requests >= requests / 5);
  return listOf(main.map(({ status }) => String(status ?? "no answer")).sort()).replace(" and ", " or ");
}

/** "40 requests for 31 URLs". */
export function extentOf({ requests, urls }: Evidence): string {
  return `${countOf(requests, "request")} for ${countOf(urls, "URL")}`;
}

/** "Since X", or "For 20 minutes from X". */
export function periodOf(site: Site, started: number, ended: number | null): string {
  if (ended === null) return `Since ${site.when(started)}`;
  return ended === started
    ? `At ${site.when(started)}`
    : `For ${formatDuration(ended - started)} from ${site.when(started)}`;
}
