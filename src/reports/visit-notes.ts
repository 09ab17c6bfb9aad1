// Where a report's visits come from, and how far they can be trusted.
import { query } from "../store/queries.js";
import { formatShare } from "../wording.js";
import type { Scoped } from "./scope.js";

/** All but the first fall back on clicks. */
export const VISIT_USES = ["counted", "counted or clicks", "at stake"] as const;
export type VisitUse = (typeof VISIT_USES)[number];

/** Days are counted once for each host. */
interface VisitSources {
  logged: number;
  counted: number;
  has_clicks: boolean;
  lacks_referer: boolean;
  lacks_channel: boolean;
}

const INFLATED =
  "Visits are page requests with the referer of a search engine or an assistant. Prefetching of results that nobody " +
  "clicks, reloads and bots that fake a referer inflate them, at times severalfold. Apps that send no referer and " +
  "caches in front of the log lower them.";
const AT_STAKE =
  "Visits at stake are those of the newest 30 days or, if more, of the 30 days before the trouble began. They are " +
  "kept without the query, so those of a URL with one can be unknown.";
const CLICKS =
  "Where the logs cannot tell, visits are Search Console's clicks, over the period of the export. It lists 1,000 " +
  "pages at most, so those of a page that it lacks are unknown.";

export async function visitNotes(db: Scoped, use: VisitUse): Promise<string[]> {
  const { logged, counted, has_clicks, lacks_referer, lacks_channel } = await db.one<VisitSources>(
    query("notes/visits"),
  );
  if (lacks_channel) return [`Visits are unknown, since no referer is known to come from ${db.crawlers?.label}.`];
  const clicks = has_clicks && use !== "counted" ? [CLICKS] : [];
  if (logged === 0 || (counted === 0 && clicks.length > 0)) return clicks;
  if (counted === 0) {
    const step = lacks_referer ? "The logs have no referer: add it" : "Ingest the logs with --visits";
    return [
      `Visits are unknown. ${step}${use !== "counted" ? ", or name Search Console's export with --search-performance" : ""}.`,
    ];
  }
  return [
    ...(use === "at stake" ? [AT_STAKE] : []),
    INFLATED,
    ...(counted < logged
      ? [`Visits were counted on only ${formatShare(counted / logged)} of the days with logs.`]
      : []),
    ...clicks,
  ];
}
