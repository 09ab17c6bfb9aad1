// What earlier runs found. A detection stands until a log from before it settled changes, so judging resumes shortly
// before the earliest that is unsettled. The result equals that of judging the whole history.
import { createHash } from "node:crypto";
import type { Connection } from "../store/connection.js";
import { query } from "../store/queries.js";
import { DAY } from "../time.js";
import { type HostFacts, MEMORY } from "./host.js";
import type { Detection, Rule } from "./rule.js";
import { floorTo } from "./series.js";

/** Raise this with any change to what the detectors find, or stored detections outlive it. */
const DETECTORS_VERSION = 2;

interface StoredHost {
  host: string | null;
  settings: string;
  validUntil: number;
  detections: string[];
}

export interface Resumption {
  rule: Rule;
  /** Judging starts here. */
  from: number;
  /** Gives all of the rule's detections, from those found since. */
  join(found: Detection[]): Detection[];
}

/** For one rule, whose stored detections come newest first. */
function resumeAt(validUntil: number, rule: Rule, stored: Detection[]): Resumption {
  const { reach } = rule.detector;
  const startOf = (time: number, detections: Detection[]): number =>
    floorTo(
      detections.reduce((least, { from }) => Math.min(least, from), time),
      DAY,
    );
  const lastingTo = (time: number): Detection[] => stored.filter(({ settled }) => settled === null || settled >= time);
  const renewedFrom = startOf(validUntil - reach, lastingTo(floorTo(validUntil - reach, DAY)));
  // Those within reach of that bear on what follows, so they are found again, but the stored ones count. Their own
  // forerunners are not needed, or an outage each week would lead back through the whole history.
  let from = startOf(renewedFrom, lastingTo(renewedFrom));
  for (const one of stored) if ((one.settled ?? from) - reach >= from) from = startOf(from, [one]);
  const stands = (one: Detection): boolean => one.from < renewedFrom && (one.settled ?? validUntil) < validUntil;
  return { rule, from, join: (found) => [...stored.filter(stands), ...found.filter((one) => !stands(one))] };
}

/** Everything besides the logs that decides what is found. Maintenance windows and the time zone only change its wording. */
function fingerprintOf({ name, isGiven, settings, sources }: HostFacts): string {
  const { thresholds, keyUrls, ignorePaths, sitemap, segments } = settings;
  const served = sources.map(({ name, delay, isListed, others, hasHostless, looksCrawled }) => [
    name,
    delay,
    isListed,
    others > 0,
    hasHostless,
    looksCrawled,
  ]);
  const text = JSON.stringify([
    DETECTORS_VERSION,
    name,
    isGiven,
    thresholds,
    keyUrls,
    ignorePaths,
    sitemap,
    segments,
    served,
  ]);
  return createHash("sha256").update(text).digest("base64");
}

export class StoredDetections {
  private constructor(
    private readonly db: Connection,
    private readonly hosts: Map<string | null, StoredHost>,
    /** The first day whose logs have changed since. */
    private readonly changed: number | null,
  ) {}

  static async load(db: Connection): Promise<StoredDetections> {
    const { changed } = await db.one<{ changed: number | null }>(query("alerts/changes"));
    const hosts = await db.all<StoredHost>(query("alerts/stored"));
    return new StoredDetections(db, new Map(hosts.map((stored) => [stored.host, stored])), changed);
  }

  resume(host: HostFacts, rules: Rule[]): Resumption[] {
    const stored = this.hosts.get(host.name);
    const validUntil = Math.min(stored?.validUntil ?? 0, this.changed ?? host.at, host.at);
    // What is usual in a host's first weeks is learnt from all of them.
    const isValid = stored?.settings === fingerprintOf(host) && validUntil > host.first + MEMORY;
    const detections = isValid ? stored.detections.map((text): Detection => JSON.parse(text)) : [];
    return rules.map((rule) => {
      const own = detections.filter((one) => one.rule === rule.name).sort((a, b) => b.from - a.from);
      return isValid ? resumeAt(validUntil, rule, own) : { rule, from: 0, join: (found) => found };
    });
  }

  async save(judged: { host: HostFacts; detections: Detection[] }[], at: number): Promise<void> {
    const hosts = judged.map(({ host, detections }) => ({
      host: host.name,
      settings: fingerprintOf(host),
      found: detections.map((one) => ({ started: one.started, last: one.ended ?? at, detection: JSON.stringify(one) })),
    }));
    await this.db.transaction(() =>
      this.db.run(query("alerts/save"), { hosts: JSON.stringify(hosts), at, changed: this.changed }),
    );
  }
}
