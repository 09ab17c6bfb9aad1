// logs-missing: the times about which a source says nothing.
import { DAY, HOUR, MINUTE } from "../../time.js";
import { formatDuration } from "../../wording.js";
import { thresholdsOf } from "../catalogue.js";
import { textLiteral, timeLiteral } from "../evidence-sql.js";
import type { Feed, Gap } from "../feeds.js";
import type { Incident } from "../incident.js";
import { SETTLED } from "../losses.js";
import type { Site } from "../site.js";

function describe(site: Site, feed: Feed, started: number, ended: number | null): Incident {
  const source = `the source "${feed.source}"`;
  const length = formatDuration((ended ?? site.at) - started);
  const stopped =
    feed.spans.length === 0
      ? `No log has ever been read from ${source}.`
      : `The logs of ${source} end at ${site.when(started)}, ${length} before ${site.when(site.at)}.`;
  const mayBeDown =
    feed.layer === "origin" ? " These are the server's own logs, so the site itself may have been down." : "";
  return {
    rule: "logs-missing",
    subject: feed.source,
    ...{ started, last: ended ?? site.at, ended, requests: 0, urls: 0, examples: [], affected: [] },
    severity: "warning",
    risks: [],
    headline: ended === null ? `logs missing from "${feed.source}"` : `a gap in the logs from "${feed.source}"`,
    story: ended === null ? stopped : `For ${length} from ${site.when(started)}, ${source} has no line from anybody.`,
    consequence: `What Google got in that time is unknown, and no other alert can be raised or closed for it.${mayBeDown}`,
    action:
      ended === null
        ? 'Check that the site is up, that its logs are still written and delivered, and what "crawlwatch status" says.'
        : "Load the missing files if they exist. Otherwise look up those days in Search Console's Crawl Stats.",
    sql:
      `SELECT host, started, ended\nFROM coverage\nWHERE source = ${textLiteral(feed.source)}\n` +
      `  AND ended >= ${timeLiteral(started)} AND started <= ${timeLiteral(ended ?? site.at)}\nORDER BY started`,
    isOutage: true,
  };
}

function missingFrom(site: Site, feed: Feed): Incident[] {
  const { gapHours, stoppedHours } = thresholdsOf("logs-missing", site.settings);
  const ordinary = feed.ordinarySilence;
  const delay = (feed.delayMinutes ?? 0) * MINUTE;
  // Logs that are not yet due may still fill a gap.
  const isMissing = ({ from, until }: Gap): boolean =>
    Math.min(until, site.at - delay) - from >= Math.max(gapHours * HOUR, ordinary);
  const incidents = feed.gaps.filter(isMissing).map(({ from, until }) => describe(site, feed, from, until));

  const newest = feed.spans.at(-1)?.[1];
  if (newest === undefined) {
    // Such an episode has no start of its own. These keep it the same from run to run.
    const started = Math.min(site.oldestLog ?? site.at, Math.floor(site.at / DAY) * DAY);
    return [describe(site, feed, started, null)];
  }
  const silence = site.at - delay - newest;
  // A source that has long been replaced by another is no longer missed.
  const isRetired = silence > SETTLED && site.feeds.some(({ spans }) => (spans.at(-1)?.[1] ?? 0) > newest + SETTLED);
  if (silence >= Math.max(stoppedHours * HOUR, ordinary) && !isRetired)
    incidents.push(describe(site, feed, newest, null));
  return incidents;
}

export function logsMissing(site: Site): Incident[] {
  return site.feeds.flatMap((feed) => missingFrom(site, feed));
}
