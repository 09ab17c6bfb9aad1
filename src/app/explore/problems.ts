// Episodes and findings. Both take seconds on a large database, so each is worked out once.
import type { Alerts, Episode } from "../../alerts/episode.js";
import { findAlerts } from "../../alerts/find.js";
import { overlap, type Span, spanOf } from "../../notify/news.js";
import { explains } from "../../render/page/compose-cards.js";
import { crawlStatsQuery } from "../../reports/crawl-stats.js";
import { CHECKS } from "../../reports/diagnosis/checks.js";
import { diagnose, diagnosisNeeds, scarcityNotes, touches } from "../../reports/diagnosis/diagnose.js";
import { type Finding, isProblem } from "../../reports/problem.js";
import { query } from "../../store/queries.js";
import type { Context } from "../context.js";
import type { ScopeOptions } from "../scope.js";
import { choices } from "./choices.js";
import { headFor, remembered, withFilter } from "./screen.js";

const EVIDENCE_ROWS = 50;

type Judging = Pick<ScopeOptions, "host" | "timezone" | "signal">;

const judge = remembered("episodes", (context, { host, timezone = context.config.timezone, signal }: Judging) =>
  context.withStore("read", (store) => findAlerts(store, { config: { ...context.config, timezone }, host, signal })),
);

/** One judging of all hosts serves each that the logs name. */
export async function episodesOf(context: Context, { host, timezone, signal }: Judging): Promise<Alerts> {
  const isLogged = host === undefined || (await choices(context, { signal })).hosts.includes(host);
  const all = await judge(context, { host: isLogged ? undefined : host, timezone, signal });
  return { ...all, alerts: all.alerts.filter((episode) => episode.host === (host ?? episode.host)) };
}

/** The episodes that are open, whatever the period, and those within it. They are about Google's crawl of a whole host. */
export async function episodes(context: Context, options: ScopeOptions) {
  const { at, alerts, note } = await episodesOf(context, options);
  const { host, from, to, start, end, timezone, signal } = options;
  return withFilter(context, { host, from, to, start, end, timezone, signal }, {}, async (db) => {
    const totals = await db.all<{ requests: number }>(crawlStatsQuery("totals"));
    const acknowledged = await db.all<Span>(query("delivery/acknowledgements"));
    const shown = alerts.filter((episode) => episode.state === "open" || touches(episode, db));
    return {
      head: headFor(db),
      at,
      note,
      /** How many there were to judge by. */
      requests: totals.reduce((sum, { requests }) => sum + requests, 0),
      episodes: shown.map((episode) => ({
        ...episode,
        isAcknowledged: acknowledged.some((span) => overlap(span, spanOf(episode, Date.parse(at ?? "")))),
      })),
    };
  });
}

export const findings = remembered("findings", async (context, options: ScopeOptions) => {
  const { alerts } = await episodesOf(context, options);
  return withFilter(context, options, diagnosisNeeds(EVIDENCE_ROWS), async (db) => {
    const all = await diagnose(db, { episodes: alerts, only: CHECKS.map(({ name }) => name) });
    const causeOf = (episode: Episode): Finding | undefined =>
      all.find((each) => isProblem(each) && explains(each, episode));
    const causes = new Map(alerts.map((episode) => [episode.id, causeOf(episode)]));
    return {
      head: headFor(db),
      findings: all.filter((finding) => ![...causes.values()].includes(finding)),
      /** By an episode's id, what a check found to be its cause. */
      causes: Object.fromEntries([...causes].flatMap(([id, cause]) => (cause ? [[id, cause.summary]] : []))),
      notes: [...(await scarcityNotes(db)), ...db.joinNotes],
    };
  });
});
