// The HTML report.
import type { Alerts } from "../alerts/episode.js";
import { findAlerts } from "../alerts/find.js";
import { composePage } from "../render/page/compose.js";
import { renderPage } from "../render/page/document.js";
import { crawlStats } from "../reports/crawl-stats.js";
import { diagnose, diagnosisNeeds } from "../reports/diagnosis/diagnose.js";
import { readPage } from "../reports/page.js";
import { type Needs, withScope } from "../reports/scope.js";
import type { Store } from "../store/store.js";
import type { Context } from "./context.js";
import { type ScopeOptions, scopeOf } from "./scope.js";

/** `found` spares judging again, when the caller has the episodes. */
export async function pageOf(context: Context, store: Store, options: ScopeOptions, found?: Alerts): Promise<string> {
  const scope = scopeOf(context, options);
  const { host, timezone, signal } = scope;
  const alerts = found ?? (await findAlerts(store, { config: { ...context.config, timezone }, host, signal }));
  const forChecks = diagnosisNeeds();
  const needs: Needs = { ...forChecks, keeps: [...forChecks.keeps, "crawl_days"] };
  return withScope(store, scope, needs, async (db) => {
    const sources = { report: await crawlStats(db), findings: await diagnose(db), alerts };
    return renderPage(composePage(await readPage(db, sources)));
  });
}
