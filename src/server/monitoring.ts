import { Hono } from "hono";
import { metrics } from "../app/metrics.js";
import { Locked } from "../store/turns.js";
import type { Env } from "./request.js";

/** GET /metrics. During a load it repeats its last answer, because an episode that vanished would count as resolved. */
export function monitoring(): Hono<Env> {
  let last: string | undefined;
  return new Hono<Env>().get("/", async (c) => {
    try {
      last = await metrics(c.var.context, c.req.raw.signal);
    } catch (error) {
      if (!(error instanceof Locked) || last === undefined) throw error;
    }
    return c.body(last, 200, { "Content-Type": "text/plain; version=0.0.4; charset=utf-8" });
  });
}
