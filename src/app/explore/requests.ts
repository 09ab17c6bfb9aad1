// The requests behind any number.
import { UsageError } from "../../errors.js";
import type { Scoped } from "../../reports/scope.js";
import { type RowStream, streamScript } from "../../reports/statements.js";
import type { Parameters } from "../../store/store.js";
import type { Context } from "../context.js";
import type { ScopeOptions } from "../scope.js";
import { episodesOf } from "./problems.js";
import { compose, type Page, Question } from "./question.js";
import { headFor, remembered, withFilter } from "./screen.js";
import type { Order, Purpose, RequestSort, UrlChoice, Verification } from "./terms.js";
import { keysOf } from "./url-keys.js";

interface RequestChoice extends ScopeOptions, UrlChoice {
  url?: string;
  /** A path, with any query. */
  page?: string;
  /** The name of a query parameter. */
  parameter?: string;
  /** Whether its response time was logged. */
  isTimed?: boolean;
  purpose?: Purpose;
  /** All stored requests with this verdict, in place of the crawl. */
  verification?: Verification;
  /** The crawler that a request names. */
  claim?: string;
  layer?: string;
  ip?: string;
  /** The target of a redirect, or `none`. */
  location?: string;
  /** An episode's id. Its evidence takes the place of all filters but the host. */
  episode?: string;
}

export interface RequestOptions extends RequestChoice {
  sort?: RequestSort;
  order?: Order;
}

interface Hour {
  hour: number;
  requests: number;
}

/** Makes the query `name` over the chosen requests. */
type Over = (name: string, parts?: Record<string, string>, values?: Record<string, number>) => Question;

/** The choices that only the rows themselves can answer. */
const OF_ROWS: Record<Exclude<keyof RequestChoice, keyof ScopeOptions>, true> = {
  ...{ url: true, page: true, parameter: true, folder: true, directlyIn: true, search: true, purpose: true },
  ...{ verification: true, claim: true, layer: true, ip: true, location: true, isTimed: true, episode: true },
};

function ofRows(choice: RequestChoice): Parameters {
  return Object.fromEntries(Object.entries(choice).filter(([name, value]) => name in OF_ROWS && value !== undefined));
}

async function withRequests<T>(
  context: Context,
  choice: RequestChoice,
  work: (db: Scoped, over: Over) => Promise<T>,
): Promise<T> {
  const { host, timezone, signal, episode, url, verification } = choice;
  if (episode === undefined) {
    const counted = verification === undefined || undefined;
    const values = { ...ofRows(choice), counted };
    return withFilter(context, choice, {}, async (db) => {
      const keys = url !== undefined && counted ? await keysOf(db, url) : {};
      const statement = compose("requests", { conditions: compose("url-conditions"), ...keys });
      return work(
        db,
        (name, parts, more) => new Question(compose(name, { statement, ...parts }), { ...values, ...more }),
      );
    });
  }
  const found = (await episodesOf(context, { host, timezone, signal })).alerts.find(({ id }) => id === episode);
  if (found === undefined)
    throw new UsageError(`no episode has the id "${episode}"; late logs can change an id`, "episode");
  const evidence = found.sql.replace(/\nORDER BY ts$/, "");
  const over: Over = (name, parts, values) => new Question(compose(name, parts), values, evidence);
  return withFilter(context, { host, timezone, signal, days: "all" }, {}, (db) => work(db, over));
}

const hoursOf = remembered("request hours", (context, choice: RequestChoice) => {
  const needsRows = Object.keys(ofRows(choice)).length > 0;
  return withRequests(context, choice, (db, over) => over(needsRows ? "request-hours" : "summed-hours").rows<Hour>(db));
});

function orderOf({ sort = "ts", order = "desc", episode }: RequestOptions): { order: string } {
  return { order: `${episode === undefined ? sort : "ts"} ${order.toUpperCase()}` };
}

/** The hours that hold a page of rows in order of time, and where in them it starts. Sorting only those is quick. */
function windowOf(hours: Hour[], { limit = 0, offset = 0 }: Page) {
  let [passed, skipped] = [0, 0];
  const within: number[] = [];
  for (const { hour, requests } of hours) {
    if (passed + requests <= offset) skipped += requests;
    else if (passed < offset + limit) within.push(hour);
    passed += requests;
  }
  const bounds = { firstHour: Math.min(...within), lastHour: Math.max(...within) };
  return within.length === 0 ? undefined : { bounds, offset: offset - skipped };
}

export async function requests(context: Context, options: RequestOptions & Page) {
  const { sort = "ts", order, limit, offset, ...choice } = options;
  const hours = await hoursOf(context, choice);
  const total = hours.reduce((sum, hour) => sum + hour.requests, 0);
  return withRequests(context, choice, async (db, over) => {
    const all = over("ordered-requests", orderOf(options));
    const near = sort === "ts" ? windowOf(order === "asc" ? hours.toReversed() : hours, options) : undefined;
    const page = near ? over("ordered-requests", orderOf(options), near.bounds) : all;
    const rows = (offset ?? 0) < total ? await page.rows(db, { limit, offset: near?.offset ?? offset }) : [];
    return { head: headFor(db), total, rows, sql: all.shown };
  });
}

/** All the rows, which are made while `take` reads them. */
export function withAllRequests(context: Context, options: RequestOptions, take: (rows: RowStream) => Promise<void>) {
  return withRequests(context, options, async (db, over) =>
    take(await streamScript(db, over("ordered-requests", orderOf(options)).shown)),
  );
}
