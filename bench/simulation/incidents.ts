// One incident for each rule, planted in an ordinary site.
import type { Dice } from "../../scripts/dice.js";
import type { RuleName } from "../../src/alerts/catalogue.js";
import { DAY, HOUR, MINUTE } from "../../src/time.js";
import { type Request, SMALL_SECTION } from "./site.js";

export interface Planted {
  rule: RuleName;
  name: string;
  length: number;
  /** What becomes of a request or a visit while it lasts. Undefined leaves it out of the log. */
  change(request: Request, dice: Dice, elapsed: number): Request | undefined;
  /** Google comes less and less while it lasts. */
  backsOff?: boolean;
  /** The episode must name it. */
  section?: string;
}

function when(
  applies: (request: Request, dice: Dice, elapsed: number) => boolean,
  answer: Partial<Request>,
): Planted["change"] {
  return (request, dice, elapsed) => (applies(request, dice, elapsed) ? { ...request, ...answer } : request);
}

const isRobots = ({ url }: Request): boolean => url === "/robots.txt";
const isNotRobots = (request: Request): boolean => !isRobots(request);
const isCrawl = (request: Request): boolean => isNotRobots(request) && !request.visitor;
const isPage = ({ page }: Request): boolean => page !== undefined;
const inSection = ({ page = 1 }: Request): boolean => page % 3 === 0;

export const SHORT_OUTAGE: Planted = {
  rule: "server-errors",
  name: "every answer is 503 for 20 minutes",
  length: 20 * MINUTE,
  change: when(() => true, { status: 503 }),
};

export const SMALL_SECTIONS = [404, 500].map(
  (status): Planted => ({
    rule: status === 404 ? "pages-gone" : "server-errors",
    name: `a folder with 2% of the crawl is ${status} for 2 days`,
    length: 2 * DAY,
    change: when(({ url }) => url.startsWith(SMALL_SECTION), { status }),
    section: SMALL_SECTION,
  }),
);

export const INCIDENTS: Planted[] = [
  {
    rule: "server-errors",
    name: "all but robots.txt is 503 for 6 hours",
    length: 6 * HOUR,
    change: when(isNotRobots, { status: 503 }),
    backsOff: true,
  },
  {
    rule: "server-errors",
    name: "down 5 minutes in every 90, for 2 days",
    length: 2 * DAY,
    change: when((request, _, elapsed) => isNotRobots(request) && elapsed % (90 * MINUTE) < 5 * MINUTE, {
      status: 502,
    }),
  },
  {
    rule: "rate-limited",
    name: "half of the crawl gets 429 for 2 hours a day, for 5 days",
    length: 5 * DAY,
    change: when((request, dice, elapsed) => isCrawl(request) && elapsed % DAY < 2 * HOUR && dice.next() < 0.5, {
      status: 429,
    }),
  },
  {
    rule: "rate-limited",
    name: "half get 429 for 12 hours",
    length: 12 * HOUR,
    change: when((request, dice) => isNotRobots(request) && dice.next() < 0.5, { status: 429 }),
    backsOff: true,
  },
  {
    rule: "timeouts",
    name: "half time out for 12 hours",
    length: 12 * HOUR,
    change: when((request, dice) => isNotRobots(request) && dice.next() < 0.5, { status: 499 }),
    backsOff: true,
  },
  { rule: "blocked", name: "every page is 403 for 12 hours", length: 12 * HOUR, change: when(isPage, { status: 403 }) },
  {
    rule: "pages-gone",
    name: "a third of the pages are 404 for 2 days",
    length: 2 * DAY,
    change: when(inSection, { status: 404 }),
  },
  {
    rule: "robots-unavailable",
    name: "robots.txt is 503 for a day",
    length: DAY,
    change: when(isRobots, { status: 503 }),
  },
  {
    rule: "persistent-failures",
    name: "5 pages are 500 for 4 days",
    length: 4 * DAY,
    change: when(({ page = 0 }) => page >= 10 && page < 15, { status: 500 }),
  },
  {
    rule: "key-url-failing",
    name: "the home page is 404 for 2 days",
    length: 2 * DAY,
    change: when(({ url }) => url === "/", { status: 404 }),
  },
  { rule: "pages-redirected", name: "every page is 302 for a day", length: DAY, change: when(isPage, { status: 302 }) },
  { rule: "robots-changed", name: "robots.txt shrinks for a day", length: DAY, change: when(isRobots, { bytes: 26 }) },
  {
    rule: "error-page-200",
    name: "every page has one size for a day",
    length: DAY,
    change: when(isPage, { status: 200, bytes: 2100 }),
  },
  {
    rule: "slow-responses",
    name: "answers take 6 times as long for 12 hours",
    length: 12 * HOUR,
    change: (request) => ({ ...request, durationMs: 6 * (request.durationMs ?? 100) }),
  },
  {
    rule: "crawl-drop",
    name: "a tenth of the crawl for 3 days",
    length: 3 * DAY,
    change: (request, dice) => (request.visitor || dice.next() < 0.1 ? request : undefined),
  },
  {
    rule: "crawl-drop",
    name: "no crawl for 12 hours",
    length: 12 * HOUR,
    change: (request) => (request.visitor ? request : undefined),
  },
  { rule: "logs-missing", name: "a day's log is lost", length: DAY, change: () => undefined },
];
