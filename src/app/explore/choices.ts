// What the filter bar, the list of reports and the SQL editor offer.
import { hostConfig } from "../../config/config.js";
import { listCrawlers } from "../../crawlers/catalogue.js";
import { reportFiles } from "../../reports/catalogue.js";
import { segmentNames } from "../../reports/host-settings.js";
import { givenViews } from "../../reports/joins/joins.js";
import { query } from "../../store/queries.js";
import type { ScopeOptions } from "../scope.js";
import { headFor, remembered, withFilter } from "./screen.js";

type Signal = Pick<ScopeOptions, "signal">;

export interface ColumnName extends Record<"view" | "about" | "name" | "type", string> {
  meaning: string | null;
}

export const choices = remembered("choices", (context, { signal }: Signal) =>
  withFilter(context, { signal, days: "all" }, {}, async (db) => {
    const { config } = context;
    const stored = await db.one<{ hosts: (string | null)[]; crawlers: string[] }>(query("explore/choices"));
    const ownSettings = Object.keys(config.hosts)
      .filter((host) => host !== "*")
      .map((host) => ({
        host,
        timezone: hostConfig(config, host).timezone,
        segments: segmentNames({ ...config, host }),
      }));
    return {
      /** All the days with data. */
      head: headFor(db),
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

export const names = remembered("names", (context, { signal }: Signal) =>
  withFilter(context, { signal }, {}, (db) => db.all<ColumnName>(query("sql/dictionary"))),
);

/** Each report but Crawl Stats, with what the SQL screen needs to give the same rows. */
export function reportQueries(ownFolder: string | undefined) {
  return reportFiles(ownFolder).map(({ name, description, sql, crawler }) => ({ name, description, sql, crawler }));
}
