import { RULES } from "../alerts/catalogue.js";
import { findAlerts } from "../alerts/find.js";
import { UsageError } from "../errors.js";
import { type ChosenCrawlers, chosenCrawlers } from "../reports/crawlers.js";
import { CHECKS } from "../reports/diagnosis/checks.js";
import {
  checksFor,
  type Diagnosis,
  diagnosisNeeds,
  diagnose as runChecks,
  scarcityNotes,
} from "../reports/diagnosis/diagnose.js";
import { recurringErrors } from "../reports/diagnosis/recurring-errors.js";
import { scopeNotes, sourceNotes } from "../reports/notes.js";
import { isProblem } from "../reports/problem.js";
import { headOf } from "../reports/report.js";
import { checkScope, withScope } from "../reports/scope.js";
import { visitNotes } from "../reports/visit-notes.js";
import type { Context } from "./context.js";
import { type ScopeOptions, scopeOf } from "./scope.js";

export interface DiagnoseOptions extends ScopeOptions {
  /** Only the checks and rules of these names. */
  checks?: string[];
  /** The most rows of evidence. */
  limit?: number;
}

function checkNames(names: string[], crawlers: ChosenCrawlers | undefined): void {
  const known = [...CHECKS, ...RULES].map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) {
    const googles = crawlers && names.find((name) => !checksFor(crawlers).some((check) => check.name === name));
    if (googles) throw new UsageError(`${googles} is only about Google's crawl; leave out --crawler`, "crawler");
    return;
  }
  const hint = /[./]/.test(unknown) ? ` To diagnose a log, load it first: crawlwatch ingest ${unknown}.` : "";
  throw new UsageError(`there is no check "${unknown}".${hint} The checks are ${known.join(", ")}`, "check");
}

export async function diagnose(context: Context, options: DiagnoseOptions): Promise<Diagnosis> {
  const { checks = [], limit } = options;
  const scope = scopeOf(context, options);
  const crawlers = chosenCrawlers(scope);
  checkNames(checks, crawlers);
  checkScope(scope);
  const { host, timezone, signal } = scope;
  const only = checks.length > 0 ? checks : undefined;
  const wantsEpisodes =
    crawlers === undefined && [...RULES, recurringErrors].some(({ name }) => only?.includes(name) ?? true);
  return context.withStore("read", async (store) => {
    const config = { ...context.config, timezone };
    const episodes = wantsEpisodes ? (await findAlerts(store, { config, host, signal })).alerts : [];
    return withScope(store, scope, diagnosisNeeds(limit), async (db) => {
      const findings = await runChecks(db, { episodes, only });
      const notes = [
        ...(await scopeNotes(db)),
        ...(await scarcityNotes(db)),
        ...(await sourceNotes(db, [])),
        ...db.joinNotes,
        ...(findings.some(isProblem) ? await visitNotes(db, "at stake") : []),
      ];
      if (episodes.length > 0 && (scope.path ?? scope.segment ?? scope.answer ?? scope.fileType))
        notes.push("Alert episodes are about the whole host.");
      if (crawlers)
        notes.push("Alert episodes, and the checks that rest on Google's own limits and reports, are left out.");
      return { ...headOf(db), notes, findings };
    });
  });
}
