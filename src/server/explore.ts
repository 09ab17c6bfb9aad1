// The routes behind the web app's screens, under /api/explore.
import { PassThrough } from "node:stream";
import { pipeline } from "node:stream/promises";
import { ReadableStream } from "node:stream/web";
import { Hono } from "hono";
import { z } from "zod";
import { choices, names, reportQueries } from "../app/explore/choices.js";
import { versionOf } from "../app/explore/memo.js";
import { overview, sections } from "../app/explore/overview.js";
import { episodes, findings } from "../app/explore/problems.js";
import { requests, withAllRequests } from "../app/explore/requests.js";
import { bots, sources } from "../app/explore/sources.js";
import { ORDERS, PURPOSES, REQUEST_SORTS, URL_GROUPS, URL_SORTS, VERIFICATIONS } from "../app/explore/terms.js";
import { urlCrawl, urlListings } from "../app/explore/url.js";
import { urlFolders, urls, withAllUrls } from "../app/explore/urls.js";
import { asLogged, hostName, text, typed } from "../config/values.js";
import { renderStream } from "../render/stream.js";
import type { RowStream } from "../reports/statements.js";
import { ApiError } from "./errors.js";
import { type Env, filtered, parameters } from "./request.js";

const PAGE_ROWS = 200;
const MAX_PAGE_ROWS = 5000;

function oneOf<const Names extends readonly string[]>(names: Names): z.ZodType<Names[number]> {
  return z.enum(names, `must be one of ${names.join(", ")}`);
}

function wholeNumber(most: number): z.ZodType<number> {
  return typed(`a whole number up to ${most}`, (given) => (/^\d+$/.test(given) && +given <= most ? +given : undefined));
}

/** As it is stored, to the letter. */
const exact = z.string("must be given once");
const flag = z.stringbool("must be true or false");

const CHOICE = { folder: exact, directlyIn: exact, search: typed("text", asLogged), purpose: oneOf(PURPOSES) };
const URLS = { ...CHOICE, show: oneOf(URL_GROUPS), sort: oneOf(URL_SORTS), order: oneOf(ORDERS) };
const REQUESTS = {
  ...{ ...CHOICE, url: exact, page: exact, parameter: exact, location: exact, isTimed: flag },
  ...{ verification: oneOf(VERIFICATIONS), claim: text, layer: text, ip: text, episode: text },
  ...{ sort: oneOf(REQUEST_SORTS), order: oneOf(ORDERS) },
};
const PAGE = { limit: wholeNumber(MAX_PAGE_ROWS), offset: wholeNumber(1e12) };
const FORMAT = { format: oneOf(["csv", "xlsx"]) };

function withUrl<T extends { url?: string }>(options: T): T & { url: string } {
  const { url } = options;
  if (url === undefined) throw new ApiError("bad-request", 'the parameter "url" is missing', "url");
  return { ...options, url };
}

/** The rows are read only as fast as the client takes them. A failure after the first byte breaks the download off. */
function download(
  name: string,
  { format = "csv", signal }: { format?: "csv" | "xlsx"; signal: AbortSignal },
  withRows: (take: (rows: RowStream) => Promise<void>) => Promise<void>,
): Promise<Response> {
  return new Promise((resolve, reject) => {
    withRows(async (rows) => {
      const workbook = format === "xlsx" && (await import("../render/workbook/write.js"));
      const bytes = workbook
        ? workbook.workbookBytes({ sheets: [{ ...rows, name, isKept: true }] })
        : renderStream(rows, "csv", { width: Number.POSITIVE_INFINITY, colour: false });
      const headers = {
        "Content-Type": workbook ? workbook.XLSX_TYPE : "text/csv; charset=utf-8",
        "Content-Disposition": `attachment; filename="${name.toLowerCase()}.${format}"`,
      };
      const body = new PassThrough();
      resolve(new Response(ReadableStream.from(body) as BodyInit, { headers }));
      await pipeline(bytes, body, { signal });
    }).catch(reject);
  });
}

export const explore = new Hono<Env>()
  .get("/version", parameters({}), (c) => c.json({ version: versionOf(c.var.context.config.db) }))
  .get("/choices", parameters({ host: hostName }), async (c) =>
    c.json(await choices(c.var.context, c.req.valid("query"))),
  )
  .get("/names", parameters({}), async (c) => c.json(await names(c.var.context, c.req.valid("query"))))
  .get("/overview", filtered({ withPurpose: flag }), async (c) =>
    c.json(await overview(c.var.context, c.req.valid("query"))),
  )
  .get("/sections", filtered({}), async (c) => c.json(await sections(c.var.context, c.req.valid("query"))))
  .get("/episodes", filtered({}), async (c) => c.json(await episodes(c.var.context, c.req.valid("query"))))
  .get("/findings", filtered({}), async (c) => c.json(await findings(c.var.context, c.req.valid("query"))))
  .get("/bots", filtered({}), async (c) => c.json(await bots(c.var.context, c.req.valid("query"))))
  .get("/sources", filtered({}), async (c) => c.json(await sources(c.var.context, c.req.valid("query"))))
  .get("/urls", filtered({ ...URLS, ...PAGE }), async (c) =>
    c.json(await urls(c.var.context, { limit: PAGE_ROWS, ...c.req.valid("query") })),
  )
  .get("/urls/export", filtered({ ...URLS, ...FORMAT }), (c) =>
    download("URLs", c.req.valid("query"), (take) => withAllUrls(c.var.context, c.req.valid("query"), take)),
  )
  .get("/folders", filtered(URLS), async (c) => c.json(await urlFolders(c.var.context, c.req.valid("query"))))
  .get("/requests", filtered({ ...REQUESTS, ...PAGE }), async (c) =>
    c.json(await requests(c.var.context, { limit: PAGE_ROWS, ...c.req.valid("query") })),
  )
  .get("/requests/export", filtered({ ...REQUESTS, ...FORMAT }), (c) =>
    download("Requests", c.req.valid("query"), (take) => withAllRequests(c.var.context, c.req.valid("query"), take)),
  )
  .get("/url", filtered({ url: exact }), async (c) =>
    c.json(await urlCrawl(c.var.context, withUrl(c.req.valid("query")))),
  )
  .get("/url/listings", filtered({ url: exact }), async (c) =>
    c.json(await urlListings(c.var.context, withUrl(c.req.valid("query")))),
  )
  .get("/reports", parameters({}), (c) => c.json(reportQueries(c.var.context.config.queries)));
