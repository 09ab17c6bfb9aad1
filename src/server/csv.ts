// POST /api/csv, for a table that a screen puts together from several answers.
import { Hono } from "hono";
import { validator } from "hono/validator";
import { z } from "zod";
import { csvBody, csvHead } from "../render/csv.js";
import { ApiError } from "./errors.js";
import type { Env } from "./request.js";
import { limitedBody, MEDIA_TYPES } from "./sql.js";

const BODY = z.object({ rows: z.array(z.record(z.string(), z.union([z.string(), z.number(), z.null()]))) });

const body = validator("json", (value) => {
  const { data } = BODY.safeParse(value);
  if (data === undefined) throw new ApiError("bad-request", 'the parameter "rows" must be a list of objects', "rows");
  return data;
});

export const csv = new Hono<Env>().post("/", limitedBody, body, async (c) => {
  const { rows } = c.req.valid("json");
  const columns = Object.keys(rows[0] ?? {});
  return c.text((await csvHead(columns)) + (await csvBody(rows, columns)), 200, { "Content-Type": MEDIA_TYPES.csv });
});
