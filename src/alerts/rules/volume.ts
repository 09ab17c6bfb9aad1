// crawl-drop, logs-missing and logs-unusable: less comes, or less of it can be seen.
import { DAY, HOUR } from "../../time.js";
import { countOf, formatCount, formatDuration } from "../../wording.js";
import type { RuleName } from "../catalogue.js";
import { type DropFacts, fallingVolume } from "../detectors/falling-volume.js";
import { missingLogs } from "../detectors/silences.js";
import { type UnusableFacts, unusableLines } from "../detectors/unusable.js";
import { type Detection, rule, type Setting, type Wording } from "../rule.js";
import { periodOf } from "./phrases.js";

/** The episodes after which Google crawls less, and for how long they can explain that. */
const CAUSES: RuleName[] = [
  "robots-unavailable",
  "server-errors",
  "rate-limited",
  "timeouts",
  "slow-responses",
  "robots-changed",
  "blocked",
];
const AFTERMATH = 3 * DAY;

function outlookOf(
  { started, ended, requests, facts }: Detection<DropFacts>,
  { others, when }: Setting<"crawl-drop">,
): Pick<Wording, "severity" | "risks" | "consequence" | "action"> {
  const [slack, aftermath] = facts.hasVanished ? [2 * HOUR, AFTERMATH / 2] : [DAY, AFTERMATH];
  const explains = (other: Detection): boolean => other.started < started + slack && other.last > started - aftermath;
  const [cause] = CAUSES.flatMap((name) => others.findLast((other) => other.rule === name && explains(other)) ?? []);
  const waits = `New and changed pages ${ended === null ? "wait" : "waited"} longer to be indexed.`;
  if (cause) {
    return {
      severity: "warning",
      risks: ["throttle"],
      consequence: `The likely cause is the ${cause.rule} episode of ${when(cause.started)}. Google speeds up again gradually once that is put right. ${waits}`,
      action:
        cause.ended === null
          ? "Put that episode right first."
          : "Keep the site answering fast and without errors. The rate returns by itself, usually within days.",
    };
  }
  if (facts.mayBeUnlogged && requests === 0) {
    return {
      severity: "warning",
      risks: [],
      consequence:
        "Those logs are other hosts', and have no visitor's line for this one. So either its own logs stop here, or a firewall or DNS fault keeps Google out.",
      action:
        'Load this host\'s newer logs. If they are all there, run "Test live URL" in Search Console, and check the firewall and DNS.',
    };
  }
  if (facts.hasVanished) {
    return {
      severity: "critical",
      risks: ["deindex"],
      consequence:
        "No earlier episode explains it. A firewall or DNS fault may stop Google before the log, and Google removes URLs that it cannot reach from the index within days.",
      action:
        'Run "Test live URL" and read the host status in Search Console\'s Crawl Stats. Check the firewall, DDoS protection and DNS for changes at that time.',
    };
  }
  return {
    severity: "warning",
    risks: [],
    consequence: `No earlier episode explains it, so Google may simply want less, or a cache may answer it before this log. ${waits}`,
    action: "Check robots.txt, the sitemap and any new CDN or cache, and compare with Search Console's Crawl Stats.",
  };
}

const crawlDrop = rule({
  name: "crawl-drop",
  detector: fallingVolume,
  describe(detection, setting) {
    const { requests, facts } = detection;
    const made = requests === 0 ? "no request" : countOf(requests, "request");
    return {
      headline: facts.hasVanished ? "Googlebot all but vanished" : "a drop in crawling",
      story: `${periodOf(detection, setting.when)}, Google made ${made} while the logs kept coming. It usually makes about ${formatCount(facts.usual)} a day.`,
      ...outlookOf(detection, setting),
    };
  },
});

const logsMissing = rule({
  name: "logs-missing",
  detector: missingLogs,
  isOutage: () => true,
  describe({ started, ended, facts: { source, layer, kind } }, { at, when }) {
    const named = `the source "${source}"`;
    const length = formatDuration((ended ?? at) - started);
    const stories = {
      never: `No log has ever been read from ${named}.`,
      host: `For ${length} from ${when(started)}, ${named} has lines for its other hosts, and none for this one.`,
      strays: `For ${length} from ${when(started)}, ${named} has only a few stray lines from anybody.`,
      source:
        ended === null
          ? `The logs of ${named} end at ${when(started)}, ${length} before ${when(at)}.`
          : `For ${length} from ${when(started)}, ${named} has no line from anybody.`,
    };
    const mayBeDown =
      layer === "origin" ? " These are the server's own logs, so the site itself may have been down." : "";
    const checks =
      kind === "host"
        ? "Check that this host is up, that its DNS still points here, and that it is still logged."
        : 'Check that the site is up, that its logs are still written and delivered, and what "crawlwatch status" says.';
    return {
      severity: "warning",
      risks: [],
      headline: ended === null ? `logs missing from "${source}"` : `a gap in the logs from "${source}"`,
      story: stories[kind],
      consequence: `What Google got in that time is unknown, and no other alert can be raised or closed for it.${mayBeDown}`,
      action:
        ended === null
          ? checks
          : "Load the missing files if they exist. Otherwise look up those days in Search Console's Crawl Stats.",
    };
  },
});

function unusableWords({ requests, facts }: Detection<UnusableFacts>): [headline: string, what: string, fix: string] {
  const source = `the source "${facts.source}"`;
  const proxyFix =
    "If a proxy, balancer or CDN stands in front, log the forwarded address and name the proxy under trustProxy (--trust-proxy), or load that layer's own logs.";
  switch (facts.cause) {
    case "unparsed":
      return [
        "log lines cannot be parsed",
        `${countOf(requests, "line")} of ${source} named a crawler and could not be parsed.`,
        'The log format has probably changed. Run "crawlwatch inspect FILE" on the newest log. Change the format back, or start a new file and give its format as logFormat (--log-format).',
      ];
    case "no-host":
      return [
        "the log no longer names the host",
        `${countOf(requests, "request")} by Google in ${source} named no host, and next to none named this one.`,
        "Put the host back into the log format, or set host (--host) for that source and load the logs again.",
      ];
    case "clock":
      return [
        "the log's clock is ahead",
        `${source} has lines that are dated ${formatDuration(facts.ahead ?? 0)} after they were read.`,
        "Set the server's clock right. If the log's times state no zone, name theirs as logTimezone (--log-timezone).",
      ];
    default:
      return [
        "Googlebot cannot be verified",
        `${countOf(requests, "request")}${facts.source === undefined ? "" : ` in ${source}`} claimed to be Google's from ${facts.isProxied ? "a private or a proxy's address" : "outside its published ranges"}, and few or none were verified.`,
        facts.isProxied
          ? `${proxyFix}${facts.source === undefined ? "" : " If another source is that layer's log, give it layer: cdn (--layer cdn)."}`
          : `Look up one of the addresses with "crawlwatch verify IP --dns". If it is Google's, the IP ranges are out of date: run without --offline, or give newer --ranges. ${proxyFix}`,
      ];
  }
}

/** The drop or gap that the same fault would otherwise look like. */
function looksLike(part: Detection, whole: Detection): boolean {
  return part.started >= whole.started - DAY && part.started <= whole.last + DAY;
}

function isUnverified({ subject = "" }: Detection): boolean {
  return subject.startsWith("unverified");
}

const logsUnusable = rule({
  name: "logs-unusable",
  detector: unusableLines,
  absorbs: {
    "crawl-drop": looksLike,
    // Lines that cannot be verified still arrive, so a gap in them is another fault.
    "logs-missing": (part, whole) => !isUnverified(whole) && looksLike(part, whole),
    // The host's lines hold each of its sources'.
    "logs-unusable": (part, whole) =>
      isUnverified(part) &&
      isUnverified(whole) &&
      [part, whole].some(({ subject }) => subject === "unverified") &&
      part.requests <= whole.requests &&
      (part.ended !== null || whole.ended === null) &&
      looksLike(part, whole),
  },
  describe(detection, { when }) {
    const [headline, what, fix] = unusableWords(detection);
    const { cause } = detection.facts;
    const blind =
      cause === "clock"
        ? "Each problem is seen only that much later."
        : "What Google gets is unknown, so an outage or a block would go unreported.";
    return {
      ...{ severity: "warning", risks: [], cause, headline },
      story: `${periodOf(detection, when)}, ${what}`,
      consequence: detection.ended === null ? blind : "What Google got in that time is unknown.",
      action:
        detection.ended === null ? fix : `To judge that time too, load its logs again once they can be read. ${fix}`,
    };
  },
});

export const VOLUME_RULES = [crawlDrop, logsMissing, logsUnusable];
