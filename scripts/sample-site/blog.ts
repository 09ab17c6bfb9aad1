// A blog behind Cloudflare. A new firewall rule shuts Googlebot out of its guides, and nobody has noticed yet.
import { isoTime } from "../../src/time.js";
import { Dice } from "../dice.js";
import { AGENTS, arrivals, google, googlebot, type Hit, hit, revalidated, served, visitor, within } from "./traffic.js";

export const BLOG = "blog.example.com";
export const BLOCK = { from: "2026-11-27T15:00Z", to: "2026-12-01", path: "/guides/" };

const PLACES = ["alps", "ardennes", "pyrenees", "dolomites", "highlands", "tatras", "vosges", "cairngorms"];
const HTML = "text/html; charset=utf-8";

export function blogHits(): Hit[] {
  const dice = new Dice(2);
  const home = served(dice, "/", HTML, 12, 60);
  const posts = PLACES.flatMap((place) => [
    ...["hiking", "camping", "packing-for", "winter-in"].map((topic) => `${BLOCK.path}${topic}-the-${place}`),
    ...["spring", "summer", "autumn"].map((season) => `/stories/${place}-in-${season}`),
  ]).map((url) => served(dice, url, HTML, 21, 110));
  const photos = PLACES.map((place) => served(dice, `/photos/${place}.webp`, "image/webp", 140, 25));
  const style = served(dice, "/theme.css", "text/css", 9, 10);
  const feed = served(dice, "/feed.xml", "application/rss+xml", 16, 70);
  const robots = served(dice, "/robots.txt", "text/plain", 0.4, 10);

  const hits: Hit[] = [];
  for (const time of arrivals(dice, 150, 0.3)) {
    const kind = dice.next();
    const post = dice.favour(posts);
    if (kind < 0.05) hits.push(hit(dice, time, googlebot(dice), home));
    else if (kind < 0.08) hits.push(hit(dice, time, google(dice, AGENTS.plain), feed));
    else if (kind < 0.13) hits.push(hit(dice, time, googlebot(dice), style, `https://${BLOG}${post.url}`));
    else if (kind < 0.25)
      hits.push(hit(dice, time, google(dice, AGENTS.image), revalidated(dice, dice.pick(photos), 0.5)));
    else if (within(time, BLOCK) && post.url.startsWith(BLOCK.path)) {
      hits.push({ ...hit(dice, time, googlebot(dice), { ...post, status: 403, bytes: 4510, ms: 8 }), blocked: true });
    } else hits.push(hit(dice, time, googlebot(dice), revalidated(dice, post, 0.3)));
  }
  for (const time of arrivals(dice, 3, 0)) hits.push(hit(dice, time, google(dice, AGENTS.plain), robots));
  for (const time of arrivals(dice, 110, 0.6)) hits.push(hit(dice, time, visitor(dice), dice.favour(posts)));
  return hits.sort((a, b) => a.time - b.time);
}

/** One record of Cloudflare Logpush's `http_requests`. */
export function cloudflareLine({ time, ip, url, status, bytes, type, referer, agent, ms, blocked }: Hit): string {
  const record = {
    ClientIP: ip,
    ClientRequestHost: BLOG,
    ClientRequestMethod: "GET",
    ClientRequestProtocol: "HTTP/2",
    ClientRequestReferer: referer ?? "",
    ClientRequestScheme: "https",
    ClientRequestSource: "eyeball",
    ClientRequestURI: url,
    ClientRequestUserAgent: agent,
    EdgeEndTimestamp: isoTime(time + ms),
    EdgeResponseBytes: bytes,
    EdgeResponseContentType: type,
    EdgeResponseStatus: status,
    EdgeStartTimestamp: isoTime(time),
    OriginResponseStatus: blocked ? 0 : status,
    RayID: `9a1c0${time.toString(16)}`,
    SecurityAction: blocked ? "block" : "",
  };
  return `${JSON.stringify(record)}\n`;
}
