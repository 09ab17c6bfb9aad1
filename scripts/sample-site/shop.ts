// A shop on nginx. It has an outage, and a scraper that calls itself Googlebot.
import { DAY, isoTime, SECOND } from "../../src/time.js";
import { Dice } from "../dice.js";
import {
  AGENTS,
  arrivals,
  type Client,
  DAYS,
  FIRST_DAY,
  google,
  googlebot,
  type Hit,
  hit,
  type Resource,
  revalidated,
  served,
  visitor,
  within,
} from "./traffic.js";

export const SHOP = "shop.example.com";
export const OUTAGE = { from: "2026-11-17T09:40Z", to: "2026-11-17T13:10Z" };
export const IMPOSTOR = { ip: "203.0.113.66", from: "2026-11-10", to: "2026-11-13" };
/** Google comes less after the outage, and returns to its usual rate over this time. */
const THROTTLED_MS = 3 * DAY;

const CATEGORIES = ["tents", "backpacks", "boots", "jackets", "stoves", "lanterns", "hammocks", "poles"];
const MODELS = ["alpine", "ridge", "summit", "fjord", "tundra", "canyon", "meadow", "glacier"];
const FACETS = ["colour=green", "colour=red", "sort=price", "page=2", "page=3"];
const HTML = "text/html";

type Catalogue = Record<"home" | "robots" | "sitemap", Resource> &
  Record<"listings" | "products" | "images" | "assets" | "manuals" | "moved" | "retired", Resource[]>;

function createCatalogue(dice: Dice): Catalogue {
  const names = ["2", "3", "lite", "pro", "trek", "ultra"].flatMap((line) =>
    MODELS.flatMap((model) => CATEGORIES.map((category) => `${model}-${category.slice(0, -1)}-${line}`)),
  );
  const moved = names.slice(0, 12).map((name) => `/shop/${name}.html`);
  const retired = CATEGORIES.slice(0, 5).map((category) => `/products/classic-${category.slice(0, -1)}`);
  return {
    home: served(dice, "/", HTML, 18, 90),
    robots: served(dice, "/robots.txt", "text/plain", 0.2, 2),
    sitemap: served(dice, "/sitemap.xml", "text/xml", 9, 120),
    listings: ["", ...FACETS.map((facet) => `?${facet}`)].flatMap((query) =>
      CATEGORIES.map((category) => served(dice, `/category/${category}${query}`, HTML, 32, 310)),
    ),
    products: names.map((name) => served(dice, `/products/${name}`, HTML, 24, 180)),
    images: names.slice(0, 120).map((name) => served(dice, `/images/${name}.jpg`, "image/jpeg", 85, 12)),
    assets: [
      served(dice, "/assets/shop.js", "text/javascript", 64, 6),
      served(dice, "/assets/shop.css", "text/css", 14, 4),
    ],
    manuals: CATEGORIES.map((category) => served(dice, `/manuals/${category}-care.pdf`, "application/pdf", 420, 40)),
    moved: moved.map((url): Resource => ({ url, status: 301, type: HTML, bytes: 162, ms: 3 })),
    retired: retired.map((url): Resource => ({ url, status: 404, type: HTML, bytes: 4120, ms: 45 })),
  };
}

function isThrottled(dice: Dice, time: number): boolean {
  const since = time - Date.parse(OUTAGE.to);
  return since > 0 && dice.next() < 0.55 * (1 - since / THROTTLED_MS);
}

export function shopHits(): Hit[] {
  const dice = new Dice(1);
  const site = createCatalogue(dice);
  const hits: Hit[] = [];
  const add = (time: number, client: Client, resource: Resource, referer?: string): number =>
    hits.push(hit(dice, time, client, resource, referer));
  /** The last fifth of the range goes on sale bit by bit, which gives Google something to discover. */
  const product = (time: number): Resource =>
    dice.favour(site.products.slice(0, site.products.length * (0.8 + (0.2 * (time - FIRST_DAY)) / (DAYS * DAY))));

  for (const time of arrivals(dice, 720, 0.3)) {
    if (isThrottled(dice, time)) continue;
    const kind = dice.next();
    if (kind < 0.02) add(time, googlebot(dice), site.home);
    else if (kind < 0.045) add(time, googlebot(dice), dice.pick(site.moved));
    else if (kind < 0.06) add(time, googlebot(dice), dice.favour(site.retired));
    else if (kind < 0.065) add(time, googlebot(dice), revalidated(dice, dice.pick(site.manuals), 0.7));
    else if (kind < 0.08) add(time, google(dice, AGENTS.ads), product(time));
    else if (kind < 0.11) add(time, google(dice, AGENTS.store), product(time));
    else if (kind < 0.13) add(time, google(dice, AGENTS.other), product(time));
    else if (kind < 0.27) add(time, google(dice, AGENTS.image), revalidated(dice, dice.favour(site.images), 0.5));
    else {
      const client = googlebot(dice);
      const page = kind < 0.45 ? dice.favour(site.listings) : revalidated(dice, product(time), 0.2);
      add(time, client, page);
      if (page.status !== 200 || dice.next() > 0.06) continue;
      for (const asset of site.assets) add(time + 2 * SECOND, client, asset, `https://${SHOP}${page.url}`);
    }
  }
  for (const time of arrivals(dice, 5, 0)) add(time, google(dice, AGENTS.plain), site.robots);
  for (const time of arrivals(dice, 2, 0)) add(time, google(dice, AGENTS.plain), site.sitemap);
  for (const time of arrivals(dice, 260, 0.7)) add(time, visitor(dice), dice.next() < 0.3 ? site.home : product(time));
  for (const time of arrivals(dice, 300, 0)) {
    if (within(time, IMPOSTOR)) add(time, { ip: IMPOSTOR.ip, agent: AGENTS.plain }, dice.pick(site.products));
  }

  // nginx still serves files from disk while the application behind it is down.
  const fails = ({ time, type, status }: Hit): boolean => within(time, OUTAGE) && type === HTML && status !== 301;
  return hits
    .map((entry) => (fails(entry) ? { ...entry, status: 503, bytes: 190, ms: dice.between(2800, 3200) } : entry))
    .sort((a, b) => a.time - b.time);
}

/** nginx's combined format with `$host` first and `rt=$request_time` last. */
export function nginxLine({ time, ip, url, status, bytes, referer, agent, ms }: Hit): string {
  const [, day, month, year] = new Date(time).toUTCString().split(" ");
  const stamp = `${day}/${month}/${year}:${isoTime(time).slice(11, 19)} +0000`;
  const request = `"GET ${url} HTTP/1.1" ${status} ${bytes}`;
  return `${SHOP} ${ip} - - [${stamp}] ${request} "${referer ?? "-"}" "${agent}" rt=${(ms / SECOND).toFixed(3)}\n`;
}
