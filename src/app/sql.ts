import { reportFiles } from "../reports/catalogue.js";
import { crawlerNotes } from "../reports/crawler-notes.js";
import { isDrilled } from "../reports/drill.js";
import { joinsReadBy } from "../reports/joins/joins.js";
import type { Scoped } from "../reports/scope.js";
import { withScope } from "../reports/scope.js";
import type { Context } from "./context.js";
import { type ScopeOptions, scopeOf } from "./scope.js";

/** Gives `work` a connection for the user's `script`: all the data, with the views narrowed as the options say. */
export function withSql<T>(
  context: Context,
  options: ScopeOptions,
  script: string,
  work: (db: Scoped) => Promise<T>,
): Promise<T> {
  const { host, from, to, segment, path, answer, fileType } = options;
  // A report's own text, even edited, applies the filters itself and may look back before the period.
  const opening = (sql: string): string | undefined => /^--.*/.exec(sql.trimStart())?.[0];
  const report = opening(script)
    ? reportFiles(context.config.queries).find(({ sql }) => opening(sql) === opening(script))
    : undefined;
  const isFiltered = (host ?? from ?? to ?? segment ?? path ?? answer ?? fileType) !== undefined || isDrilled(options);
  const needs = {
    joins: { only: joinsReadBy(script) },
    narrowsViews: isFiltered && report?.narrowsViews !== false,
  };
  return context.withStore("read", (store) =>
    withScope(store, { ...scopeOf(context, options), days: "all" }, needs, async (db) => {
      for (const note of [...db.hostNotes, ...(await crawlerNotes(db)), ...db.joinNotes]) context.log.warn(note);
      return work(db);
    }),
  );
}
