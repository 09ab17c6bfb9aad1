import { DAY, isoTime } from "../../src/time.js";
import { blogHits, cloudflareLine } from "./blog.js";
import { caddyLine, recipeHits } from "./recipes.js";
import { nginxLine, shopHits } from "./shop.js";
import { DAYS, FIRST_DAY, type Hit } from "./traffic.js";

const WEEK = 7 * DAY;

function linesBetween(hits: Hit[], from: number, to: number, toLine: (hit: Hit) => string): string {
  return hits
    .filter(({ time }) => time >= from && time < to)
    .map(toLine)
    .join("");
}

/** The text of each sample log, by its path under sample-logs/. */
export function sampleLogs(): Map<string, string> {
  const [shop, blog] = [shopHits(), blogHits()];
  const compact = (time: number): string => isoTime(time).replace(/[-:]|\.000/g, "");
  const logs = new Map<string, string>();
  for (let week = 0; week < DAYS / 7; week++) {
    const from = FIRST_DAY + week * WEEK;
    const name = `cloudflare/${compact(from)}_${compact(from + WEEK)}.log.gz`;
    logs.set(name, linesBetween(blog, from, from + WEEK, cloudflareLine));
  }
  // logrotate runs weekly, and last ran at the start of the final day.
  for (let age = 0; age <= DAYS / 7; age++) {
    const from = FIRST_DAY + (DAYS - 1) * DAY - age * WEEK;
    logs.set(`nginx/access.log${age === 0 ? "" : `.${age}.gz`}`, linesBetween(shop, from, from + WEEK, nginxLine));
  }
  logs.set("caddy/access.log.gz", recipeHits().map(caddyLine).join(""));
  return logs;
}
