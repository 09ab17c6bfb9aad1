// What the answers to all screens have in common.
import { headOf, type Report } from "../../reports/report.js";
import { type Needs, type Scope, type Scoped, withScope } from "../../reports/scope.js";
import { query } from "../../store/queries.js";
import type { Context } from "../context.js";
import { type ScopeOptions, scopeOf } from "../scope.js";
import { Memo } from "./memo.js";

/** The period that the filter came to. */
export type Head = Pick<Report, "from" | "to" | "timezone" | "crawler"> & Scoped["times"];

const SECTION = /^\/[^/*?]+\/$/;

const answers = new Memo<unknown>(60);

export function headFor(db: Scoped): Head {
  return { ...headOf(db), ...db.times };
}

export function withFilter<T>(
  context: Context,
  options: ScopeOptions & Pick<Scope, "days">,
  needs: Needs,
  work: (db: Scoped) => Promise<T>,
): Promise<T> {
  const scope = { ...scopeOf(context, options), days: options.days };
  return context.withStore("read", (store) =>
    withScope(store, scope, { ...needs, keeps: ["scoped_kinds"] }, async (db) => {
      const { path = "", segment, crawler } = scope;
      const section = segment === undefined && SECTION.test(path) ? path : null;
      if (section ?? crawler) await db.run(query("explore/use-summaries"), { section });
      await db.keep(needs.keeps);
      return work(db);
    }),
  );
}

/** The answer that `make` gives for these options, made once while the database stays as it is. */
export function remembered<Options extends ScopeOptions, T>(
  name: string,
  make: (context: Context, options: Options) => Promise<T>,
): (context: Context, options: Options) => Promise<T> {
  return (context, options) => {
    const about = { db: context.config.db, key: [name, { ...options, signal: undefined }], signal: options.signal };
    return answers.get(about, (signal) => make(context, { ...options, signal })) as Promise<T>;
  };
}
