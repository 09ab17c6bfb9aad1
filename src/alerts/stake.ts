// How many visits from search an open episode puts at stake.
import type { Connection } from "../store/connection.js";
import { fillIn, query } from "../store/queries.js";
import type { Episode } from "./episode.js";

/** These are about the crawl of the whole host, whatever URL shows them. */
const OF_THE_HOST = ["robots-unavailable", "robots-changed", "crawl-drop"];
/** From this share, the URLs that Google happened to request stand for all. */
const MOST = 0.5;

/** Pages go or move by their URLs, so one folder does not stand for the others, however much of the crawl it has. */
const BY_URL = ["pages-gone", "pages-redirected"];

function isSiteWide({ rule, section, peakShare, examples }: Episode): boolean {
  if (OF_THE_HOST.includes(rule)) return true;
  const isOneFolder = new Set(examples.map((url) => url.split("/")[1])).size === 1;
  return section === null && (peakShare ?? 0) >= MOST && !(BY_URL.includes(rule) && isOneFolder);
}

/** The episodes with `visits`, from the visits that are counted or the clicks that are joined on this connection. */
export async function withVisits(db: Connection, episodes: Episode[]): Promise<Episode[]> {
  const open = episodes.filter(({ state, rule, visits }) => state === "open" && !visits && !rule.startsWith("logs-"));
  if (open.length === 0 || !(await db.one<{ known: boolean }>(query("alerts/knows-visits"))).known) return episodes;
  const visits = new Map<Episode, number | null>();
  const weigh = async (urls: string, some: Episode[]): Promise<void> => {
    const listed = JSON.stringify(some.map(({ host, started }, id) => ({ id, host, since: started })));
    const rows = await db.all<{ id: number; visits: number | null }>(fillIn("alerts/stake", urls), {
      episodes: listed,
    });
    for (const row of rows) visits.set(some[row.id] as Episode, row.visits);
  };
  await weigh(query("alerts/whole-host"), open.filter(isSiteWide));
  for (const episode of open.filter((one) => !isSiteWide(one))) await weigh(episode.sql, [episode]);
  return episodes.map((episode) => ({ ...episode, visits: visits.get(episode) ?? episode.visits }));
}
