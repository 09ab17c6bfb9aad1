// The web app's own files.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { Hono } from "hono";
import { etag } from "hono/etag";
import { getMimeType } from "hono/utils/mime";
import { ApiError } from "./errors.js";

/** They are read once, so no request names a file, and an upgrade under a running server mixes no versions. */
export function files(folder: string): Hono {
  const found = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const names = found.filter((name) => extname(name) !== "");
  const bodies = new Map(names.map((name) => [`/${name.replaceAll("\\", "/")}`, readFileSync(join(folder, name))]));
  return new Hono().get("*", etag(), (c) => {
    // An address without an extension is one of the app's screens.
    const path = extname(c.req.path) === "" ? "/index.html" : c.req.path;
    const body = bodies.get(path);
    if (body === undefined) throw new ApiError("not-found", `there is no ${c.req.path}`);
    return c.body(new Uint8Array(body), 200, {
      "Content-Type": getMimeType(path) ?? "application/octet-stream",
      "Cache-Control": "no-cache",
    });
  });
}
