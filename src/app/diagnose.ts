import { RULES } from "../alerts/catalogue.js";
import { findAlerts } from "../alerts/find.js";
import { UsageError } from "../errors.js";
import { CHECKS } from "../reports/diagnosis/checks.js";
import { type Diagnosis, diagnosisNeeds, diagnose as runChecks, scarcityNotes } from "../reports/diagnosis/diagnose.js";
import { emptyNotes, filterNotes, sourceNotes } from "../reports/notes.js";
import { checkScope, withScope } from "../reports/scope.js";
import type { Context } from "./context.js";
import { type ScopeOptions, scopeOf } from "./scope.js";

export interface DiagnoseOptions extends ScopeOptions {
  /** Only the checks and rules of these names. */
  checks?: string[];
  /** The most rows of evidence. */
  limit?: number;
}

function checkNames(names: string[]): void {
  const known = [...CHECKS, ...RULES].map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const hint = /[./]/.test(unknown) ? ` To diagnose a log, load it first: crawlwatch ingest ${unknown}.` : "";
  throw new UsageError(`there is no check "${unknown}".${hint} The checks are ${known.join(", ")}`);
}

export async function diagnose(context: Context, options: DiagnoseOptions): Promise<Diagnosis> {
  const { checks = [], limit } = options;
  const scope = scopeOf(context, options);
  checkNames(checks);
  checkScope(scope);
  const { host, timezone, signal } = scope;
  const only = checks.length > 0 ? checks : undefined;
  const wantsEpisodes = RULES.some(({ name }) => only?.includes(name) ?? true);
  return context.withStore("read", async (store) => {
    const config = { ...context.config, timezone };
    const episodes = wantsEpisodes ? (await findAlerts(store, { config, host, signal })).alerts : [];
    return withScope(store, scope, diagnosisNeeds(limit), async (db) => {
      const notes = [
        ...db.hostNotes,
        ...(await emptyNotes(db)),
        ...(await scarcityNotes(db)),
        ...filterNotes(scope),
        ...(await sourceNotes(db, [])),
        ...db.joinNotes,
      ];
      if (episodes.length > 0 && (scope.path ?? scope.segment)) notes.push("Alert episodes are about the whole host.");
      return { ...db.period, timezone: db.scope.timezone, notes, findings: await runChecks(db, { episodes, only }) };
    });
  });
}
