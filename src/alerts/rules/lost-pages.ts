// blocked, pages-gone and pages-redirected: pages that used to answer, and now give Google something else.
import { DAY, HOUR } from "../../time.js";
import { countOf, formatShare } from "../../wording.js";
import { thresholdsOf } from "../catalogue.js";
import { IS_GOOD, IS_GOOGLEBOT, isHost, selectRequests, timeLiteral } from "../evidence-sql.js";
import type { Incident } from "../incident.js";
import { CRITICAL_SHARE, findTurns, followLosses, type Loss } from "../losses.js";
import { extentOf, loadPoints, mainStatuses, periodOf } from "../signals.js";
import type { Site } from "../site.js";
import { findSpikes, type Point, type Spike, shareOf } from "../spikes.js";
import { between, sum } from "../statistics.js";

/** For this long a log has shown too few URLs to say which of them used to answer. */
const FIRST_LOG = 7 * DAY;
const FIRST_LOG_URLS = 5;
/** As a share of a day's crawl. */
const MORE_THAN_AN_ADMIN_AREA = 0.4;
/** After the first log, only a block of nearly everything, for this long, counts without a history. */
const SHUT_OUT = { share: 0.9, length: HOUR };
const PERMANENT = [301, 308];

const COMES_BACK = "Pages that Google dropped come back as it fetches them again, which can take days or weeks.";
const ASK_FOR_RECRAWL = "Request indexing of the most important URLs in Search Console, and resubmit the sitemap.";

/** The requests with these answers. With `turned`, only for URLs that answered well up to the loss or during it. */
function evidenceSql(site: Site, loss: Loss, turned: boolean, moreColumns: string[] = []): string {
  const statuses = loss.statuses.map(({ status }) => status).join(", ");
  const start = timeLiteral(loss.started);
  const usedToAnswer = `url IN (
    SELECT url FROM crawl
    WHERE ${isHost(site)} AND ts < ${timeLiteral(loss.until)}
      AND ${IS_GOOGLEBOT}
    GROUP BY url
    HAVING max(ts) FILTER (${IS_GOOD})
      >= coalesce(max(ts) FILTER (status IN (${statuses}) AND ts < ${start}), min(ts))
  )`;
  const chosen = [`status IN (${statuses})`, IS_GOOGLEBOT, "path <> '/robots.txt'"];
  // A challenge can come under any status, even 200.
  if (loss.statuses.some(({ status }) => status === 200)) chosen.push("(status <> 200 OR edge_action IS NOT NULL)");
  return selectRequests(site, loss, turned ? [...chosen, usedToAnswer] : chosen, moreColumns);
}

function describeBlock(site: Site, loss: Loss, turned: boolean): Incident {
  const statuses = mainStatuses(loss);
  const isChallenge = !/40[137]/.test(statuses);
  const answer = isChallenge ? `a firewall's challenge (${statuses})` : statuses;
  return {
    ...loss,
    rule: "blocked",
    severity: "critical",
    risks: ["deindex"],
    headline: `Googlebot blocked with ${isChallenge ? `a challenge (${statuses})` : statuses}`,
    story:
      `${periodOf(site, loss.started, loss.ended)}, ${extentOf(loss)}${turned ? " that used to answer" : ""} got ` +
      `${answer}: ${formatShare(loss.share)} of Googlebot's requests.${loss.progress}`,
    consequence:
      loss.ended === null
        ? "Google takes a refusal to mean that the page is gone: it removes each URL from the index as it meets it, " +
          "starting now. It does not slow down."
        : COMES_BACK,
    action:
      loss.ended === null
        ? "Look for a firewall, bot protection or login rule that changed then, and let Google's verified addresses " +
          'through. Check with "Test live URL" in Search Console. If these URLs are meant to be private, list them ' +
          "under ignorePaths."
        : `Make sure that the rule cannot catch Google again. ${ASK_FOR_RECRAWL}`,
    sql: evidenceSql(site, loss, turned, ["edge_action"]),
  };
}

/** Whether the refusals are in folders that also answer, which an admin area does not. */
async function isInOpenFolders(site: Site, spike: Spike): Promise<boolean> {
  const judged = spike.from + FIRST_LOG;
  const { share } = await site.askOne<{ share: number }>("refused-sections", { ...spike, judged });
  return share >= 0.5;
}

function isMuchOfDay(points: Point[], { from, until }: Spike): boolean {
  return shareOf(points, { from: from - DAY / 2, until: until + DAY / 2, recovered: false }) >= MORE_THAN_AN_ADMIN_AREA;
}

async function blocksWithoutHistory(site: Site): Promise<Loss[]> {
  const { requests, urls, firstLogShare } = thresholdsOf("blocked", site.settings);
  const test = { requests, urls: Math.max(urls, FIRST_LOG_URLS), rise: firstLogShare };
  const points = await loadPoints(site, "refused", "googlebot", test);
  const spikes: Spike[] = [];
  for (const spike of findSpikes(points, test)) {
    const isEarly = spike.from < (points[0]?.time ?? 0) + FIRST_LOG;
    const isShutOut = spike.until - spike.from >= SHUT_OUT.length && shareOf(points, spike) >= SHUT_OUT.share;
    if (isEarly && isMuchOfDay(points, spike)) spikes.push(spike);
    else if ((isEarly || isShutOut) && (await isInOpenFolders(site, spike))) spikes.push(spike);
  }
  return followLosses(site, "refused", points, spikes, true);
}

export async function blocked(site: Site): Promise<Incident[]> {
  const test = thresholdsOf("blocked", site.settings);
  const points = await loadPoints(site, "turned-refused", "googlebot", test);
  const turned = await followLosses(site, "turned-refused", points, findSpikes(points, test), true);
  const unknown = await blocksWithoutHistory(site);
  // Where both see one block, the history usually makes the better witness; it may also have seen only a corner.
  const overlap = (a: Loss, b: Loss): boolean => a.started < b.until && b.started < a.until;
  const wider = unknown.filter((loss) =>
    turned.every((other) => !overlap(loss, other) || other.urls < 0.8 * loss.urls),
  );
  return [
    ...turned
      .filter((loss) => !wider.some((other) => overlap(loss, other)))
      .map((loss) => describeBlock(site, loss, true)),
    ...wider.map((loss) => describeBlock(site, loss, false)),
  ];
}

function storyOfTurn(site: Site, loss: Loss, verb: string): string {
  const when = periodOf(site, loss.started, loss.ended);
  const requests = countOf(loss.requests, "request");
  return `${when}, ${countOf(loss.urls, "URL")} that used to answer ${verb}, in ${requests} by Googlebot.${loss.progress}`;
}

export async function pagesGone(site: Site): Promise<Incident[]> {
  const { urls, rise } = thresholdsOf("pages-gone", site.settings);
  const test = { requests: urls, urls, rise };
  const points = await loadPoints(site, "turned-gone", "googlebot", test);
  const losses = await followLosses(site, "turned-gone", points, findTurns(points, test));
  return losses.map((loss) => ({
    ...loss,
    rule: "pages-gone",
    severity: loss.share >= CRITICAL_SHARE ? "critical" : "warning",
    risks: ["deindex"],
    headline: `${countOf(loss.urls, "page")} turned ${mainStatuses(loss)}`,
    story: storyOfTurn(site, loss, `turned ${mainStatuses(loss)}`),
    consequence:
      loss.ended === null
        ? "Google removes each of these URLs from the index as it meets it, starting now. It does not slow down."
        : COMES_BACK,
    action:
      loss.ended === null
        ? "Check what was deployed or unpublished then. Restore the pages, or redirect each with 301 to its own " +
          "replacement. If they are meant to be gone, take them out of the sitemap and list them under ignorePaths."
        : ASK_FOR_RECRAWL,
    sql: evidenceSql(site, loss, true),
  }));
}

function describeRedirects(site: Site, loss: Loss): Incident {
  const permanent = loss.statuses.filter(({ status }) => PERMANENT.includes(status ?? 0));
  const isTemporary = sum(permanent, ({ requests }) => requests) <= loss.requests / 2;
  const open = isTemporary
    ? {
        consequence:
          "Google follows the redirects and sees only their target. If that is a login, consent or country page, " +
          "these URLs drop out of the index within days to weeks.",
        action: "See where they lead. Let Googlebot reach the pages without the wall, or use 301 if they have moved.",
      }
    : {
        consequence: "Over the coming days and weeks Google replaces these URLs in the index with their targets.",
        action:
          "If this is a migration, check that each URL leads in one hop to its own new page, and list the old ones " +
          "under ignorePaths. If it is not, undo the redirect rule.",
      };
  return {
    ...loss,
    rule: "pages-redirected",
    severity: isTemporary && loss.share >= CRITICAL_SHARE ? "critical" : "warning",
    risks: isTemporary ? ["deindex"] : [],
    headline: `${countOf(loss.urls, "page")} redirected with ${mainStatuses(loss)}`,
    story: storyOfTurn(site, loss, `redirected with ${mainStatuses(loss)}`),
    ...(loss.ended === null ? open : { consequence: COMES_BACK, action: ASK_FOR_RECRAWL }),
    sql: evidenceSql(site, loss, true, ["location"]),
  };
}

export async function pagesRedirected(site: Site): Promise<Incident[]> {
  const { urls, rise } = thresholdsOf("pages-redirected", site.settings);
  const test = { requests: urls, urls, rise };
  const points = await loadPoints(site, "turned-redirect", "googlebot", test);
  if (points.length === 0) return [];
  // A log without scheme or host shows one URL redirecting and answering by turns. Then as many redirects end as begin.
  const endings = await loadPoints(site, "redirect-ended", "googlebot", { requests: 1, urls: 1 });
  const count = (some: Point[]): number => sum(some, ({ bad }) => bad);
  const confirms = (window: Point[]): boolean =>
    count(window) > 4 * count(between(endings, window[0]?.time ?? 0, (window.at(-1)?.time ?? 0) + 1));
  const losses = await followLosses(site, "turned-redirect", points, findTurns(points, { ...test, confirms }));
  return losses.map((loss) => describeRedirects(site, loss));
}
