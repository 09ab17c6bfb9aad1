// A recipe site on Caddy. It moved its recipes to new URLs, with a few mistakes, and AI bots read it.

import { Dice } from "../dice.js";
import {
  AGENTS,
  arrivals,
  type Client,
  google,
  googlebot,
  type Hit,
  hit,
  type Resource,
  revalidated,
  served,
  visitor,
} from "./traffic.js";

export const RECIPES = "recipes.example.com";
export const MOVE = "2026-11-09";

const HTML = "text/html; charset=utf-8";
const FOODS = ["lentil", "mushroom", "pumpkin", "chickpea", "tomato", "leek", "barley", "fennel"];
const DISHES = ["soup", "stew", "curry", "pie", "salad"].flatMap((dish) => FOODS.map((food) => `${food}-${dish}`));

/** The most popular first. Google has not come for the last few, which lie deep in the site. */
export const MOVED = DISHES.map((dish, index) => ({ old: `/recipe/${101 + index}`, url: `/recipes/${dish}` }));
export const UNCRAWLED = 5;
/** Its page was never made. */
export const MISSING = "/recipes/tomato-soup";

/** What some old URLs answer in place of a 301 to their new one. */
const MISTAKES: Record<string, [status: number, location?: string]> = {
  "/recipe/102": [404],
  "/recipe/108": [301, "/"],
  "/recipe/110": [301, "/recipes/lentil-stew"],
  "/recipe/112": [200],
  "/recipe/114": [302, "/recipes/leek-stew"],
  "/recipe/116": [301, "/recipes/fennel-stew/"],
};

export const COLLECTIONS = ["one-pot", "no-stove", "winter"].map((name) => `/collections/${name}`);
export const TAGS = ["vegan", "quick"].map((name) => `/tag/${name}`);
export const PHOTOS = FOODS.map((food) => `/photos/${food}.webp`);
/** Last year's campaigns, to which nothing links any more. */
export const ORPHANS = ["/offers/stove-giveaway", "/offers/autumn-menu"];

/** Addresses that are reserved for examples. The sample's own lists of ranges vouch for the first three. */
export const AI_BOTS = [
  { name: "GPTBot", list: "gptbot", ip: "203.0.113.129", perDay: 14 },
  { name: "OAI-SearchBot", list: "searchbot", ip: "203.0.113.130", perDay: 4 },
  { name: "ChatGPT-User", list: "chatgpt-user", ip: "203.0.113.131", perDay: 2 },
  { name: "meta-externalagent", ip: "203.0.113.132", perDay: 6 },
  { name: "Bytespider", ip: "203.0.113.133", perDay: 9 },
];

const REFERERS = [...Array(12).fill("https://www.google.com/"), "https://www.bing.com/", "https://chatgpt.com/"];

export function recipeHits(): Hit[] {
  const dice = new Dice(3);
  const hits: Hit[] = [];
  const resources = new Map<string, Resource>();
  const hasMoved = (time: number): boolean => time >= Date.parse(`${MOVE}T00:00Z`);

  function answer(time: number, url: string): Resource {
    const [type, kB] = url.endsWith(".webp")
      ? ["image/webp", 90]
      : url.endsWith(".txt")
        ? ["text/plain", 0.1]
        : [HTML, 18];
    const page = resources.get(url) ?? served(dice, url, type, kB, 80);
    resources.set(url, page);
    const target = MOVED.find(({ old }) => old === url)?.url ?? /^(\/recipes\/.*)\/$/.exec(url)?.[1];
    const [status, location] =
      url === MISSING ? [404] : target && hasMoved(time) ? (MISTAKES[url] ?? [301, target]) : [200];
    return status === 200 ? page : { ...page, status, location, bytes: location ? 0 : 900, ms: 6 };
  }

  /** Follows redirects, as crawlers and browsers do. */
  function fetch(time: number, client: Client, url: string, referer?: string): void {
    const resource = answer(time, url);
    hits.push(
      hit(
        dice,
        time,
        client,
        client.agent.includes("Googlebot") ? revalidated(dice, resource, 0.2) : resource,
        referer,
      ),
    );
    if (resource.location) fetch(time + 1000, client, resource.location, referer);
  }

  /** After the move, links and search results change to the new URLs over some weeks. */
  function recipe(time: number): string {
    const { old, url } = dice.favour(MOVED.slice(0, -UNCRAWLED));
    return hasMoved(time) && url !== MISSING && dice.next() < 0.6 ? url : old;
  }

  for (const time of arrivals(dice, 45, 0.3)) {
    const kind = dice.next();
    const others = ["/", ...COLLECTIONS, ...TAGS, ...ORPHANS, `${COLLECTIONS[0]}?sort=new`, "/?utm_source=newsletter"];
    if (kind < 0.08) fetch(time, google(dice, AGENTS.image), dice.pick(PHOTOS));
    else fetch(time, googlebot(dice), kind < 0.4 ? dice.favour(others) : recipe(time));
  }
  for (const time of arrivals(dice, 2, 0)) fetch(time, google(dice, AGENTS.plain), "/robots.txt");
  for (const time of arrivals(dice, 40, 0.6)) {
    const url = dice.next() < 0.1 ? dice.pick(["/", ...ORPHANS.slice(1)]) : recipe(time);
    fetch(time, visitor(dice), url, dice.pick(REFERERS));
  }
  for (const { name, ip, perDay } of AI_BOTS) {
    const bot = { ip, agent: `Mozilla/5.0 (compatible; ${name}/1.0)` };
    for (const time of arrivals(dice, perDay, 0)) {
      if (name !== "Bytespider") fetch(time, bot, recipe(time));
      else hits.push(hit(dice, time, bot, { url: recipe(time), status: 403, bytes: 0, type: HTML, ms: 1 }));
    }
  }
  return hits.sort((a, b) => a.time - b.time);
}

/** One record of Caddy's access log. */
export function caddyLine({ time, ip, url, status, bytes, type, location, referer, agent, ms }: Hit): string {
  const headers = { "User-Agent": [agent], ...(referer && { Referer: [referer] }) };
  const record = {
    ts: time / 1000,
    logger: "http.log.access",
    msg: "handled request",
    request: { remote_ip: ip, proto: "HTTP/2.0", method: "GET", host: RECIPES, uri: url, headers, tls: {} },
    duration: ms / 1000,
    size: bytes,
    status,
    resp_headers: location ? { Location: [location] } : { "Content-Type": [type] },
  };
  return `${JSON.stringify(record)}\n`;
}
