// The routes that give what a command prints as JSON.
import { Hono } from "hono";
import { alerts } from "../app/alerts.js";
import { diagnose } from "../app/diagnose.js";
import { report, url } from "../app/report.js";
import { readStatus } from "../app/status.js";
import * as values from "../config/values.js";
import { listReports } from "../reports/catalogue.js";
import { parseTypedTime } from "../time.js";
import { ApiError } from "./errors.js";
import { type Env, filtered, parameters, rowLimit } from "./request.js";

const { text, day, hostName, timezone, oneOrMore } = values;

function timeOf(at: string | undefined, zone: string): number | undefined {
  const time = at === undefined ? undefined : parseTypedTime(at, zone);
  if (at === undefined || time !== undefined) return time;
  throw new ApiError("bad-request", `the parameter "at" must be a time such as 2026-11-02T22:00Z, not "${at}"`, "at");
}

export const commands = new Hono<Env>()
  .get("/reports", parameters({}), (c) => c.json(listReports(c.var.context.config.queries)))
  .get("/reports/:name", filtered({ against: day, limit: rowLimit, table: text }), async (c) => {
    const name = c.req.param("name");
    const names = listReports(c.var.context.config.queries).map((each) => each.name);
    if (!names.includes(name)) {
      throw new ApiError("not-found", `there is no report "${name}"; the reports are ${names.join(", ")}`);
    }
    return c.json(await report(c.var.context, { ...c.req.valid("query"), name }));
  })
  .get(
    "/url",
    parameters({ url: text, host: hostName, from: day, to: day, timezone, crawler: text, limit: rowLimit }),
    async (c) => {
      const { url: wanted, ...options } = c.req.valid("query");
      if (wanted === undefined) throw new ApiError("bad-request", 'the parameter "url" is missing', "url");
      return c.json(await url(c.var.context, wanted, options));
    },
  )
  .get("/diagnose", filtered({ check: oneOrMore(text), limit: rowLimit }), async (c) => {
    const { check, ...options } = c.req.valid("query");
    return c.json(await diagnose(c.var.context, { ...options, checks: check }));
  })
  .get("/alerts", parameters({ host: hostName, at: text }), async (c) => {
    const { at, ...options } = c.req.valid("query");
    const found = await alerts(c.var.context, { ...options, at: timeOf(at, c.var.context.config.timezone) });
    return c.json(found.alerts);
  })
  .post("/alerts/:id/ack", parameters({}), async (c) => {
    const id = c.req.param("id");
    await alerts(c.var.context, { ...c.req.valid("query"), ack: id });
    return c.json({ acknowledged: id });
  })
  .get("/status", parameters({}), async (c) => {
    const { config, withStore } = c.var.context;
    return c.json(await withStore("read", (store) => readStatus(store, config)));
  });
