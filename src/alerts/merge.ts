// Words a host's detections, and leaves one episode for each cause.
import { createHash } from "node:crypto";
import type { MaintenanceWindow } from "../config/config.js";
import { DAY, isoTime } from "../time.js";
import { formatTime } from "../wording.js";
import { thresholdsOf } from "./catalogue.js";
import type { Episode } from "./episode.js";
import type { HostFacts } from "./host.js";
import type { Detection, Rule, Wording } from "./rule.js";
import { DECLARED } from "./rules/rules.js";
import { SLOT } from "./series.js";

/** Google bears a planned 503 for a day or two, and no longer. */
const LONGEST_PLANNED = DAY;
/** No log will close the episodes of a host whose sources were taken out of the configuration and ended this long ago. */
const ABANDONED = 7 * DAY;

interface Worded {
  rule: Rule;
  detection: Detection;
  wording: Wording;
}

function absorb({ wording }: Worded, { aside }: Wording): void {
  if (aside === undefined) return;
  if (!wording.story.includes(aside.story)) wording.story += ` ${aside.story}`;
  wording.severity = aside.severity ?? wording.severity;
  if (aside.deindex === undefined || wording.risks.includes("deindex")) return;
  wording.risks = [...wording.risks, "deindex"];
  wording.consequence += ` ${aside.deindex}`;
}

/** A wider fault is no milder than one that it holds, as when a second folder breaks. */
function inherit({ detection, wording }: Worded, part: Worded, when: (time: number) => string): void {
  const { severity, risks, consequence, headline } = part.wording;
  const isAlike = (detection.ended === null) === (part.detection.ended === null);
  if (severity !== "critical" || wording.severity === "critical" || !isAlike) return;
  Object.assign(wording, { severity, risks, consequence });
  wording.story += ` Part of it: ${headline}, from ${when(part.detection.started)}.`;
}

/** The smallest go first, so that of two that could absorb each other the larger stays. */
function fold(all: Worded[], when: (time: number) => string): Worded[] {
  const kept = new Set(
    all.toSorted((a, b) => a.detection.requests - b.detection.requests || b.detection.started - a.detection.started),
  );
  for (const part of kept) {
    const { detection } = part;
    const whole = [...kept].findLast(
      (other) => other !== part && other.rule.absorbs?.[detection.rule]?.(detection, other.detection),
    );
    if (whole === undefined) continue;
    kept.delete(part);
    if (whole.rule === part.rule) inherit(whole, part, when);
    else absorb(whole, part.wording);
  }
  return [...kept];
}

/** Windows that touch are one window. */
function windowAt(windows: MaintenanceWindow[], time: number): MaintenanceWindow | undefined {
  const joined: MaintenanceWindow[] = [];
  for (const window of windows.toSorted((a, b) => a.from - b.from)) {
    const previous = joined.at(-1);
    if (previous && window.from <= previous.to + SLOT) previous.to = Math.max(previous.to, window.to);
    else joined.push({ ...window });
  }
  return joined.find(({ from, to }) => time >= from - SLOT && time <= to);
}

/** What to say of an outage that began in a window: nothing at all if it kept to it. */
function againstPlan(
  { rule, detection }: Worded,
  windows: MaintenanceWindow[],
  when: (time: number) => string,
): string | undefined {
  const { started, last } = detection;
  const window = rule.isOutage?.(detection) ? windowAt(windows, started) : undefined;
  if (window === undefined) return "";
  if (last > window.to + SLOT) return ` Maintenance was planned only until ${when(window.to)}.`;
  return last - started > LONGEST_PLANNED ? " It is planned, but has outlasted a day." : undefined;
}

function audienceNote({ audience }: Detection): string {
  if (audience === null) return "";
  return audience === "everyone"
    ? " Visitors got it too."
    : " Visitors were answered as usual, so look at what treats crawlers differently.";
}

function toEpisode({ detection, wording }: Worded, note: string): Episode {
  const { rule, host, subject, started, ended, requests, urls, peakShare, examples, section, audience, timeline, sql } =
    detection;
  const { severity, risks, headline, story, consequence, action, cause, outage } = wording;
  const identity = JSON.stringify([rule, host, subject, started]);
  return {
    ...{ id: createHash("sha256").update(identity).digest("hex").slice(0, 10), rule, host, severity },
    state: ended === null ? "open" : "recovered",
    ...{
      risks,
      started: isoTime(started),
      ended: ended === null ? null : isoTime(ended),
      requests,
      urls,
      peakShare,
      visits: null,
      section,
      audience,
    },
    ...(cause && { cause }),
    ...(outage && { outage }),
    ...{ headline, summary: `${story}${audienceNote(detection)}${note} ${consequence}`, consequence, action },
    ...{ examples, timeline, sql },
  };
}

export function episodesOf({ at, settings, sources }: HostFacts, detections: Detection[]): Episode[] {
  const isAbandoned = sources.every(
    ({ isListed, spans }) => isListed === false && (spans.at(-1)?.ended ?? 0) < at - ABANDONED,
  );
  const others = detections
    .filter(({ isHidden, ended }) => !isHidden && !(isAbandoned && ended === null))
    .sort((a, b) => a.started - b.started);
  const when = (time: number): string => formatTime(time, settings.timezone);
  const worded = DECLARED.flatMap((rule) => {
    const setting = { at, others, when, keyUrls: settings.keyUrls, thresholds: thresholdsOf(rule.name, settings) };
    return others
      .filter((one) => one.rule === rule.name)
      .map((detection) => ({ rule, detection, wording: rule.describe(detection, setting) }));
  });
  return fold(worded, when).flatMap((one) => {
    const note = againstPlan(one, settings.maintenance, when);
    return note === undefined ? [] : [toEpisode(one, note)];
  });
}
