// One URL.
import { givenViews, loadJoins } from "../../reports/joins/joins.js";
import type { Scoped } from "../../reports/scope.js";
import { query } from "../../store/queries.js";
import type { Row } from "../../store/store.js";
import type { ScopeOptions } from "../scope.js";
import { compose, Question, type Table } from "./question.js";
import { headFor, remembered, withFilter } from "./screen.js";
import { timelineOf, withCoverage } from "./steps.js";
import { keysOf } from "./url-keys.js";

/** Google follows no more. */
const MAX_HOPS = 10;
const ROWS = 100;

type UrlOptions = ScopeOptions & { url: string };

export interface UrlSummary
  extends Record<"requests" | "errors", number>,
    Record<"first_crawl" | "last_crawl", string> {
  host: string | null;
  last_status: number | null;
  last_response: string;
  failing: boolean;
  last_good_answer: string | null;
  hours_between_crawls: number | null;
  segment: string | null;
}

export interface CrawlerAnswers extends Record<"crawler" | "step" | "answer", string> {
  /** True for a crawler that is no part of the selected crawl. */
  is_other: boolean;
  requests: number;
}

interface LastAnswer extends Record<"location" | "next_host" | "next_url", string | null> {
  status: number | null;
  outcome: string;
  last_crawl: string;
}

export interface Hop {
  host: string | null;
  url: string;
  /** Undefined if the crawler never requested it. */
  answer?: LastAnswer;
  /** True if the path has been here before. A log shows a redirect from http to https so too. */
  isRepeat: boolean;
}

async function redirectPath(db: Scoped, start: Pick<Hop, "host" | "url">): Promise<Hop[]> {
  const hops: Hop[] = [];
  for (let { host, url } = start; hops.length <= MAX_HOPS; ) {
    const isRepeat = hops.some((hop) => hop.host === host && hop.url === url);
    const [answer] = isRepeat
      ? []
      : await new Question(compose("hop", await keysOf(db, url)), { url, host }).rows<LastAnswer>(db);
    hops.push({ host, url, answer, isRepeat });
    if (answer?.outcome !== "redirect" || answer.next_url === null) break;
    [host, url] = [answer.next_host, answer.next_url];
  }
  return hops;
}

function valuesFor(url: string): Record<string, string | number> {
  return { url, path: url.split("?")[0] ?? url, limit: ROWS };
}

export const urlCrawl = remembered("url", (context, options: UrlOptions) =>
  withFilter(context, options, {}, async (db) => {
    const { url } = options;
    const timeline = timelineOf(db);
    const { minutes, origin } = timeline;
    const keys = await keysOf(db, url);
    const values = { ...valuesFor(url), minutes, origin };
    const keep = new Question(compose("keep-url-rows", keys), values);
    await keep.rows(db);
    async function read<T = Row>(sql: string): Promise<Table<T>> {
      const table = await new Question(sql, values).table<T>(db);
      return { ...table, sql: `${keep.shown};\n${table.sql}` };
    }
    const summary = await read<UrlSummary>(query("url/summary"));
    const answers = await read(query("url/answers"));
    const [first] = summary.rows;
    const redirects = first !== undefined && /^Moved/.test(first.last_response);
    return {
      head: headFor(db),
      summary,
      answers,
      timeline: {
        minutes,
        steps: await withCoverage(db, timeline),
        ...(await read<CrawlerAnswers>(compose("url-crawlers", keys))),
      },
      path: redirects ? await redirectPath(db, { host: first.host, url }) : [],
      visits: await new Question(compose("url-visits"), values).table(db),
    };
  }),
);

/** Its variants, and what the joined files say of it. Both can take far longer than the rest. A file that was not given is null. */
export const urlListings = remembered("url listings", (context, options: UrlOptions) =>
  withFilter(context, options, {}, async (db) => {
    const { url } = options;
    const { files, host } = db.scope;
    const given = givenViews(files, host).filter((view) => view !== "redirect_map");
    const notes = await loadJoins(db, files, { host, url, only: given });
    const read = async (view: string, name: string): Promise<Table | null> =>
      given.includes(view) ? new Question(query(name), valuesFor(url)).table(db) : null;
    return {
      head: headFor(db),
      notes,
      variants: await new Question(
        compose("near-urls", { statement: query("url/variants"), ...(await keysOf(db, url)) }),
        valuesFor(url),
      ).table(db),
      sitemap: await read("sitemap", "url/sitemap"),
      robots: await read("robots", "url/robots"),
      siteCrawl: await read("site_crawl", "url/site-crawl"),
      clicks: await read("search_performance", "explore/url-clicks"),
    };
  }),
);
