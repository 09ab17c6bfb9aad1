// The routes behind the web app's screens, under /api/explore.
import { Hono } from "hono";
import type { Env } from "./request.js";

export const explore = new Hono<Env>();
