// The episodes whose answers the checks must not blame on each URL. See schemas/macros/is_incident.sql.
import type { Episode } from "../../alerts/episode.js";
import { sqlLiteral } from "../../store/queries.js";

const ANSWERS: Record<string, string> = { blocked: "refused", "pages-gone": "gone", "pages-redirected": "redirect" };

/** A check's `preamble`. */
export async function nameIncidents(_: unknown, episodes: Episode[]): Promise<string> {
  const incidents = episodes
    .filter(({ rule, state }) => rule in ANSWERS && (rule === "blocked" || state === "recovered"))
    .map(({ rule, host, section, started, ended }) => ({
      host,
      folder: section?.startsWith("/") ? section : "/",
      answer: ANSWERS[rule],
      started,
      ended,
    }));
  return incidents.length === 0 ? "" : `SET VARIABLE incidents = ${sqlLiteral(JSON.stringify(incidents))};\n`;
}
