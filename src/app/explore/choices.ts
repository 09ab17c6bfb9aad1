// What the filter bar, the list of reports and the SQL editor offer.
import { hostConfig } from "../../config/config.js";
import { listCrawlers } from "../../crawlers/catalogue.js";
import { reportFiles } from "../../reports/catalogue.js";
import { segmentNames } from "../../reports/host-settings.js";
import { givenViews } from "../../reports/joins/joins.js";
import { query } from "../../store/queries.js";
import type { ScopeOptions } from "../scope.js";
import { headFor, remembered, withFilter } from "./screen.js";

export interface ColumnName extends Record<"view" | "about" | "name" | "type", string> {
  meaning: string | null;
}

export const choices = remembered("choices", (context, { host, signal }: Pick<ScopeOptions, "host" | "signal">) =>
  withFilter(context, { host, signal }, {}, async (db) => {
    const { config } = context;
    const stored = await db.one<{ hosts: (string | null)[]; crawlers: string[] }>(query("explore/choices"));
    const ownSettings = Object.keys(config.hosts)
      .filter((name) => name !== "*")
      .map((name) => ({
        host: name,
        timezone: hostConfig(config, name).timezone,
        segments: segmentNames({ ...config, host: name }),
      }));
    return {
      /** The period that holds when none is chosen. */
      head: headFor(db),
      oldest: (
        await db.one<{ oldest: string | null }>(query("scope/extent"), { timezone: db.scope.timezone, default_days: 1 })
      ).oldest,
      hosts: stored.hosts,
      crawlers: listCrawlers(config.customCrawlers)
        .filter(({ name }) => stored.crawlers.includes(name))
        .map(({ name, operator, isAi }) => ({ name, operator, isAi })),
      segments: Object.keys(config.segments),
      ownSettings,
      joined: givenViews(db.scope.files, undefined),
    };
  }),
);

export const names = remembered("names", (context, { signal }: Pick<ScopeOptions, "signal">) =>
  withFilter(context, { signal }, {}, (db) => db.all<ColumnName>(query("sql/dictionary"))),
);

/** Each report but Crawl Stats, with what the SQL screen needs to give the same rows. */
export function reportQueries(ownFolder: string | undefined) {
  return reportFiles(ownFolder).map(({ name, description, sql, crawler }) => ({ name, description, sql, crawler }));
}
