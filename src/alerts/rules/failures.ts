// server-errors, rate-limited, timeouts and slow-responses: what makes Google slow down.
import { DAY, HOUR, isoTime } from "../../time.js";
import { countOf, formatCount, formatDuration, formatShare } from "../../wording.js";
import { DEFAULT_FAILURE_LIMITS } from "../catalogue.js";
import { type FailureFacts, risingFailures, witnessesOf } from "../detectors/rising-rate.js";
import { slowness } from "../detectors/slowness.js";
import type { Counts } from "../host.js";
import { type Detection, type Rule, rule, type Setting, type Wording } from "../rule.js";
import { extentOf, isMinority, isSameIncident, isWithin, mainStatuses, periodOf, placeOf } from "./phrases.js";

type FailureRule = "server-errors" | "rate-limited" | "timeouts";

/** Below these shares of all requests, and of those that repeat a failure, URLs answer well the next time. */
const SUSTAINED = { share: 0.5, repeats: 0.7 };
/** Nor do they when so many fail again, and so many times as many as heal. Most may not have had a next time yet. */
const UNHEALED = { repeats: 20, times: 5 };
/** From this share, requests without an answer cost URLs their place however short the time. */
const MOST = 0.5;

interface Words {
  /** Follows the status in the headline. */
  noun: string;
  open: string;
  past: string;
}

function staysBroken({ repeats, facts: { healed } }: Detection<FailureFacts>): boolean {
  return healed !== undefined && repeats >= Math.max(UNHEALED.repeats, UNHEALED.times * healed);
}

/** For how long URLs have had nothing but failures. Google stops asking during an outage, so that goes by the clock. */
function failingFor(detection: Detection<FailureFacts>, at: number): number {
  const { started, last, share, repeats, requests, visitorsRecovered, facts } = detection;
  const { outage, isSection } = facts;
  const isSustained =
    isSection || share >= SUSTAINED.share || repeats >= SUSTAINED.repeats * requests || staysBroken(detection);
  const unbroken = outage ? (visitorsRecovered ? outage.last : (outage.until ?? at)) - outage.from : 0;
  return Math.max(isSustained ? last - started : 0, unbroken);
}

function consequenceOf(
  { rule, started, last, ended, facts }: Detection<FailureFacts>,
  deindexes: boolean,
  { when, thresholds }: Setting<FailureRule>,
): string {
  if (ended !== null) {
    const slowed = "Google slows its crawl of the whole host after this, and speeds up again gradually.";
    return `${slowed} ${deindexes ? "URLs that failed may be missing from the index until it fetches them again." : "Indexed pages are kept."}`;
  }
  const slows = "Google is slowing its crawl of the whole host.";
  if (deindexes && rule === "timeouts")
    return `${slows} It removes URLs that give no answer from the index within days.`;
  if (deindexes)
    return `${slows} It drops URLs that fail for several days, and past ${when(started + 2 * DAY)} the lower crawl rate can last.`;
  const deadline = (facts.outage?.until === null ? facts.outage.from : started) + thresholds.criticalHours * HOUR;
  return facts.outage?.until === null || facts.isSection || deadline > last
    ? `${slows} Indexed pages are kept for now, but are at risk if Googlebot still gets this at ${when(deadline)}.`
    : `${slows} Indexed pages are kept, since the URLs answer well in between.`;
}

function describe(detection: Detection<FailureFacts>, setting: Setting<FailureRule>, words: Words): Wording {
  const { rule, started, ended, share, googlebot, last, facts } = detection;
  const { unbroken } = facts;
  const { at, when, thresholds } = setting;
  const isTimeout = rule === "timeouts";
  const hitGooglebot = googlebot > 0;
  const isCritical =
    hitGooglebot && (failingFor(detection, at) >= thresholds.criticalHours * HOUR || (isTimeout && share >= MOST));
  const answer = isTimeout ? "no complete answer" : mainStatuses(detection);
  const resumed = facts.outage?.last === last ? (facts.outage.until ?? at) : last;
  const remarks = [
    unbroken &&
      unbroken.from > started + HOUR &&
      `For ${formatDuration(unbroken.last - unbroken.from)} from ${when(unbroken.from)}, Googlebot had no good answer at all.`,
    facts.returns > 1 &&
      !staysBroken(detection) &&
      `It has come back ${countOf(facts.returns, "time")} after good answers.`,
    isCritical &&
      resumed - last >= DAY / 2 &&
      `The logs show no good answer to Googlebot for ${formatDuration(resumed - last)} after the last of them.`,
    !hitGooglebot && "Googlebot itself was spared, but Google's crawlers share one crawl rate.",
  ];
  const story = `${periodOf(detection, when)}, ${extentOf(detection)} got ${answer}: ${formatShare(share)} of Google's requests while it lasted.`;
  const amidOutage = setting.others.some(
    (other) => other.rule === "server-errors" && other.share + share >= MOST && isWithin(detection, other),
  );
  return {
    severity: isCritical ? "critical" : "warning",
    risks: isCritical ? ["throttle", "deindex"] : ["throttle"],
    headline: `${isTimeout ? "" : `${answer} `}${words.noun}${placeOf(detection)}`,
    story: [story, ...remarks].filter(Boolean).join(" "),
    consequence: consequenceOf(detection, isCritical, setting),
    action: ended === null ? words.open : words.past,
    outage: unbroken && { from: isoTime(unbroken.from), last: isoTime(unbroken.last) },
    aside: {
      story: `Besides, ${extentOf(detection)} got ${answer}.`,
      deindex:
        isTimeout && hitGooglebot && amidOutage
          ? "Timeouts are worse: URLs that keep giving no answer are removed within days."
          : undefined,
    },
  };
}

function failureRule(name: FailureRule, answer: Counts["answer"], words: Words, absorbs: Rule["absorbs"]): Rule {
  return rule({
    name,
    detector: risingFailures({
      counts: { answer },
      async test({ requests, urls, rise, dailyShare }, crawl, host) {
        // Whoever raised the thresholds does not want to hear of fewer requests.
        const isDefault = requests <= DEFAULT_FAILURE_LIMITS.requests && urls <= DEFAULT_FAILURE_LIMITS.urls;
        const isWitnessed = isDefault && rise < 1 ? await witnessesOf(host, crawl) : undefined;
        return {
          requests,
          urls,
          rise,
          dailyShare,
          ceiling: dailyShare,
          isWitnessed,
          inBursts: true,
          needsGoodAnswers: true,
        };
      },
      sections: ({ requests, urls, sectionShare }) => ({ requests, urls, share: sectionShare }),
    }),
    hasAudience: true,
    isOutage: () => true,
    absorbs: {
      "key-url-failing": (part, whole) =>
        isMinority(part, whole) &&
        part.statuses.some(({ status }) => whole.statuses.some((own) => own.status === status)),
      "persistent-failures": (part, whole) => isWithin(part, whole) && whole.requests >= part.requests,
      "slow-responses": isWithin,
      ...absorbs,
      [name]: isSameIncident,
    },
    describe: (detection, setting) => describe(detection, setting, words),
  });
}

// An overloaded server gives both errors and timeouts. A rate limit is another fault, with another cure.
export const FAILURE_RULES = [
  failureRule(
    "server-errors",
    "server-error",
    {
      noun: "errors",
      open:
        "Look at what was deployed or overloaded when it began, and get these URLs answering. While they cannot, keep " +
        "to 503: a 404, a 403 or an error page under 200 would take them out of the index.",
      past: "Find the cause in the server's error log for that time, so that it does not come back.",
    },
    { timeouts: isMinority },
  ),
  failureRule(
    "rate-limited",
    "rate-limited",
    {
      noun: "rate limiting",
      open:
        "Exempt Google's verified addresses from the rate limit in the CDN, firewall or server. If you are slowing " +
        "Google on purpose, stop within two days.",
      past: "Check that the rate limit now exempts Google's verified addresses.",
    },
    {},
  ),
  failureRule(
    "timeouts",
    "timeout",
    {
      noun: "timeouts",
      open:
        "Look for overload, a stalled backend or a firewall that cuts connections. If the server cannot keep up, answer " +
        "503 at once, which does less harm than no answer.",
      past: "Find what stalled the server at that time, so that it does not come back.",
    },
    { "server-errors": isMinority },
  ),
  rule({
    name: "slow-responses",
    detector: slowness,
    isOutage: () => true,
    describe(detection, { when }) {
      const { typicalMs, usualMs, limitMs } = detection.facts;
      const times = `${formatCount(typicalMs)} ms, against the usual ${formatCount(usualMs)} ms`;
      return {
        severity: "warning",
        risks: ["throttle"],
        headline: `slow responses${placeOf(detection)}`,
        story: `${periodOf(detection, when)}, a typical answer to Google took ${times}; ${extentOf(detection)} took ${formatCount(limitMs)} ms or more.`,
        consequence:
          detection.ended === null
            ? "Google crawls the whole host less while it is slow, so new and changed pages wait longer. Indexed pages are kept."
            : "Google crawls a slow host less, and speeds up again gradually. Indexed pages are kept.",
        action: "Look at load, cache hit rate, slow queries and deploys at that time, starting with the slowest URLs.",
        aside: { story: `Its other answers were slow: ${times}.` },
      };
    },
  }),
];
