// The HTML report, for `report` and `run`.
import type { Alerts } from "../alerts/episode.js";
import { findAlerts } from "../alerts/find.js";
import type { Config } from "../config/config.js";
import { composePage } from "../render/page/compose.js";
import { renderPage } from "../render/page/document.js";
import { diagnose } from "../reports/diagnosis/diagnose.js";
import { readPage } from "../reports/page.js";
import type { Report, Selection } from "../reports/report.js";
import { select } from "../reports/selection.js";
import type { Store } from "../store/store.js";
import { createJoin, type JoinFlags } from "./joins.js";
import { log } from "./log.js";

interface Sources {
  /** Crawl Stats for the selection. */
  report: Report;
  /** Spares finding the episodes again, when the caller has them. */
  alerts?: Alerts;
  /** Default: the sitemaps and robots.txt of the configuration. */
  joins?: JoinFlags;
}

export async function htmlReport(
  store: Store,
  config: Config,
  selection: Selection,
  sources: Sources,
): Promise<string> {
  const { host, timezone } = selection;
  const alerts = sources.alerts ?? (await findAlerts(store, { config: { ...config, timezone }, host }));
  // The caller may have selected something else since the report ran.
  await select(store, selection, config);
  const joinNotes = await createJoin({ config, log }, sources.joins ?? {})(store, { host });
  const report = { ...sources.report, notes: [...new Set([...sources.report.notes, ...joinNotes])] };
  const findings = await diagnose(store);
  return renderPage(composePage(await readPage(store, { selection, report, alerts, findings })));
}
