// Which crawlers a name stands for, which are kept, and how a user agent claims to be one.
import { UsageError } from "../errors.js";
import {
  AI,
  type Crawler,
  type CustomCrawler,
  DESKTOP,
  fromCustom,
  GOOGLE,
  type Known,
  OTHERS,
  PURPOSES,
  type Purpose,
  SMARTPHONE,
} from "./known.js";
import { listsOfClass } from "./lists.js";

export type { Crawler };

/** The crawlers to keep besides Google's. Custom ones are always kept. */
export interface CrawlerChoice {
  /** By name or group. */
  crawlers?: string[];
  customCrawlers?: CustomCrawler[];
}

export interface CrawlerFacts {
  /** As in the column `crawler`. */
  name: string;
  operator: string;
  purpose: Purpose;
  /** What robots.txt calls it. `createRobotsMatcher` takes this. */
  robotsToken: string;
  /** If not, its requests are all `unknown`, and can be counted only by their claim. */
  publishesAddresses: boolean;
  /** Whether the group `ai` holds it. */
  isAi: boolean;
}

const ALL_GOOGLE = [SMARTPHONE, ...GOOGLE];

/** A product that gives its own name and comment first and only then drops Googlebot's. */
const NAME_DROPPED = /^(?!mozilla|google)[^\s/]+\/\S+ \([^()]*\) googlebot$/i;
const PHONE = /mobile|android|iphone/i;

/** Custom crawlers come before the other operators', so that one can single out a variant, or replace a namesake. */
function everyCrawler(custom: CustomCrawler[] = []): Known[] {
  const others = OTHERS.filter(({ crawler }) => !isCustom(crawler.name, custom));
  return [...ALL_GOOGLE, ...custom.map(fromCustom), ...others];
}

/** A custom crawler is one by its purpose. */
function isAi(known: Known): boolean {
  return AI.includes(known) || (known.operator !== "Google" && ["training", "user fetch"].includes(known.purpose));
}

/** Every crawler that can be kept, Google's first. */
export function listCrawlers(custom: CustomCrawler[] = []): CrawlerFacts[] {
  return everyCrawler(custom).map((known) => {
    const { crawler, operator, purpose, robotsToken } = known;
    const hasOwnRanges = custom.some(({ name, ranges = [] }) => name === crawler.name && ranges.length > 0);
    const publishesAddresses = hasOwnRanges || listsOfClass(crawler.class).length > 0;
    return { name: crawler.name, operator, purpose, robotsToken, publishesAddresses, isAi: isAi(known) };
  });
}

function squash(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, "");
}

function isCustom(name: string, custom: CustomCrawler[]): boolean {
  return custom.some((crawler) => squash(crawler.name) === squash(name));
}

/** A crawler's own name wins over a group's. Purposes leave Google out, since it has reports of its own. */
function crawlersNamed(name: string, all: Known[]): Known[] {
  const wanted = squash(name);
  const meanings: ((known: Known) => boolean)[] = [
    ({ crawler }) => squash(crawler.name) === wanted,
    ({ crawler }) => wanted === "all" || (wanted === "googlebot" && crawler.name.startsWith("Googlebot")),
    (known) => wanted === "ai" && isAi(known),
    ({ operator }) => squash(operator) === wanted,
    ({ operator, purpose }) => operator !== "Google" && squash(purpose) === wanted,
  ];
  return meanings.map((isMeant) => all.filter(isMeant)).find((found) => found.length > 0) ?? [];
}

/** Whether a custom crawler of this name would pass for Google's, or hide a group. */
export function isTakenName(name: string): boolean {
  const groups = ["ai", ...PURPOSES].map(squash);
  return /^googlebot/i.test(name) || groups.includes(squash(name)) || crawlersNamed(name, ALL_GOOGLE).length > 0;
}

function choose(names: string[], custom: CustomCrawler[] | undefined): Known[] {
  const all = everyCrawler(custom);
  const chosen = names
    .flatMap((list) => list.split(","))
    .filter((name) => name.trim() !== "")
    .flatMap((name) => {
      const found = crawlersNamed(name, all);
      if (found.length > 0) return found;
      const others = all.slice(ALL_GOOGLE.length).map(({ crawler }) => crawler.name);
      throw new UsageError(
        `there is no crawler or group "${name.trim()}"; name google, googlebot, ai, all, search, training, user-fetch, ` +
          `an operator such as OpenAI, or one of ${others.join(", ")}; others can be added under customCrawlers`,
        "crawler",
      );
    });
  return all.filter((known) => chosen.includes(known));
}

/**
 * The values of the column `crawler` that a name stands for, in any letter case: a crawler, an operator, a purpose,
 * `googlebot`, `ai` or `all`, or several with commas between them. Refuses an unknown name.
 */
export function resolveCrawlers(name: string, custom?: CustomCrawler[]): string[] {
  return choose([name], custom).map(({ crawler }) => crawler.name);
}

/** What the ledger keeps of a choice: what decides which lines are stored, and no name that could become unknown. */
export function storedChoice({ crawlers, customCrawlers = [] }: CrawlerChoice): CrawlerChoice {
  if (customCrawlers.length === 0) return { crawlers };
  return {
    crawlers: crawlers?.flatMap((list) => list.split(",")).filter((name) => !isCustom(name, customCrawlers)),
    customCrawlers: customCrawlers.map(({ name, token }) => ({ name, token })),
  };
}

const keptByChoice = new WeakMap<CrawlerChoice, Known[]>();

/** In the order in which their claims are tried. */
function keptCrawlers(choice: CrawlerChoice): Known[] {
  let kept = keptByChoice.get(choice);
  if (kept === undefined) {
    const { crawlers = [], customCrawlers = [] } = choice;
    const names = ["google", ...crawlers, ...customCrawlers.map(({ name }) => name)];
    kept = choose(names, customCrawlers).filter((known) => known !== SMARTPHONE);
    keptByChoice.set(choice, kept);
  }
  return kept;
}

/** The crawler that a user agent claims to be. Matching is loose, because impostors and some logs are careless. */
export function identifyCrawler(userAgent: string, choice: CrawlerChoice): Crawler | undefined {
  const match = keptCrawlers(choice).find(({ claim }) => claim.test(userAgent));
  if (match !== DESKTOP) return match?.crawler;
  if (NAME_DROPPED.test(userAgent)) return undefined;
  return (PHONE.test(userAgent) ? SMARTPHONE : DESKTOP).crawler;
}

/** Lower-case text of which every claim holds at least one, in some case. */
export function searchTokens(choice: CrawlerChoice): string[] {
  return [...new Set(keptCrawlers(choice).map(({ searchToken }) => searchToken))];
}

/** The classes of the crawlers that are kept. Refuses an unknown name. */
export function crawlerClasses(choice: CrawlerChoice): string[] {
  return [...new Set(keptCrawlers(choice).map(({ crawler }) => crawler.class))];
}

export function crawlerNames(crawlerClass: string, custom?: CustomCrawler[]): string[] {
  return everyCrawler(custom).flatMap(({ crawler }) => (crawler.class === crawlerClass ? [crawler.name] : []));
}

const URL_FIELD = /(?<=^|[\s"',|])(?:https?:)?\\?\/[^\s"',|;]*/gi;

/** Whether a line that did not parse names a crawler. A visitor who reads /what-is-googlebot must not be kept. */
export function namesCrawler(line: string, choice: CrawlerChoice): boolean {
  return identifyCrawler(line.replace(URL_FIELD, ""), choice) !== undefined;
}
