// persistent-failures, key-url-failing, robots-unavailable and robots-changed: single URLs that matter.
import { DAY, HOUR } from "../../time.js";
import { countOf, formatBytes, listOf } from "../../wording.js";
import { isFailure, isKeyPage, keyUrlStreaks, persistentStreaks } from "../detectors/failing-urls.js";
import { type ChangeFacts, robotsChanges, robotsFailures } from "../detectors/robots.js";
import { type Detection, rule } from "../rule.js";
import { isSameIncident, isWithin, periodOf, placeOf } from "./phrases.js";

/** A spike on more URLs slows the crawl in its own right, and stays listed. */
const FEW_URLS = 10;
const CRAWL_STOP = 12 * HOUR;
const LAST_COPY = 30 * DAY;

/** Google crawls a section at a time, so a few URLs that stay broken look like an outage at its first visit. */
function isFirstVisit(part: Detection, whole: Detection): boolean {
  const isSmall = part.urls <= FEW_URLS && part.requests < whole.requests;
  return (
    isSmall &&
    isWithin(part, whole) &&
    part.examples.filter((url) => whole.examples.includes(url)).length > part.urls / 2
  );
}

const persistentFailures = rule({
  name: "persistent-failures",
  detector: persistentStreaks,
  absorbs: {
    "server-errors": isFirstVisit,
    timeouts: isFirstVisit,
    "rate-limited": isFirstVisit,
    "persistent-failures": isSameIncident,
  },
  describe(detection, { when }) {
    const { ended, requests, facts } = detection;
    const urls = `${countOf(detection.urls, "URL")}${placeOf(detection)}`;
    const left =
      facts.failing > 0 && facts.failing < detection.urls
        ? ` ${facts.failing} of them have not answered well since.`
        : "";
    return {
      severity: "warning",
      risks: ["deindex"],
      headline: `${urls} failing for days`,
      story: `${periodOf(detection, when)}, ${urls} failed every time, in ${countOf(requests, "request")} by Googlebot.${left}`,
      consequence:
        ended === null
          ? "Google drops a URL that fails for several days, so these are leaving the index now, however well the rest of the site does."
          : "Those that Google dropped come back as it fetches them again.",
      action:
        ended === null
          ? "Open these URLs and look them up in the server's error log. Fix them, or answer 404 or 410 for those that should not exist and list them under ignorePaths."
          : "Check in Search Console that the most important of them are indexed.",
      aside: {
        story: `${countOf(detection.urls, "URL")} failed every time for days.`,
        deindex: "URLs that keep failing are dropped, though.",
      },
    };
  },
});

function keyConsequence(answer: string, isSitemap: boolean): string {
  if (isSitemap) return "Google cannot read the sitemap, so it finds new and changed pages late.";
  if (isFailure(answer)) return "Google keeps a failing URL at first, and drops it from the index after a few days.";
  return answer === "redirect"
    ? "Google indexes what the redirect leads to instead, over the coming days."
    : "Google removes a URL with this answer from the index, starting now.";
}

const keyUrlFailing = rule({
  name: "key-url-failing",
  detector: keyUrlStreaks,
  isOutage: ({ facts }) => isFailure(facts.answer),
  describe(detection, { when, keyUrls }) {
    const { subject = "/", examples, urls, requests, ended, facts } = detection;
    const isSitemap = !isKeyPage(keyUrls, subject);
    const names = listOf(
      examples.map((url) => (url === "/" ? "the home page" : url)),
      3,
    );
    const answer = facts.answer === "timeout" ? "no complete answer" : String(facts.status);
    const severity = isSitemap || facts.status === 301 || facts.status === 308 ? "warning" : "critical";
    return {
      severity,
      risks: ["deindex"],
      headline: `${answer} on ${isSitemap ? (urls > 1 ? countOf(urls, "sitemap") : "a sitemap") : names}`,
      story: `${periodOf(detection, when)}, Googlebot got ${answer} from ${names}, ${countOf(requests, "time")} running.`,
      consequence:
        ended === null
          ? keyConsequence(facts.answer, isSitemap)
          : "Googlebot has had a good answer since, so any harm should pass within days.",
      action:
        ended === null
          ? 'Get it answering 200, and check it with "Test live URL" in Search Console. If the change is meant, list the URL under ignorePaths.'
          : "Find the cause, and check in Search Console that the URL is still in order.",
      // A key URL that fails for a while is kept like any other, but one that is lost makes the loss critical.
      aside: {
        story: `It hit ${names}.`,
        severity: severity === "critical" && !isFailure(facts.answer) ? severity : undefined,
      },
    };
  },
});

function clocksOf(started: number, at: number, when: (time: number) => string): string {
  const [resumes, expires] = [when(started + CRAWL_STOP), when(started + LAST_COPY)];
  const afterwards = "Google crawls without any rules if the home page answers, and not at all if it does not.";
  if (at < started + CRAWL_STOP) {
    return `Google stops crawling the whole host for the first 12 hours, until about ${resumes}. Then it uses its last good copy for up to 30 days, until ${expires}.`;
  }
  return at < started + LAST_COPY
    ? `The first 12 hours, in which Google stops crawling, ended at ${resumes}. It now uses its last good copy for up to 30 days, until ${expires}. After that ${afterwards}`
    : `The 12 hours without crawling are past, and the 30 days for which Google keeps its last good copy ended at ${expires}. Now ${afterwards}`;
}

/** Once robots.txt fails, Google asks for little else, so the outage behind it may show in nothing else. */
function isOnlyRobots(part: Detection, whole: Detection): boolean {
  return (
    part.urls < 3 && part.examples.includes("/robots.txt") && part.started <= whole.last && part.last >= whole.started
  );
}

const robotsUnavailable = rule({
  name: "robots-unavailable",
  detector: robotsFailures,
  isOutage: () => true,
  hasAudience: true,
  absorbs: { "server-errors": isOnlyRobots, timeouts: isOnlyRobots, "rate-limited": isOnlyRobots },
  describe(detection, { at, when }) {
    const { started, ended, requests, statuses } = detection;
    const status = statuses[0]?.status ?? 0;
    const answer = status === 429 || status >= 500 ? String(status) : "no complete answer";
    return {
      severity: "critical",
      risks: ["crawl-stop"],
      headline: `robots.txt unavailable (${answer})`,
      story: `${periodOf(detection, when)}, ${countOf(requests, "fetch", "fetches")} of robots.txt got ${answer}.`,
      consequence:
        ended === null
          ? clocksOf(started, at, when)
          : "Google stops crawling the whole host for the first 12 hours of such a failure. It has had an answer since, and crawls again.",
      action:
        ended === null
          ? "Make /robots.txt answer 200, or 404 if there are no rules, before anything else. Then ask for a recrawl in Search Console's robots.txt report."
          : "Serve robots.txt as a static file or from the CDN, so that it answers even while the site is down.",
    };
  },
});

const OUTCOMES = {
  undone: " It has been changed back.",
  harmless: " Googlebot has gone on crawling.",
  replaced: " It has changed again since.",
};

function wordsOfChange({ before, after }: ChangeFacts): [headline: string, detail: string] {
  const [from, to] = [before, after].map(({ bytes }) => formatBytes(bytes ?? 0));
  if (after.state === "absent")
    return ["robots.txt disappeared", `, which had ${from}, began to answer ${after.status}`];
  if (before.state === "absent")
    return ["robots.txt appeared", `, which had answered ${before.status}, appeared with ${to}`];
  return ["robots.txt changed size", ` went from ${from} to ${to}`];
}

// A deployed "Disallow: /" still answers 200, so its size is all that a log can show of it.
const robotsChanged = rule({
  name: "robots-changed",
  detector: robotsChanges,
  describe({ started, facts }, { when }) {
    const [headline, detail] = wordsOfChange(facts);
    const story = `At ${when(started)}, robots.txt${detail}.${facts.outcome ? OUTCOMES[facts.outcome] : ""}`;
    const common = { severity: "warning" as const, risks: [], headline, story };
    if (facts.after.state === "absent") {
      return {
        ...common,
        consequence: "Without the file Google takes it that there are no rules, and crawls what was disallowed too.",
        action: "Restore robots.txt, unless it was meant to go.",
        aside: { story: `robots.txt answered ${facts.after.status} too, which Google reads as "no rules".` },
      };
    }
    return {
      ...common,
      consequence:
        'Google obeys a new file within about 24 hours. A log cannot show what it says, and "Disallow: /" would stop ' +
        "all crawling.",
      action:
        "Read the live robots.txt and check that the change was meant. " +
        '"crawlwatch diagnose --robots FILE" shows what it blocks.',
    };
  },
});

export const URL_RULES = [persistentFailures, keyUrlFailing, robotsUnavailable, robotsChanged];
