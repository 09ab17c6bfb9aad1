import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import type { Context } from "../app/context.js";
import { packageFile } from "../package-files.js";
import { commands } from "./commands.js";
import { csv } from "./csv.js";
import { bodyOf, errorResponse } from "./errors.js";
import { explore } from "./explore.js";
import { files } from "./files.js";
import { ownHostOnly, ownOriginOnly, tokenOnly } from "./guards.js";
import { monitoring } from "./monitoring.js";
import type { Env } from "./request.js";
import { sql } from "./sql.js";

const api = new Hono<Env>()
  .basePath("/api")
  .route("/", commands)
  .route("/sql", sql)
  .route("/csv", csv)
  .route("/explore", explore);

/** For `hc<Api>("/")` of hono/client. A response that is not `ok` holds an `ErrorBody`. */
export type Api = typeof api;

/** The editor adds style elements as it goes. No script is inline. */
const POLICY = {
  defaultSrc: ["'none'"],
  scriptSrc: ["'self'"],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", "data:"],
  connectSrc: ["'self'"],
  formAction: ["'self'"],
  baseUri: ["'none'"],
  frameAncestors: ["'none'"],
};

export function createApp(context: Context, token?: string): Hono<Env> {
  return new Hono<Env>()
    .use(
      secureHeaders({ contentSecurityPolicy: POLICY, strictTransportSecurity: false, referrerPolicy: "same-origin" }),
    )
    .use(...(token === undefined ? [ownHostOnly] : []), ownOriginOnly)
    .use(async (c, next) => {
      // It would start a download that nobody reads, and so hold the database.
      if (c.req.method === "HEAD" && c.req.path.endsWith("/export")) return c.notFound();
      c.set("context", context);
      return next();
    })
    .get("/healthz", (c) => c.text("ok\n"))
    .route("/", token === undefined ? new Hono() : tokenOnly(token))
    .route("/metrics", monitoring())
    .route("/", api)
    .all("/api/*", (c) => c.notFound())
    .route("/", files(packageFile("dist/web")))
    .notFound((c) => errorResponse({ code: "not-found", error: `there is no route ${c.req.method} ${c.req.path}` }))
    .onError((error, c) => {
      const body = bodyOf(error);
      if (body.code === "failed" && !c.req.raw.signal.aborted) context.log.error(`${c.req.path}: ${body.error}`);
      return errorResponse(body);
    });
}
