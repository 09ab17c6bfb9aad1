import type { Alerts, Episode } from "../alerts/episode.js";
import { UsageError } from "../errors.js";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { spanOf } from "./news.js";
import { databaseOutbox } from "./outbox.js";

/** Stops an episode's reminders for everybody. The id may be today's, or one that an earlier message showed. */
export async function acknowledge(store: Store, id: string, { at, alerts }: Alerts): Promise<Episode> {
  const told = (await databaseOutbox(store).load()).flatMap(({ episodes }) => episodes);
  const current = alerts.map((episode) => ({ episode, ids: [episode.id], seenAt: Date.parse(at ?? episode.started) }));
  const found = [...told, ...current].find(({ ids }) => ids.includes(id));
  if (found === undefined) throw new UsageError(`no episode has the id "${id}"; "crawlwatch alerts" lists them`);
  await store.run(query("delivery/acknowledge"), { ...spanOf(found.episode, found.seenAt) });
  return found.episode;
}
