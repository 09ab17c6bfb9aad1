// The HTML report.
import type { Alerts } from "../alerts/episode.js";
import { findAlerts } from "../alerts/find.js";
import { withVisits } from "../alerts/stake.js";
import { hostConfig } from "../config/config.js";
import { composePage } from "../render/page/compose.js";
import { renderPage } from "../render/page/document.js";
import { crawlStats } from "../reports/crawl-stats.js";
import { chosenCrawlers } from "../reports/crawlers.js";
import { CHECKS } from "../reports/diagnosis/checks.js";
import { diagnose, diagnosisNeeds } from "../reports/diagnosis/diagnose.js";
import { COUNTED_EVIDENCE, type PageData, readPage } from "../reports/page.js";
import { readPageReports } from "../reports/page-reports.js";
import { type Needs, withScope } from "../reports/scope.js";
import { visitNotes } from "../reports/visit-notes.js";
import type { Store } from "../store/store.js";
import type { Context } from "./context.js";
import { type ScopeOptions, scopeOf } from "./scope.js";

/** The figures again for each host whose zone is not the page's. */
async function readZoned(store: Store, { scope, hosts, alerts, reports }: PageData): Promise<PageData[]> {
  const zoned: PageData[] = [];
  for (const host of hosts) {
    const { timezone = scope.timezone } = hostConfig({ hosts: scope.hosts ?? {} }, host);
    if (host === null || timezone === scope.timezone) continue;
    await withScope(store, { ...scope, host }, { keeps: ["crawl_days"] }, async (db) => {
      zoned.push(await readPage(db, { report: await crawlStats(db), findings: [], alerts, reports }));
    });
  }
  return zoned;
}

/** `found` spares judging again, when the caller has the episodes. */
export async function pageOf(context: Context, store: Store, options: ScopeOptions, found?: Alerts): Promise<string> {
  const scope = scopeOf(context, options);
  const { host, timezone, signal } = scope;
  // The alert rules judge only Google's crawl.
  const alerts = chosenCrawlers(scope)
    ? { at: null, alerts: [] }
    : (found ?? (await findAlerts(store, { config: { ...context.config, timezone }, host, signal })));
  const forChecks = diagnosisNeeds(COUNTED_EVIDENCE);
  const needs: Needs = { ...forChecks, keeps: [...forChecks.keeps, "crawl_days"] };
  const data = await withScope(store, scope, needs, async (db) => {
    for (const note of db.joinNotes) context.log.info(note);
    const episodes = await withVisits(db, alerts.alerts);
    const report = await crawlStats(db);
    const findings = await diagnose(db, { episodes, only: CHECKS.map(({ name }) => name) });
    if (findings.some(({ visits }) => visits !== null)) report.notes.push(...(await visitNotes(db, "at stake")));
    return readPage(db, {
      report,
      findings,
      alerts: { ...alerts, alerts: episodes },
      reports: await readPageReports(store, db),
    });
  });
  return renderPage(composePage(data, await readZoned(store, data)));
}
