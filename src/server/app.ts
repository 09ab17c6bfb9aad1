import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import type { Context } from "../app/context.js";
import { metrics } from "../app/metrics.js";
import { packageFile } from "../package-files.js";
import { commands } from "./commands.js";
import { ApiError, bodyOf, errorResponse } from "./errors.js";
import { explore } from "./explore.js";
import { files } from "./files.js";
import type { Env } from "./request.js";

const api = new Hono<Env>().basePath("/api").route("/", commands).route("/explore", explore);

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

export function createApp(context: Context): Hono<Env> {
  return new Hono<Env>()
    .use(
      secureHeaders({ contentSecurityPolicy: POLICY, strictTransportSecurity: false, referrerPolicy: "same-origin" }),
    )
    .use((c, next) => {
      c.set("context", context);
      return next();
    })
    .get("/healthz", (c) => c.text("ok\n"))
    .get("/metrics", async (c) => c.text(await metrics(context)))
    .route("/", api)
    .all("/api/*", (c) => {
      throw new ApiError("not-found", `there is no route ${c.req.method} ${c.req.path}`);
    })
    .route("/", files(packageFile("dist/web")))
    .onError((error, c) => {
      const body = bodyOf(error);
      if (body.code === "failed" && !c.req.raw.signal.aborted) context.log.error(`${c.req.path}: ${body.error}`);
      return errorResponse(body);
    });
}
